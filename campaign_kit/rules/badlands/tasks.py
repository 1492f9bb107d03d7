"""From what a player wrote down beforehand to the action that says it, for orders and the paper grid."""

from collections.abc import Callable

from ..core.agenda import KINDS, options, who
from ..core.messages import Message, message
from ..core.parts import BUILT_FOR
from ..core.records import Step
from ..core.state import State
from .actions import Build, Challenge, Expedition, StandOff
from .expeditions import suggestions

Task = str  # one of TASKS, or a club's own building
TASKS: tuple[Task, ...] = ("best", "take", "fortress", "mine", "tower", "city", "nothing")
VAGUE: tuple[Task, ...] = ("best", "nothing")  # these cannot fail


def tasks_in(state: State) -> list[Task]:
    """Less the buildings whose part is off."""
    *deeds, nothing = (task for task in TASKS if BUILT_FOR.get(task) not in state.off)
    return [*deeds, *state.own.buildable, nothing]


def task_words(task: Task) -> Message:
    return message(f"task.{task}") if task in TASKS else message("task.own", name=task)


def rule_of(step: Step) -> Callable[..., None]:
    """The function of a phase's file that carries this step out."""
    return KINDS[step.kind].run


def task_of(option: Expedition) -> str | None:
    return None if isinstance(option, StandOff) else option.building if isinstance(option, Build) else "take"


def expeditions_for(state: State, step: Step, army: int, task: Task) -> list[Expedition]:
    """The open option for this task, if any, or else the stand-offs that the army is bound to."""
    offered = [each for each in options(state, step) if isinstance(each, Expedition) and each.army == army]
    meant = list(suggestions(state, step)) if task == "best" else []
    return [each for each in offered if each in meant or task_of(each) in (task, None)]


def challenges_at(state: State, step: Step, opponent: int | None, where: str | None) -> list[Challenge]:
    """The open challenges to this opponent at this hex, the likeliest first. None is anybody, or anywhere."""
    offered = (each for each in options(state, step) if isinstance(each, Challenge))
    fitting = [each for each in offered if opponent in (None, each.opponent) and where in (None, each.hex)]
    return sorted(fitting, key=lambda each: (each.for_ally, remoteness(state, step, each)))


def remoteness(state: State, step: Step, option: Challenge) -> float:
    """From the opponent: 0 where armies of the two meet, 1 where the land of one has an army of the other."""
    there = {army.player for army in state.armies_at(option.hex)}
    if option.opponent in there:
        return who(step) not in there
    theirs = (*state.empire(option.opponent), *(army.post for army in state.in_field(option.opponent)))
    return 1 + min(state.atlas.distance(option.hex, name) for name in theirs)
