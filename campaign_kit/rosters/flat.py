"""The flat table of rosters, given back: as a frame, or saved as Parquet, CSV or a workbook.

Unlike an army list it is exact, so nothing in it is guessed at or shortened.
"""

import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import polars as pl

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core.comparison import Cell
from campaign_kit.rules.core.edits.rosters import clean_cell
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.sheets import read_sheet
from campaign_kit.sheets.files import check_size
from campaign_kit.sheets.reading import MAX_ROWS
from campaign_kit.words import catalogue

from .army_list import short
from .figures import figure
from .headings import answer, is_total, kind_of

# The columns that are imported, each with its field of a unit.
_FIELDS = {"unit": "name"} | {
    each: each for each in ("models", "points", "title", "role", "equipment", "notes", "story")
}
_NEEDED = ("unit", "points")
_FLAGS = ("named", "locked")
# These follow from play. They tell which unit a row is, and change nothing.
_SHOWN = ("player", "member", "hero", *_FLAGS)
_COLUMNS = ("army", *_FIELDS, *_SHOWN)


class UnitRow(NamedTuple):
    number: int  # from 1
    army: str | None  # None where the table has no such column
    cells: dict[str, Cell]  # by a unit's field
    shown: dict[str, Any]  # by column, without its blanks


class RosterTable(NamedTuple):
    rows: list[UnitRow]
    warnings: list[Message]


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1")


def from_frame(frame: pl.DataFrame) -> RosterTable:
    if frame.height > MAX_ROWS:
        raise CampaignError("sheet.too_long", limit=MAX_ROWS)
    return _table(frame.columns, list(enumerate(frame.iter_rows(), 1)))


def from_file(data: bytes) -> RosterTable:
    if is_parquet(data):
        check_size(data)
        try:
            frame = pl.read_parquet(io.BytesIO(data), n_rows=MAX_ROWS + 1)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            raise CampaignError("file.damaged") from None
        return from_frame(frame)
    try:
        sheet = read_sheet(data, _is_header)
    except CampaignError as error:
        if error.message.key == "sheet.no_header":
            raise CampaignError("roster_table.no_header") from None
        raise
    for row in sheet.rows:
        if len(row.cells) > len(sheet.header):
            raise CampaignError("roster_table.extra_cells", row=row.number)
    rows = [row for row in sheet.rows if row.cells != sheet.header]
    table = _table(sheet.header, rows, "." if sheet.name else "")  # as a workbook's numbers are read
    if sheet.others:
        table.warnings.append(message("army_table.other_sheets", sheet=sheet.name, others=sheet.others))
    return table


def armies_in(data: bytes | str) -> list[str]:
    """What a spreadsheet has in a column headed Army. Any other file has none."""
    try:
        sheet = read_sheet(data, _is_header)
    except CampaignError:
        return []
    column = _columns(sheet.header).index("army")
    return list(dict.fromkeys(row.cells[column] for row in sheet.rows if row.cells[column]))


def _is_header(cells: list[str]) -> bool:
    columns = _columns(cells)
    return {"army", "unit"} <= set(columns) and not any(map(figure, cells))


def _columns(header: Sequence[str]) -> list[str | None]:
    """By the table's own headings in either language. A column that is needed may have an army list's.

    No other may, since a helper column such as "count" or "type" would then overwrite what it is not.
    """
    known = {word: each for each in _COLUMNS for word in catalogue()[f"workbook_column.{each}"]}
    own = [known.get(heading.strip().casefold()) for heading in header]
    usual = ("unit" if kind == "name" else kind for kind in map(kind_of, header))
    return [
        name or (kind if kind in _NEEDED and kind not in own else None)
        for name, kind in zip(own, usual, strict=True)
    ]


def _table(
    header: Sequence[str], rows: Sequence[tuple[int, Sequence[Any]]], decimal_mark: str = ""
) -> RosterTable:
    columns = _columns(header)
    for name in filter(None, columns):
        if columns.count(name) > 1:
            raise CampaignError("argument.column_twice", column=name)
    for name in _NEEDED:
        if name not in columns:
            raise CampaignError("trials.no_column", column=name, columns=tuple(map(short, header)) or "—")
    given = [
        (number, {name: cell for name, cell in zip(columns, cells, strict=True) if name})
        for number, cells in rows
    ]
    marks = _decimal_marks(cells["points"] for _, cells in given) | set(decimal_mark)
    unread = (short(heading) for heading, name in zip(header, columns, strict=True) if not name)
    return RosterTable(
        [_row(number, cells, marks) for number, cells in given if not _is_total(cells)],
        [message("army_table.column_unread", column=heading) for heading in unread if heading],
    )


def _is_total(cells: dict[str, Any]) -> bool:
    """Such as a spreadsheet's last row. A unit that is called "Total" has an army beside it."""
    labels = [str(cells[name]) for name in ("player", "army", "unit") if not _is_blank(cells.get(name))]
    return "army" in cells and len(labels) == 1 and is_total(labels[0])


def _row(number: int, given: dict[str, Any], marks: set[str]) -> UnitRow:
    cells = {}
    for column in (each for each in ("army", *_FIELDS) if each in given):
        try:
            cells[_FIELDS.get(column, column)] = _cell(column, given[column], marks)
        except CampaignError as error:
            raise in_row(number, column, error) from None
    shown = {
        column: answer(str(given[column])) if column in _FLAGS else short(str(given[column]))
        for column in _SHOWN
        if not _is_blank(given.get(column))
    }
    army = cells.pop("army", None)
    return UnitRow(number, None if army is None else str(army), cells, shown)


def in_row(number: int, column: str, error: CampaignError) -> CampaignError:
    return CampaignError("roster_table.in_row", row=number, column=column, why=error.message)


def _cell(column: str, value: Any, marks: set[str]) -> Cell:
    if _is_blank(value):
        if column in ("army", "unit", "models", "points"):
            raise CampaignError("roster_table.blank")
        return ""
    if column in ("models", "points"):
        value = _number(value, marks)
    elif isinstance(value, list):
        value = ", ".join(str(each) for each in value if each is not None)
    with refusals_as_errors():
        return clean_cell(
            _FIELDS.get(column, column), value if column in ("models", "points") else str(value)
        )


def _is_blank(value: object) -> bool:
    return value is None or value != value or (isinstance(value, str) and not value.strip())


def _decimal_marks(cells: Iterable[object]) -> set[str]:
    figures = (figure(cell) for cell in cells if isinstance(cell, str))
    return {each.decimal_mark for each in figures if each and each.decimal_mark}


def _number(value: object, marks: set[str]) -> Cell:
    """What is no number stays as text, for the rules to refuse."""
    if isinstance(value, str) and (found := figure(value.strip())):
        # 1.125 among 200.0 and 90.5 is a fraction. No program writes one as 1.250.
        if marks == {found.doubtful_mark} and found.value % 10:
            return found.value / 1000
        if found.is_ambiguous(marks):
            raise CampaignError("roster_table.ambiguous", value=value, whole=int(found.value))
        value = found.value
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return str(value)
    return int(value) if float(value).is_integer() else float(value)
