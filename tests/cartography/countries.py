"""Pictures of one made-up country in several hands, with the true shape of each region."""

import io
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
import shapely
import shapely.affinity
from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIZE = (720, 500)
SEA = (8, 8)


@dataclass(frozen=True)
class Country:
    regions: dict[str, shapely.Polygon]

    @property
    def taps(self):
        return {name: shapely.maximum_inscribed_circle(each).coords[0] for name, each in self.regions.items()}

    def borders(self, longer_than):
        pairs = combinations(self.regions.items(), 2)
        shared = {frozenset((a, b)): one.buffer(0.1) & other.boundary for (a, one), (b, other) in pairs}
        return {pair for pair, edge in shared.items() if edge.length > longer_than}


@cache
def country(seed=1, count=12):
    """An oval of regions with winding borders, in a sea."""
    random = np.random.default_rng(seed)
    land = shapely.affinity.scale(shapely.Point(360, 250).buffer(1), 315, 205)
    middles = random.uniform((150, 120), (570, 380), (count, 2))
    for _ in range(3):
        cells = shapely.voronoi_polygons(shapely.multipoints(middles), extend_to=land.buffer(99)).geoms
        middles = [(cell & land).centroid.coords[0] for cell in cells]

    def wind(points):
        return points + 9 * np.sin(points[:, ::-1] / 23) + 3 * np.sin(points[:, ::-1] / 9 + seed)

    shapes = (shapely.transform(shapely.segmentize(cell & land, 1), wind) for cell in cells)
    return Country({f"Baronia {number}": each for number, each in enumerate(shapes, 1)})


def drawn(land, ground, fills=None, ink=None, width=2, names=False, mode="RGB"):
    picture = Image.new(mode, (SIZE[0] * 2, SIZE[1] * 2), ground)
    pen = ImageDraw.Draw(picture)
    rings = [[(2 * x, 2 * y) for x, y in each.exterior.coords] for each in land.regions.values()]
    for number, ring in enumerate(rings if fills else ()):
        pen.polygon(ring, fills[number % len(fills)])
    for ring in rings if ink else ():
        pen.line(ring, ink, 2 * width, joint="curve")
    for name, (x, y) in land.taps.items() if names else ():
        pen.text((2 * x, 2 * y), name, "black", ImageFont.load_default(36), "mm", stroke_width=1)
    return picture.reduce(2)


def coloured(land):
    fills = [f"hsl({number * 29}, 45%, {60 + number % 3 * 8}%)" for number in range(len(land.regions))]
    return drawn(land, "#9cc4e4", fills)


def lettered(land):
    return drawn(land, "white", ink="#555", width=1, names=True)


def bold(land):
    return drawn(land, "#9cc4e4", ["#f2e6c4"], ink="black", width=9, names=True)


def dark(land):
    picture = drawn(land, "#070a1c", ink="#6fd3e8")
    for x, y in np.random.default_rng(0).uniform((0, 0), SIZE, (500, 2)):
        ImageDraw.Draw(picture).circle((x, y), 1, "white")
    return picture


def pencilled(land):
    """As a phone sees it: grey lines with gaps, a shadow across the paper, and grain."""
    random = np.random.default_rng(0)
    picture = drawn(land, "white", ink="#999")
    for each in land.regions.values():
        for along in random.random(3):
            gap = each.exterior.interpolate(along, normalized=True)
            ImageDraw.Draw(picture).circle(gap.coords[0], 5, "white")
    y, x = np.indices(SIZE[::-1])
    light = (0.95 - 0.35 * x / SIZE[0]) * (1 - 0.25 / (1 + np.exp((x + y - 500) / -25)))
    seen = np.asarray(picture.filter(ImageFilter.GaussianBlur(0.8))) * light[..., None] * (1, 0.96, 0.88)
    return Image.fromarray((seen + random.normal(0, 4, (*x.shape, 1))).clip(0, 255).astype(np.uint8))


def cut_out(land):
    return drawn(land, (0, 0, 0, 0), ["#808080"], ink="black", mode="RGBA")


def on_glass(land):
    return drawn(land, (0, 0, 0, 0), ink="black", mode="RGBA")


def dashed(land):
    picture = drawn(land, "#9cc4e4", ["#f2e6c4"])
    edges = shapely.line_merge(
        shapely.union_all([each.exterior for each in land.regions.values()], grid_size=0.1)
    )
    for edge in edges.geoms:
        for along in range(0, int(edge.length), 11):
            dash = shapely.get_coordinates(shapely.line_interpolate_point(edge, [along, along + 6]))
            ImageDraw.Draw(picture).line(dash.ravel().tolist(), "#402010", 2)
    return picture


HANDS = (coloured, lettered, dashed, bold, dark, pencilled, cut_out, on_glass)


def file_of(picture, **options):
    buffer = io.BytesIO()
    picture.save(buffer, "PNG" if picture.mode == "RGBA" else "JPEG", **options)
    return buffer.getvalue()
