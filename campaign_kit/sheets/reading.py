"""Finding the table in a file: which separator or which sheet, and which row is the header."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct, structs

from campaign_kit.errors import CampaignError

from . import delimited, workbook
from .files import check_size, decode, is_zip, unzip

MAX_ROWS = 10_000
HEADER_WITHIN = 100
# Spreadsheets save rows that were only coloured or framed, so far more empty rows than full ones are allowed.
_MAX_ROW_NUMBER = 100_000

IsHeader = Callable[[list[str]], bool]


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, from 1
    cells: list[str]


class Sheet(Struct, frozen=True):
    """Cells are trimmed text. Empty rows are left out.

    A row has at least as many cells as the header, and more only if something is written past its end.
    """

    header: list[str]
    rows: list[Row]
    header_row: int
    above: list[Row]  # a title, usually
    separator: str = ""  # in text
    name: str = ""  # in a workbook
    others: tuple[str, ...] = ()  # the workbook's other sheets that have such a header


def read_sheet(data: bytes | str, is_header: IsHeader) -> Sheet:
    """The table under the first row that `is_header` accepts. With none, the error is "sheet.no_header"."""
    check_size(data)
    if isinstance(data, bytes) and is_zip(data):
        return _from_workbook(data, is_header)
    return _from_text(decode(data), is_header)


def _from_text(text: str, is_header: IsHeader) -> Sheet:
    found = []
    fault = CampaignError("sheet.no_header")
    for separator, cells in delimited.readings(text).items():
        rows = _filled(cells)
        try:
            if top := _down_to_header(rows, is_header):
                found.append((top, rows, separator))
        except CampaignError as error:  # perhaps only the wrong separator
            fault = error
    if not found:
        raise fault
    # The right separator splits the header into the most cells.
    return _sheet(*max(found, key=lambda each: len(each[0][-1].cells)))


def _from_workbook(data: bytes, is_header: IsHeader) -> Sheet:
    found = []
    for name, cells in workbook.worksheets(unzip(data)).items():
        rows = _filled(cells)
        if top := _down_to_header(rows, is_header):
            found.append(_sheet(top, rows, name=name))
    if not found:
        raise CampaignError("sheet.no_header")
    first, *others = [sheet for sheet in found if sheet.rows] or found[:1]
    return structs.replace(first, others=tuple(sheet.name for sheet in others))


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    filled = 0
    for number, cells in enumerate(rows, 1):
        while cells and not cells[-1]:
            cells.pop()
        filled += bool(cells)
        if filled > MAX_ROWS or number > _MAX_ROW_NUMBER:
            raise CampaignError("sheet.too_long", limit=MAX_ROWS)
        if cells:
            yield Row(number, cells)


def _down_to_header(rows: Iterator[Row], is_header: IsHeader) -> list[Row]:
    top = []
    for row in rows:
        top.append(row)
        if is_header(row.cells):
            return top
        if len(top) == HEADER_WITHIN:
            break
    return []


def _sheet(top: list[Row], rows: Iterator[Row], separator: str = "", name: str = "") -> Sheet:
    *above, header = top
    padded = [Row(number, cells + [""] * (len(header.cells) - len(cells))) for number, cells in rows]
    return Sheet(header.cells, padded, header.number, above, separator, name)
