"""By post: what is rolled before a dispatch, and the choices that it can be seen to bring."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..core import engine
from ..core.actions import Action, ChoosePlayer, ChooseRow, RollDice, Skip
from ..core.agenda import holding_steps, options, roll_of, sensible
from ..core.draft import Draft
from ..core.messages import message
from ..core.questions import Choice, is_a_choice, rehearsal
from ..core.records import Step
from ..core.state import State
from ..core.tables import Row
from .effects.diplomacy import choose_target
from .events import roll_event, take_rolled
from .movement import move, place_army, roll_moves
from .tasks import rule_of

_MOST_STEPS = 500  # of one rehearsal


def needs_orders(state: State, step: Step) -> bool:
    """Whether it is part of a player's own move, which he orders and is not asked about."""
    if rule_of(step) is move:
        return state.armies[step.armies[0]].player == step.player
    return not state.setting_up and rule_of(step) in (place_army, roll_moves)


def roll_ahead(draft: Draft) -> None:
    """Everybody's event, which then waits for its turn."""
    for step in sorted(draft.steps.values(), key=lambda each: (each.lane, each.rank)):
        if rule_of(step) is roll_event and roll_of(draft, step):
            rolled = engine.throw_for(draft, step)
            draft.edit(step, kind="rolled_event", word="events", numbers=(rolled.total,))
            row = draft.tables["events"].rolled(rolled.total)
            draft.log("event_waits", player=draft.name(step.player), roll=rolled.total, name=row.name)


def rolled_events(state: State) -> dict[int, tuple[int, Row]]:
    """By player, in the order in which they will be resolved."""
    return {
        step.player or 0: (step.numbers[0], state.tables["events"].rolled(step.numbers[0]))
        for step in _rolled(state)
    }


def _rolled(state: State) -> list[Step]:
    waiting = (step for step in state.steps.values() if rule_of(step) is take_rolled)
    return sorted(waiting, key=lambda each: (each.lane, each.rank))


def foresee(state: State) -> list[Choice]:
    """Each event is rehearsed alone, and both ways round if its dice may be swapped."""
    if state.setting_up or state.after("movement"):
        return []
    found: dict[object, Choice] = {}
    ways = [(step, option) for step in _rolled(state) for option in options(state, step)]
    for step, option in [(None, None), *ways]:
        seen = Counter[object]()
        for choice in _rehearse(state, step, option):
            assert choice.step.source
            key = choice.step.player, choice.step.kind, choice.step.source.name
            seen[key] += 1
            if step and isinstance(option, ChooseRow) and len(options(state, step)) > 1:
                row = state.table("events").rolled(option.roll)
                only_if = message("absence.if_row", row=row.name, what=choice.prompt)
                choice = replace(choice, prompt=only_if)
            found.setdefault((key, seen[key]), choice)
    return list(found.values())


def _rehearse(state: State, event: Step | None, option: Action | None) -> Iterator[Choice]:
    draft = rehearsal(state)
    for other in state.steps.values():
        if other is not event and rule_of(other) in (take_rolled, roll_event):
            draft.drop(other)
    for _ in range(_MOST_STEPS):
        engine.settle(draft)
        step = next(iter(holding_steps(draft)), None)
        if step is None or rule_of(step) is roll_moves or draft.after("movement") or draft.turn != state.turn:
            return
        of_event = step.source is not None and step.source.table == "events"
        new = step.id not in state.steps and not needs_orders(draft, step)
        if of_event and new and is_a_choice(draft, step):
            yield _as_foreseen(rehearsal(draft).finish(), step)
        action = option if step is event else sensible(draft, step)
        if action is None:
            return
        # What a further roll brings cannot be foreseen.
        engine.answer(draft, step, Skip() if isinstance(action, RollDice) and not of_event else action)


def _as_foreseen(state: State, step: Step) -> Choice:
    choice = Choice.of(state, step, foreseen=True)
    if rule_of(step) is not choose_target:
        return choice
    anybody = tuple(ChoosePlayer(each.id) for each in state.players.values() if state.plays(each.id))
    return replace(
        choice, prompt=message("absence.whose_target", player=state.name(step.player)), options=anybody
    )
