"""By post: what is rolled before a dispatch, and the choices that it can be seen to bring."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ..core import engine
from ..core.actions import Action, ChooseArmy, ChooseHex, ChoosePlayer, ChooseRow, RollDice, Skip
from ..core.agenda import holding_steps, options, roll_of, sensible, steps_of
from ..core.draft import Draft
from ..core.messages import message
from ..core.orders import needs_orders
from ..core.questions import Choice, is_a_choice, rehearsal
from ..core.records import Step
from ..core.state import State
from ..core.tables import Row
from ..core.vocabulary import RECEIVERS
from .effects.diplomacy import choose_target
from .events import roll_event, take_rolled
from .movement import add_reserve, misled, place_army, roll_moves
from .tasks import rule_of

_MOST_STEPS = 500  # of one rehearsal


def roll_ahead(draft: Draft) -> None:
    """Everybody's event, which then waits for its turn."""
    for step in sorted(draft.steps.values(), key=lambda each: (each.lane, each.rank)):
        if rule_of(step) is roll_event and roll_of(draft, step):
            rolled = engine.throw_for(draft, step)
            draft.edit(step, kind="rolled_event", word="events", numbers=(rolled.total,))
            row = draft.tables["events"].rolled(rolled.total)
            draft.log("event_waits", player=draft.name(step.player), roll=rolled.total, name=row.name)
    _number_reinforcements(draft)


def _number_reinforcements(draft: Draft) -> None:
    """An army that an event may bring gets its record now, so that orders can name it."""
    if draft.setting_up or not draft.before("movement"):
        return
    ways = (option for step in _rolled(draft) for option in options(draft, step))
    rows = [draft.table("events").rolled(each.roll) for each in ways if isinstance(each, ChooseRow)]
    effects = [each.effect for each in draft.lasting.values()] + [e for row in rows for e in row.effects]
    if any(each.name == "extra_army" for each in effects):
        state = draft.snapshot()
        for step in (each.step for each in _of_events(state)):
            if rule_of(step) is place_army and step.player and step.army not in state.armies:
                add_reserve(draft, step.player)


def rolled_events(state: State) -> dict[int, Row]:
    """By player, in the order in which they will be resolved."""
    return {step.player or 0: state.table("events").rolled(step.numbers[0]) for step in _rolled(state)}


def _rolled(state: State) -> list[Step]:
    waiting = (step for step in state.steps.values() if rule_of(step) is take_rolled)
    return sorted(waiting, key=lambda each: (each.lane, each.rank))


def foresee(state: State) -> list[Choice]:
    if state.setting_up:
        return []
    events = [] if state.after("movement") else _of_events(state)
    return [*events, *_misleading(state, events), *_if_beaten(state)]


def _misleading(state: State, events: list[Choice]) -> Iterator[Choice]:
    """Where a player sends a rival's army, once it has rolled."""
    to_mark = (step for step in (*state.steps.values(), *(each.step for each in events)))
    sources = [(step.player, step.source) for step in to_mark if step.kind == "now_control_army"]
    to_move = {step.player for step in steps_of(state, roll_moves)}
    sources += [
        (each.player, each.source)
        for army, each in misled(state).items()
        if army and state.armies[army].player in to_move
    ]
    anywhere = tuple(ChooseHex(name) for name in state.hexes if state.passable(name))
    for player, source in sources:
        step = Step(-1, "misdirect", "movement", 0, 0, player, source=source)
        asked = message("absence.where_misled", player=state.name(player))
        yield Choice(state, step, asked, anywhere, foreseen=True, anywhere=True)


def _if_beaten(state: State) -> Iterator[Choice]:
    """The building that a defeat may cost, since the turn's expeditions cannot wait for a dispatch."""
    if not state.has("loser") or state.before("battles"):
        return
    due = dict.fromkeys(
        player for battle in state.battles_of_turn() if not battle.settled for player in battle.players
    )
    table = state.table("loser")
    for player, row in product(due, table.rows):
        for effect in (
            each
            for each in row.effects
            if each.name == "lose_building" and not set(each.words) & {*RECEIVERS}
        ):
            draft = rehearsal(state)
            step = Step(
                draft.new_id(), effect.name, "aftermath", 0, 0, player, effect=effect, source=table.note(row)
            )
            if is_a_choice(guess := draft.finish(), step):
                choice = Choice.of(guess, step, foreseen=True)
                yield replace(choice, prompt=message("absence.if_beaten", row=row.name, what=choice.prompt))


def _of_events(state: State) -> list[Choice]:
    """Each is rehearsed alone, and both ways round if its dice may be swapped."""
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
            yield _unmustered(state, _as_foreseen(rehearsal(draft).finish(), step))
        action = option if step is event else sensible(draft, step)
        if action is None or (step is event and action not in options(draft, step)):
            return  # what came before it has cost him his tower
        # What a further roll brings cannot be foreseen.
        engine.answer(draft, step, Skip() if isinstance(action, RollDice) and not of_event else action)


def _unmustered(state: State, choice: Choice) -> Choice:
    """Where the rehearsal has mustered an army is a guess, and must not be told as a fact."""
    guess = rehearsal(choice.state)
    for army in (each.army for each in choice.options if isinstance(each, ChooseArmy)):
        if army not in state.armies or not state.armies[army].hex:
            guess.edit(guess.armies[army], hex=None)
    return replace(choice, state=guess.finish())


def _as_foreseen(state: State, step: Step) -> Choice:
    choice = Choice.of(state, step, foreseen=True)
    if rule_of(step) is not choose_target:
        return choice
    anybody = tuple(ChoosePlayer(each.id) for each in state.players.values() if state.plays(each.id))
    return replace(
        choice, prompt=message("absence.whose_target", player=state.name(step.player)), options=anybody
    )
