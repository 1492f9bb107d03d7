"""A battle that is still to be fought, or whose result is in doubt."""

from datetime import date
from typing import ClassVar

from .. import limits, tray
from ..actions import Edit, battle_label
from ..draft import Draft
from ..fighting import move_to_turn
from ..messages import Message, Refusal, message
from ..records import Battle
from ..state import State
from .stories import fights_in


def why_not_postponed(state: State, battle: Battle) -> Message | None:
    label = battle_label(state, battle.id)
    if battle.settled:
        return message("refusal.battle_is_settled", battle=label)
    if battle.turn != state.turn or state.before(state.system.phase_of(battle)):
        return message("refusal.battle_not_late", battle=label)
    if state.turn >= state.rules.turns:
        return message("refusal.postponed_past_end", battle=label)
    if battle.kind == "finale" or state.rules.season_end(state.turn) == state.turn:
        return message("refusal.postponed_past_season", battle=label)
    return None


class PostponeBattle(Edit, frozen=True):
    """Into the next turn, with its bonuses. Its armies stand still until it is settled."""

    battle: int

    def apply(self, draft: Draft) -> None:
        battle = draft.find("battles", self.battle)
        if why := why_not_postponed(draft, battle):
            raise Refusal(why.key.removeprefix("refusal."), **why.values)
        for step in [each for each in draft.steps.values() if each.battle == battle.id]:
            draft.drop(step)
        move_to_turn(draft, draft.edit(battle, postponed=battle.postponed or battle.turn), draft.turn + 1)
        draft.log("postponed", battle=battle_label(draft, battle.id), turn=draft.turn + 1)
        armies = (side.army for side in battle.sides if side.army and draft.armies[side.army].hex)
        if held := tuple(map(draft.army_name, armies)):
            draft.log("armies_held", armies=held)


class PlanBattle(Edit, frozen=True):
    """The day on which its players mean to fight, as YYYY-MM-DD. An empty one takes that back."""

    battle: int
    day: str

    is_ruling: ClassVar[bool] = False

    def open_to(self, state: State, player: int) -> bool:
        return fights_in(state, player, self.battle)

    def apply(self, draft: Draft) -> None:
        battle, typed = draft.find("battles", self.battle), limits.clean_text(self.day)
        label = battle_label(draft, battle.id)
        if battle.settled:
            raise Refusal("battle_is_settled", battle=label)
        try:
            day = typed and date.fromisoformat(typed).isoformat()
        except ValueError:
            raise Refusal("bad_day", value=typed[:40]) from None
        if day == battle.planned:
            raise Refusal("nothing_to_change")
        draft.edit(battle, planned=day)
        tray.outdate(draft, battle.players, ("date", battle.id, 0), lambda s: tray.read(s.meaning) == day)
        draft.log("planned" if day else "unplanned", battle=label, day=day)


class DisputeResult(Edit, frozen=True):
    """The result stands, and the organiser is told, until she corrects or upholds it."""

    battle: int
    player: int
    why: str = ""

    is_ruling: ClassVar[bool] = False

    def open_to(self, state: State, player: int) -> bool:
        return player == self.player and fights_in(state, player, self.battle)

    def apply(self, draft: Draft) -> None:
        battle, player = draft.find("battles", self.battle), draft.find("players", self.player)
        label, why = battle_label(draft, battle.id), limits.one_line(limits.clean_text(self.why))
        if player.id not in battle.players:
            raise Refusal("not_in_battle", player=player.name)
        if not battle.played:
            raise Refusal("battle_not_settled", battle=label)
        if (player.id, why) in battle.disputes:
            raise Refusal("nothing_to_change")
        others = (each for each in battle.disputes if each[0] != player.id)
        draft.edit(battle, disputes=(*others, (player.id, why)))
        draft.warn("disputed_because" if why else "disputed", player=player.name, battle=label, why=why)


class EndDispute(Edit, frozen=True):
    """The organiser upholds the result, or with `player` he withdraws his own dispute."""

    battle: int
    player: int | None = None

    is_ruling: ClassVar[bool] = False

    def open_to(self, state: State, player: int) -> bool:
        return player == self.player

    def apply(self, draft: Draft) -> None:
        battle = draft.find("battles", self.battle)
        label = battle_label(draft, battle.id)
        left = tuple(each for each in battle.disputes if self.player not in (None, each[0]))
        if left == battle.disputes:
            raise Refusal("not_disputed", battle=label)
        draft.edit(battle, disputes=left)
        key = "result_upheld" if self.player is None else "dispute_withdrawn"
        draft.log(key, battle=label, player=draft.name(self.player))
