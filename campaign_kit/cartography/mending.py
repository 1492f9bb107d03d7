"""Small changes to a drawn map's layout, as the editor makes them."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec import structs

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.graph import folded
from campaign_kit.rules.core.layouts import Layout, Plot
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import Point, Stroke

_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")
Dot = tuple[str | None, Stroke]  # a tap or a stroke, and its place: None if it is on what is not the map


def listed_names(text: str) -> list[str]:
    """One to a line, or all on one line with commas. Of a spreadsheet's rows, the first cell."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = lines[0].split(next((mark for mark in "\t;" if mark in lines[0]), ","))
    cells = (_BULLET.sub("", line.strip().split("\t")[0]).strip(",; ") for line in lines)
    return [limits.clean_name(cell) for cell in cells if cell]


def unused_name(layout: Layout, word: str) -> str:
    """Such as Region 5."""
    taken = {folded(each.name) for each in layout.plots}
    return next(name for at in count(len(layout.plots) + 1) if folded(name := f"{word} {at}") not in taken)


def with_plots(layout: Layout, plots: Iterable[Plot]) -> Layout:
    return structs.replace(layout, plots=(*layout.plots, *plots))


def without_plot(layout: Layout, key: str) -> Layout:
    plots = tuple(each for each in layout.plots if each.hex != key)
    return structs.replace(layout, plots=plots, links=tuple(k for k in layout.links if key not in k.ends))


def named_in_order(layout: Layout, names: Sequence[str]) -> Layout:
    """Places beyond the end of the list keep their names."""
    if len(names) > len(layout.plots):
        raise Refusal("more_names_than_places", names=len(names), places=len(layout.plots))
    named = (structs.replace(plot, name=name) for plot, name in zip(layout.plots, names, strict=False))
    return structs.replace(layout, plots=(*named, *layout.plots[len(names) :]))


def dots_of(layout: Layout) -> Iterator[Dot]:
    yield from ((plot.hex, stroke) for plot in layout.plots for stroke in plot.taps)
    yield from ((None, stroke) for stroke in (layout.picture.outside if layout.picture else ()))


def dot_near(layout: Layout, point: Point, reach: float) -> Dot | None:
    near = [(away, dot) for dot in dots_of(layout) if (away := _away(point, dot[1])) <= reach]
    return min(near, key=lambda pair: pair[0])[1] if near else None


def with_dot(layout: Layout, dot: Dot) -> Layout:
    key, stroke = dot
    return _with_strokes(layout, key, (*_strokes(layout, key), stroke))


def without_dot(layout: Layout, dot: Dot) -> Layout:
    """A region goes with its last dot."""
    key, stroke = dot
    left = tuple(each for each in _strokes(layout, key) if each != stroke)
    return without_plot(layout, key) if key and not left else _with_strokes(layout, key, left)


def _strokes(layout: Layout, key: str | None) -> tuple[Stroke, ...]:
    return tuple(stroke for whose, stroke in dots_of(layout) if whose == key)


def _with_strokes(layout: Layout, key: str | None, strokes: tuple[Stroke, ...]) -> Layout:
    if key is None and layout.picture:
        return structs.replace(layout, picture=structs.replace(layout.picture, outside=strokes))
    plots = (structs.replace(each, taps=strokes) if each.hex == key else each for each in layout.plots)
    return structs.replace(layout, plots=tuple(plots))


def _away(point: Point, stroke: Stroke) -> float:
    """A stroke's points lie close enough together to stand for its line."""
    return min(math.dist(point, each) for each in stroke)
