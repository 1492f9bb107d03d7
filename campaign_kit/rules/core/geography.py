"""Where a drawn map's places lie, and what joins them. They are saved, apart from who holds what.

Lengths are whole map units, of which a hex is 100 across, and y grows downwards.
"""

from .records import Point, Record, Stroke

RADIUS = 50  # map units in the hex radius by which a picture is placed

Ring = tuple[Point, ...]  # its first point is not repeated
Polygon = tuple[Ring, ...]  # an edge, and then its holes
Shape = tuple[Polygon, ...]


class Place(Record, frozen=True):
    """It outlives its `Hex`, so that the log can still name it and its code is never used again."""

    id: str
    name: str = ""  # a square has none, and goes by its id
    point: Point = (0, 0)
    shape: Shape = ()  # with none it is a disc
    taps: tuple[Stroke, ...] = ()  # from which its shape was traced


class Link(Record, frozen=True):
    """A border or a route. A grid has links only where it differs from what touches what."""

    id: str
    touching: bool = False  # the two shapes meet, so no line is drawn
    cut: bool = False  # they meet, and yet do not border

    @property
    def ends(self) -> tuple[str, str]:
        one, other = self.id.split()
        return one, other


def link_id(one: str, other: str) -> str:
    return " ".join(sorted((one, other)))
