"""A map from a picture and its taps, and the same map again after the taps have changed."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.geography import link_id
from campaign_kit.rules.core.graph import codes
from campaign_kit.rules.core.layouts import Layout, Plot, check_size, hexes_of
from campaign_kit.rules.core.records import Picture, Stroke

from ..outlines import shaped
from ..shapes import geometry_of
from .borders import links_of
from .outlines import outlines_of
from .placing import RADIUS, Pixel, Placing, size_of
from .rasters import Array, contacts
from .regions import FIRST, Strokes, regions_of
from .relief import Relief, relief_of

Progress = Callable[[float], object]  # is told the share that is done, and may raise to give up

_ACROSS = 160  # map units, of a typical region
_TOLERANCE = 0.011  # of a typical region's width
CORNER = 0.07  # of the smaller region's width: an edge that is shorter is only a corner


def unwatched(_: float) -> None:
    pass


def trace(
    file: str,
    contents: bytes,
    places: Mapping[str, Strokes],
    outside: Strokes = (),
    progress: Progress = unwatched,
) -> Layout:
    """`file` and `contents` are a picture as it is kept, and the strokes are in its pixels."""
    size = size_of(contents)
    named = zip(codes(set()), places, strict=False)
    plots = tuple(Plot(key, name=name) for key, name in named)
    _check(Layout(plots, kind="regions"), places.items(), outside, size, slack=0)
    progress(0)
    relief = relief_of(contents)
    across, down = relief.size[0] / size[0], relief.size[1] / size[1]
    labels = labels_of(relief, places.values(), outside, lambda at: (at[0] * across, at[1] * down), progress)
    scale = min(_ACROSS / _typical_width(labels) * across, limits.FURTHEST / max(size))
    width, height = (round(side * scale / RADIUS, 3) for side in size)
    picture = Picture(file, width=width, height=height)
    placing = Placing(picture, size)

    def on_map(strokes: Strokes) -> tuple[Stroke, ...]:
        # From the middle of the pixel that was used, so that the next trace uses the same.
        used = (
            [((int(x * across) + 0.5) / across, (int(y * down) + 0.5) / down) for x, y in each]
            for each in strokes
        )
        return tuple(tuple(map(placing.to_map, stroke)) for stroke in used if stroke)

    plots = tuple(structs.replace(plot, taps=on_map(places[plot.name])) for plot in plots)
    picture = structs.replace(picture, outside=on_map(outside))
    return _drawn(Layout(plots, picture, "regions"), labels, Placing(picture, relief.size), progress)


def retrace(layout: Layout, contents: bytes, progress: Progress = unwatched) -> Layout:
    """One picture's shapes and borders afresh, with all else kept. A place with no taps stays as it is.

    A new place needs a `hex` that no other has, a name and taps. Links to places that are gone are dropped.
    """
    picture = checked_picture(layout, contents)
    progress(0)
    if not (tapped := [plot for plot in layout.plots if plot.taps]):
        progress(1)
        return structs.replace(layout, links=links_of(layout, layout.plots, set()))
    relief = relief_of(contents)
    placing = Placing(picture, relief.size)
    labels = labels_of(relief, (plot.taps for plot in tapped), picture.outside, placing.to_pixel, progress)
    return _drawn(layout, labels, placing, progress)


def checked_picture(layout: Layout, contents: bytes) -> Picture:
    """The layout's, if its taps can be traced on it."""
    if layout.picture is None:
        raise CampaignError("tracing.no_picture")
    placing = Placing(layout.picture, size_of(contents))

    def in_pixels(strokes: Iterable[Stroke]) -> Strokes:
        return [[placing.to_pixel(point) for point in stroke] for stroke in strokes]

    tapped = [plot for plot in layout.plots if plot.taps]
    places = [(plot.name, in_pixels(plot.taps)) for plot in tapped]
    rounding = 1 + math.dist(placing.to_pixel((0, 0)), placing.to_pixel((1, 1)))
    _check(
        structs.replace(layout, links=()), places, in_pixels(layout.picture.outside), placing.size, rounding
    )
    return layout.picture


def _check(
    layout: Layout,
    places: Iterable[tuple[str, Strokes]],
    outside: Strokes,
    size: tuple[int, int],
    slack: float,
) -> None:
    """A stroke may run off the picture, but not lie wholly off it."""
    with refusals_as_errors():
        check_size(layout.kind, len(layout.plots))
        hexes_of(layout)
    taken: dict[Pixel, str] = {}
    for name, strokes in [*places, ("", outside)]:
        if name and not (strokes and all(strokes)):
            raise CampaignError("tracing.no_tap", name=name)
        for stroke in strokes:
            if not any(-slack <= x <= size[0] + slack and -slack <= y <= size[1] + slack for x, y in stroke):
                raise CampaignError("tracing.tap_off" if name else "tracing.outside_off", name=name)
            if len(stroke) == 1 and (other := taken.setdefault((stroke[0][0], stroke[0][1]), name)) != name:
                raise CampaignError(
                    "tracing.one_point" if name else "tracing.in_and_out", name=other, other=name
                )


def labels_of(
    relief: Relief,
    places: Iterable[Strokes],
    outside: Strokes,
    move: Callable[[Pixel], Pixel],
    progress: Progress,
) -> Array:
    progress(0.35)
    moved = [[list(map(move, stroke)) for stroke in strokes] for strokes in (outside, *places)]
    labels = regions_of(relief, moved[1:], moved[0])
    progress(0.8)
    return labels


def _typical_width(labels: Array) -> float:
    areas = np.bincount(labels.ravel())[FIRST:]
    return math.sqrt(np.median(areas[areas > 0]) if areas.any() else labels.size)


def shapes_of(
    layout: Layout, keys: Sequence[str], labels: Array, placing: Placing
) -> dict[str, BaseGeometry]:
    """`keys` are the places that were labelled, in order."""
    fixed = [geometry_of(plot.shape) for plot in layout.plots if not plot.taps]
    used = sum(len(stroke) for plot in layout.plots for stroke in plot.taps)
    room = limits.OUTLINE_POINTS - used - int(shapely.get_num_coordinates(fixed).sum())
    outlines = outlines_of(labels, placing, max(0.6, _TOLERANCE * _typical_width(labels)), room)
    shapes = {key: outlines.get(label, shapely.Polygon()) for label, key in enumerate(keys, FIRST)}
    if not (taken := shapely.union_all(shapely.make_valid(fixed))).is_empty:
        shapes = {key: shapely.difference(each, taken, grid_size=1) for key, each in shapes.items()}
    return shapes


def _drawn(layout: Layout, labels: Array, placing: Placing, progress: Progress) -> Layout:
    keys = [plot.hex for plot in layout.plots if plot.taps]
    shapes = shapes_of(layout, keys, labels, placing)
    plots = tuple(reshaped(plot, shapes[plot.hex]) if plot.taps else plot for plot in layout.plots)
    touching = {link_id(keys[one - FIRST], keys[other - FIRST]) for one, other in _borders(labels)}
    traced = structs.replace(layout, plots=plots, links=links_of(layout, plots, touching))
    progress(1)
    return traced


def _borders(labels: Array) -> Sequence[tuple[int, int]]:
    one, other, length, _ = contacts(labels, labels)
    widths = np.sqrt(np.bincount(labels.ravel()))
    real = (one >= FIRST) & (length > np.maximum(3, CORNER * np.minimum(widths[one], widths[other])))
    return list(zip(one[real].tolist(), other[real].tolist(), strict=True))


def reshaped(plot: Plot, geometry: BaseGeometry) -> Plot:
    """Signs that she has moved stay where they are, while that is in the region."""
    if geometry.is_empty:
        return structs.replace(plot, shape=(), point=plot.taps[0][0])
    new = shaped(plot, geometry)
    was_moved = plot.shape and plot.point != shaped(plot, geometry_of(plot.shape)).point
    stays = was_moved and geometry.contains(shapely.Point(plot.point))
    return structs.replace(new, point=plot.point) if stays else new
