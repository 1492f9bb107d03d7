"""Cells in an .xlsx workbook."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaign_kit.errors import CampaignError

from .delimited import MAX_COLUMNS


def is_workbook(files: dict[str, bytes]) -> bool:
    return "[Content_Types].xml" in files and any(name.lower().startswith("xl/") for name in files)


def worksheets(files: dict[str, bytes]) -> dict[str, Iterator[list[str]]]:
    """The rows of each visible sheet, beginning with the one that was open when the workbook was saved."""
    if not is_workbook(files):
        raise CampaignError("sheet.not_a_workbook")
    # Slow to import, and seldom needed. It streams rows, so a stray cell in the far corner costs no memory.
    from openpyxl import load_workbook

    # Zipped afresh, so that openpyxl sees only what has passed the size limits.
    checked = io.BytesIO()
    # Scripts that cannot work a formula out save 0 as its value, and ask for it to be done on opening.
    uncalculated = b'fullCalcOnLoad="1"' in files.get("xl/workbook.xml", b"")
    with zipfile.ZipFile(checked, "w") as archive:
        for name, content in files.items():
            if b"<!DOCTYPE" in content and name.endswith((".xml", ".rels")):
                raise CampaignError("file.entities")
            if uncalculated and name.startswith("xl/worksheets/"):
                content = content.replace(b"</f><v>0</v>", b"</f>")
            archive.writestr(zipfile.ZipInfo(name), content)
    with _damage_as_error(), warnings.catch_warnings(action="ignore"):
        book = load_workbook(checked, read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        active = book.active
        return {sheet.title: _rows(sheet) for sheet in sorted(visible, key=lambda each: each is not active)}


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    with _damage_as_error():
        for values in sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True):
            yield [] if values.count(None) == len(values) else [_text(value) for value in values]


@contextmanager
def _damage_as_error() -> Iterator[None]:
    try:
        yield
    except Exception:  # openpyxl has no error of its own: damage comes out as almost any type
        raise CampaignError("file.damaged") from None


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # the digits that a spreadsheet keeps
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
    return str(value).replace("_x000D_", "\r").replace("\r\n", "\n").strip()
