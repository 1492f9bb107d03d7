"""The drawn maps that need no drawing: a board of squares, and territories with no map."""

from collections.abc import Iterable
from itertools import product

from msgspec import structs

from . import limits
from .geography import Link, link_id
from .graph import codes
from .hexes import MAX_COLUMNS, MAX_ROWS, label, position
from .layouts import Layout, Plot, check_size

SIDE = 90  # of a square, which then has room for what a hex holds
_SIDES, _CORNERS = ((1, 0), (0, 1)), ((1, 1), (1, -1))


def squares(columns: int, rows: int, corners: bool = False) -> Layout:
    """With `corners`, squares that meet only at a corner border each other too."""
    limits.whole_number(columns, 1, MAX_COLUMNS)
    limits.whole_number(rows, 1, MAX_ROWS)
    check_size("squares", columns * rows)
    plots = tuple(_square(*cell) for cell in product(range(columns), range(rows)))
    return Layout(plots, kind="squares", links=_borders(plots, _SIDES + _CORNERS if corners else _SIDES))


def has_corners(links: Iterable[Link]) -> bool:
    return any(not each.cut for each in links if _is_corner(each))


def with_corners(layout: Layout, corners: bool) -> Layout:
    """Bridges and walls stay."""
    links = {each.id: each for each in layout.links if not _is_corner(each)}
    links |= {each.id: each for each in _borders(layout.plots, _CORNERS if corners else ())}
    return structs.replace(layout, links=tuple(links.values()))


def _is_corner(link: Link) -> bool:
    one, other = map(position, link.ends)
    return link.touching and one[0] != other[0] and one[1] != other[1]


def _borders(plots: Iterable[Plot], steps: tuple[tuple[int, int], ...]) -> tuple[Link, ...]:
    cells = {position(each.hex): each.hex for each in plots}
    return tuple(
        Link(link_id(name, other), touching=True)
        for (column, row), name in cells.items()
        for across, down in steps
        if (other := cells.get((column + across, row + down)))
    )


def _square(column: int, row: int) -> Plot:
    x, y = column * SIDE, row * SIDE
    edge = ((x, y), (x + SIDE, y), (x + SIDE, y + SIDE), (x, y + SIDE))
    return Plot(label(column, row), point=(x + SIDE // 2, y + SIDE // 2), shape=((edge,),))


def territories(names: Iterable[str]) -> Layout:
    listed = list(names)
    check_size("territories", len(listed))
    plots = (Plot(code, name=name) for name, code in zip(listed, codes(set()), strict=False))
    return Layout(tuple(plots), kind="territories")
