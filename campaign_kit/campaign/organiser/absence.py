"""Going on without those who are away."""

from collections.abc import Iterable
from datetime import date

from campaign_kit.keeper.lookup import battle_id, several
from campaign_kit.rules.core.edits.lateness import EndDispute, PlanBattle, PostponeBattle
from campaign_kit.rules.core.messages import message

from .battles import BattleRef
from .powers import Powers, Warnings


class AbsencePowers(Powers):
    def answer_for_absent(self, players: str | Iterable[str] = ()) -> Warnings:
        """Settle what is left with each decision's sensible answer, for everybody or for these players.

        It never invents a result, and stops at the turn's end. One undo takes it all back.
        """
        post, absent = self._actor.keeper.post, [self._player(name) for name in several(players)]
        if post.awaits_dispatch and not absent:
            return self._said([message("absence.send_out_first", turn=self._state.turn)])
        played = post.answer_for_absent(self._actor.author, absent)
        return self._said(line.message for entry in played for line in entry.lines if line.message.is_warning)

    def postpone_battle(self, battle: BattleRef, *, reason: str = "") -> Warnings:
        """Carry it into the next turn, with its bonuses. Its armies stand still until it is settled."""
        edit = PostponeBattle(battle_id(self._state, battle))
        entry = self._actor.keeper.post.do(self._actor.author, edit, reason)
        return self._said(line.message for line in entry.lines if line.message.is_warning)

    def plan_battle(self, battle: BattleRef, day: date | str | None, *, reason: str = "") -> Warnings:
        """The day on which it is to be fought, such as "2027-03-14", or None."""
        typed = f"{day:%Y-%m-%d}" if isinstance(day, date) else day or ""
        return self._do(PlanBattle(battle_id(self._state, battle), typed), reason)

    def uphold_result(self, battle: BattleRef, *, reason: str = "") -> Warnings:
        """End a dispute, and leave the result as it is. `correct_battle` ends one too."""
        return self._do(EndDispute(battle_id(self._state, battle)), reason)
