"""Choices that a dispatch asks before they are due, so that a round by post needs few exchanges."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from ..core.agenda import who
from ..core.counters import count_of
from ..core.fighting import result_for
from ..core.messages import message
from ..core.questions import Choice, is_a_choice, rehearsal
from ..core.records import Battle, Step
from ..core.state import State
from ..core.subjects import effect_of
from ..core.tables import MARGINS
from ..core.vocabulary import Effect
from .battles import unfought
from .house_rules import rules_of
from .order import acting_order
from .spoils import SPOILS, counts
from .treasury import EMPIRE_POINTS

_MOST_AHEAD = 4


def foresee(state: State) -> list[Choice]:
    found = [choice for step in state.to_come.values() for choice in _more(state, step)]
    for player in () if state.before("battles") else filter(state.plays, state.players):
        for battle in filter(counts, unfought(state, player)):
            found += _if_won(state, battle, player)
    return [*found, *_challenges(state)]


def _challenges(state: State) -> Iterator[Choice]:
    """Once the events are picked, and only their targets are still to be named."""
    picking = any(step.kind in ("pick_event", "open_picks") for step in state.to_come.values())
    if state.clock.phase != "picks" or picking or rules_of(state).pairing != "challenge":
        return
    for player in acting_order(state):
        draft = rehearsal(state)
        step = Step(draft.new_id(), "call_out", "pairings", 0, 0, player, numbers=(draft.last_id,))
        if is_a_choice(guess := draft.finish(), step):
            yield Choice.of(guess, step, foreseen=True)


def _if_won(state: State, battle: Battle, player: int) -> Iterator[Choice]:
    """As many hexes as the best win takes."""
    rows = state.tables[MARGINS].rows
    most = max(sum(each.amount for each in row.effects if each.name == "win_hexes") for row in rows)
    draft = rehearsal(state)
    sides = (structs.replace(side, result=result_for(battle, side, player)) for side in battle.sides)
    draft.edit(battle, sides=tuple(sides))
    effect = Effect("win_hexes", 1)
    step = Step(
        draft.new_id(), "win_hex", "spoils", 0, 0, player, battle=battle.id, effect=effect, source=SPOILS
    )
    won = draft.finish()
    for number in range(min(most, _MOST_AHEAD)) if most and is_a_choice(won, step) else ():
        asked = message("conquest.if_won", player=state.name(player), battle=battle.number, number=number + 1)
        yield replace(Choice.of(won, step, foreseen=True), prompt=asked)


def _more(state: State, step: Step) -> Iterator[Choice]:
    """The hexes or purchases after the one that this step asks for. A purchase costs a point or more."""
    if step.kind not in ("buy", "win_hex") or not is_a_choice(state, step):
        return
    count = effect_of(step).amount if step.effect else count_of(state, who(step), EMPIRE_POINTS)
    asked = message(
        "conquest.next_hex" if step.effect else "conquest.if_left", player=state.name(step.player)
    )
    for _ in range(min(count - 1, _MOST_AHEAD)):
        yield replace(Choice.of(state, step, foreseen=True), prompt=asked)
