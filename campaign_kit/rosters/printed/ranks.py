"""Which of a tree's counted rows are models. Command, mounts and crew are printed just like them."""

import re
from typing import NamedTuple

from ..army_list import stems

_COMMAND = re.compile(
    r"(musician|champion|(standard|banner)( ?bearer)?|musiker|standartenträger|musicien|porte-étendard"
    r"|музыкант|знаменосец|чемпион)s?",
    re.IGNORECASE,
)
_CREW = re.compile(r"\b(crew\w*|handlers?|расч[её]т|экипаж)$", re.IGNORECASE)
_MOUNT = re.compile(
    r"(horse|steed|\bmount|\bpony|\bboar|\bwolf|\bwolve|\bcold one|\bspider|\bpegasus|\bdragon|\bgriffon"
    r"|gryph|\bwyvern|\bmanticore|\bnightmare|\bконь|\bлошадь|\bскакун)s?$",
    re.IGNORECASE,
)


class Row(NamedTuple):
    number: int
    name: str
    points: float  # of one, and 0 where none are printed
    has_kit: bool


def are_models(rows: list[Row], unit: str) -> list[bool]:
    body = max(rows, key=lambda row: row.number, default=None)
    has_command = any(_COMMAND.fullmatch(row.name) for row in rows)

    def is_model(place: int, row: Row) -> bool:
        if _COMMAND.fullmatch(row.name) or (_CREW.search(row.name) and not _CREW.search(unit)):
            return False
        if _is_ridden(row, rows[:place]):
            return False
        if body is None or row.number > 1 or body.number == 1 or set(stems(row.name)) <= set(stems(unit)):
            return True
        # A champion has a title of his own, and costs only what he adds to one of the models.
        return not has_command and (row.has_kit or not 0 < row.points < body.points)

    return [is_model(place, row) for place, row in enumerate(rows)]


def _is_ridden(row: Row, above: list[Row]) -> bool:
    """There is one for each rider above it, and it is a known beast or comes free with them."""
    if not above or row.number not in (above[0].number, above[-1].number, sum(each.number for each in above)):
        return False
    return bool(_MOUNT.search(row.name)) or (not row.points and above[-1].points > 0)
