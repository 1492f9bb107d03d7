"""Shapely's figures as SVG's path data."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .base import Point


def path(figure: BaseGeometry) -> str:
    return "" if figure.is_empty else "M0 0" + path_from((0, 0), figure)


def path_from(start: Point, figure: BaseGeometry) -> str:
    """In steps, which are shorter to write. Holes run the other way round, so they need no fill rule."""
    pen, drawn = np.rint(np.multiply(start, 10)), []
    for line in _lines(shapely.normalize(figure)):
        points, closed = np.rint(shapely.get_coordinates(line) * 10), line.is_closed
        steps = np.diff(points[:-1] if closed else points, axis=0, prepend=[pen]) / 10
        numbers = " ".join(f"{length:g}" for length in steps.ravel().tolist())
        drawn.append(f"m{numbers.replace(' -', '-')}{'z' * closed}")
        pen = points[-1]
    return "".join(drawn)


def _lines(figure: BaseGeometry) -> Iterator[shapely.LineString]:
    for part in shapely.get_parts(figure):
        if isinstance(part, shapely.Polygon):
            yield from shapely.get_rings(part)
        elif isinstance(part, shapely.LineString) and not part.is_empty:
            yield part
