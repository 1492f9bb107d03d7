"""The choices that can be put to players by post."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from msgspec import structs

from . import engine, tray
from .actions import Action
from .agenda import KINDS, answerer, can_wait, is_battle, options, prompt, rule_text, subject, worded
from .dice import RandomDice
from .draft import Draft
from .messages import Message, Refusal
from .orders import needs_orders
from .post import Question, Slip
from .records import Step
from .state import State
from .wishes import answer_to, series_of


@dataclass(frozen=True, eq=False)
class Choice:
    """One that is open or still to come. If it is only `foreseen`, `state` is a guess at its moment.

    With `anywhere`, its options are hexes that cannot be listed yet.
    """

    state: State
    step: Step
    prompt: Message
    options: tuple[Action, ...]
    foreseen: bool = False
    anywhere: bool = False

    @classmethod
    def of(cls, state: State, step: Step, foreseen: bool = False) -> "Choice":
        other = KINDS[step.kind].by_post
        asked = worded(state, f"prompt.{other}", **subject(state, step)) if other else prompt(state, step)
        return cls(state, step, asked, tuple(options(state, step)), foreseen)

    @property
    def rule(self) -> Message:
        return rule_text(self.state, self.step)


@dataclass(frozen=True, eq=False)
class Asked:
    """A question that is out and not played yet, with the `answer` that is held for it."""

    number: int
    player: int
    choice: Choice
    answer: Slip | None
    follows: bool  # an earlier question of its series

    @property
    def can_wait(self) -> bool:
        return can_wait(self.choice.step)


def rehearsal(state: State) -> Draft:
    """A draft to try something on. Its dice are not the campaign's."""
    draft = Draft(state, RandomDice(Random(0)))
    draft.memo = {}  # or a step that it makes up would leave its options with the real position
    return draft


def is_a_choice(state: State, step: Step) -> bool:
    """Whether it leaves a player anything to decide."""
    kind = KINDS[step.kind]
    if not kind.options or is_battle(step) or answerer(state, step) is None:
        return False
    offered = options(state, step)
    return len(offered) > 1 or bool(offered and kind.free and kind.asked != "if_several")


def choices(state: State, *, ordered_too: bool = False) -> list[Choice]:
    """Those on the agenda that no orders cover, in their order, and then those that the game foresees."""
    bare = tray.emptied(state)
    steps = sorted(bare.to_come.values(), key=lambda step: (step.lane, step.rank))
    listed = (step for step in steps if ordered_too or not needs_orders(bare, step))
    return [*(Choice.of(bare, s) for s in listed if is_a_choice(bare, s)), *bare.system.foresee(bare)]


def paired(state: State, found: Iterable[Choice]) -> Iterator[tuple[Choice, Question | None]]:
    """Each with the question that it was sent out as."""
    taken = frozenset[int]()
    for choice in found:
        step = structs.replace(choice.step, id=-1) if choice.foreseen else choice.step
        question = state.post.question_for(step, state.turn, taken)
        taken |= {question.number} if question else set()
        yield choice, question


def asked(state: State) -> list[Asked]:
    """By their numbers."""
    if "asked" not in state.memo:
        is_out = any(not each.done for each in state.post.questions)
        pairs = paired(state, choices(state, ordered_too=True) if is_out else ())
        found = (
            Asked(each.number, each.player, choice, answer_to(state, each), _follows(state, each))
            for choice, each in pairs
            if each
        )
        state.memo["asked"] = sorted(found, key=lambda each: each.number)
    return state.memo["asked"]


def choice_for(state: State, number: int) -> Choice | None:
    """The one on which this question's wishes can still be tried: its own, or the next of its series."""
    if own := next((each.choice for each in asked(state) if each.number == number), None):
        return own
    steps = (
        step for step in state.to_come.values() if number in (each.number for each in series_of(state, step))
    )
    return next((Choice.of(state, step) for step in steps), None)


def _follows(state: State, question: Question) -> bool:
    like = (each.number for each in state.post.questions if each.series == question.series)
    return KINDS[question.kind].series and min(like) < question.number


def objection(state: State, step: Step, action: Action) -> Message | None:
    """Why the rules would refuse this answer now."""
    try:
        engine.answer(rehearsal(state), step, action)
    except Refusal as refusal:
        return refusal.message
    return None
