"""From what a player wrote down beforehand to the action that says it, for orders and the paper grid."""

from typing import Literal, get_args

from ..core.actions import Build, Challenge, Expedition, StandOff
from ..core.agenda import options
from ..core.records import Step
from ..core.state import State
from .expeditions import suggestions

Task = Literal["best", "take", "fortress", "mine", "tower", "city", "nothing"]
TASKS: tuple[Task, ...] = get_args(Task)


def expedition_for(state: State, step: Step, army: int, task: Task) -> Expedition | None:
    """The open option for this task, if there is one. A stand-off is compulsory, so it comes first."""
    offered = [each for each in options(state, step) if isinstance(each, Expedition) and each.army == army]
    if task == "best":
        offered = [each for each in suggestions(state, step) if each in offered]
    for option in offered:
        does = option.building if isinstance(option, Build) else "take"
        if task in (does, "best") or isinstance(option, StandOff):
            return option
    return None


def challenges_at(state: State, step: Step, opponent: int | None, where: str | None) -> list[Challenge]:
    """The open challenges to this opponent at this hex. None is anybody, or anywhere."""
    offered = (each for each in options(state, step) if isinstance(each, Challenge))
    fitting = [each for each in offered if opponent in (None, each.opponent) and where in (None, each.hex)]
    return sorted(fitting, key=lambda each: each.for_ally)
