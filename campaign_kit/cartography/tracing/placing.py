"""Between a picture's pixels and the map's units."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import structs
from PIL import Image

from campaign_kit.rules.core.records import Part, Picture, Point

RADIUS = 50  # map units in the hex radius by which a picture is placed
Pixel = tuple[float, float]


def size_of(contents: bytes) -> tuple[int, int]:
    """Of a picture as it is kept."""
    return Image.open(io.BytesIO(contents)).size


@dataclass(frozen=True)
class Placing:
    """A picture of `size` pixels, where it lies on the map."""

    picture: Picture
    size: tuple[int, int]

    @property
    def matrix(self) -> tuple[float, float, float, float, float, float]:
        """From pixels to map units, as Shapely's `affine_transform` takes it."""
        picture, (width, height) = self.picture, self.size
        across, down = RADIUS * picture.width / width, RADIUS * picture.height / height
        cos, sin = math.cos(turn := math.radians(picture.rotation)), math.sin(turn)
        a, b, d, e = across * cos, -down * sin, across * sin, down * cos
        x, y = RADIUS * (picture.x + picture.width / 2), RADIUS * (picture.y + picture.height / 2)
        return a, b, d, e, x - (a * width + b * height) / 2, y - (d * width + e * height) / 2

    def to_map(self, pixel: Pixel) -> Point:
        a, b, d, e, x, y = self.matrix
        return round(a * pixel[0] + b * pixel[1] + x), round(d * pixel[0] + e * pixel[1] + y)

    def to_pixel(self, point: tuple[float, float]) -> Pixel:
        a, b, d, e, x, y = self.matrix
        across, down, area = point[0] - x, point[1] - y, a * e - b * d
        return (e * across - b * down) / area, (a * down - d * across) / area


def parts_of(picture: Picture) -> Iterator[tuple[Picture, Part]]:
    """Each of the pictures that were joined in it, as it lies on the map."""
    a, b, d, e, x, y = Placing(picture, (1, 1)).matrix
    for part in picture.parts:
        left, top, right, bottom = part
        across, down = (left + right) / 2, (top + bottom) / 2
        width, height = picture.width * (right - left), picture.height * (bottom - top)
        west = (a * across + b * down + x) / RADIUS - width / 2
        north = (d * across + e * down + y) / RADIUS - height / 2
        yield structs.replace(picture, x=west, y=north, width=width, height=height, parts=()), part
    if not picture.parts:
        yield picture, (0, 0, 1, 1)


def is_on(picture: Picture, point: Point) -> bool:
    shares = (Placing(part, (1, 1)).to_pixel(point) for part, _ in parts_of(picture))
    return any(0 <= across <= 1 and 0 <= down <= 1 for across, down in shares)
