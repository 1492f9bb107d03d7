"""What may be asked of where a map's places lie, whatever its kind. y grows downwards."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import NamedTuple, TypedDict

from campaign_kit.rules.core.atlas import Atlas
from campaign_kit.rules.core.records import Picture

RADIUS = 50  # of a hex
MARGIN = 14

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        edges = ((x, y, x + width, y + height) for x, y, width, height in boxes)
        lefts, tops, rights, bottoms = zip(*edges, strict=True)
        box = (min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))
        return cls(*(round(length, 1) for length in box))

    @property
    def view(self) -> str:
        """As SVG's viewBox."""
        return " ".join(f"{length:g}" for length in self)

    def meets(self, other: "Box") -> bool:
        return -other.width < other.x - self.x < self.width and -other.height < other.y - self.y < self.height


class Form(TypedDict):
    """A shape and the places that have it, for a browser. Its paths start from a place's centre."""

    edge: str
    ring: str  # just inside the edge
    span: float  # how much there is to tap, across
    places: str  # "id x y column row", the last two being where the arrow keys find it


class Geometry(ABC):
    """It is derived from an atlas, and never changed. Paths are SVG's path data."""

    regular = False  # every place has the same shape, and is the one whose centre is nearest
    legible = 1.25  # pixels to a unit, at which its labels can be read

    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas

    @abstractmethod
    def centre(self, name: str) -> Point:
        """Where the place's signs stand."""

    def scale(self, name: str) -> float:
        """Of the signs that the place has room for. A hex's are 1."""
        return 1

    @abstractmethod
    def edge(self, name: str) -> str:
        """The place's shape, as a path that starts from its centre."""

    def shape(self, name: str) -> str:
        """The same, where it lies."""
        x, y = self.centre(name)
        return f"M{x:g} {y:g}{self.edge(name)}"

    @abstractmethod
    def bounds(self, names: Iterable[str]) -> Box:
        """The box round these places, with a margin."""

    def whole(self, picture: Picture | None) -> Box:
        """All that there is to show."""
        return self.bounds(self.atlas.ids)

    @abstractmethod
    def outline(self, names: Collection[str], inset: float = 0) -> str:
        """The border of a territory and of its holes, drawn so far inside it."""

    @abstractmethod
    def at(self, x: float, y: float) -> str | None:
        """The place at a point."""

    def stacked(self) -> Iterable[str]:
        """The places from the bottom up."""
        return self.atlas.ordered(self.atlas.ids)

    @abstractmethod
    def forms(self) -> list[Form]:
        """Where two overlap, the later is on top."""

    @abstractmethod
    def crossing(self, one: str, other: str) -> tuple[Point, Point] | None:
        """The ends of a route between two places. None if they plainly meet, and need none."""

    def is_road(self, one: str, other: str) -> bool:
        """Whether a straight line between the two says all that there is to say."""
        return False

    @abstractmethod
    def frontier(self, one: str, other: str) -> str:
        """The line along which two places meet, if they do."""

    def placed(self, name: str, art: str) -> str:
        """Art that is drawn round the origin for a hex, put on this place."""
        (x, y), scale = self.centre(name), self.scale(name)
        sized = art if scale == 1 else f'<g transform="scale({scale:g})">{art}</g>'
        return f'<g transform="translate({x:g} {y:g})">{sized}</g>' if art else ""


def unplaced(piece: str) -> str:
    """A place's art round the origin, without the group that `placed` puts it in."""
    return piece.partition(">")[2].removesuffix("</g>")
