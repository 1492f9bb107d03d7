"""The game's tables as CSV files."""

import csv
from functools import cache
from pathlib import Path
from typing import Any

from campaign_kit.rules.messages import Text
from campaign_kit.rules.tables import TABLES, Row, Table
from campaign_kit.rules.vocabulary import parse_effects


def shipped_folder() -> Path:
    """A wheel has the tables inside the package. A checkout has them beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / "tables" if (package / "tables").is_dir() else package.parent / "tables"


@cache
def shipped_tables() -> dict[str, Table]:
    tables = {}
    for name in TABLES:
        with (shipped_folder() / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            tables[name] = Table(name, tuple(_row(name, cells) for cells in csv.DictReader(file)))
    return tables


def _row(name: str, cells: dict[str, Any]) -> Row:
    ends = [int(end) for end in cells["roll"].split(" to ")] if "roll" in cells else []
    return Row(
        Text(cells["name"], cells["name_ru"]),
        Text(cells["text"], cells["text_ru"]),
        parse_effects(cells["effects"], name),
        cells["origin"],
        tuple(range(ends[0], ends[-1] + 1)) if ends else (),
        tuple(cells["aliases"].split("; ")) if "aliases" in cells else (),
    )
