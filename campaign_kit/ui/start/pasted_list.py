"""A pasted list of players: one to a line with his race, two columns of a spreadsheet, or all on one line."""

import re

from campaign_kit.rosters.names import is_plural
from campaign_kit.rules.core.tables import Table
from campaign_kit.storage.table_files import shipped_tables

_IN_A_LIST = re.compile(r"[,;]")
_BEFORE_A_RACE = re.compile(r"\t|:|\s[-–—]\s")
_IN_BRACKETS = re.compile(r"\s*\(([^()]+)\)$")
_BULLET = re.compile(r"^((\d+[.)]|[-*•])\s+|\d{1,2}\t)")
_NO_NAME = re.compile(r"^\W*\d|\w@\w")  # points, a telephone or an address
_AND = re.compile(r"(?:^|\s)(?:and|и|&)\s")
_PLAYERS = r"(?:player )?names?|players?|participants|имя|имена|игроки?|участники?"
_LABEL = re.compile(rf"^\s*(?:{_PLAYERS}) ?:", re.IGNORECASE)
_TALK = re.compile(r"^\s*[^\n\t,;:]+ [a-zа-яё]+ ?:(?=\s*\n|.*,)")  # "So far we have:"
_TRAILS_OFF = re.compile(r"(…|\.{3})\s*$")
_HEADING = re.compile(rf"(?:{_PLAYERS})(?:\s*[\t,;]\s*(?P<columns>.+))?", re.IGNORECASE)
_FIRST_NAME = re.compile(r"[^\W\d]+")


def read_list(text: str, races: Table) -> list[list[str]]:
    """For each player his name, his race or "", and any further cells."""
    text = _TRAILS_OFF.sub("", _LABEL.sub("", _TALK.sub("", text)))
    if _is_a_row_of_names(text.strip(), races):
        return [[name.strip(), ""] for name in re.split("[\t,;]", text) if name.strip()]
    lines = [_BULLET.sub("", line.strip()).strip(",; ") for line in text.splitlines() if line.strip(",; \t")]
    heading = _HEADING.fullmatch(lines[0]) if lines[1:] else None
    lines = lines[bool(heading) :]
    later = [[cell.strip() for cell in _IN_A_LIST.split(line)[1:]] for line in lines]
    is_a_table = any(cells and (races.named(cells[0]) or any(map(_NO_NAME.search, cells))) for cells in later)
    is_a_table = is_a_table or bool(heading and heading["columns"])
    is_one_list = len(lines) == 1 and any(map(_is_two_names, later[0]))
    # Among several lines, three cells may be a name, a race and a remark.
    are_alike = all(cell.istitle() and _FIRST_NAME.fullmatch(cell) for cells in later for cell in cells)
    is_wrapped = any(line.rstrip().endswith(",") for line in text.splitlines())
    most_in_a_row = 1 if len(lines) == 1 or races.rows or is_wrapped or are_alike else 2
    are_names = not is_a_table and (is_one_list or any(cells[most_in_a_row:] for cells in later))
    rows = (row for line in lines for row in _rows(line, races, are_names))
    return [[cell.strip() for cell in (*row, "")] for row in rows if any(map(str.strip, row))]


def _is_a_row_of_names(text: str, races: Table) -> bool:
    """One line with no race in it: two names and a comma, or more than two with tabs."""
    cells = [cell.strip() for cell in re.split("[\t,;]", text) if cell.strip()]
    if "\n" in text or not (len(cells) > 2 if "\t" in text else len(cells) == 2):
        return False
    if any(races.named(cell) or shipped_tables()["races"].named(cell) for cell in cells):
        return False
    are_names = all(word.istitle() and word.isalpha() for cell in cells for word in cell.split())
    # A race that no table lists is most often a plural, as "Necrons" is.
    return are_names and not (len(cells) < 4 and is_plural(cells[1]))


def _is_two_names(cell: str) -> bool:
    """As "Boris and Clara" is, and "Orcs and Goblins" is not, even in a game that lists no races."""
    return bool(_AND.search(cell)) and not shipped_tables()["races"].named(cell)


def _rows(line: str, races: Table, are_names: bool) -> list[list[str]]:
    if "\t" in line:
        return [line.split("\t")]
    groups = [_IN_A_LIST.split(each) for each in line.split(";")]
    if groups[1:] and all(len(each) == 2 for each in groups):
        return groups
    parts = _IN_A_LIST.split(line)
    raced = [_BEFORE_A_RACE.split(_IN_BRACKETS.sub(r": \1", part.strip())) for part in parts]
    if not parts[1:] or any(each[1:] for each in raced):
        return _with_remarks(raced)
    if len(parts) % 2 == 0 and all(races.named(each.strip()) for each in parts[1::2]):
        return [parts[at : at + 2] for at in range(0, len(parts), 2)]
    if not are_names:
        return [parts]
    return [[name] for name in (*parts[:-1], *_AND.split(parts[-1].rstrip(".")))]


def _with_remarks(rows: list[list[str]]) -> list[list[str]]:
    """In "Ann - Skaven, paid", what follows a race and looks like no name is a further cell."""
    kept = rows[:1]
    for row in rows[1:]:
        is_remark = _NO_NAME.search(row[0]) or (row[0][:1].islower() and not kept[-1][0][:1].islower())
        if is_remark and kept[-1][1:] and not row[1:]:
            kept[-1] = kept[-1] + row
        else:
            kept.append(row)
    return kept
