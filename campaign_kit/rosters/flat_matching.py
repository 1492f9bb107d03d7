"""Which row of the flat table is which unit. The table has no ids, but says more than an army list does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from campaign_kit.rules.core.comparison import kit_of, own_name, with_stories
from campaign_kit.rules.core.records import Unit
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import plain_name

from .flat import UnitRow

Pairs = list[tuple[UnitRow, Unit]]


def units_of(state: State, army: int, rows: Sequence[UnitRow], roster: Sequence[Unit]) -> dict[int, Unit]:
    """By row number: first by own name, and then among the units of the same name."""
    found: dict[int, Unit] = {}
    storied = with_stories(state, army)
    # Named and ordinary units go apart first, so that the one's row is not taken for the other's.
    for key in (_by_own_name, _by_name_and_kind, _by_name):
        groups: defaultdict[object, tuple[list[UnitRow], list[Unit]]] = defaultdict(lambda: ([], []))
        taken = {unit.id for unit in found.values()}
        for row in (each for each in rows if each.number not in found):
            groups[key(str(row.cells["name"]), row_own_name(row), row.shown.get("named"))][0].append(row)
        for unit in (each for each in roster if each.id not in taken):
            groups[key(unit.name, own_name(state, unit), unit.named)][1].append(unit)
        groups.pop(None, None)
        for group in groups.values():
            found |= {row.number: unit for row, unit in _paired(*group, storied)}
    return found


def row_name(row: UnitRow) -> str:
    return plain_name(str(row.cells["name"]))


def row_own_name(row: UnitRow) -> str:
    return str(row.shown.get("hero") or row.cells.get("title", ""))


def _by_own_name(name: str, own: str, named: bool | None) -> object:
    return plain_name(own) or None


def _by_name_and_kind(name: str, own: str, named: bool | None) -> object:
    return None if named is None else (plain_name(name), named)


def _by_name(name: str, own: str, named: bool | None) -> object:
    return plain_name(name)


def _paired(rows: list[UnitRow], units: list[Unit], storied: set[int]) -> Pairs:
    """By size, in order or by likeness, whichever changes least, so that growing all swaps no history."""
    if len(rows) != len(units):
        return list(_closest(rows, units, storied))
    in_order = list(zip(rows, units, strict=True))
    if _all_may_be(in_order) and not any(_total(in_order)):
        return in_order
    closest = list(_closest(rows, units, storied))
    by_size = list(zip(sorted(rows, key=_row_size), sorted(units, key=_size), strict=True))
    whole = [way for way in (by_size, in_order, closest) if len(way) == len(rows) and _all_may_be(way)]
    return min(whole, key=_total, default=closest)


def _all_may_be(pairs: Pairs) -> bool:
    return all(may_be(*pair) for pair in pairs)


def _size(unit: Unit) -> tuple[float, float]:
    return unit.models, unit.points


def _row_size(row: UnitRow) -> tuple[float, float]:
    return float(row.cells.get("models", 0)), float(row.cells["points"])


def same_numbers(row: UnitRow, unit: Unit) -> bool:
    """The same models, kit and points."""
    return abs(float(row.cells["points"]) - unit.points) < 1 and not any(_unlikeness(row, unit)[1:])


def is_exact(row: UnitRow, unit: Unit) -> bool:
    return same_numbers(row, unit) and not any(_unlikeness(row, unit))


def changed_alike(pairs: Pairs) -> bool:
    """As when a whole column is added to, or multiplied."""
    for field in ("models", "points"):
        cells = [(float(r.cells.get(field, getattr(u, field))), getattr(u, field)) for r, u in pairs]
        added = {round(new - old, 4) for new, old in cells}
        times = {round(new / old, 4) if old else None for new, old in cells}
        if len(added) > 1 and len(times) > 1:
            return False
    return not all(same_numbers(*pair) for pair in pairs)


def arrived(rows: Sequence[UnitRow], units: Sequence[Unit], *, unchanged: bool = False) -> Pairs:
    """New rows that are another army's units. With no name of its own, a unit is known by its numbers."""
    pairs: Pairs = []
    for name in dict.fromkeys(plain_name(unit.name) for unit in units):
        its_rows = [row for row in rows if row_name(row) == name]
        pairs += _closest(its_rows, [unit for unit in units if plain_name(unit.name) == name], set())
    return [pair for pair in pairs if not (unchanged and any(_unlikeness(*pair)))]


def _closest(rows: list[UnitRow], units: list[Unit], storied: set[int]) -> Iterator[tuple[UnitRow, Unit]]:
    possible = (pair for pair in product(rows, units) if may_be(*pair))
    rows_taken, units_taken = set(), set()
    for row, unit in sorted(possible, key=lambda pair: (_unlikeness(*pair), pair[1].id not in storied)):
        if row.number not in rows_taken and unit.id not in units_taken:
            rows_taken.add(row.number)
            units_taken.add(unit.id)
            yield row, unit


def may_be(row: UnitRow, unit: Unit) -> bool:
    """A row that is plainly an ordinary unit's does not take over a named one that was left out."""
    named = row.shown.get("named")
    if not unit.named or named:
        return True
    if title := row_own_name(row):
        return named is None or title == unit.title or "hero" in row.shown
    return named is None and (unit.hero is not None or "title" not in row.cells)


def _unlikeness(row: UnitRow, unit: Unit) -> tuple[float, ...]:
    def gap(field: str) -> float:
        return round(abs(float(row.cells.get(field, getattr(unit, field))) - getattr(unit, field)), 6)

    given = str(row.cells.get("equipment", unit.equipment))
    kit = () if given == unit.equipment else kit_of(given) ^ kit_of(unit.equipment)
    words = sum(cell != getattr(unit, field) for field, cell in row.cells.items() if isinstance(cell, str))
    return words, gap("models"), len(kit), gap("points")


def _total(pairs: Pairs) -> list[float]:
    return [round(sum(each), 6) for each in zip(*(_unlikeness(*pair) for pair in pairs), strict=True)]
