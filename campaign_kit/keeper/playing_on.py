"""After the replies, or for the absent: which decisions the program settles, and which still wait."""

from collections.abc import Collection
from typing import Literal

from campaign_kit.rules.core import accounts, deputy, tray
from campaign_kit.rules.core.agenda import (
    KINDS,
    answerer,
    can_wait,
    chosen_for,
    deciders,
    is_battle,
    open_steps,
)
from campaign_kit.rules.core.edits.post import PutOff, SettleReports
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.orders import Answer, is_announced, needs_orders
from campaign_kit.rules.core.questions import is_a_choice
from campaign_kit.rules.core.records import Step
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.wishes import series_of

from .batch import MOST_AT_ONCE, Batch
from .following import go_on_with_paper, in_his_name

# The program settles it because its player is absent, or because nobody need be asked; or it waits.
Course = Literal["absent", "routine", "waits"]


class PlayingOn:
    """One run, to the end of the turn at most. This one goes as far as the replies reach."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def run(self) -> None:
        batch, start = self._batch, self._batch.state
        for _ in range(MOST_AT_ONCE):
            go_on_with_paper(batch)
            state = batch.state
            steps = open_steps(state)
            if (state.turn, state.setting_up) != (start.turn, start.setting_up):
                steps = [each for each in steps if can_wait(each)]
            ways = (self._follow, self._settle_a_battle, self._choose, self._put_off)
            if not any(way(state, steps) for way in ways):
                return

    def _follow(self, state: State, steps: list[Step]) -> bool:
        for step in steps:
            if (told := deputy.answer(state, step)) and self._may_use(state, told):
                in_his_name(self._batch, step, told)
                return True
        return False

    def _may_use(self, state: State, told: Answer) -> bool:
        return deputy.is_free_to_play(state, told)

    def _settle_a_battle(self, state: State, steps: list[Step]) -> bool:
        for battle in state.battles.values() if state.slips else ():
            reports = accounts.reports_of(state, battle.id)
            if not reports or accounts.disagree(state, battle.id) or accounts.is_provisional(state, battle):
                continue
            if self._is_enough(state, battle.id) and (battle.turn == state.turn or battle.postponed):
                self._batch.play(SettleReports(battle.id))
                return True
        return False

    def _is_enough(self, state: State, battle: int) -> bool:
        return not accounts.silent_sides(state, battle)

    def _choose(self, state: State, steps: list[Step]) -> bool:
        for step in steps:
            course = self._course(state, step)
            if course == "waits" or (action := deputy.default(state, step)) is None:
                continue
            if KINDS[step.kind].roll or (step.player and not (is_battle(step) or is_a_choice(state, step))):
                notes = (message("log.rolled_for_absent"),) if course == "absent" and step.player else ()
            else:
                key = "log.answered_for_absent" if course == "absent" else "log.program_chose"
                notes = (chosen_for(state, step, action, key),)
            self._batch.answer(step, Answer(action, notes), self._batch.author)
            return True
        return False

    def _course(self, state: State, step: Step) -> Course:
        if was_asked(state, step) or (answerer(state, step) in state.post.heirs and is_a_choice(state, step)):
            return "waits"
        is_out = tray.is_sent_out(state)
        if is_battle(step) or can_wait(step):
            return "waits"
        if state.system.order(step.phase) < state.system.order(state.system.battle_phase) and not is_out:
            return "waits"
        if not is_a_choice(state, step):
            is_hers = not (KINDS[step.kind].roll or deciders(state, step))
            return "waits" if is_hers else "routine"
        return "routine" if is_out and (is_announced(state, step) or _left_blank(state, step)) else "waits"

    def _put_off(self, state: State, steps: list[Step]) -> bool:
        """So that a choice that has not been asked holds up no answer that has been given."""
        for step in steps if tray.is_sent_out(state) else ():
            follows = KINDS[step.kind].may_follow
            is_in_the_way = any(
                each.lane == step.lane and each is not step for each in state.to_come.values()
            )
            if (
                follows
                and answerer(state, step) not in state.post.heirs
                and not step.put_off
                and not was_asked(state, step)
                and (is_in_the_way or follows == "turn")
            ):
                self._batch.play(PutOff(step.id))
                return True
        return False


def _left_blank(state: State, step: Step) -> bool:
    """Whether it is one more of a series whose last question he did not answer."""
    last = series_of(state, step)[-1:]
    return any(not tray.in_force(state, each.player, ("question", each.number, 0)) for each in last)


def was_asked(state: State, step: Step) -> bool:
    """Whether the last dispatch put it to somebody: as a question, for orders, or to the organiser."""
    if answerer(state, step) in state.post.heirs:
        return False
    if state.post.question_for(step, state.turn):
        return True
    if not tray.is_sent_out(state):
        return False
    was_there = step.id <= state.post.last_id
    if needs_orders(state, step):
        return was_there or state.before(state.system.battle_phase)
    return was_there and not (KINDS[step.kind].roll or deciders(state, step))


class Closing(PlayingOn):
    """The exchange is over: whoever has not answered what he was asked is absent."""

    def _may_use(self, state: State, told: Answer) -> bool:
        return True

    def _is_enough(self, state: State, battle: int) -> bool:
        return True

    def _course(self, state: State, step: Step) -> Course:
        if KINDS[step.kind].until_result:
            return "waits"
        return "absent" if was_asked(state, step) else super()._course(state, step)


class AtTheTable(PlayingOn):
    """These players are away, or with none named everybody is. The others keep their decisions."""

    def __init__(self, batch: Batch, absent: Collection[int]) -> None:
        super().__init__(batch)
        self._absent: set[int | None] = {*absent} if absent else {None, *batch.state.players}

    def _may_use(self, state: State, told: Answer) -> bool:
        return told.slips[0].player in self._absent or super()._may_use(state, told)

    def _is_enough(self, state: State, battle: int) -> bool:
        return self._absent.issuperset(accounts.silent_sides(state, battle))

    def _course(self, state: State, step: Step) -> Course:
        if can_wait(step) and state.post.turn and not was_asked(state, step):
            return "waits"  # by post a name waits until it has been asked for
        return "absent" if self._absent.issuperset(deciders(state, step) or (None,)) else "waits"

    def _put_off(self, state: State, steps: list[Step]) -> bool:
        return False
