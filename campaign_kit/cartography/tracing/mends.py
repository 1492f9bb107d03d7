"""A mend changes the ground at the taps that were added or rubbed out, and leaves the rest as it is.

Tracing everything again would not: one tap can tip a close call far away, and a picture that has been
joined to another has fewer pixels than it was traced with.
"""

import io
import math
from collections.abc import Iterator, Mapping, Set
from itertools import combinations

import shapely
from msgspec import structs
from PIL import Image
from shapely.geometry.base import BaseGeometry

from campaign_kit.rules.core.geography import link_id
from campaign_kit.rules.core.layouts import Layout
from campaign_kit.rules.core.records import Stroke

from ..mending import Dot, dots_of
from ..shapes import geometry_of, shape_of
from .borders import links_after
from .layouts import CORNER, Progress, checked_picture, labels_of, reshaped, shapes_of, unwatched
from .placing import Placing, parts_of
from .relief import relief_of

Ground = dict[str, BaseGeometry]
_NOTHING = shapely.Polygon()
_SLIVER = 2  # pixels from its middle to its edge: two tracings of one line may differ by so much


def mend(before: Layout, layout: Layout, contents: bytes, progress: Progress = unwatched) -> Layout:
    """`layout` is `before` with other taps, and perhaps with places added or left out."""
    picture = checked_picture(layout, contents)
    progress(0)
    old = {plot.hex: geometry_of(plot.shape) for plot in before.plots if plot.taps}
    dots, had = set(dots_of(layout)), set(dots_of(before))
    ground: Ground = dict.fromkeys((plot.hex for plot in layout.plots if plot.taps), _NOTHING) | old
    for part, share in parts_of(picture):
        sheet = shapely.Polygon([Placing(part, (1, 1)).to_map(at) for at in ((0, 0), (1, 0), (1, 1), (0, 1))])
        near = sheet.buffer(2)  # a tap on the very edge is rounded
        if changed := {dot for dot in dots ^ had if near.intersects(_line(dot[1]))}:
            cut = _cut(contents, share) if picture.parts else contents
            placing = Placing(part, relief_of(cut).size)
            found = _found(layout, near, cut, placing, progress)
            slack = max(1, _SLIVER * math.hypot(*placing.matrix[:4:2]))
            patch = shapely.union_all([*_disputed(changed, dots, ground, found, sheet, slack)])
            ground = _patched(ground, found, patch.buffer(2 * slack, join_style="mitre", mitre_limit=2))
    moved = {key for key in ground if ground[key] is not old.get(key)}
    plots = tuple(reshaped(plot, ground[plot.hex]) if plot.hex in moved else plot for plot in layout.plots)
    new = {plot.hex: geometry_of(plot.shape) for plot in plots if plot.taps}
    links = links_after(before, layout, plots, *_borders_changed(old, new, moved & new.keys()))
    progress(1)
    return structs.replace(layout, plots=plots, links=links)


def _line(stroke: Stroke) -> BaseGeometry:
    return shapely.LineString(stroke) if len(set(stroke)) > 1 else shapely.Point(stroke[0])


def _cut(contents: bytes, share: tuple[float, float, float, float]) -> bytes:
    """Without its outermost pixels, which fade into the blank."""
    image = Image.open(io.BytesIO(contents))
    left, top, right, bottom = (round(each * side) for each, side in zip(share, image.size * 2, strict=True))
    box = (left + 1, top + 1, max(left + 2, right - 1), max(top + 2, bottom - 1))
    image.crop(box).save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def _found(layout: Layout, sheet: BaseGeometry, cut: bytes, placing: Placing, progress: Progress) -> Ground:
    """What all the taps on one sheet now give."""
    strokes: dict[str | None, list[Stroke]] = {}
    for key, stroke in dots_of(layout):
        if sheet.intersects(_line(stroke)):
            strokes.setdefault(key, []).append(stroke)
    if not (keys := [key for key in strokes if key]):
        return {}
    places = (strokes[key] for key in keys)
    labels = labels_of(relief_of(cut), places, strokes.get(None, ()), placing.to_pixel, progress)
    return shapes_of(layout, keys, labels, placing)


def _disputed(
    changed: Set[Dot], dots: Set[Dot], ground: Ground, found: Ground, sheet: BaseGeometry, slack: float
) -> Iterator[BaseGeometry]:
    """The ground that each new dot wins, and that each one that is gone had held."""
    for key in {key for key, _ in changed}:
        if key is None:
            was, now = (sheet - shapely.union_all([*each.values()]) for each in (ground, found))
        else:
            was, now = ground[key] & sheet, found.get(key, _NOTHING)
        if was.is_empty or now.is_empty:
            yield was | now
            continue
        for is_new, difference in ((True, now - was), (False, was - now)):
            lines = [_line(dot[1]) for dot in changed if dot[0] == key and (dot in dots) == is_new]
            for core in shapely.get_parts(difference.buffer(-slack)) if lines else ():
                if shapely.dwithin(core, lines, 3 * slack).any():
                    yield difference & core.buffer(4 * slack, join_style="mitre")


def _patched(ground: Ground, found: Ground, patch: BaseGeometry) -> Ground:
    patch = _whole(patch)

    def laid(was: BaseGeometry, now: BaseGeometry) -> BaseGeometry:
        if not (patch.intersects(was) or patch.intersects(now)):
            return was
        kept, won = shapely.difference(was, patch, grid_size=1), shapely.intersection(now, patch, grid_size=1)
        return _whole(shapely.union(_whole(kept), _whole(won), grid_size=1))

    return {key: laid(was, found.get(key, _NOTHING)) for key, was in ground.items()}


def _whole(geometry: BaseGeometry) -> BaseGeometry:
    return geometry_of(shape_of(geometry))


def _borders_changed(
    old: Mapping[str, BaseGeometry], new: Mapping[str, BaseGeometry], moved: Set[str]
) -> tuple[set[str], set[str]]:
    """Those gained and those lost. An edge that has hardly changed is not judged again."""
    gained, lost = set(), set()
    for one, other in combinations(sorted(moved), 2):
        was, now = (_edge(each.get(one, _NOTHING), each.get(other, _NOTHING)) for each in (old, new))
        corner = max(4, CORNER * math.sqrt(min(new[one].area, new[other].area)))
        if now > corner and now - was > corner / 2:
            gained.add(link_id(one, other))
        elif now <= corner and (was - now > corner / 2 or (was and not now)):
            lost.add(link_id(one, other))
    return gained, lost


def _edge(one: BaseGeometry, other: BaseGeometry) -> float:
    """Its length, which rounding may have made a gap of."""
    return (one.boundary & other.buffer(1)).length if shapely.dwithin(one, other, 1) else 0
