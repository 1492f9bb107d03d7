"""Between a picture's pixels and the map's units."""

import io
import math
from dataclasses import dataclass

from PIL import Image

from campaign_kit.rules.core.records import Picture, Point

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
