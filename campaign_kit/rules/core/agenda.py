"""The kinds of step, and the one query that says what may happen next.

A kind of step is a function marked `@automatic`, `@roll` or `@choice`. Its name is saved in campaigns, and
is the key of its words: `prompt.NAME` and `rule.NAME`.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, Literal, TypeVar

from msgspec import Struct

from .actions import Action, RollDice, battle_label
from .dice import Roll
from .draft import Draft
from .messages import Message, Value, message
from .records import Step
from .state import State

F = TypeVar("F", bound=Callable[..., None])
Options = Callable[[State, Step], Sequence[Action]]
Sensible = Callable[[State, Step], Action]
Hook = Callable[[Draft, Step], None]
Asked = Literal["if_several", "if_any", "always"]


class Kind(Struct, frozen=True):
    run: Callable[..., None]
    roll: Callable[[State, Step], Roll | None] | None = None
    options: Options | None = None
    free: tuple[type, ...] = ()
    asked: Asked = "if_several"
    check: Callable[[State, Step, Any], None] | None = None
    otherwise: Hook | None = None
    skipped: Hook | None = None
    shared: bool = False
    owed: bool = False
    sensible: Sensible | None = None


KINDS: dict[str, Kind] = {}


def _register(names: Sequence[str], **details: Any) -> Callable[[F], F]:
    def register(run: F) -> F:
        for name in names:
            if name in KINDS:
                raise ValueError(f"Two kinds of step are called {name}")
            KINDS[name] = Kind(run, **details)
        return run

    return register


def automatic(*names: str) -> Callable[[F], F]:
    """`run(game, step)` needs nobody."""
    return _register(names)


def roll(
    *names: str,
    of: Callable[[State, Step], Roll | None],
    otherwise: Hook | None = None,
    shared: bool = False,
    owed: bool = False,
) -> Callable[[F], F]:
    """`run(game, step, rolled)` follows a roll. If `of` gives none, or it is skipped, `otherwise` happens."""
    return _register(names, roll=of, otherwise=otherwise, skipped=otherwise, shared=shared, owed=owed)


def choice(
    *names: str,
    among: Options,
    sensible: Sensible | None = None,
    free: tuple[type, ...] = (),
    asked: Asked = "if_several",
    check: Callable[[State, Step, Any], None] | None = None,
    otherwise: Hook | None = None,
    skipped: Hook | None = None,
    shared: bool = False,
    owed: bool = False,
) -> Callable[[F], F]:
    """`run(game, step, action)` follows a choice.

    sensible: the least harmful of the options, which the program takes when it must answer for somebody.
        A choice without one, such as a battle's result, is never answered for anybody.
    free: kinds of action that carry typed input, and so need not be among the options.
    asked: "if_several" takes a lone option unasked. "if_any" asks even then, since the option is only a
        default. "always" also promises that there is one.
    check: raises a Refusal that says what is wrong with an action that is not among the options.
    otherwise: happens if there is no option. skipped: happens if the organiser skips the step.
    shared: any side of the step's battle may decide.
    owed: the step's `other` waits for it, and answers it if its own player has left.
    """
    hooks = {"check": check, "otherwise": otherwise, "skipped": skipped, "sensible": sensible}
    return _register(names, options=among, free=free, asked=asked, shared=shared, owed=owed, **hooks)


def first(state: State, step: Step) -> Action:
    """For `sensible`, where the first option is the default, or all are as good."""
    return options(state, step)[0]


def least(harm: Callable[[State, Step, Any], Any]) -> Sensible:
    """For `sensible`: the option for which `harm(state, step, option)` is lowest, the first of equals."""
    return lambda state, step: min(options(state, step), key=lambda option: harm(state, step, option))


def sensible(state: State, step: Step) -> Action | None:
    """What the program answers for somebody: it throws the dice, or does the least harm."""
    kind = KINDS[step.kind]
    return RollDice() if kind.roll else kind.sensible(state, step) if kind.sensible else None


def chosen_for(state: State, step: Step, action: Action) -> Message:
    """The log's line for a choice that the program makes."""
    return message("log.program_chose", what=prompt(state, step), answer=action.label(state, step))


def sensibly(draft: Draft, step: Step) -> None:
    """For `skipped`, where the game cannot go on without some answer."""
    action = sensible(draft, step)
    assert action
    draft.tell(chosen_for(draft, step, action))
    KINDS[step.kind].run(draft, step, action)


_LANE = attrgetter("lane")


def open_steps(state: State) -> list[Step]:
    """The head of each lane, oldest lane first."""
    if "open" not in state.memo:
        heads: dict[int, Step] = {}
        for step in state.steps.values():
            if step.rank < heads.setdefault(step.lane, step).rank:
                heads[step.lane] = step
        state.memo["open"] = sorted(heads.values(), key=_LANE)
    return list(state.memo["open"])


_ROLL_ONLY = (RollDice(),)


def options(state: State, step: Step) -> Sequence[Action]:
    kind = KINDS[step.kind]
    if kind.options is None:
        return _ROLL_ONLY if kind.roll and kind.roll(state, step) else ()
    if step.id not in state.memo:
        state.memo[step.id] = kind.options(state, step)
    return state.memo[step.id]


def roll_of(state: State, step: Step) -> Roll | None:
    describe = KINDS[step.kind].roll
    return describe(state, step) if describe else None


def deciders(state: State, step: Step) -> tuple[int, ...]:
    """The players who may answer. An organiser always may."""
    if KINDS[step.kind].shared and step.battle is not None:
        return state.battles[step.battle].players
    if step.player is None:
        return ()
    return (step.other,) if step.other is not None and _has_left(state, step.player) else (step.player,)


def _has_left(state: State, player: int | None) -> bool:
    return player is not None and state.players[player].left


def lapsed(state: State, step: Step) -> bool:
    """Nothing waits for a player who has left. What he owed to another, that other carries out."""
    return _has_left(state, step.player) and (not KINDS[step.kind].owed or _has_left(state, step.other))


def who(step: Step) -> int:
    """The player of a step that always has one."""
    assert step.player is not None
    return step.player


def subject(state: State, step: Step) -> dict[str, Value]:
    """The names that a step's words may use."""
    values: dict[str, Value] = {}
    if step.player is not None:
        values["player"] = state.players[step.player].name
    if step.other is not None:
        values["other"] = state.players[step.other].name
    if step.army is not None:
        values["army"] = state.army_name(step.army)
    if step.hero is not None:
        values["hero"] = state.heroes[step.hero].name
    if step.hex is not None:
        values["hex"] = step.hex
    if step.source is not None:
        values["source"] = step.source.name
    if step.effect is not None:
        values["amount"] = step.effect.amount
    if step.battle is not None and step.phase != "aftermath":
        values["battle"] = battle_label(state, step.battle)
    return values


def prompt(state: State, step: Step) -> Message:
    asked = Message(f"prompt.{step.kind}", subject(state, step))
    if _has_left(state, step.player):
        return Message("leaver.prompt", {**asked.values, "what": asked})
    return asked
