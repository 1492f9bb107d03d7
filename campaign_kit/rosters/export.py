"""A roster as a spreadsheet, which `read_roster` reads back the same."""

from collections.abc import Iterable

from campaign_kit.rules.core.listings import Listing
from campaign_kit.sheets import write_csv, write_xlsx
from campaign_kit.words import say

from .figures import unmistakable

_COLUMNS = ("unit", "models", "points", "role", "equipment", "notes", "title", "character")


def roster_csv(units: Iterable[Listing], language: str = "en") -> bytes:
    return write_csv(_rows(units, language))


def roster_xlsx(units: Iterable[Listing], language: str = "en") -> bytes:
    return write_xlsx({say("army_sheet.name", language): _rows(units, language)})


def _rows(units: Iterable[Listing], language: str) -> list[list[object]]:
    rows: list[list[object]] = [[say(f"army_sheet.{column}", language) for column in _COLUMNS]]
    for unit in units:
        character = say("army_sheet.yes" if unit.character else "army_sheet.no", language)
        points = unmistakable(unit.points)
        rows.append(
            [unit.name, unit.models, points, unit.role, unit.equipment, unit.notes, unit.title, character]
        )
    return rows
