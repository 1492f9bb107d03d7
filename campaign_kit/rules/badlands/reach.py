"""How far armies may get, for a player who gives his orders before the events are resolved."""

from fractions import Fraction

from msgspec import structs

from ..core.actions import ChooseRow, RollDice, Skip
from ..core.agenda import holding_steps, sensible
from ..core.engine import answer, settle
from ..core.questions import rehearsal
from ..core.state import State
from .events import take_rolled
from .movement import distances
from .tasks import rule_of

_OF_PACE = ("slow_march", "swift_march", "move", "tunnel")
_MOST_STEPS = 500


def at_this_turns_pace(state: State) -> State:
    """The same position, with what the events do to movement if each is taken as it was rolled."""
    draft = rehearsal(state)
    for _ in range(_MOST_STEPS):
        if not draft.before("movement") or not (step := next(iter(holding_steps(draft)), None)):
            break
        action = ChooseRow(step.numbers[0]) if rule_of(step) is take_rolled else sensible(draft, step)
        answer(draft, step, Skip() if action is None or isinstance(action, RollDice) else action)
        settle(draft)
    pace = {key: each for key, each in draft.lasting.items() if each.effect.name in _OF_PACE}
    return State(**state.parts() | {"lasting": state.lasting | pace})


def paces(state: State, army: int) -> dict[int, Fraction]:
    """The chance of each length of move, also for an army that has yet to muster."""
    record = state.armies[army]
    if record.hex is None:
        placed = structs.replace(record, hex=state.empire(record.player)[0])
        state = State(**state.parts() | {"armies": state.armies | {army: placed}})
    return distances(state, army)


def reach(state: State, army: int) -> dict[str, Fraction]:
    """The chance of getting to each hex. An army that is off the map musters as near to it as it can."""
    record = state.armies[army]
    homes = [] if record.hex else [name for name in state.empire(record.player) if state.passable(name)]
    starts = [record.hex] if record.hex else homes
    found: dict[str, Fraction] = {}
    for steps, chance in paces(state, army).items():
        near = (name for start in starts for name in state.within(start, steps))
        for name in {*homes, *near}:
            found[name] = found.get(name, Fraction(0)) + chance
    return {name: found[name] for name in state.hexes if name in found}
