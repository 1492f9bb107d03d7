"""Where hexes lie in the picture. The grid's top left corner is (0, 0), and y grows downwards."""

import math
from collections.abc import Collection, Iterable
from functools import lru_cache

from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS, label, position, toward

from .base import MARGIN, RADIUS, Box, Form, Geometry, Point

_ACROSS, _HALF_HEIGHT = 75, 43.3
# Clockwise, so that the side facing direction n runs from corner n to corner n + 1.
CORNERS = ((-25, -43.3), (25, -43.3), (50, 0.0), (25, 43.3), (-25, 43.3), (-50, 0.0))
HEXAGON = "m-25-43.3h50l25 43.3-25 43.3h-50l-25-43.3z"
_RING = "m-23-39.8h46l23 39.8-23 39.8h-46l-23-39.8z"

_for_each_hex = lru_cache(maxsize=MAX_COLUMNS * MAX_ROWS)


@_for_each_hex
def centre(name: str) -> Point:
    column, row = position(name)
    return RADIUS + _ACROSS * column, round(_HALF_HEIGHT * (1 + 2 * row + column % 2), 1)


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
    xs, ys = zip(*([centre(name) for name in names] or [centre("A1")]), strict=True)
    across, down = RADIUS + MARGIN, _HALF_HEIGHT + MARGIN
    box = (min(xs) - across, min(ys) - down, max(xs) - min(xs) + 2 * across, max(ys) - min(ys) + 2 * down)
    return Box(*(round(length, 1) for length in box))


def outline(names: Collection[str], inset: float = 0) -> str:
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


class Hexagons(Geometry):
    regular = True
    centre = staticmethod(centre)
    bounds = staticmethod(bounds)
    outline = staticmethod(outline)

    def edge(self, name: str) -> str:
        return HEXAGON

    def at(self, x: float, y: float) -> str | None:
        return name if (name := hex_at(x, y)) in self.atlas.ids else None

    def forms(self) -> list[Form]:
        places = ",".join(map(_whereabouts, self.stacked()))
        return [Form(edge=HEXAGON, ring=_RING, span=2 * RADIUS, places=places)]

    def crossing(self, one: str, other: str) -> tuple[Point, Point] | None:
        if self.frontier(one, other):
            return None
        start, end = complex(*centre(one)), complex(*centre(other))
        step = (end - start) / abs(end - start) * 0.6 * RADIUS
        start, end = start + step, end - step
        return (start.real, start.imag), (end.real, end.imag)

    def frontier(self, one: str, other: str) -> str:
        shared = ((*start, *end) for beyond, start, end in _sides(one) if beyond == other)
        return "".join("M{:g} {:g} {:g} {:g}".format(*side) for side in shared)
