"""A second map to the east of the first. Nothing joins them until the organiser links two places."""

import io
import math
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec import structs
from PIL import Image

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.boards import SIDE
from campaign_kit.rules.core.geography import link_id
from campaign_kit.rules.core.graph import codes, folded
from campaign_kit.rules.core.hexes import label, position
from campaign_kit.rules.core.layouts import Layout, Plot, on_grid
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import Picture, Point, Stroke

_RADIUS = 50  # map units, in which pictures are not measured
_COLUMN = {"hexes": 75, "squares": SIDE}
_GAP = 150
_LEAST_SHARE, _MOST_ENLARGED = 0.7, 2  # of the first map's height; times
_DISC = 70  # with its name
Box = tuple[float, float, float, float]  # left, top, right, bottom


def go_together(kind: str, other: str) -> bool:
    return kind == other or {kind, other} == {"regions", "routes"}


def moved_beside(first: Layout, second: Layout) -> Layout:
    """The second map where it is to lie, with ids and names that the first does not use, and no owners."""
    if not go_together(first.kind, second.kind):
        kinds = {first.kind, second.kind}
        raise Refusal("beside_no_map" if "territories" in kinds else "beside_other_grid")
    _, top, right, bottom = _extent(first)
    if second.picture and first.kind not in _COLUMN:
        second = _enlarged(second, _LEAST_SHARE * (bottom - top))
    left, upper, _, lower = _extent(second)
    if first.kind in _COLUMN:
        columns = math.ceil((right - left) / _COLUMN[first.kind]) + 1
        columns += columns % 2 * (first.kind == "hexes")  # odd columns lie half a hex lower
        cells = (position(plot.hex) for plot in second.plots)
        ids: Iterable[str] = [on_grid(label(column + columns, row)) for column, row in cells]
        by = (columns * _COLUMN[first.kind], 0)
    else:
        ids = codes({plot.hex for plot in first.plots})
        by = (round(right + _GAP - left), round((top + bottom - upper - lower) / 2))
    new = dict(zip((plot.hex for plot in second.plots), ids, strict=False))
    names = told_apart([plot.name for plot in second.plots], [plot.name for plot in first.plots])
    plots = (
        structs.replace(
            plot if first.kind in ("hexes", "territories") else _moved(plot, by),
            hex=new[plot.hex],
            name=name,
            owner="",
        )
        for plot, name in zip(second.plots, names, strict=True)
    )
    links = (structs.replace(each, id=link_id(*(new[end] for end in each.ends))) for each in second.links)
    if picture := second.picture:
        x, y = picture.x + by[0] / _RADIUS, picture.y + by[1] / _RADIUS
        picture = structs.replace(picture, x=x, y=y, outside=_lines_moved(picture.outside, by))
    return Layout(tuple(plots), picture, second.kind, tuple(links))


def _enlarged(layout: Layout, height: float) -> Layout:
    """A picture with few places would look like a stamp beside a large map."""
    from .scaling import scaled  # it loads Shapely

    _, top, _, bottom = _extent(layout)
    by = min(height / (bottom - top), _MOST_ENLARGED)
    return scaled(layout, by) if by > 1 else layout


def together(first: Layout, moved: Layout, picture: Picture | None) -> Layout:
    kind = "regions" if moved.kind == "regions" else first.kind
    return Layout(first.plots + moved.plots, picture, kind, first.links + moved.links)


def told_apart(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """A name that is in use gets a number: Harbour, Harbour 2."""
    used, apart = set(map(folded, taken)), []
    wanted = set(map(folded, names))
    for name in names:
        numbered = (f"{name[: limits.NAME - 5]} {number}" for number in count(2))
        free = (each for each in numbered if folded(each) not in used and folded(each) not in wanted)
        apart.append(next(free) if name and folded(name) in used else name)
        used.add(folded(apart[-1]))
    return apart


def one_picture(pictures: Sequence[tuple[Picture, bytes]], longest: int) -> tuple[Picture, bytes]:
    """Each as it lay, on a clear sheet of at most `longest` pixels. It has no `file` yet."""
    from .tracing.placing import parts_of  # it loads Shapely

    def share(at: float, start: float, end: float) -> float:
        return round(min(1, max(0, (at - start) / (end - start))), 5)

    left, top, right, bottom = _around(_frame(each) for each, _ in pictures)
    images = [Image.open(io.BytesIO(data)).convert("RGBA") for _, data in pictures]
    finest = max(
        image.width / (each.width * _RADIUS) for image, (each, _) in zip(images, pictures, strict=True)
    )
    scale = min(finest, longest / max(right - left, bottom - top))

    def pixels(*lengths: float) -> tuple[int, int]:
        across, down = (max(1, round(length * scale)) for length in lengths)
        return across, down

    sheet, opacity = (
        Image.new("RGBA", pixels(right - left, bottom - top)),
        max(p.opacity for p, _ in pictures),
    )
    for image, (each, _) in zip(images, pictures, strict=True):
        laid = image.resize(pixels(each.width * _RADIUS, each.height * _RADIUS), Image.Resampling.LANCZOS)
        laid = laid.rotate(-each.rotation, Image.Resampling.BICUBIC, expand=True)
        if each.opacity < opacity:
            laid.putalpha(laid.getchannel("A").point([round(n * each.opacity / opacity) for n in range(256)]))
        x, y, *_ = _frame(each)
        sheet.alpha_composite(laid, (round((x - left) * scale), round((y - top) * scale)))
    sheet.save(file := io.BytesIO(), "PNG", compress_level=1)
    x, y, width, height = (round(length / _RADIUS, 3) for length in (left, top, right - left, bottom - top))
    outside = tuple(stroke for each, _ in pictures for stroke in each.outside)
    parts = tuple(
        (
            share(west, left, right),
            share(north, top, bottom),
            share(east, left, right),
            share(south, top, bottom),
        )
        for each, _ in pictures
        for west, north, east, south in (_frame(part) for part, _ in parts_of(each))
    )
    return Picture("", x, y, width, height, 0.0, opacity, outside, parts), file.getvalue()


def _extent(layout: Layout) -> Box:
    boxes = [_frame(layout.picture)] if layout.picture else []
    for plot in layout.plots:
        if layout.kind == "hexes":
            left = position(plot.hex)[0] * _COLUMN["hexes"]
            boxes.append((left, 0, left + _COLUMN["hexes"], 0))
        elif plot.shape:
            boxes += [(x, y, x, y) for edge, *_ in plot.shape for x, y in edge]
        else:
            x, y = plot.point
            boxes.append((x - _DISC, y - _DISC, x + _DISC, y + _DISC))
    return _around(boxes)


def _around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _frame(picture: Picture) -> Box:
    """In map units, as it is turned."""
    cos, sin = (abs(each(math.radians(picture.rotation))) for each in (math.cos, math.sin))
    x, y = (picture.x + picture.width / 2) * _RADIUS, (picture.y + picture.height / 2) * _RADIUS
    across = (picture.width * cos + picture.height * sin) * _RADIUS / 2
    down = (picture.width * sin + picture.height * cos) * _RADIUS / 2
    return x - across, y - down, x + across, y + down


def _moved(plot: Plot, by: Point) -> Plot:
    return structs.replace(
        plot,
        point=(plot.point[0] + by[0], plot.point[1] + by[1]),
        shape=tuple(_lines_moved(polygon, by) for polygon in plot.shape),
        taps=_lines_moved(plot.taps, by),
    )


def _lines_moved(lines: tuple[Stroke, ...], by: Point) -> tuple[Stroke, ...]:
    return tuple(tuple((x + by[0], y + by[1]) for x, y in line) for line in lines)
