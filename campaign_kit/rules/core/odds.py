"""Exact odds, counted from the same values that the rolls are read with."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from typing import TypeVar

from .actions import Action, RollDice
from .agenda import KINDS, Odds, roll_of
from .dice import Roll, Rolled
from .messages import message
from .records import Step
from .state import State

K = TypeVar("K", bound=Hashable)


def chances(roll: Roll, of: Callable[[Rolled], K]) -> dict[K, Fraction]:
    throws = Counter(of(roll.read(faces)) for faces in product(range(1, 7), repeat=roll.count))
    return {key: Fraction(count, 6**roll.count) for key, count in throws.items()}


def outcomes(roll: Roll) -> dict[str, Fraction]:
    found = chances(roll, lambda rolled: rolled.outcome)
    return {name: found.get(name, Fraction(0)) for name, _ in roll.bands}


def roll_odds(state: State, step: Step) -> Odds:
    """What a step's roll may bring, for showing beside its button. Rows keep their table's order."""
    roll = roll_of(state, step)
    if roll is None:
        return []
    if own := KINDS[step.kind].odds:
        return own(state, step, RollDice())
    if roll.table:
        totals = chances(roll, lambda rolled: rolled.total)
        rows = state.table(roll.table).rows
        return [(row.name, sum((totals[each] for each in row.rolls), Fraction(0))) for row in rows]
    if roll.bands:
        return named_odds(outcomes(roll))
    totals = chances(roll, lambda rolled: rolled.total)
    return [(message("action.plain", name=total), chance) for total, chance in totals.items()]


def option_odds(state: State, step: Step, action: Action) -> Odds:
    """What a choice leads to, where it leads to a roll."""
    kind = KINDS[step.kind]
    return kind.odds(state, step, action) if kind.odds and not kind.roll else []


def named_odds(found: dict[str, Fraction]) -> Odds:
    return [(message(f"outcome.{name}"), chance) for name, chance in found.items()]
