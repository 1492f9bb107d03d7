"""The grid's coordinates: flat-topped hexes named like B7, with columns B, D, F… half a hex lower."""

import re
from collections.abc import Iterable
from functools import lru_cache

from .messages import Refusal

MAX_COLUMNS = 100
MAX_ROWS = 100

# Clockwise from north, as (column, row) steps for a high and for a low column.
_STEPS = (
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
)
_LABEL = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,2})")
# A Russian keyboard has letters that look just like the ones on the map.
_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТХ", "ABEKMHOPCTX")
_cached = lru_cache(maxsize=2 * MAX_COLUMNS * MAX_ROWS)


def label(column: int, row: int) -> str:
    """The name of a hex; column and row count from zero."""
    high, low = divmod(column, 26)
    return f"{chr(64 + high) if high else ''}{chr(65 + low)}{row + 1}"


@_cached
def position(name: str) -> tuple[int, int]:
    """Column and row, from zero. Also the order in which hexes are listed."""
    match = _LABEL.fullmatch(name)
    if not match:
        raise Refusal("not_a_hex", hex=name[:20])
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - 64
    return column - 1, int(match[2]) - 1


def tidy(typed: str) -> str:
    """A hex's name from what a person typed."""
    position(name := _as_on_map(typed))
    return name


def is_label(typed: str) -> bool:
    return bool(_LABEL.fullmatch(_as_on_map(typed)))


def _as_on_map(typed: str) -> str:
    return str(typed).strip().upper().translate(_LOOK_ALIKES)


def ordered(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(names, key=position))


def toward(name: str, direction: int) -> str | None:
    """The next hex in a direction, 0 being north; None past the top or the left edge."""
    column, row = position(name)
    across, down = _STEPS[column % 2][direction]
    column, row = column + across, row + down
    return label(column, row) if column >= 0 and row >= 0 else None


@_cached
def neighbours(name: str) -> tuple[str, ...]:
    """Adjacent names, whether or not the map has such hexes."""
    return ordered(filter(None, (toward(name, direction) for direction in range(6))))


def distance(one: str, other: str) -> int:
    (column_a, row_a), (column_b, row_b) = position(one), position(other)
    across = column_a - column_b
    down = (row_a - column_a // 2) - (row_b - column_b // 2)
    return max(abs(across), abs(down), abs(across + down))
