"""Places as points: how far apart they are drawn, and which of them routes join."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
import shapely
from msgspec import structs
from numpy.typing import NDArray

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.geography import Link, link_id
from campaign_kit.rules.core.layouts import Layout, Plot

Points = NDArray[np.float64]
Pair = tuple[int, int]  # two places by their order, the lesser first

APART = 180  # a usual place from its nearest
MARGIN = 100
WIDEST = 0.9 * limits.FURTHEST
_CLOSEST = 135  # which leaves room for two discs and a name


def pair(one: int, other: int) -> Pair:
    return min(one, other), max(one, other)


def links_of(plots: Sequence[Plot], pairs: Iterable[Pair], **how: bool) -> tuple[Link, ...]:
    return tuple(Link(link_id(plots[one].hex, plots[other].hex), **how) for one, other in sorted(pairs))


def routes(plots: Sequence[Plot], points: Points, pairs: Collection[Pair] | None = None) -> Layout:
    """`points` are to any scale, with y down. With no `pairs`, each place is joined to those around it."""
    points = spread(points * scale_for(points))
    points += MARGIN - points.min(axis=0)
    joined = {*(neighbouring(points) if pairs is None else pairs)}
    joined |= ferries(distances(points), joined)
    placed = (
        structs.replace(plot, point=(round(x), round(y)))
        for plot, (x, y) in zip(plots, points.tolist(), strict=True)
    )
    return Layout(tuple(placed), kind="routes", links=links_of(plots, joined))


def distances(points: Points) -> Points:
    return np.hypot(*(axis[:, None] - axis for axis in points.T))


def scale_for(points: Points) -> float:
    distinct = np.unique(points, axis=0)
    if len(distinct) < 2:
        return 1
    nearest = np.partition(distances(distinct), 1)[:, 1]
    return float(min(APART / np.median(nearest), WIDEST / np.ptp(points, axis=0).max()))


def spread(points: Points) -> Points:
    """Pushes apart any that would hide each other."""
    order = np.arange(len(points))
    # Places on one spot need a way to part.
    points = points + 1e-3 * np.column_stack([np.cos(2.4 * order), np.sin(2.4 * order)])
    for _ in range(200):
        dots = shapely.points(points)
        near = shapely.STRtree(dots).query(dots, "dwithin", _CLOSEST - 2)
        one, other = near[:, near[0] != near[1]]
        if not len(one):
            break
        away = points[one] - points[other]
        length = np.hypot(*away.T)[:, None] + 1e-9
        np.add.at(points, one, away / length * (_CLOSEST - length) / 2 / np.sqrt(np.bincount(one))[one, None])
    return points


def neighbouring(points: Points) -> set[Pair]:
    """The Gabriel graph: it is connected, no routes cross, and none brushes past a third place."""
    index = {point: number for number, point in enumerate(map(tuple, points.tolist()))}
    sides = shapely.delaunay_triangles(shapely.multipoints(points), only_edges=True)
    ends = [index[x, y] for x, y in shapely.get_coordinates(sides).tolist()]
    apart = distances(points)
    # Points in a line make no triangles.
    candidates = {*map(pair, ends[::2], ends[1::2]), *spanning_tree(apart)}
    return {
        (one, other)
        for one, other in candidates
        if np.count_nonzero(apart[one] ** 2 + apart[other] ** 2 < 1.001 * apart[one, other] ** 2) == 2
    } | spanning_tree(apart)


def spanning_tree(apart: Points, joined: Collection[int] = (0,)) -> set[Pair]:
    """The shortest routes by which every place can be reached from those that are `joined` already."""
    inside = sorted(joined)
    waiting = np.ones(len(apart), bool)
    waiting[inside] = False
    nearest, way = np.array(inside)[apart[inside].argmin(axis=0)], apart[inside].min(axis=0)
    pairs = set()
    while waiting.any():
        new = int(np.where(waiting, way, np.inf).argmin())
        pairs.add(pair(int(nearest[new]), new))
        waiting[new] = False
        nearest, way = np.where(apart[new] < way, new, nearest), np.minimum(apart[new], way)
    return pairs


def ferries(apart: Points, pairs: Collection[Pair]) -> set[Pair]:
    """A route for each place that has no border, so that it can be won. A chain of islands reaches land."""
    return spanning_tree(apart, {end for each in pairs for end in each} or {0})
