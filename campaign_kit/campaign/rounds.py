"""Answering the decisions of the games in which results buy land."""

from __future__ import annotations

from collections.abc import Iterable

from campaign_kit.errors import CampaignError
from campaign_kit.keeper.lookup import folded, hex_named, player_id, several
from campaign_kit.rules.conquest.actions import Buy, DrawPairs, Face, Finish, Hire, Meet, PickEvent
from campaign_kit.rules.conquest.pairings import fighters
from campaign_kit.rules.core.actions import ChoosePlayer
from campaign_kit.rules.core.state import State
from campaign_kit.words import LANGUAGES, say

from .choosing import labels, options_named
from .commands import BattleRef, Commands, _only


class RoundCommands(Commands):
    """Hexes that are won, and the rival at whom an event is aimed, are picked with `choose`."""

    def pick_event(self, name: str, *, player: str | None = None) -> None:
        """Pick one of the events that are left, by its name in either language."""
        decision = _only(self._open(PickEvent, player), "player")
        if not (found := options_named(decision, name)):
            raise CampaignError("command.no_such_option", name=str(name)[:100], options=labels([decision]))
        self.do(found[0])

    def challenge(
        self, opponent: str, at: str | None = None, *, army: str | None = None, for_ally: bool = False
    ) -> None:
        """`at` and `army` are needed only where there is a choice. `for_ally` takes up an ally's quarrel."""
        if self._actor.keeper.state.has("armies") or at or army or for_ally:
            super().challenge(opponent, at, army=army, for_ally=for_ally)
            return
        decision = _only(self._open(ChoosePlayer), "player")
        self.do(decision.address(ChoosePlayer(_fighter(decision.state, opponent)[1])))

    def face(self, *, together: bool, player: str | None = None) -> None:
        """Fight several challengers in one battle, or each in a battle of his own."""
        self._answer(Face(together), player)

    def draw_pairs(self, absent: Iterable[str] = ()) -> None:
        """Draw the round's pairs among everybody but these players, or members of teams."""
        decision = self._open(DrawPairs)[0]
        away = tuple(_fighter(decision.state, name)[0] for name in several(absent))
        self.do(decision.address(DrawPairs(away)))

    def meet(self, player: str, opponent: str) -> None:
        """In an open round, enter a game between these two. `report` then gives its result."""
        decision = min(self._open(Finish), key=lambda each: len(each.players))
        self.do(decision.address(Meet(*(_fighter(decision.state, name)[0] for name in (player, opponent)))))

    def hire(self, gold: int, *, player: str | None = None, battle: BattleRef | None = None) -> None:
        """Spend so much gold, or 0, on troops. `battle` is needed where each is paid for by itself."""
        waiting = self._open(Hire, player)
        if battle is not None and all(each.step.battle for each in waiting):
            waiting = [each for each in self._of_battle(Hire, battle) if each in waiting] or waiting
        _only(waiting, "player")
        self.do(_only(waiting, "battle").address(Hire(gold)))

    def buy(self, what: str, at: str | None = None, *, player: str | None = None) -> None:
        """`campaign.buy("claim", "C4")`: a row of the price list by its name, or a free building."""
        decision = _only(self._open(Buy, player), "player")
        state = decision.state
        rows, place = state.tables["purchases"].rows, at and hex_named(state, at)
        found = [
            each
            for each in decision.options
            if isinstance(each, Buy)
            and folded(what) in (folded(say(rows[each.row].name, language)) for language in LANGUAGES)
            and place in (None, each.hex)
        ]
        if not found:
            wanted = f"{str(what)[:100]} {place or ''}".strip()
            raise CampaignError("command.no_such_option", name=wanted, options=labels([decision]))
        if len(found) > 1:
            raise CampaignError("command.which_option", options=labels([decision], found))
        self.do(found[0])

    def finish(self, *, player: str | None = None) -> None:
        """Buy nothing more, or seek no more games. From the organiser, it ends an open round."""
        waiting = self._open(Finish, player)
        self.do(_only([each for each in waiting if not each.players] or waiting, "player").address(Finish()))


def _fighter(state: State, name: str) -> tuple[int, int]:
    """A member's or a player's own id, and that of the empire."""
    for each in fighters(state):
        if folded(each.name) == folded(name):
            return each.id, each.player
    return player_id(state, name), player_id(state, name)
