"""From a file's coordinates, whose y grows northwards, to a flat sheet, whose y grows down."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .routes import Points

_OCEAN = 30  # degrees; with no such gap the map is of the whole world, which is cut where it usually is


def on_a_sheet(parts: Sequence[BaseGeometry], degrees: bool = True) -> list[BaseGeometry]:
    """Each part is one polygon, line or point. Whatever could be longitude and latitude is taken as such.

    The projection is equirectangular, true at the middle latitude. Being linear, it parts no neighbours.
    """
    west, south, east, north = shapely.total_bounds(parts)
    squeeze = 1.0
    if degrees and west >= -360 and east <= 360 and east - west <= 361 and max(-south, north) <= 90.01:
        parts = _in_one_piece([_unwrapped(each) for each in parts])
        squeeze = max(0.1, math.cos(math.radians((south + north) / 2)))
    return list(shapely.transform(parts, lambda points: points * (squeeze, -1)))


def _unwrapped(part: BaseGeometry) -> BaseGeometry:
    """An edge from 179° to -179° is short. One from 180° to -180° runs along the foot of a world map."""

    def unwrap(points: Points) -> Points:
        jumps = np.diff(points[:, 0], prepend=points[0, 0])
        turns = np.cumsum(np.where((abs(jumps) > 180) & (abs(jumps) < 359.99), -np.sign(jumps), 0))
        rounds_a_pole = turns[-1] and isinstance(part, shapely.Polygon)
        return points if rounds_a_pole else points + np.outer(turns, (360, 0))

    west, _, east, _ = part.bounds
    return shapely.transform(part, unwrap) if east - west > 180 else part


def _in_one_piece(parts: list[BaseGeometry]) -> list[BaseGeometry]:
    """Cuts the globe at the widest gap between the parts."""
    wests, _, easts, _ = shapely.bounds(parts).T
    order = np.argsort(wests % 360)
    starts, ends = (wests % 360)[order], (wests % 360 + easts - wests)[order]
    reached = np.maximum.accumulate(np.append(ends.max() - 360, ends))[:-1]
    widest = (starts - reached).argmax()
    if starts[widest] - reached[widest] < _OCEAN:
        return parts
    turns = np.floor((wests - starts[widest] + 1) / 360)
    return [
        shapely.transform(part, np.array([-360 * turn, 0]).__add__) if turn else part
        for part, turn in zip(parts, turns - turns.min(), strict=True)
    ]
