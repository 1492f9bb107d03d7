"""The drawn maps that need no drawing: a board of squares, and territories with no map."""

from collections.abc import Iterable
from itertools import product

from . import limits
from .geography import Link, link_id
from .graph import codes
from .hexes import MAX_COLUMNS, MAX_ROWS, label
from .layouts import Layout, Plot, check_size

SIDE = 90  # of a square, which then has room for what a hex holds


def squares(columns: int, rows: int, corners: bool = False) -> Layout:
    """With `corners`, squares that meet only at a corner border each other too."""
    limits.whole_number(columns, 1, MAX_COLUMNS)
    limits.whole_number(rows, 1, MAX_ROWS)
    check_size("squares", columns * rows)
    cells = {cell: label(*cell) for cell in product(range(columns), range(rows))}
    steps = ((1, 0), (0, 1), (1, 1), (1, -1)) if corners else ((1, 0), (0, 1))
    links = (
        Link(link_id(name, other), touching=True)
        for (column, row), name in cells.items()
        for across, down in steps
        if (other := cells.get((column + across, row + down)))
    )
    return Layout(tuple(_square(*cell) for cell in cells), kind="squares", links=tuple(links))


def _square(column: int, row: int) -> Plot:
    x, y = column * SIDE, row * SIDE
    edge = ((x, y), (x + SIDE, y), (x + SIDE, y + SIDE), (x, y + SIDE))
    return Plot(label(column, row), point=(x + SIDE // 2, y + SIDE // 2), shape=((edge,),))


def territories(names: Iterable[str]) -> Layout:
    listed = list(names)
    check_size("territories", len(listed))
    plots = (Plot(code, name=name) for name, code in zip(listed, codes(set()), strict=False))
    return Layout(tuple(plots), kind="territories")
