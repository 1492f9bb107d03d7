"""A map that was drawn on a picture, brought to the size at which its places have room for their signs."""

import math
from statistics import median

import numpy as np
from msgspec import structs
from shapely import affinity

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.geography import RADIUS
from campaign_kit.rules.core.layouts import Layout, Plot
from campaign_kit.rules.core.records import Point, Stroke

from .routes import scale_for
from .shapes import geometry_of, shape_of

_ACROSS = 160  # map units, of a typical region


def to_scale(layout: Layout) -> Layout:
    if (picture := layout.picture) is None:
        return layout
    areas = [geometry_of(each.shape).area for each in layout.plots if each.shape]
    points = np.array([each.point for each in layout.plots], dtype=float)
    by = _ACROSS / math.sqrt(median(areas)) if areas else scale_for(points)
    by = min(by, limits.FURTHEST / 2 / RADIUS / max(picture.width, picture.height))
    return scaled(layout, by)


def scaled(layout: Layout, by: float) -> Layout:
    if (picture := layout.picture) is None:
        return layout
    box = {side: round(getattr(picture, side) * by, 3) for side in ("x", "y", "width", "height")}
    picture = structs.replace(picture, outside=_strokes(picture.outside, by), **box)
    return structs.replace(layout, plots=tuple(_plot(each, by) for each in layout.plots), picture=picture)


def _plot(plot: Plot, by: float) -> Plot:
    shape = plot.shape and shape_of(affinity.scale(geometry_of(plot.shape), by, by, origin=(0, 0)))
    return structs.replace(plot, point=_point(plot.point, by), shape=shape, taps=_strokes(plot.taps, by))


def _strokes(strokes: tuple[Stroke, ...], by: float) -> tuple[Stroke, ...]:
    return tuple(tuple(_point(point, by) for point in stroke) for stroke in strokes)


def _point(point: Point, by: float) -> Point:
    return round(point[0] * by), round(point[1] * by)
