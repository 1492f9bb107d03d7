"""What a correction leaves for the organiser. It stays before her until she returns it or ticks it."""

from contextlib import suppress

from ..actions import Edit, battle_label
from ..dice import TableDice
from ..draft import Draft
from ..ledger import Task
from ..messages import Message, Refusal, joined
from ..spoils import give_back, told, withdraw
from ..state import State
from ..turns import review_halt


def task_words(state: State, task: Task) -> Message:
    spoils = (state.spoils[key] for key in task.spoils)
    return joined("taken.sentences", [task.what, *told(state, state.battles[task.battle], spoils)])


def why_not_returned(state: State, task: Task) -> Message | None:
    """None if one press would put some of it back."""
    try:
        ReturnSpoils(task.id).apply(Draft(state, TableDice(())))
    except Refusal as refusal:
        return refusal.message
    return None


class ReturnSpoils(Edit, frozen=True):
    """Puts back all that is still as the old result left it. The rest keeps the task open."""

    task: int

    def apply(self, draft: Draft) -> None:
        task = draft.find("tasks", self.task)
        spoils = [draft.spoils[key] for key in reversed(task.spoils)]
        refusals, before = [], draft.snapshot()
        draft.log("spoils_returned", battle=battle_label(draft, task.battle))
        for spoil in spoils:
            try:
                with draft.all_or_nothing():
                    give_back(draft, spoil)
            except Refusal as refusal:
                refusals.append(refusal)
        if len(refusals) == len(spoils) or (refusals and task.then):
            raise refusals[0] if refusals else Refusal("settle_by_hand")
        task = draft.edit(task, spoils=tuple(key for key in task.spoils if key in draft.spoils))
        if task.spoils:
            draft.warn("to_settle", what=task_words(draft, task))
        else:
            close(draft, task)
        _follow_up(draft, before, task)


def _follow_up(draft: Draft, before: State, task: Task) -> None:
    """Whether the program put it back or she did."""
    if review_halt(draft):
        for needless in [each for each in draft.tasks.values() if each.what.key == "consequence.over"]:
            draft.drop(needless)
    draft.system.after_return(draft, before, task)
    if task.then:
        draft.then(task.then, player=task.player)


class TickTask(Edit, frozen=True):
    """She has settled it by hand, or lets it stand. From now on it counts as returned."""

    task: int

    def apply(self, draft: Draft) -> None:
        task, before = draft.find("tasks", self.task), draft.snapshot()
        draft.log("task_ticked", what=task_words(draft, task))
        close(draft, task)
        _follow_up(draft, before, task)


def close(draft: Draft, task: Task) -> None:
    """The roll that it was about is no longer the battle's."""
    for key in task.spoils:
        withdraw(draft, draft.spoils[key])
        draft.drop(draft.spoils[key])
    with suppress(KeyError):
        draft.drop(draft.deeds[task.deed or 0])
    draft.drop(task)
