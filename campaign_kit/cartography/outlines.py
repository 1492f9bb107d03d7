"""Regions from outlines that another program drew, with all their gaps, overlaps and needless points."""

import math
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import shapely
from msgspec import structs
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.layouts import Layout, Plot

from .routes import MARGIN, WIDEST, Pair, Points, ferries, links_of
from .shapes import shape_of

Geometries = NDArray[Any]

_ACROSS = 165  # a usual region
_GAP = 3.5  # the widest that is taken for a slip of the pen
_SPECK = 6  # the radius at which the smallest region is drawn
_ROUGH = 0.25
_ENOUGH_POINTS = limits.OUTLINE_POINTS // 3  # more would only slow every screen


def regions(
    plots: Sequence[Plot], outlines: Sequence[BaseGeometry], stated: Collection[Pair], complete: bool = False
) -> Layout:
    """`outlines` are valid, to any scale, with y down; a point among them is a disc.

    Regions that share an edge border each other, unless the `stated` borders are `complete` without them.
    """
    scaled = _scaled(np.array(outlines, object))
    rough = shapely.simplify(scaled, _ROUGH)
    meeting = shared_edges(scaled, rough)
    joined = {*stated} if complete else {*stated, *meeting}
    drawn = _simplified(_without_overlaps(plots, _visible(scaled)))
    joined |= ferries(_from_islands(drawn, joined), joined)
    links = (
        *links_of(plots, joined & meeting, touching=True),
        *links_of(plots, joined - meeting),
        *links_of(plots, meeting - joined, touching=True, cut=True),
    )
    return Layout(tuple(map(shaped, plots, drawn)), kind="regions", links=links)


def shaped(plot: Plot, outline: BaseGeometry) -> Plot:
    """Its signs go where there is most room."""
    shape = shape_of(outline) if outline.area else ()
    middle = outline.representative_point()
    if shape:
        body = shapely.Polygon(shape[0][0], shape[0][1:])
        circle = shapely.maximum_inscribed_circle(body, 1)
        is_roomy = (
            body.contains(body.centroid) and body.boundary.distance(body.centroid) > 0.9 * circle.length
        )
        middle = body.centroid if is_roomy else shapely.get_point(circle, 0)
    return structs.replace(plot, shape=shape, point=(round(middle.x), round(middle.y)))


def _scaled(outlines: Geometries) -> Geometries:
    areas = shapely.area(outlines)
    areas = areas[areas > 0]
    usual = math.sqrt(math.sqrt(np.median(areas)) * math.sqrt(areas.mean()))
    left, top, right, bottom = shapely.total_bounds(outlines)
    scale = min(_ACROSS / usual, WIDEST / max(right - left, bottom - top))
    moved = shapely.transform(outlines, lambda points: (points - (left, top)) * scale + MARGIN)
    # Rounding can pinch a ring that was only just sound.
    broken = ~shapely.is_valid(moved)
    moved[broken] = shapely.make_valid(moved[broken], method="structure", keep_collapsed=False)
    return moved


def shared_edges(outlines: Geometries, rough: Geometries) -> set[Pair]:
    """Edges that are the same line, or that run side by side for longer than any two corners could."""
    tree, areas = shapely.STRtree(rough), shapely.area(rough)
    near = tree.query(rough, "dwithin", _GAP)
    near = near[:, (near[0] < near[1]) & (areas[near].min(axis=0) > 0)]
    if near.shape[1] > limits.LINKS:
        raise CampaignError("refusal.too_many_links", limit=limits.LINKS)
    edges, exact = shapely.boundary(rough), shapely.boundary(outlines)

    def around(region: int, part: BaseGeometry, gap: float) -> BaseGeometry:
        window = shapely.envelope(part).buffer(2 * _GAP, quad_segs=1).envelope
        return rough[region].intersection(window).buffer(gap, quad_segs=2)

    def meet(small: int, large: int) -> bool:
        gap = min(_GAP, max(3 * _ROUGH, 0.03 * math.sqrt(areas[small])))
        seam = edges[small].intersection(around(large, edges[small], gap))
        if seam.length > min(6 * gap, 0.9 * edges[small].length):
            # A thin third region may lie between the two, unless one lies on the other.
            beside = seam
            for third in {*tree.query(seam, "dwithin", 3 * _ROUGH).tolist()} - {small, large}:
                beside = beside.difference(around(third, seam, 3 * _ROUGH))
            if max(beside.length, seam.intersection(rough[large]).length / 2) > min(3 * gap, seam.length / 3):
                return True
        return not seam.is_empty and exact[small].intersection(exact[large]).length > 0.2

    return {(one, other) for one, other in near.T.tolist() if meet(*sorted((one, other), key=areas.item))}


def _visible(outlines: Geometries) -> Geometries:
    """A region too small to be seen becomes a dot."""
    areas, grown = shapely.area(outlines), outlines.copy()
    tiny = (areas > 0) & (areas < _SPECK**2)
    grown[tiny] = shapely.buffer(shapely.point_on_surface(outlines[tiny]), _SPECK, quad_segs=3)
    return grown


def _without_overlaps(plots: Sequence[Plot], outlines: Geometries) -> Geometries:
    """Ground that two regions claim goes to the smaller, so a city may be drawn on top of its province."""
    areas = shapely.area(outlines)
    by_size = np.array([each for each in np.argsort(areas, kind="stable") if areas[each]])
    if shapely.coverage_is_valid(land := outlines[by_size]):
        return outlines
    lines = shapely.union_all(shapely.boundary(land), grid_size=0.01)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    inside = shapely.point_on_surface(faces)
    holders = np.full(len(faces), len(land))
    region, face = shapely.STRtree(inside).query(land, "intersects")
    np.minimum.at(holders, face, region)
    is_sliver = (shapely.area(faces) < shapely.length(faces) * _GAP / 4) & (
        shapely.length(faces) < 2 * _ACROSS
    )
    slivers = np.flatnonzero(is_sliver & (holders == len(land)))
    face, region = shapely.STRtree(land).query_nearest(inside[slivers], all_matches=False)
    holders[slivers[face]] = region
    tidy = outlines.copy()
    for rank, number in enumerate(by_size):
        if not len(held := faces[holders == rank]):
            raise CampaignError("geojson.hidden", name=plots[number].name)
        tidy[number] = shapely.union_all(held)
    return tidy


def _simplified(outlines: Geometries) -> Geometries:
    """Each shared edge is simplified once for both its sides, so no gap opens."""
    is_land, outlines = shapely.area(outlines) > 0, outlines.copy()
    for tolerance in (1.5, 2.5, 4, 6, 9, 14):
        land = [_without_specks(each, tolerance**2) for each in outlines[is_land]]
        outlines[is_land] = shapely.coverage_simplify(land, tolerance)
        if shapely.get_num_coordinates(outlines).sum() <= _ENOUGH_POINTS:
            break
    return outlines


def _without_specks(outline: BaseGeometry, least: float) -> BaseGeometry:
    parts = shapely.get_parts(outline)
    areas = shapely.area(parts)
    return shapely.MultiPolygon(
        [
            shapely.Polygon(
                each.exterior, [ring for ring in each.interiors if shapely.Polygon(ring).area >= least]
            )
            for each in parts[areas >= min(least, areas.max())]
        ]
    )


def _from_islands(outlines: Geometries, joined: Collection[Pair]) -> Points:
    """Distances from coast to coast, wherever one of the two has no border. The rest are not needed."""
    apart = np.full((len(outlines), len(outlines)), np.inf)
    boxes = shapely.envelope(outlines)
    for island in set(range(len(outlines))) - {end for each in joined for end in each}:
        # Far places are measured by their boxes, which is quick and near enough.
        away = shapely.distance(boxes[island], boxes)
        near = np.argsort(away, kind="stable")[:16]
        away += shapely.length(boxes) + boxes[island].length
        away[near] = shapely.distance(outlines[island], outlines[near])
        apart[island] = apart[:, island] = np.minimum(apart[island], away)
    return apart
