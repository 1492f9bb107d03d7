"""After a paste, or for the absent: which decisions the program settles, and which still wait."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from campaign_kit.rules.core.agenda import (
    KINDS,
    chosen_for,
    deciders,
    is_battle,
    open_steps,
    prompt,
    sensible,
)
from campaign_kit.rules.core.deputy import Answer
from campaign_kit.rules.core.edits.post import SettleAccounts, accounts_of, disagreement, silent_sides
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.questions import is_a_choice
from campaign_kit.rules.core.records import Step
from campaign_kit.rules.core.state import State
from campaign_kit.storage.store import Author

from .deputies import MOST_AT_ONCE

if TYPE_CHECKING:
    from .keeper import Keeper


class PlayingOn:
    """One run, to the end of the turn at most. Among `absent`, None stands for the organiser's own steps."""

    def __init__(self, keeper: Keeper, author: Author, absent: Collection[int | None]) -> None:
        self._keeper, self._author, self._absent = keeper, author, set(absent)
        self._start = keeper.state
        self._asked = {each.player for each in keeper.state.post.questions}

    def run(self) -> None:
        start = self._start
        for _ in range(MOST_AT_ONCE):
            self._keeper.go_on_with_paper()
            state = self._keeper.state
            steps = open_steps(state)
            if (state.turn, state.setting_up) != (start.turn, start.setting_up):
                steps = [each for each in steps if KINDS[each.kind].can_wait]
            told = any(self._keeper.deputies.play(step, afresh=True) for step in steps)
            if not (told or self._settle_a_battle(state) or any(self._play(state, step) for step in steps)):
                return

    def _settle_a_battle(self, state: State) -> bool:
        for battle in dict.fromkeys(each.battle for each in state.post.accounts):
            if not accounts_of(state, battle) or disagreement(state, battle):
                continue
            if self._absent.issuperset(silent_sides(state, battle)):
                self._keeper.commit(self._author, SettleAccounts(battle))
                return True
        return False

    def _play(self, state: State, step: Step) -> bool:
        absent, waits = self._absent.issuperset(deciders(state, step) or (None,)), self._waits(state, step)
        if KINDS[step.kind].can_wait and state.post.turn:  # by post a name waits until it has been asked for
            absent &= state.post.question_for(step, state.turn) is not None
        action = sensible(state, step) if absent or not waits else None
        if action is None:
            return False
        if KINDS[step.kind].roll or (step.player and not (is_battle(step) or is_a_choice(state, step))):
            notes = (message("log.rolled_for_absent"),) if waits and step.player else ()
        elif absent:
            words = {"what": prompt(state, step), "answer": action.label(state, step)}
            notes = (message("log.answered_for_absent", **words),)
        else:
            notes = (chosen_for(state, step, action),)
        self._keeper.deputies.commit(self._author, step, Answer(action, notes))
        return True

    def _waits(self, state: State, step: Step) -> bool:
        """Whether somebody has been asked for it, or will be, so that only his absence settles it."""
        system = state.system
        if self._absent and None not in self._absent:  # the others are at the table
            return True
        if is_battle(step) or KINDS[step.kind].can_wait or system.needs_orders(state, step):
            return True
        if state.post.turn != state.turn and system.order(step.phase) < system.order(system.battle_phase):
            return True  # this turn has not been sent out
        if not is_a_choice(state, step):
            return not KINDS[step.kind].roll and not deciders(state, step)  # the organiser's own choice
        if step.id in self._start.steps or state.post.question_for(step, state.turn):
            return True
        # Where no orders speak for a player, his choices are his whole turn.
        return (state.setting_up or not state.has("orders")) and self._asked.isdisjoint(deciders(state, step))
