"""The kinds of step, and the one query that says what may happen next.

A kind of step is a function marked `@automatic`, `@roll` or `@choice`. Its name is saved in campaigns, and
is the key of its words: `prompt.NAME` and `rule.NAME`.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Literal, TypeVar

from msgspec import Struct

from .actions import Action, Agree, Report, RollDice, battle_label
from .dice import Roll
from .draft import Draft
from .members import answering_for, side_at
from .messages import Message, Text, Value, message
from .records import Step
from .state import State
from .vocabulary import VOCABULARY, thing_label

F = TypeVar("F", bound=Callable[..., None])
Options = Callable[[State, Step], Sequence[Action]]
Sensible = Callable[[State, Step], Action]
Hook = Callable[[Draft, Step], None]
Odds = list[tuple[Message | Text, Fraction]]


class Kind(Struct, frozen=True):
    """A kind of step, as it describes itself. The decorators below take any of these."""

    run: Callable[..., None]
    roll: Callable[[State, Step], Roll | None] | None = None
    options: Options | None = None
    # The least harmful option, which the program takes when it must answer for somebody. A choice without
    # one, such as a battle's result, is never answered for anybody.
    sensible: Sensible | None = None
    free: tuple[type, ...] = ()  # kinds of action that carry typed input, and need not be among the options
    # "if_several" takes a lone option unasked. "if_any" asks even then, since the option is only a default.
    # "always" also promises that there is one.
    asked: Literal["if_several", "if_any", "always"] = "if_several"
    check: Callable[[State, Step, Any], None] | None = None  # refuses an action, saying what is wrong
    otherwise: Hook | None = None  # if there is no option, or no roll
    skipped: Hook | None = None  # if the organiser skips it
    skip_warning: str = "doubt.skip"  # the key of the words that say what she loses by that
    shared: bool = False  # any side of its battle may decide
    owed: bool = False  # its `other` waits for it, and answers it if its own player has left
    can_wait: bool = False  # it stays open beside the rest, and no phase or turn waits for it
    form: str = "buttons"  # a macro of ui/now/forms.html, unless it is a roll or its options are hexes
    odds: Callable[[State, Step, Any], Odds] | None = None  # of an option, where a roll's own do not say
    part: str = ""  # it lapses while this is switched off, as does the step of an effect that has one
    rule: Callable[[State], Message] | None = None  # where house rules change what `rule.NAME` says
    together: bool = True  # one press may make it along with the phase's other rolls
    by_result: bool = False  # it lapses if its battle's result is corrected
    # After an edit, whether it is to be dropped, besides when its player has left or its battle is off.
    orphaned: Callable[[State, Step], bool] | None = None
    mend: Hook | None = None  # after an edit, in place of all that

    # By post, where it is answered before its moment.
    by_post: str = ""  # the key of its question's words, where they are not its own
    ranked: bool = False  # others may take an option first, so a list is asked for
    series: bool = False  # it comes up several times running, and one list serves for all
    stops: tuple[type, ...] = ()  # kinds of action that end its series
    wish: Callable[[Any], Action] | None = None  # an option, less what cannot be known ahead
    # What may be wished for with these hexes, besides the options of the moment; and why a wish is not one.
    later: Callable[[State, Step, Sequence[str]], Sequence[Action]] | None = None
    denies: Callable[[State, Step, Any], Message | None] | None = None
    until_result: bool = False  # it lapses with its battles, so a player who is silent is asked again
    may_follow: Literal["", "phase", "turn"] = ""  # unasked, it lets the rest of this go first


KINDS: dict[str, Kind] = {}


def automatic(*names: str, **details: Any) -> Callable[[F], F]:
    """`run(draft, step)` needs nobody."""

    def register(run: F) -> F:
        for name in names:
            if name in KINDS:
                raise ValueError(f"Two kinds of step are called {name}")
            KINDS[name] = Kind(run, **details)
        return run

    return register


def roll(*names: str, of: Callable[[State, Step], Roll | None], **details: Any) -> Callable[[F], F]:
    """`run(draft, step, rolled)` follows a roll. If it is skipped, `otherwise` happens."""
    return automatic(*names, roll=of, skipped=details.get("otherwise"), **details)


def choice(*names: str, among: Options, **details: Any) -> Callable[[F], F]:
    """`run(draft, step, action)` follows a choice."""
    return automatic(*names, options=among, **details)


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


def chosen_for(state: State, step: Step, action: Action, key: str = "log.program_chose") -> Message:
    """The log's line for a choice that the program makes. By `chosen_for` the player's message finds it."""
    words: dict[str, Value] = {"what": prompt(state, step), "answer": action.echo(state, step)}
    return Message(key, {**words, "chosen_for": answerer(state, step) or 0})


def as_offered(draft: Draft, step: Step) -> None:
    """For `skipped`, where the first option is what happens if nobody steps in."""
    KINDS[step.kind].run(draft, step, first(draft, step))


def sensibly(draft: Draft, step: Step) -> None:
    """For `skipped`, where the game cannot go on without some answer."""
    action = sensible(draft, step)
    assert action
    draft.tell(chosen_for(draft, step, action))
    KINDS[step.kind].run(draft, step, action)


def skip_warning(state: State, step: Step) -> Message | None:
    """What is lost if the organiser skips it. Nothing is, where it takes its usual answer."""
    kind = KINDS[step.kind]
    if kind.skipped in (as_offered, sensibly):
        return None
    return Message(
        kind.skip_warning, {**subject(state, step), "what": prompt(state, step), "turn": state.turn}
    )


def can_wait(step: Step) -> bool:
    return step.put_off or KINDS[step.kind].can_wait


def _heads(state: State) -> tuple[list[Step], list[Step]]:
    """The head of each lane, oldest lane first: those that can wait, and those that cannot."""
    if "open" not in state.memo:
        heads: dict[int, Step] = {}
        for step in state.to_come.values():
            if step.rank < heads.setdefault(step.lane, step).rank:
                heads[step.lane] = step
        waiting: list[Step] = []
        holding: list[Step] = []
        for lane in sorted(heads):
            (waiting if can_wait(heads[lane]) else holding).append(heads[lane])
        state.memo["open"] = waiting, holding
    return state.memo["open"]


def open_steps(state: State) -> list[Step]:
    """What can wait is offered before the rest."""
    waiting, holding = _heads(state)
    return waiting + holding


def holding_steps(state: State) -> list[Step]:
    """The open steps that play waits for."""
    return _heads(state)[1].copy()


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


def takes(step: Step, *actions: type) -> bool:
    """Whether it is answered with typed input of one of these kinds."""
    return any(kind in actions for kind in KINDS[step.kind].free)


def is_battle(step: Step) -> bool:
    """Whether it waits for a battle's size or its result."""
    return takes(step, Agree, Report)


def steps_of(state: State, run: Callable[..., None]) -> list[Step]:
    """Those on the agenda that this function will carry out."""
    return [step for step in state.steps.values() if KINDS[step.kind].run is run]


def rolls_together(state: State, step: Step, player: int | None) -> bool:
    """Whether one press by this player, or by the organiser, could make more rolls than this one."""
    rolls = (each for each in state.to_come.values() if KINDS[each.kind].roll and each.phase == step.phase)
    rollers = [key for each in rolls for key in each.players or (each.player,) if player in (None, key)]
    return KINDS[step.kind].together and len(rollers) > 1


def deciders(state: State, step: Step) -> tuple[int, ...]:
    """The players who may answer. An organiser always may."""
    if KINDS[step.kind].shared and step.battle is not None:
        return state.battles[step.battle].players
    if step.player is None:
        return ()
    return (step.other,) if step.other is not None and _has_left(state, step.player) else (step.player,)


def waited_for(state: State) -> tuple[str, ...]:
    """Each name once: a member's where the game is his, and "" for the organiser."""
    names = []
    for step in holding_steps(state):
        for player in (players := deciders(state, step)):
            member = answering_for(state, side_at(state, step, player)) if state.members else None
            names.append(member.name if member else state.name(player))
        if not players:
            names.append("")
    return tuple(dict.fromkeys(names))


def _has_left(state: State, player: int | None) -> bool:
    return player is not None and state.players[player].left


def lapsed(state: State, step: Step) -> bool:
    """Nothing waits for a part that is off, or a player who has left. What he owed, the other carries out."""
    if state.off:
        term = VOCABULARY.get(step.effect.name) if step.effect else None
        if (KINDS[step.kind].part or (term and term.part)) in state.off:
            return True
    return _has_left(state, step.player) and (not KINDS[step.kind].owed or _has_left(state, step.other))


def answerer(state: State, step: Step) -> int | None:
    """The player whose orders, or row of the paper grid, speak for this step."""
    return next(iter(deciders(state, step)), None)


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
        if (term := VOCABULARY.get(step.effect.name)) and term.names:
            values["thing"] = thing_label(step.effect)
    if step.word in state.tables:
        values["table"] = message(f"table.{step.word}")
    if step.battle is not None and not state.battles[step.battle].settled:
        values["battle"] = battle_label(state, step.battle)
    return values


def worded(state: State, key: str, /, **values: Value) -> Message:
    """A phrase in the wording that suits the campaign's parts."""
    return Message(key, {**values, "without": state.without} if state.without else values)


def rule_text(state: State, step: Step) -> Message:
    own = KINDS[step.kind].rule
    return own(state) if own else worded(state, f"rule.{step.kind}", **subject(state, step))


def prompt(state: State, step: Step) -> Message:
    asked = worded(state, f"prompt.{step.kind}", **subject(state, step))
    if _has_left(state, step.player):
        return Message("leaver.prompt", {**asked.values, "what": asked})
    return asked
