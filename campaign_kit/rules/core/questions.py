"""The choices that can be put to players by post, and the answers that wait for their moment."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import msgspec

from . import engine
from .actions import Action, answers
from .agenda import KINDS, answerer, is_battle, options, prompt
from .dice import RandomDice
from .draft import Draft
from .messages import Message, Refusal
from .post import Question
from .records import Step
from .state import State


@dataclass(frozen=True)
class Choice:
    """One that is open or still to come. If it is only `foreseen`, `state` is a guess at its moment."""

    state: State
    step: Step
    prompt: Message
    options: tuple[Action, ...]
    foreseen: bool = False

    @classmethod
    def of(cls, state: State, step: Step, foreseen: bool = False) -> "Choice":
        return cls(state, step, prompt(state, step), tuple(options(state, step)), foreseen)


def rehearsal(state: State) -> Draft:
    """A draft to try something on. Its dice are not the campaign's."""
    return Draft(state, RandomDice(Random(0)))


def is_a_choice(state: State, step: Step) -> bool:
    """Whether it leaves a player anything to decide."""
    kind = KINDS[step.kind]
    if not kind.options or is_battle(step) or answerer(state, step) is None:
        return False
    offered = options(state, step)
    return len(offered) > 1 or bool(offered and kind.free and kind.asked != "if_several")


def choices(state: State) -> list[Choice]:
    """Those on the agenda that no orders cover, in their order, and then those that the game foresees."""
    steps = sorted(state.steps.values(), key=lambda step: (step.lane, step.rank))
    listed = (step for step in steps if not state.system.needs_orders(state, step))
    return [*(Choice.of(state, s) for s in listed if is_a_choice(state, s)), *state.system.foresee(state)]


def paired(state: State, found: Iterable[Choice]) -> Iterator[tuple[Choice, Question | None]]:
    """Each with the question that it was sent out as."""
    taken = frozenset[int]()
    for choice in found:
        step = msgspec.structs.replace(choice.step, id=-1) if choice.foreseen else choice.step
        question = state.post.question_for(step, state.turn, taken)
        taken |= {question.number} if question else set()
        yield choice, question


def written(action: Action) -> tuple[str, str]:
    bare = msgspec.structs.replace(action, step=0, stamp=0)
    return type(action).__name__, msgspec.json.encode(bare).decode()


def held_answer(question: Question | None) -> Action | None:
    if question is None or question.answer is None:
        return None
    kinds: Sequence[type[Action]] = [each for each in answers() if each.__name__ == question.answer[0]]
    return msgspec.json.decode(question.answer[1], type=kinds[0])


def objection(state: State, step: Step, action: Action) -> Message | None:
    """Why the rules would refuse this answer now."""
    try:
        engine.answer(rehearsal(state), step, action)
    except Refusal as refusal:
        return refusal.message
    return None
