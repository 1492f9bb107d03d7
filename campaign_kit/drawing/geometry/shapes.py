"""The geometry of a drawn map, where each place has a shape of its own or is a disc."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property, lru_cache
from math import dist, sqrt
from random import Random
from statistics import median
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry

from campaign_kit.cartography.shapes import geometry_of
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.atlas import Atlas
from campaign_kit.rules.core.geography import Place, Shape, link_id
from campaign_kit.rules.core.records import Picture

from .base import MARGIN, RADIUS, Box, Form, Geometry, Point
from .paths import path, path_from

DISC = 46  # its radius, where it has room
_ROOM = 54  # the radius that a name, a building and banners need at full size
_SMALLEST, _LARGEST = 0.3, 1.3  # scales of signs
_SEAM = 1.5  # shapes that lie within twice this of each other meet
_RING = 3.5
_CLUMP = 36  # the radius of one tile's signs
_MOST_CLUMPS = 40  # in one place


class Room(NamedTuple):
    """What a place has to draw in."""

    figure: BaseGeometry
    centre: Point
    radius: float  # of the largest circle that fits there
    scale: float
    width: float  # for its name
    is_disc: bool = False


class Shapes(Geometry):
    def __init__(self, atlas: Atlas, places: Iterable[Place]) -> None:
        super().__init__(atlas)
        self.rooms = self._rooms(listed := list(places))
        if any(place.name for place in listed):  # names are larger than a grid's labels
            self.legible = min(0.75 / median(map(self.scale, self.rooms)), self.legible)
        self._routes = {link.id for link in atlas.links if not link.touching}
        # An empire is drawn at several insets, and again at each undo.
        self._joined = lru_cache(maxsize=2 * limits.PLAYERS)(self._join)
        self.clumps = cache(self._clumps)

    def _rooms(self, places: list[Place]) -> dict[str, Room]:
        surveys = {each.id: found for each in places if (found := _survey(each.shape, each.point))}
        radii = [radius for _, _, radius in surveys.values()]
        largest = max(_LARGEST, median(radii) / _ROOM) if radii else _LARGEST
        points = np.array([each.point for each in places])
        return {
            each.id: _region(*surveys[each.id], largest, bool(each.name))
            if each.id in surveys
            else _disc(each.point, points)
            for each in places
        }

    def centre(self, name: str) -> Point:
        return self.rooms[name].centre

    def scale(self, name: str) -> float:
        return self.rooms[name].scale

    def edge(self, name: str) -> str:
        return path_from(self.centre(name), self.rooms[name].figure)

    def bounds(self, names: Iterable[str]) -> Box:
        return Box.around([self._boxes[name] for name in names] or [Box(0, 0, 2 * RADIUS, 2 * RADIUS)])

    @cached_property
    def _boxes(self) -> dict[str, Box]:
        return {name: _box(room) for name, room in self.rooms.items()}

    def whole(self, picture: Picture | None) -> Box:
        if picture is None:
            return super().whole(picture)
        x, y, across, down = (RADIUS * each for each in (picture.x, picture.y, picture.width, picture.height))
        left, top, right, bottom = rotate(shapely.box(x, y, x + across, y + down), picture.rotation).bounds
        return Box.around([Box(left, top, right - left, bottom - top), *self._boxes.values()])

    def outline(self, names: Collection[str], inset: float = 0) -> str:
        return path(_shrunk(self._joined(tuple(names)), _SEAM + inset))

    def _join(self, names: tuple[str, ...]) -> BaseGeometry:
        """A little too large, which closes the slivers between shapes that were drawn apart."""
        land = shapely.union_all([self.rooms[name].figure for name in names])
        return land.buffer(_SEAM, join_style="mitre", mitre_limit=2)

    def at(self, x: float, y: float) -> str | None:
        under = (name for name, room in self.rooms.items() if shapely.intersects_xy(room.figure, x, y))
        return min(under, key=lambda name: self.rooms[name].figure.area, default=None)

    def stacked(self) -> Iterable[str]:
        """The smaller lie on the larger, so that a town within a region is seen."""
        return sorted(self.rooms, key=lambda name: -round(self.rooms[name].figure.area))

    def forms(self) -> list[Form]:
        return self._forms

    @cached_property
    def _forms(self) -> list[Form]:
        alike: dict[str, list[str]] = {}
        for name in self.stacked():
            alike.setdefault(self.edge(name), []).append(name)
        forms, cells = [], self._cells()
        for edge, names in alike.items():
            room = self.rooms[names[0]]
            ring = path_from(room.centre, _shrunk(room.figure, min(_RING, room.radius / 4)))
            places = ("{} {:g} {:g} {} {}".format(name, *self.centre(name), *cells[name]) for name in names)
            span = round(2 * room.radius, 1)
            forms.append(Form(edge=edge, ring=ring or edge, span=span, places=",".join(places)))
        return forms

    def _cells(self) -> dict[str, tuple[int, int]]:
        """Rows of places, in which no two share a column, so that the arrow keys reach them all."""
        rows: list[list[str]] = []
        for name in sorted(self.rooms, key=lambda name: self.centre(name)[1]):
            if not rows or self.centre(name)[1] - self.centre(rows[-1][0])[1] > 0.7 * self._usual_width:
                rows.append([])
            rows[-1].append(name)
        return {
            name: (round(self.centre(name)[0]) + index, number)
            for number, row in enumerate(rows)
            for index, name in enumerate(sorted(row, key=self.centre))
        }

    @cached_property
    def _usual_width(self) -> float:
        return sqrt(median(room.figure.area for room in self.rooms.values()))

    def crossing(self, one: str, other: str) -> tuple[Point, Point] | None:
        if link_id(one, other) not in self._routes:
            return None
        first, second = self.rooms[one], self.rooms[other]
        if not (first.is_disc or second.is_disc) and first.figure.dwithin(second.figure, 2 * _SEAM):
            return None
        start, end = shapely.shortest_line(_landing(first), _landing(second)).coords
        return _rim(first, start, end), _rim(second, end, start)

    def is_road(self, one: str, other: str) -> bool:
        if not (self.rooms[one].is_disc and self.rooms[other].is_disc):
            return False
        line = shapely.LineString([self.centre(one), self.centre(other)])
        return len(self._discs.query(line, "intersects")) <= 2  # or it would seem to call at a third

    @cached_property
    def _discs(self) -> shapely.STRtree:
        return shapely.STRtree([room.figure for room in self.rooms.values() if room.is_disc])

    def frontier(self, one: str, other: str) -> str:
        first, second = self.rooms[one].figure, self.rooms[other].figure
        if (reach := first.distance(second) + 2 * _SEAM) > MARGIN:
            return ""
        return path(shapely.line_merge(first.boundary.intersection(second.buffer(reach, quad_segs=2))))

    def fords(self, name: str, beside: Iterable[str]) -> list[Point]:
        """Two or more points of its edge for a river to run between: first where it meets these places."""
        room, found = self.rooms[name], []
        for other in beside:
            shared = room.figure.boundary.intersection(self.rooms[other].figure.buffer(_SEAM, quad_segs=1))
            if shared.length > 8 * _SEAM:
                found.append(self._on_edge(room, shared.centroid.coords[0]))
        x, y = room.centre
        found = found or [self._on_edge(room, (x - room.radius, y - room.radius / 3))]
        opposite = (2 * x - found[0][0], 2 * y - found[0][1])
        return found if len(found) > 1 else [*found, self._on_edge(room, opposite)]

    @staticmethod
    def _on_edge(room: Room, near: tuple[float, ...]) -> Point:
        x, y = shapely.shortest_line(room.figure.boundary, shapely.Point(near)).coords[0]
        return x, y

    def _clumps(self, name: str) -> list[tuple[float, float, float]]:
        """Where the terrain's signs fit, and at what scale, from the back to the front."""
        room, lots = self.rooms[name], Random(name)
        if room.is_disc or not self.atlas.places[name].name:  # it has the room of one hex
            return [(*room.centre, room.radius / RADIUS * (0.92 if room.is_disc else 1.1))]
        size = 0.72 * min(room.scale, 1)
        step = max(1.9 * _CLUMP * size, sqrt(room.figure.area / _MOST_CLUMPS))
        inner = room.figure.buffer(-0.8 * _CLUMP * size, quad_segs=2)
        (x, y), found = room.centre, list[Point]()
        parts = [] if inner.is_empty else shapely.get_parts(inner)
        for part in parts:
            left, top, right, bottom = part.bounds
            tries = [(lots.uniform(left, right), lots.uniform(top, bottom)) for _ in range(4 * _MOST_CLUMPS)]
            for point, inside in zip(tries, shapely.contains_xy(part, tries), strict=True):
                clear = abs(point[0] - x) > 0.4 * room.width or not -52 < (point[1] - y) / room.scale < 12
                if inside and clear and all(dist(point, other) > step for other in found):
                    found.append(point)
        return [(*at, size) for at in sorted(found or [(x, y + 12 * size)], key=lambda at: at[1])]


@lru_cache(maxsize=2 * limits.PLACES)  # an edit makes a new atlas, and leaves most places as they were
def _survey(shape: Shape, point: Point) -> tuple[BaseGeometry, Point, float] | None:
    """The figure, and the roomiest spot in it with its radius. Its own point is kept if that will do."""
    figure = shapely.make_valid(geometry_of(shape), method="structure", keep_collapsed=False)
    if figure.is_empty:
        return None
    radius = shapely.maximum_inscribed_circle(figure, sqrt(figure.area) / 40)
    own = shapely.Point(point)
    if figure.contains(own) and (clear := figure.boundary.distance(own)) >= 0.8 * radius.length:
        return figure, point, clear
    x, y = radius.coords[0]
    return figure, (x, y), max(radius.length, 0.5)


def _region(figure: BaseGeometry, middle: Point, radius: float, largest: float, named: bool) -> Room:
    if not named:  # a square, which is laid out as a hex is
        return Room(figure, middle, radius, 1, 2 * radius)
    scale = round(min(max(radius / _ROOM, _SMALLEST), largest), 1)
    x, y = middle
    # The name stands above the signs, and may be as wide as the shape is there.
    up = y - min(22 * scale, radius / 2)
    level = shapely.LineString([(x - 4 * radius, up), (x + 4 * radius, up)])
    sides = figure.boundary.intersection(level)
    half = 4 * radius if sides.is_empty else sides.distance(shapely.Point(x, up))
    return Room(figure, (round(x), round(y + min(10 * scale, radius / 4))), radius, scale, 1.85 * half)


def _disc(point: Point, points: np.ndarray) -> Room:
    gaps = np.hypot(*(points - point).T)
    gap = float(gaps[gaps > 0].min(initial=1000))
    scale = round(min(max(gap / 140, _SMALLEST), 1), 1)
    figure = shapely.Point(point).buffer(DISC * scale, quad_segs=12)
    return Room(figure, point, DISC * scale, scale, min(0.95 * gap, 190), is_disc=True)


def _box(room: Room) -> Box:
    left, top, right, bottom = room.figure.bounds
    if room.is_disc:  # its name is outside it
        left, right = min(left, room.centre[0] - room.width / 2), max(right, room.centre[0] + room.width / 2)
        top -= 36 * room.scale
    return Box(left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN)


def _shrunk(figure: BaseGeometry, by: float) -> BaseGeometry:
    return figure.buffer(-by, join_style="mitre", mitre_limit=2).simplify(0.05)


def _landing(room: Room) -> BaseGeometry:
    """Where a route may end: a little way in from the shore."""
    inland = None if room.is_disc else room.figure.buffer(-min(14, room.radius / 2), quad_segs=2)
    return inland or shapely.Point(room.centre)


def _rim(room: Room, end: tuple[float, ...], other: tuple[float, ...]) -> Point:
    share = min(room.radius / (dist(end, other) or 1), 0.5) if room.is_disc else 0
    return end[0] + (other[0] - end[0]) * share, end[1] + (other[1] - end[1]) * share
