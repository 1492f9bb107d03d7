"""Exact odds, counted from the same values that the rolls are read with."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from typing import TypeVar

from msgspec import structs

from ..badlands.citadel import FLIGHT, landing
from ..badlands.expeditions import STAND_OFF
from ..badlands.movement import march
from ..badlands.seizing import defence
from .actions import Action, Ransom, Seize, StandOff
from .agenda import roll_of, who
from .dice import Roll, Rolled
from .messages import Message, Text, message
from .records import Step
from .state import State
from .subjects import place_of, rival_of

K = TypeVar("K", bound=Hashable)
Odds = list[tuple[Message | Text, Fraction]]


def chances(roll: Roll, of: Callable[[Rolled], K]) -> dict[K, Fraction]:
    throws = Counter(of(roll.read(faces)) for faces in product(range(1, 7), repeat=roll.count))
    return {key: Fraction(count, 6**roll.count) for key, count in throws.items()}


def outcomes(roll: Roll) -> dict[str, Fraction]:
    found = chances(roll, lambda rolled: rolled.outcome)
    return {name: found.get(name, Fraction(0)) for name, _ in roll.bands}


def keep_chance(state: State, name: str, attacker: int, relics: int = 0) -> Fraction:
    return outcomes(defence(state, name, attacker, relics))["hex_holds"]


def citadel_landings(state: State) -> dict[str, Fraction]:
    start = state.clock.citadel
    return chances(FLIGHT, lambda rolled: landing(state, start, *rolled.totals)) if start else {}


def distances(state: State, army: int) -> dict[int, Fraction]:
    """How far an army on the map will be able to move."""
    player = state.armies[army].player
    roll = march(state, player)
    assert roll
    die = roll.dice[[each.id for each in state.in_field(player)].index(army)]
    return dict(
        sorted(chances(structs.replace(roll, dice=(die,)), lambda rolled: max(rolled.total, 0)).items())
    )


def reach_chances(state: State, army: int) -> dict[str, Fraction]:
    """For each hex that an army might walk to this turn, the chance that its roll is enough."""
    found: dict[str, Fraction] = {}
    if not (start := state.armies[army].hex):
        return found
    for steps, chance in distances(state, army).items():
        for name in state.within(start, steps):
            found[name] = found.get(name, Fraction(0)) + chance
    return found


def roll_odds(state: State, step: Step) -> Odds:
    """What a step's roll may bring, for showing beside its button. Rows keep their table's order."""
    roll = roll_of(state, step)
    if roll is None:
        return []
    if roll.table:
        totals = chances(roll, lambda rolled: rolled.total)
        rows = state.tables[roll.table].rows
        return [(row.name, sum((totals[each] for each in row.rolls), Fraction(0))) for row in rows]
    if roll.bands:
        return _named(outcomes(roll))
    if step.kind == "citadel_flight":
        likeliest = sorted(citadel_landings(state).items(), key=lambda each: -each[1])
        return [(message("outcome.lands", hex=name), chance) for name, chance in likeliest]
    if step.kind == "move_roll":
        return _march_odds(state, who(step))
    if step.kind == "citadel_appears":
        return []
    totals = chances(roll, lambda rolled: rolled.total)
    return [(message("action.plain", name=total), chance) for total, chance in totals.items()]


def _march_odds(state: State, player: int) -> Odds:
    """Armies with the same die are listed once."""
    groups: dict[tuple[tuple[int, Fraction], ...], list[str]] = {}
    for army in state.in_field(player):
        groups.setdefault(tuple(distances(state, army.id).items()), []).append(state.army_name(army.id))
    key = "outcome.moves" if len(groups) == 1 else "outcome.army_moves"
    return [
        (message(key, count=steps, armies=tuple(names)), chance)
        for odds, names in groups.items()
        for steps, chance in odds
    ]


def option_odds(state: State, step: Step, action: Action) -> Odds:
    """What a choice leads to, where it leads to a roll."""
    if isinstance(action, Seize):
        return _named({"hex_falls": 1 - keep_chance(state, state.armies[action.army].post, who(step))})
    if isinstance(action, Ransom):
        return _named(
            {"hex_holds": keep_chance(state, place_of(state, step).id, rival_of(step), action.relics)}
        )
    return _named(outcomes(STAND_OFF)) if isinstance(action, StandOff) else []


def _named(found: dict[str, Fraction]) -> Odds:
    return [(message(f"outcome.{name}"), chance) for name, chance in found.items()]
