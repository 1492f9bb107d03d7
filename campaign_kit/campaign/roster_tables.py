"""Making armies as a table of rosters gives them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import Actor
from campaign_kit.keeper.lookup import army_among, folded
from campaign_kit.rosters.flat import RosterTable, UnitRow, in_row
from campaign_kit.rosters.flat_matching import arrived, guessed, row_own_name, units_of
from campaign_kit.rules.core.comparison import (
    LISTED,
    Pairing,
    compare,
    is_reordered,
    own_name,
    unit_name,
    with_stories,
)
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.edits.rosters import (
    ImportRoster,
    ImportRosters,
    TransferUnit,
    about,
    flag_words,
)
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.limits import UNITS_IN_ARMY
from campaign_kit.rules.core.listings import Listing
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import Army, Unit
from campaign_kit.rules.core.state import State

ByArmy = dict[int, list[UnitRow]]
Found = dict[int, dict[int, Unit]]  # by army and row number
Move = tuple[UnitRow, Unit, int]  # with its new army
_ROWS_NAMED = 10


def in_use(state: State) -> list[int]:
    return [army.id for army in state.armies.values() if not (army.disbanded or _is_left(state, army))]


def _is_left(state: State, army: Army) -> bool:
    return army.member is not None and state.members[army.member].left


def import_table(actor: Actor, table: RosterTable, only: int | None = None) -> list[Message]:
    """With `only`, just that army's rows. Call it under the keeper's lock."""
    state = actor.keeper.state
    given = _by_army(state, table.rows) if only is None else {only: _rows_of(state, table.rows, only)}
    for rows in given.values():
        if len(rows) > UNITS_IN_ARMY:
            full = CampaignError("refusal.roster_full", limit=UNITS_IN_ARMY)
            raise in_row(rows[UNITS_IN_ARMY].number, "army", full)
    moves, told = [], list(table.warnings)
    left_out = [] if only else [army for army in in_use(state) if army not in given]
    for row, unit, army in _moved(state, given, left_out):
        _check_rights(actor, state, army, row)
        if unit.locked:
            told.append(message("roster_table.locked_stays", **about(state, unit)))
            given[army].remove(row)
            given.get(unit.army, []).insert(state.roster(unit.army).index(unit), row)
        else:
            moves.append(TransferUnit(unit.id, army))
            if unit.army in left_out or not own_name(state, unit):
                told.append(message("roster_table.moved", **about(state, unit), to=state.army_name(army)))
            state = _after(state, moves[-1], row)
    imports = []
    unapplied: defaultdict[str, list[int]] = defaultdict(list)
    for army, rows in given.items():
        units = units_of(state, army, rows)
        listings = tuple(_listing(row, units.get(row.number)) for row in rows)
        pairings = compare(state, army, listings, exact=True)
        for row in rows:
            for column in _unapplied(state, army, row, units.get(row.number)):
                unapplied[column].append(row.number)
        if any(each.fate != "same" for each in pairings):
            _check_rights(actor, state, army, rows[0] if rows else None)
        differs = any(each.takes_effect for each in pairings) or is_reordered(state, army, pairings)
        if differs and not _bar(actor, state, army):  # a seat may sort the whole table
            imports.append(ImportRoster(army, listings, exact=True))
        told += _warnings(state, army, rows, units, pairings)
    if untouched := [army for army in left_out if state.roster(army) and not _bar(actor, state, army)]:
        told.append(message("roster_table.left_out", armies=tuple(map(state.army_name, untouched))))
    if imports or moves:
        actor.do(ImportRosters(tuple(imports), tuple(moves)))
    return told + [
        message("roster_table.unapplied", column=column, rows=_some(sorted(numbers)))
        for column, numbers in unapplied.items()
    ]


def _warnings(
    state: State, army: int, rows: list[UnitRow], units: dict[int, Unit], pairings: list[Pairing]
) -> Iterator[Message]:
    name = state.army_name(army)
    yield from flag_words(state, pairings)
    if removed := [each.unit for each in pairings if each.unit and each.fate == "removed"]:
        lines = tuple(message("roster_table.unit", unit=unit_name(state, u), count=u.models) for u in removed)
        yield message("roster_table.removed", army=name, units=lines)
    for row, unit in guessed(state, army, rows, units):
        yield message("roster_table.guessed", **about(state, unit), row=row.number)
    if unsure := [str(r.cells["name"]) for r in rows if "models" not in r.cells and r.number not in units]:
        yield message("roster_table.unsure_models", army=name, units=tuple(dict.fromkeys(unsure)))


def _some(numbers: list[int]) -> tuple[int | str, ...]:
    return (*numbers[:_ROWS_NAMED], *["…"] * (len(numbers) > _ROWS_NAMED))


class _Armies:
    """By name. The table also has the rosters of members who have left, perhaps for another team."""

    def __init__(self, state: State) -> None:
        shown = {unit.army for unit in state.units.values() if not unit.retired}
        self._keys = {
            (folded(state.army_name(army)), player): army
            for army in (*sorted(shown), *in_use(state))
            for player in ("", folded(state.name(state.armies[army].player)))
        }

    def of(self, row: UnitRow) -> int | None:
        name, player = folded(row.army), folded(row.shown.get("player", ""))
        return self._keys.get((name, player)) or self._keys.get((name, ""))


def _by_army(state: State, rows: Sequence[UnitRow]) -> ByArmy:
    armies, named = in_use(state), _Armies(state)
    given: ByArmy = {}
    for row in rows:
        if row.army is None:
            raise CampaignError("roster_table.no_army_column")
        try:
            army = named.of(row) or army_among(state, row.army, armies)
        except CampaignError as error:
            raise in_row(row.number, "army", error) from None
        given.setdefault(army, []).append(row)
    return given


def _rows_of(state: State, rows: Sequence[UnitRow], army: int) -> list[UnitRow]:
    named = _Armies(state)
    own = [row for row in rows if row.army is None or named.of(row) == army]
    if not own and (rows or state.roster(army)):
        raise CampaignError("roster_table.no_rows", army=state.army_name(army))
    return own


def _moved(state: State, given: ByArmy, left_out: list[int]) -> list[Move]:
    """Units with a name or honours whose rows have gone from one army to another."""
    if len(given) + len(left_out) < 2:
        return []
    found = {army: units_of(state, army, rows) for army, rows in given.items()}
    kept = {unit.id for units in found.values() for unit in units.values()}
    storied = (key for army in (*given, *left_out) for key in sorted(with_stories(state, army)))
    gone = [state.units[key] for key in storied if key not in kept]
    nameless = [unit for unit in gone if not own_name(state, unit)]
    return [*_by_own_name(state, given, found, gone), *_by_likeness(state, given, found, nameless)]


def _by_own_name(state: State, given: ByArmy, found: Found, gone: list[Unit]) -> Iterator[Move]:
    for army, rows in given.items():
        his = [each for each in state.armies if _owner(state, each) == _owner(state, army)]
        for row in (each for each in rows if row_own_name(each)):
            here = found[army].get(row.number)
            if here and folded(own_name(state, here)) == folded(row_own_name(row)):
                continue
            same = (each for each in gone if folded(own_name(state, each)) == folded(row_own_name(row)))
            # A title that is given to one of this army's units takes nothing from an army that was left out.
            sources = {*given, *(() if here and not row.shown.get("named") else his)} - {army}
            if unit := next((each for each in same if each.army in sources), None):
                gone.remove(unit)
                if _owner(state, unit.army) != _owner(state, army):
                    raise in_row(row.number, "army", CampaignError("refusal.not_another_own_army"))
                yield row, unit, army


def _by_likeness(state: State, given: ByArmy, found: Found, gone: list[Unit]) -> Iterator[Move]:
    for army, rows in given.items():
        new = [row for row in rows if row.number not in found[army] and not row_own_name(row)]
        # An army that was left out may only have been filtered away, so its unit must be the very same.
        for is_left_out in (False, True):
            his = (each for each in gone if _owner(state, each.army) == _owner(state, army))
            units = [each for each in his if each.army != army and (each.army not in given) == is_left_out]
            for row, unit in arrived(new, units, unchanged=is_left_out):
                new.remove(row)
                gone.remove(unit)
                yield row, unit, army


def _owner(state: State, army: int) -> tuple[int, int | None]:
    return state.armies[army].player, state.armies[army].member


def _after(state: State, move: TransferUnit, row: UnitRow) -> State:
    try:
        with refusals_as_errors():
            return play(state, move, TableDice(())).state
    except CampaignError as error:
        raise in_row(row.number, "army", error) from None


def _check_rights(actor: Actor, state: State, key: int, row: UnitRow | None) -> None:
    """The keeper has the last word. This only says which army of a large table is in the way."""
    if why := _bar(actor, state, key):
        error = CampaignError(why, army=state.army_name(key))
        raise in_row(row.number, "army", error) if row and row.army else error


def _bar(actor: Actor, state: State, key: int) -> str | None:
    army, author = state.armies[key], actor.author
    if _is_left(state, army):
        return "roster_table.left"
    mates = author.member is not None and army.member not in (None, author.member)
    return "roster_table.not_yours" if author.player not in (None, army.player) or mates else None


def _listing(row: UnitRow, unit: Unit | None) -> Listing:
    """A column that the table lacks stays as it was."""
    was: dict[str, Any] = {field: getattr(unit, field) for field in LISTED} if unit else {"models": 1}
    was.update(row.cells)
    return Listing(**was, unit=unit.id if unit else None)


def _unapplied(state: State, army: int, row: UnitRow, unit: Unit | None) -> list[str]:
    player, member = _owner(state, army)
    true = {
        "player": state.name(player),
        "member": member and state.members[member].name,
        "hero": unit and unit.hero and state.heroes[unit.hero].name,
        "named": bool(unit and unit.named),
        "locked": bool(unit and unit.locked),
    }
    untitled = unit and unit.named and unit.hero is None and row.cells.get("title") == ""
    differing = [column for column, cell in row.shown.items() if folded(cell) != folded(true[column])]
    return [*differing, "title"] if untitled else differing
