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
    """They fill rows as words do, so the whole keeps its size, and its zoom, as they change hands."""

    def __init__(self, atlas: Atlas, hands: Sequence[tuple[int, Sequence[str]]]) -> None:
        super().__init__(atlas, ())
        unclaimed = atlas.ordered(atlas.ids.difference(*(names for _, names in hands)))
        dealt = [(owner, name) for owner, names in (*hands, (None, unclaimed)) for name in names]
        columns = max(3, round(sqrt(1.25 * len(dealt))))
        runs: dict[int | None, dict[int, list[Box]]] = {}
        for number, (owner, name) in enumerate(dealt):
            row, column = divmod(number, columns)
            x, y = column * (WIDTH + _GAP), row * (_HEADING + HEIGHT + _GAP)
            self.rooms[name] = _card(x, y + _HEADING)
            runs.setdefault(owner, {}).setdefault(row, []).append(Box(x, y, WIDTH, _HEADING))
        # An owner has one in each row that he has cards in.
        self.headings = {owner: list(map(Box.around, rows.values())) for owner, rows in runs.items()}

    def corner(self, name: str) -> Point:
        x, y = self.centre(name)
        return x - WIDTH / 2, y - _SIGNS

    def whole(self, picture: Picture | None) -> Box:
        return Box.around([Box(0, -MARGIN / 2, WIDTH, _HEADING), self.bounds(self.rooms)])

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
    return Room(figure.buffer(_CORNER, quad_segs=3), (x + WIDTH / 2, y + _SIGNS), HEIGHT / 2, 0.9, WIDTH - 32)
