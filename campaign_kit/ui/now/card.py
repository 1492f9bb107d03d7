"""One open decision as a screen needs it: its words, its buttons, and what a tap on the map means."""

from functools import cached_property
from typing import Any

import msgspec

from campaign_kit.keeper import OpenDecision
from campaign_kit.rules.badlands.actions import Challenge, Move, NameRegiment
from campaign_kit.rules.badlands.challenges import is_open, sent
from campaign_kit.rules.conquest import pairings
from campaign_kit.rules.conquest.actions import Buy
from campaign_kit.rules.core import agenda
from campaign_kit.rules.core.actions import Action, ChooseArmy, ChooseHex, Report
from campaign_kit.rules.core.agenda import Odds
from campaign_kit.rules.core.counters import count_of
from campaign_kit.rules.core.dice import Roll
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.odds import option_odds, roll_odds


class DecisionCard:
    """`army`, `tunnel` and `where` are what has been picked so far, in a move or an open challenge."""

    def __init__(self, decision: OpenDecision, army: int | None, tunnel: bool, where: str | None) -> None:
        self.state, self.step = decision.state, decision.step
        self.address: dict[str, Any] = {"step": self.step.id, "stamp": decision.stamp}
        self.kind, self.is_battle = agenda.KINDS[self.step.kind], agenda.is_battle(self.step)
        self.options = agenda.options(self.state, self.step)
        self.roll = agenda.roll_of(self.state, self.step)
        self.form = "roll" if self.roll else self.kind.form
        if isinstance(self.options[0], ChooseHex):
            self.form = "hex"
        self.army = army if army in self.armies else next(iter(self.armies), self.step.army)
        self.can_tunnel = any(each.tunnel for each in self._moves)
        self.tunnel = self.can_tunnel and (tunnel or all(each.tunnel for each in self._moves))
        self._where = where if where and self.state.passable(where) else None
        there = [each.id for each in self.state.armies_at(self._where) if each.id in self.armies]
        if there and self.army not in there:
            self.army = there[0]

    @property
    def prompt(self) -> Message:
        return agenda.prompt(self.state, self.step)

    @property
    def rule(self) -> Message:
        return agenda.rule_text(self.state, self.step)

    @property
    def skip_warning(self) -> Message | None:
        return agenda.skip_warning(self.state, self.step)

    @property
    def odds(self) -> Odds:
        return roll_odds(self.state, self.step)

    @property
    def on_map(self) -> bool:
        """Whether it is answered by tapping, so that on a phone the map must be in sight."""
        return self.form in ("hex", "move", "challenge", "buy")

    @property
    def shows_odds(self) -> bool:
        """A table is shown whole, and a bare die needs none."""
        return bool(self.roll and not self.roll.table and self.roll != Roll())

    def label(self, action: Action) -> Message:
        if isinstance(action, Challenge) and action.army:
            armies = sent(self.state, agenda.who(self.step), action)
            action = msgspec.structs.replace(action, army=None if armies[1:] else armies[0])
        return action.label(self.state, self.step)

    def odds_of(self, action: Action) -> Odds:
        return option_odds(self.state, self.step, action)

    def values(self, action: Action) -> dict[str, Any]:
        """For a button that sends this action."""
        return {**self.address, "kind": type(action).__name__, "fields": msgspec.json.encode(action).decode()}

    def of_kind(self, *names: str) -> list[Action]:
        return [each for each in self.options if type(each).__name__ in names]

    @cached_property
    def armies(self) -> list[int]:
        """The armies to pick between."""
        pickable = (each for each in self.options if type(each) in (Move, Challenge))
        return list(dict.fromkeys(army for each in pickable if (army := getattr(each, "army", None))))

    @cached_property
    def _moves(self) -> list[Move]:
        return [each for each in self.options if type(each) is Move and each.army == self.army]

    @cached_property
    def challenges(self) -> list[Challenge]:
        """Those that are forced, and those of the picked army, an open one being at the picked hex."""
        mine = (
            each for each in self.options if isinstance(each, Challenge) and each.army in (None, self.army)
        )
        moved = self._where
        return [
            msgspec.structs.replace(each, hex=moved) if moved and is_open(each) else each for each in mine
        ]

    @property
    def fighters(self) -> str:
        """Who would really fight an open challenge."""
        armies = sent(self.state, agenda.who(self.step), next(filter(is_open, self.challenges)))
        return " / ".join(map(self.state.army_name, armies))

    @cached_property
    def buys(self) -> dict[str, list[Action]]:
        """What is on sale at each hex."""
        found: dict[str, list[Action]] = {}
        for each in self.options:
            if isinstance(each, Buy) and each.hex:
                found.setdefault(each.hex, []).append(each)
        return found

    @cached_property
    def taps(self) -> dict[str, Action]:
        """The action that a tap on each glowing hex takes."""
        if self.form == "move":
            return {each.to: each for each in self._moves if each.tunnel == self.tunnel}
        if self.form == "hex":
            return {each.hex: each for each in self.options if isinstance(each, ChooseHex)}
        by_hex: dict[str, list[Action]] = {
            name: buys for name, buys in self.buys.items() if not buys[0].doubt(self.state, self.step)
        }
        for each in self.options:
            if isinstance(each, ChooseArmy) and (name := self.state.armies[each.army].hex):
                by_hex.setdefault(name, []).append(each)
            elif isinstance(each, Challenge) and each.army is None:
                by_hex.setdefault(each.hex, []).append(each)
        return {name: actions[0] for name, actions in by_hex.items() if len(actions) == 1}

    @property
    def glow(self) -> list[str]:
        return list(self.buys or self.taps)

    @property
    def ring(self) -> str | None:
        """The hex that the decision is about."""
        if self.form == "challenge":
            return next((each.hex for each in self.challenges if is_open(each)), None)
        if self.buys:
            return self._where if self._where in self.buys else None
        if self.step.battle is not None:
            return self.state.battles[self.step.battle].hex
        return self.step.hex or (self.state.armies[self.army].hex if self.army else None)

    def holds(self, counter: str) -> int:
        return count_of(self.state, agenda.who(self.step), counter)

    def foes(self, player: int) -> tuple[str, ...]:
        """Whom a player has yet to fight this turn."""
        battles = (each for each in self.state.battles_of_turn() if not each.settled)
        teams = (team for each in battles if player in each.players for team in each.teams)
        return tuple(self.state.name(other) for team in teams if player not in team for other in team)

    @property
    def entrants(self) -> list[pairings.Fighter]:
        return pairings.fighters(self.state)

    # Lists to pick from, as (value, label)

    @property
    def playing(self) -> list[tuple[int, str]]:
        return [(each.id, each.name) for each in self.entrants]

    @property
    def listed(self) -> list[tuple[str, str]]:
        return [(name, name) for name in map(self.state.atlas.called, self.glow)]

    def rivals(self, nobody: str) -> list[tuple[int | None, str]]:
        others = (
            each for each in self.state.players.values() if each.id != self.step.player and not each.left
        )
        return [*((each.id, each.name) for each in others), (None, nobody)]

    @property
    def results(self) -> list[tuple[int | str, Message]]:
        return [
            (each.winner or "draw", self.label(each)) for each in self.options if isinstance(each, Report)
        ]

    @property
    def units(self) -> list[tuple[int | None, Message]]:
        return [(each.unit, self.label(each)) for each in self.options if isinstance(each, NameRegiment)]
