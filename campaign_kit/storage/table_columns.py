"""Which column of a table's file is which, by its heading in either language."""

import re
from difflib import get_close_matches

from campaign_kit.rules.core.table_checks import Problem, problem
from campaign_kit.rules.core.tables import MARGINS, ROLLS, plain_name

_HEADINGS = {
    "roll": "roll rolls die dice d6 d66 бросок броски кубик кубики д6 д66 к6 к66",
    "margin": "margin lead отрыв разница перевес",
    "name": "name title event race season название имя событие раса сезон",
    "text": "text description текст описание",
    "effects": "effects effect эффекты эффект",
    "origin": "origin source источник происхождение",
    "aliases": "aliases alias синонимы псевдонимы",
}
_COLUMN = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}
_ENGLISH = {"en", "eng", "english", "англ", "английский", "английски", "английском"}
_RUSSIAN = {"ru", "rus", "russian", "ру", "рус", "русский", "русски", "русском"}
_FILLERS = {"in", "по", "на"}
_TRANSLATED = ("name", "text")


def columns_of(table: str) -> tuple[str, ...]:
    roll = ("roll",) if table in ROLLS else ("margin",) if table == MARGINS else ()
    aliases = ("aliases",) if table == "races" else ()
    return (*roll, "name", "name_ru", "text", "text_ru", "effects", "origin", *aliases)


def known_headings(cells: list[str]) -> int:
    return sum(_meaning(cell)[0] is not None for cell in cells)


def find_columns(header: list[str], row: int, table: str) -> tuple[dict[str, int], list[Problem]]:
    """The place of each column. A club's own columns are passed over, unless one may be a misspelling."""
    meanings = [_meaning(cell) for cell in header]
    stated = {column for column, sure in meanings if sure}
    places: dict[str, int] = {}
    problems = []
    for place, (column, sure) in enumerate(meanings):
        if column and not sure and column in stated:
            # Beside "Название (рус)", plain "Название" is the English one.
            column = column.removesuffix("_ru") if column.endswith("_ru") else f"{column}_ru"
        if column in columns_of(table) and places.setdefault(column, place) != place:
            problems.append(problem("column_twice", row, first=header[places[column]], second=header[place]))
    for heading, (column, _) in zip(header, meanings, strict=True):
        if heading and not column and (meant := _misspelt(heading, places, table)):
            problems.append(problem("unknown_column", row, heading=heading[:40], meant=meant))
    if table in ROLLS and "roll" not in places:
        problems.append(problem("no_column", row, heading="roll"))
    if table == MARGINS and "margin" not in places:
        problems.append(problem("no_column", row, heading="margin"))
    if not {"name", "name_ru"} & places.keys():
        problems.append(problem("no_column", row, heading="name"))
    return places, problems


def _meaning(heading: str) -> tuple[str | None, bool]:
    """The column, and whether the heading leaves no doubt of its language."""
    words = set(re.findall(r"[^\W_]+", plain_name(heading[:100]))) - _FILLERS
    rest = words - _ENGLISH - _RUSSIAN
    meant = {_COLUMN.get(word) for word in rest}
    column = meant.pop() if len(meant) == 1 else None
    if column not in _TRANSLATED:
        return column, True
    stated = rest != words
    russian = bool(words & _RUSSIAN) if stated else not "".join(rest).isascii()
    return f"{column}_ru" if russian else column, stated


def _misspelt(heading: str, places: dict[str, int], table: str) -> str | None:
    absent = [column for column in columns_of(table) if column not in places]
    spellings = {word: column for word, column in _COLUMN.items() if column in absent}
    spellings |= {column: column for column in absent}
    if close := get_close_matches(plain_name(heading[:100]), spellings, n=1, cutoff=0.75):
        return spellings[close[0]]
    # Losing every effect unnoticed would be the worst misreading.
    return "effects" if "effects" in absent else None
