"""Which row is which unit across all of a table's armies, since a row may have gone from one to another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.comparison import own_name, with_stories
from campaign_kit.rules.core.records import Unit
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import plain_name

from .flat import UnitRow, in_row
from .flat_matching import (
    Pairs,
    arrived,
    changed_alike,
    is_exact,
    may_be,
    row_name,
    row_own_name,
    same_numbers,
    units_of,
)

Fits = Callable[[UnitRow, Unit], bool]


def owner(state: State, army: int) -> tuple[int, int | None]:
    return state.armies[army].player, state.armies[army].member


class Matching:
    """The surest pairs are made first, wherever their rows stand, so that no mere namesake takes a row."""

    def __init__(self, state: State, given: Mapping[int, Sequence[UnitRow]], left_out: Sequence[int]) -> None:
        self._state, self._given = state, given
        self._army = {row.number: army for army, rows in given.items() for row in rows}
        self._rows = [row for rows in given.values() for row in rows]
        self._units = [unit for army in given for unit in state.roster(army)]
        self._storied = {key for army in (*given, *left_out) for key in with_stories(state, army)}
        self._absent = [unit for army in left_out for unit in state.roster(army) if unit.id in self._storied]
        self._row_of: dict[int, UnitRow] = {}  # by the unit's id
        self.units: dict[int, Unit] = {}  # by row number

        at_home = self._within_armies()
        self._least_change = {unit.id: row for row, unit in at_home}
        self._take(pair for pair in at_home if self.is_called(*pair))
        self._move_by_own_name(at_home)
        self._pair_unchanged(at_home)
        self._take(self._within_armies())
        self._move_the_rest()

    def moves(self) -> list[tuple[UnitRow, Unit, int]]:
        """Each with its new army."""
        pairs = ((row, self.units[row.number]) for row in self._rows if row.number in self.units)
        return [(row, unit, self._army[row.number]) for row, unit in pairs if not self._is_home(row, unit)]

    def guesses(self) -> Pairs:
        """Units with a history that might as well have been another row."""
        rows = [row for row in self._rows if not self._is_sure(row, self.units.get(row.number))]
        units = [unit for unit in self._units if not self._is_sure(self._row_of.get(unit.id), unit)]
        return [
            (row, unit)
            for unit in self._units
            if unit.id in self._storied and (row := self._row_of.get(unit.id))
            if self._has_twin(row, unit) or self._has_rival(row, unit, rows, units)
        ]

    def doubles(self) -> Pairs:
        """Units with a history that stay in an army with no rows, though a changed row is just like them."""
        rows = [row for row in self._rows if not self._is_sure(row, self.units.get(row.number))]
        return [
            (row, unit)
            for unit in self._free(self._absent)
            for row in rows
            if self._is_his(row, unit) and _is_namesake(row, unit) and is_exact(row, unit)
        ]

    # Pairing

    def _take(self, pairs: Iterable[tuple[UnitRow, Unit]]) -> None:
        for row, unit in pairs:
            self.units[row.number], self._row_of[unit.id] = unit, row

    def _free(self, units: Iterable[Unit]) -> list[Unit]:
        return [unit for unit in units if unit.id not in self._row_of]

    def _open(self, rows: Iterable[UnitRow]) -> list[UnitRow]:
        return [row for row in rows if row.number not in self.units]

    def _within_armies(self) -> Pairs:
        pairs: Pairs = []
        for army, rows in self._given.items():
            found = units_of(self._state, army, self._open(rows), self._free(self._state.roster(army)))
            pairs += [(row, found[row.number]) for row in rows if row.number in found]
        return pairs

    def _move_by_own_name(self, at_home: Pairs) -> None:
        placed = {row.number for row, _ in at_home}
        intact = {unit.id for row, unit in at_home if same_numbers(row, unit)}
        storied = [unit for unit in self._units if unit.id in self._storied]
        for row in filter(row_own_name, self._open(self._rows)):
            # A title that is given to one of this army's units takes nothing from an army that was left out,
            is_titled = row.number in placed and not row.shown.get("named")
            absent = [] if is_titled else [unit for unit in self._absent if self._is_his(row, unit)]
            called = [
                unit
                for unit in self._free([*storied, *absent])
                if self.is_called(row, unit) and not self._is_home(row, unit)
                if unit.id not in intact or same_numbers(row, unit)  # nor from one that still has the unit
            ]
            if his := [unit for unit in called if self._is_his(row, unit)]:
                self._take([(row, his[0])])
            elif called:
                raise in_row(row.number, "army", CampaignError("refusal.not_another_own_army"))

    def _pair_unchanged(self, at_home: Pairs) -> None:
        kinds: defaultdict[object, tuple[list[UnitRow], list[Unit]]] = defaultdict(lambda: ([], []))
        for row in self._open(self._rows):
            kinds[owner(self._state, self._army[row.number]), row_name(row)][0].append(row)
        for unit in self._free(self._units):
            kinds[owner(self._state, unit.army), plain_name(unit.name)][1].append(unit)
        home = {row.number: unit for row, unit in at_home if unit.id not in self._row_of}
        for rows, units in kinds.values():
            # When all grow alike, one's new numbers may be another's old ones.
            for army in (None, *dict.fromkeys(unit.army for unit in units)):
                its_rows = [row for row in self._open(rows) if army in (None, self._army[row.number])]
                its_units = [unit for unit in self._free(units) if army in (None, unit.army)]
                staying = [(row, home[row.number]) for row in its_rows if row.number in home]
                if 1 < len(staying) == len(its_rows) == len(its_units) and changed_alike(staying):
                    self._take(staying)
            self._take(
                (r, home[r.number])
                for r in self._open(rows)
                if r.number in home and is_exact(r, home[r.number])
            )
            self._take(self._unchanged(self._open(rows), self._free(units)))

    def _unchanged(self, rows: list[UnitRow], units: list[Unit]) -> Iterator[tuple[UnitRow, Unit]]:
        units.sort(key=lambda unit: unit.id not in self._storied)
        for fits in (is_exact, same_numbers):
            for stays in (True, False):
                for row in list(rows):
                    there = (each for each in units if self._is_home(row, each) == stays)
                    able = (each for each in there if stays or each.hero is None)  # a hero moves by name
                    if unit := next((each for each in able if fits(row, each) and may_be(row, each)), None):
                        rows.remove(row)
                        units.remove(unit)
                        yield row, unit

    def _move_the_rest(self) -> None:
        # An army that was left out may only have been filtered away, so its unit must be the very same.
        for units, unchanged in ((self._units, False), (self._absent, True)):
            nameless = [
                u for u in self._free(units) if u.id in self._storied and not own_name(self._state, u)
            ]
            for whose in dict.fromkeys(owner(self._state, unit.army) for unit in nameless):
                his = [unit for unit in nameless if owner(self._state, unit.army) == whose]
                rows = [r for r in self._open(self._rows) if self._is_his(r, his[0]) and not row_own_name(r)]
                self._take(arrived(rows, his, unchanged=unchanged))

    # Doubting

    def _is_sure(self, row: UnitRow | None, unit: Unit | None) -> bool:
        return bool(row and unit and (self.is_called(row, unit) or same_numbers(row, unit)))

    def _has_twin(self, row: UnitRow, unit: Unit) -> bool:
        """One that was just like it, where either of the two has changed."""
        if self.is_called(row, unit):
            return False
        others = (each for each in self._state.roster(unit.army) if each.id != unit.id)
        for twin in (each for each in others if _likeness(each) == _likeness(unit)):
            its_row = self._row_of.get(twin.id)
            if not (its_row and self.is_called(its_row, twin)) and not (
                self._is_untouched(row, unit) and self._is_untouched(its_row, twin)
            ):
                return True
        return False

    def _has_rival(self, row: UnitRow, unit: Unit, rows: list[UnitRow], units: list[Unit]) -> bool:
        """Among the `rows` and `units` that have no sure pair."""
        if same_numbers(row, unit):  # unless a namesake has grown into them
            other = self._least_change.get(unit.id, row)
            return self._is_home(row, unit) and other is not row and any(other is each for each in rows)
        rivals = [(each, unit) for each in rows if each is not row]
        if self.is_called(row, unit):
            return any(self.is_called(*pair) and self._is_his(*pair) for pair in rivals)
        rivals += [(row, each) for each in units if each is not unit]
        # Any two signs make a rival: the same player, the same name, the same numbers.
        signs: tuple[Fits, ...] = (self._is_his, _is_namesake, same_numbers)
        return any(sum(sign(*pair) for sign in signs) > 1 for pair in rivals)

    def _is_untouched(self, row: UnitRow | None, unit: Unit) -> bool:
        return row is not None and self._is_home(row, unit) and is_exact(row, unit)

    def is_called(self, row: UnitRow, unit: Unit) -> bool:
        return plain_name(row_own_name(row)) == plain_name(own_name(self._state, unit)) != ""

    def _is_home(self, row: UnitRow, unit: Unit) -> bool:
        return self._army[row.number] == unit.army

    def _is_his(self, row: UnitRow, unit: Unit) -> bool:
        return owner(self._state, self._army[row.number]) == owner(self._state, unit.army)


def _is_namesake(row: UnitRow, unit: Unit) -> bool:
    return row_name(row) == plain_name(unit.name)


def _likeness(unit: Unit) -> tuple[str, int, float]:
    return plain_name(unit.name), unit.models, unit.points
