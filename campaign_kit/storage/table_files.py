"""The game's tables as CSV files: those that ship with the program, and a campaign's own copies."""

import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import cast, get_args

from campaign_kit import sheets
from campaign_kit.errors import CampaignError
from campaign_kit.paths import shipped
from campaign_kit.rules.core.limits import POINTS, one_line
from campaign_kit.rules.core.messages import Message, Refusal, Text, message
from campaign_kit.rules.core.records import DEFAULT_SYSTEM
from campaign_kit.rules.core.system import SYSTEMS, system_named
from campaign_kit.rules.core.table_checks import (
    ALIAS_SEPARATORS,
    MAX_ROWS,
    Problem,
    listed,
    located,
    problem,
    table_problems,
)
from campaign_kit.rules.core.tables import ROLLS, Origin, Row, Table, own_die, plain_name
from campaign_kit.rules.core.vocabulary import VOCABULARY, Effect, parse_effects, write_effects
from campaign_kit.sheets.files import MAX_BYTES
from campaign_kit.words import LANGUAGES, say

from .table_columns import columns_of, find_columns, known_headings
from .table_rolls import read_rolls, write_rolls


class TableError(CampaignError):
    """Its text gives the first few problems, and `problems` has them all."""

    def __init__(self, *problems: Message) -> None:
        super().__init__(listed(problems))
        self.problems = problems

    def __reduce__(self) -> tuple:
        return type(self), self.problems


def shipped_folder() -> Path:
    return shipped("tables")


@cache
def shipped_tables(system: str = DEFAULT_SYSTEM) -> dict[str, Table]:
    """A table in a subfolder of the game's name goes before one that games share."""
    own = shipped_folder() / system
    return {
        name: read_table(name, table_bytes(own if (own / f"{name}.csv").is_file() else own.parent, name))
        for name in system_named(system).tables
    }


def read_tables(
    folder: Path | str, system: str | None = DEFAULT_SYSTEM
) -> tuple[dict[str, Table], list[Message]]:
    """The sound tables in a campaign's folder, and what is wrong with the others.

    With no game known, none can be missing.
    """
    tables = {}
    problems: list[Message] = []
    present = [file.stem for file in sorted(Path(folder).glob("tables/*.csv"))]
    shipped = system_named(system).tables if system else [each for each in _known() if each in present]
    for name in (*shipped, *filter(own_die, present)):
        try:
            tables[name] = read_table(name, table_bytes(Path(folder) / "tables", name))
        except TableError as error:
            problems += error.problems
    return tables, problems


def _known() -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for system in SYSTEMS.values() for name in system.tables))


def read_table(name: str, data: bytes) -> Table:
    if name not in (known := _known()) and not own_die(name):
        raise CampaignError("table_problem.no_such_table", name=name[:40], known=known)
    try:
        sheet = _sheet(data)
    except CampaignError as error:
        raise _failure(name, [Problem(error.message)]) from None
    places, problems = find_columns(sheet.header, sheet.header_row, name)
    if len(sheet.rows) > MAX_ROWS:
        problems.append(problem("too_many_rows", limit=MAX_ROWS))
    if problems:
        raise _failure(name, problems)

    rows = {}
    for number, cells in sheet.rows:
        named = {column: cells[place] for column, place in places.items()}
        if len(cells) > len(sheet.header):
            problems.append(problem("spills", number))
        elif any(named.values()) and not _is_furniture(cells, sheet.header):
            rows[number] = _row(name, named, number, problems)
    table = Table(name, tuple(rows.values()))
    problems += _besides(problems, table_problems(table, list(rows)))
    if problems:
        raise _failure(name, problems, {column: sheet.header[place] for column, place in places.items()})
    return table


def write_table(table: Table) -> bytes:
    columns = columns_of(table.id)
    rows = (_cells(row, table.id) for row in table.rows)
    return sheets.write_csv([columns, *([cells[column] for column in columns] for cells in rows)])


def table_bytes(folder: Path, name: str) -> bytes:
    path = folder / f"{name}.csv"
    try:
        if not path.is_file():
            # Windows and macOS take Events.CSV for the same file, so a folder from there may have it.
            path = min(
                each for each in folder.iterdir() if each.name.lower() == path.name.lower() and each.is_file()
            )
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise _failure(name, [problem("no_file")]) from None
    except OSError:
        raise _failure(name, [problem("cannot_open")]) from None


def _sheet(data: bytes) -> sheets.Sheet:
    # One known word may be only a title above the table, so it is the last resort.
    try:
        return sheets.read_sheet(data, lambda cells: known_headings(cells) > 1)
    except CampaignError as error:
        if error.message.key != "sheet.no_header":
            raise
    return sheets.read_sheet(data, lambda cells: known_headings(cells) > 0)


def _is_furniture(cells: list[str], header: list[str]) -> bool:
    """The header over again, or the fence under a table that was copied from a chat."""
    return cells == header or (cells[0] == "```" and not any(cells[1:]))


def _row(table: str, cells: dict[str, str], number: int, problems: list[Problem]) -> Row:
    """As much of a row as can be read, so that the rest of it is checked too."""
    rolls: tuple[int, ...] = ()
    effects: tuple[Effect, ...] = ()
    try:
        rolls = read_rolls(cells["roll"], table) if table in ROLLS else ()
    except CampaignError as error:
        problems.append(Problem(error.message, number, "roll"))
    try:
        # People put a dash in a cell that has nothing in it.
        written = " ".join(cells.get("effects", "").replace("\n", ";").split())
        effects = parse_effects(written, table) if written.strip("-–—") else ()
    except Refusal as refusal:
        problems.append(Problem(_with_hint(refusal.message), number, "effects"))
    aliases = re.split(f"[{ALIAS_SEPARATORS}]", cells.get("aliases", ""))
    return Row(
        name=Text(one_line(cells.get("name", "")), one_line(cells.get("name_ru", ""))),
        text=Text(cells.get("text", ""), cells.get("text_ru", "")),
        effects=effects,
        origin=_origin(cells.get("origin", "")),
        rolls=rolls,
        aliases=tuple(filter(None, map(one_line, aliases))),
        margin=_margin(cells["margin"], number, problems) if "margin" in cells else 0,
    )


def _margin(cell: str, number: int, problems: list[Problem]) -> int:
    """`26`, `26+` or `-1`."""
    if found := re.fullmatch(r"([-−–])? ?\+?([0-9]{1,7})(?:[.,]0+)?\+?", cell.strip()):
        return -int(found[2]) if found[1] else int(found[2])
    problems.append(problem("bad_margin", number, "margin", value=cell[:40]))
    return POINTS + 1  # no margin at all, so that no other row is blamed for sharing it


def _cells(row: Row, table: str) -> dict[str, str | int]:
    return {
        "margin": row.margin,
        "roll": write_rolls(row.rolls, table) if table in ROLLS else "",
        "name": row.name.en,
        "name_ru": row.name.ru,
        "text": row.text.en,
        "text_ru": row.text.ru,
        "effects": write_effects(row.effects),
        "origin": row.origin,
        "aliases": "; ".join(row.aliases),
    }


def _origin(cell: str) -> Origin:
    for origin in get_args(Origin):
        if plain_name(cell) in (origin, *(say(f"origin.{origin}", language) for language in LANGUAGES)):
            return origin
    return cast(Origin, cell or "club")  # the checks name one that is unknown


def _with_hint(why: Message) -> Message:
    if why.key != "refusal.unknown_effect":
        return why
    close = get_close_matches(str(why.values["effect"]), VOCABULARY, n=1, cutoff=0.7)
    return message("table_problem.did_you_mean", why=why, meant=close[0]) if close else why


def _besides(known: list[Problem], found: list[Problem]) -> list[Problem]:
    """A roll that cannot be read is one problem, and not also an empty cell and a gap."""
    cells = {(each.row, each.column) for each in known}
    rolls_unknown = any(each.column in ("roll", "") for each in known)
    return [
        each
        for each in found
        if (each.row, each.column) not in cells
        and not (rolls_unknown and each.why.key in ("table_problem.gap", "table_problem.gaps"))
    ]


def _failure(name: str, problems: list[Problem], headings: dict[str, str] | None = None) -> TableError:
    """Columns go by the headings that they have in this file."""
    headings = headings or {}
    headings.setdefault("name", headings.get("name_ru", ""))
    in_order = sorted(problems, key=lambda each: each.row or 0)
    return TableError(*(located(each, f"{name}.csv", headings.get(each.column, "")) for each in in_order))
