"""Territories with no map lie as cards, grouped by owner, with the unclaimed last."""

from collections.abc import Collection, Sequence
from math import sqrt

import shapely

from campaign_kit.rules.core.atlas import Atlas
from campaign_kit.rules.core.records import Picture

from .base import MARGIN, Box, Point
from .shapes import Room, Shapes

WIDTH, HEIGHT = 156, 126
BAND = 54  # at the top of a card, for its name
_GAP, _HEADING, _CORNER = 12, 44, 9
_SIGNS = 92  # how far down a card they stand


class Cards(Shapes):
    def __init__(self, atlas: Atlas, hands: Sequence[tuple[int, Sequence[str]]]) -> None:
        super().__init__(atlas, ())
        unclaimed = atlas.ordered(atlas.ids.difference(*(names for _, names in hands)))
        self.headings: dict[int | None, Box] = {}
        # Only the number of cards sets the width, so that it holds still as they change hands.
        self._columns = columns = max(3, round(sqrt(1.5 * len(atlas.ids))))
        column, top = 0, _HEADING
        for owner, names in (*hands, (None, unclaimed)):
            if not names:
                continue
            if column and column + len(names) > columns:
                column, top = 0, top + HEIGHT + _GAP + _HEADING
            wide = min(len(names), columns) * (WIDTH + _GAP) - _GAP
            self.headings[owner] = Box(column * (WIDTH + _GAP), top - _HEADING, wide, _HEADING)
            for name in names:
                if column == columns:
                    column, top = 0, top + HEIGHT + _GAP
                self.rooms[name] = _card(column * (WIDTH + _GAP), top)
                column += 1
            if len(names) > columns:
                column = columns  # a heading beside its last row would lie on the row above

    def corner(self, name: str) -> Point:
        x, y = self.centre(name)
        return x - WIDTH / 2, y - _SIGNS

    def whole(self, picture: Picture | None) -> Box:
        top = Box(-MARGIN, 0, self._columns * (WIDTH + _GAP) - _GAP + 2 * MARGIN, _HEADING)
        return Box.around([top, self.bounds(self.rooms)])

    def outline(self, names: Collection[str], inset: float = 0) -> str:
        radius = max(_CORNER - inset, 1)
        across, down = WIDTH - 2 * (inset + radius), HEIGHT - 2 * (inset + radius)
        turn = f"a{radius:g} {radius:g} 0 0 1 "
        card = (
            f"h{across:g}{turn}{radius:g} {radius:g}v{down:g}{turn}{-radius:g} {radius:g}"
            f"h{-across:g}{turn}{-radius:g} {-radius:g}v{-down:g}{turn}{radius:g} {-radius:g}z"
        )
        return "".join(f"M{x + inset + radius:g} {y + inset:g}{card}" for x, y in map(self.corner, names))

    def crossing(self, one: str, other: str) -> None:
        return None

    def frontier(self, one: str, other: str) -> str:
        return ""


def _card(x: int, y: int) -> Room:
    figure = shapely.box(x + _CORNER, y + _CORNER, x + WIDTH - _CORNER, y + HEIGHT - _CORNER)
    return Room(figure.buffer(_CORNER, quad_segs=3), (x + WIDTH / 2, y + _SIGNS), HEIGHT / 2, 0.9, WIDTH - 14)
