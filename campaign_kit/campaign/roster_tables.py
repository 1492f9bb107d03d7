"""Making armies as a table of rosters gives them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import Actor
from campaign_kit.keeper.lookup import any_army, folded
from campaign_kit.rosters.flat import RosterTable, UnitRow, in_row
from campaign_kit.rosters.frame_matching import Matching, owner
from campaign_kit.rules.core.comparison import (
    LISTED,
    Pairing,
    compare,
    is_reordered,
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
    if only and (strays := _unknown_armies(state, table.rows)):
        told.append(message("roster_table.unknown_armies", armies=strays))
    left_out = [] if only else [army for army in in_use(state) if army not in given]
    matching = Matching(state, given, left_out)
    doubts = [
        message(key, **about(state, unit), row=row.number)
        for key, pairs in (
            ("roster_table.guessed", matching.guesses()),
            ("roster_table.double", matching.doubles()),
        )
        for row, unit in pairs
    ]
    for row, unit, army in matching.moves():
        _check_rights(actor, state, army, row)
        if unit.locked:
            told.append(message("roster_table.locked_stays", **about(state, unit)))
            given[army].remove(row)
            given.get(unit.army, []).insert(state.roster(unit.army).index(unit), row)
        else:
            moves.append(TransferUnit(unit.id, army))
            is_plain = unit.id not in with_stories(state, unit.army)
            if unit.army in left_out or not (is_plain or matching.is_called(row, unit)):
                told.append(message("roster_table.moved", **about(state, unit), to=state.army_name(army)))
            state = _after(state, moves[-1], row)
    imports = []
    unapplied: defaultdict[str, list[int]] = defaultdict(list)
    units = matching.units
    for army, rows in given.items():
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
    told += doubts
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
            army = named.of(row) or any_army(state, row.army, armies)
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


def _unknown_armies(state: State, rows: Sequence[UnitRow]) -> tuple[str, ...]:
    """Each may be a slip for the army that is being imported."""
    named = _Armies(state)
    return tuple(dict.fromkeys(row.army for row in rows if row.army and not named.of(row)))[:10]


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
    player, member = owner(state, army)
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
