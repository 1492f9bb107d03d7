"""Cells in text: CSV with any usual separator, and what a spreadsheet puts on the clipboard."""

import re
from collections.abc import Iterator
from itertools import count

from campaign_kit.errors import CampaignError

MAX_COLUMNS = 200
MAX_CELLS = 250_000
SEPARATORS = "\t;,|"

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. Apostrophes that are
# already there get one more, so that reading can always take exactly one away.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)


def shield(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def _unshield(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def readings(text: str) -> dict[str, Iterator[list[str]]]:
    """The rows, as each separator that the text may use would split them."""
    if stated := _SEPARATOR_LINE.match(text):
        # Spreadsheets hide this line, so it is not row 1.
        return {stated[1]: _rows(text[stated.end() :], stated[1])}
    return {each: _rows(text, each) for each in [each for each in SEPARATORS if each in text] or ","}


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    if text.count(separator) > MAX_CELLS:
        raise CampaignError("sheet.too_many_cells", limit=MAX_CELLS)
    # The csv module either refuses `"Red" Lancers`, which is how spreadsheets copy it, or drops its quotes
    # and lets an unclosed one swallow the rows below.
    mark = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *|([^{mark}\n]*+))({mark}|\n|\Z)')
    position = 0
    for number in count(1):
        if position >= len(text):
            return
        cells: list[str] = []
        for found in cell.finditer(text, position):
            quoted, bare, end = found.groups()
            if bare and separator != "\t" and bare.lstrip().startswith('"') and bare.count('"') == 1:
                raise CampaignError("sheet.open_quote", row=number)
            cells.append(_unshield(bare.strip() if quoted is None else quoted.replace('""', '"').strip()))
            if len(cells) > MAX_COLUMNS and any(cells[MAX_COLUMNS:]):
                raise CampaignError("sheet.too_wide", row=number, limit=MAX_COLUMNS)
            del cells[MAX_COLUMNS:]
            position = found.end()
            if end != separator:
                break
        yield cells
