"""Where hexes lie in the picture. The grid's top left corner is (0, 0), and y grows downwards."""

import math
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS, label, position, toward

RADIUS = 50
_ACROSS, _HALF_HEIGHT = 75, 43.3
_MARGIN = 14
# Clockwise, so that the side facing direction n runs from corner n to corner n + 1.
CORNERS = ((-25, -43.3), (25, -43.3), (50, 0.0), (25, 43.3), (-25, 43.3), (-50, 0.0))
HEXAGON = "m-25-43.3h50l25 43.3-25 43.3h-50l-25-43.3z"
_RING = "m-23-39.8h46l23 39.8-23 39.8h-46l-23-39.8z"

Point = tuple[float, float]
_for_each_hex = lru_cache(maxsize=MAX_COLUMNS * MAX_ROWS)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def view(self) -> str:
        """As SVG's viewBox."""
        return " ".join(f"{length:g}" for length in self)


@_for_each_hex
def centre(name: str) -> Point:
    column, row = position(name)
    return RADIUS + _ACROSS * column, round(_HALF_HEIGHT * (1 + 2 * row + column % 2), 1)


def shapes(names: Iterable[str]) -> list[dict[str, str]]:
    """For a browser: each shape's edge and a ring just inside it, as paths from a centre, and its places.

    A place is "id x y column row", the last two being where the arrow keys find it.
    """
    return [{"edge": HEXAGON, "ring": _RING, "places": ",".join(map(_whereabouts, names))}]


@_for_each_hex
def _whereabouts(name: str) -> str:
    return "{} {:g} {:g} {} {}".format(name, *centre(name), *position(name))


def scatter(name: str) -> int:
    """A small number that is fixed for a hex, and makes no pattern across the map."""
    column, row = position(name)
    return (column * 73 + row * 151 + column * row * 37) % 23


def hex_at(x: float, y: float) -> str | None:
    """The name of the grid's hex at a point, whether or not the map has that hex."""
    if not (0 <= x <= _ACROSS * MAX_COLUMNS + 25 and 0 <= y <= _HALF_HEIGHT * (2 * MAX_ROWS + 1)):
        return None
    for column in (int(x // _ACROSS), int(x // _ACROSS) - 1):
        row = math.floor((y / _HALF_HEIGHT - column % 2) / 2)
        if 0 <= column < MAX_COLUMNS and 0 <= row < MAX_ROWS:
            middle_x, middle_y = centre(name := label(column, row))
            if abs(x - middle_x) <= RADIUS - abs(y - middle_y) * 25 / _HALF_HEIGHT + 1e-6:
                return name
    return None


def bounds(names: Iterable[str]) -> Box:
    """The box round these hexes, with a margin. It is the whole picture of a map drawn with no legend."""
    xs, ys = zip(*([centre(name) for name in names] or [centre("A1")]), strict=True)
    across, down = RADIUS + _MARGIN, _HALF_HEIGHT + _MARGIN
    box = (min(xs) - across, min(ys) - down, max(xs) - min(xs) + 2 * across, max(ys) - min(ys) + 2 * down)
    return Box(*(round(length, 1) for length in box))


def outline(names: Collection[str], inset: float = 0) -> str:
    """Path data for the border of a territory and of its holes, drawn so far inside it."""
    step, loops = inset / (1.5 * RADIUS), []
    for loop in _borders(tuple(names)):
        # Every corner turns by 60°, so it moves at right angles to the chord between its neighbours.
        corners = zip((loop[-1], *loop[:-1]), loop, (*loop[1:], loop[0]), strict=True)
        points = (
            f"{x - (to_y - from_y) * step:.1f} {y + (to_x - from_x) * step:.1f}"
            for (from_x, from_y), (x, y), (to_x, to_y) in corners
        )
        loops.append(f"M{' '.join(points)}z")
    return "".join(loops)


@lru_cache(maxsize=8)  # a border is drawn several times over, at different insets
def _borders(names: tuple[str, ...]) -> list[list[Point]]:
    inside = set(names)
    onward = {start: end for name in names for beyond, start, end in _sides(name) if beyond not in inside}
    loops = []
    while onward:
        loop = [next(iter(onward))]
        while (corner := onward.pop(loop[-1])) != loop[0]:
            loop.append(corner)
        loops.append(loop)
    return loops


@_for_each_hex
def _sides(name: str) -> tuple[tuple[str | None, Point, Point], ...]:
    """Clockwise: the hex beyond each side, and the side's two ends."""
    x, y = centre(name)
    corners = [(x + across, round(y + down, 1)) for across, down in CORNERS]
    return tuple((toward(name, side), corners[side], corners[(side + 1) % 6]) for side in range(6))
