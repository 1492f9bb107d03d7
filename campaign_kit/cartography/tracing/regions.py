"""Which place each pixel belongs to."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from .joining import OUTSIDE, Patches
from .placing import Pixel
from .rasters import Array, contacts, nearest, spread, watershed
from .relief import Relief

Strokes = Sequence[Sequence[Pixel]]
FIRST = OUTSIDE + 1  # the label of the first place

_THINNEST = 3  # pixels from the middle of a strip to its edge; one that is thinner is only a line
_NO_LINE = 1.25  # a wall that is not so many times as high as the ground on both sides, and a little more
_A_LITTLE = 6


def regions_of(relief: Relief, places: Sequence[Strokes], outside: Strokes) -> Array:
    """Each pixel's label: OUTSIDE, or from FIRST on that of a place."""
    marks = _marks(relief.size, [outside, *places])
    marked = np.flatnonzero(marks)
    cells, labels = relief.cells.ravel()[marked], marks.ravel()[marked]
    owners = np.zeros(len(relief.areas), np.int32)
    owners[cells] = labels
    found = Patches(relief, owners, _typical_area(places, marks.size)).joined()[relief.cells]
    sharing = set(zip(owners[cells].tolist(), labels.tolist(), strict=True))
    found = _shared_out(found, marks, sharing | _unlined(found, relief.heights))
    return _tidied(found, marks, relief.heights)


def _marks(size: tuple[int, int], owners: Sequence[Strokes]) -> Array:
    """The strokes, each in its owner's label. Taps go on last, so that no stroke hides one."""
    canvas = Image.new("I", size)
    pen = ImageDraw.Draw(canvas)
    strokes = [(label, stroke) for label, each in enumerate(owners, OUTSIDE) for stroke in each if stroke]
    for label, stroke in sorted(strokes, key=lambda each: len(each[1]) == 1):
        points = [(min(max(int(x), 0), size[0] - 1), min(max(int(y), 0), size[1] - 1)) for x, y in stroke]
        pen.line(points, label, width=2)
        pen.point(points, label)
    return np.asarray(canvas)


def _typical_area(places: Sequence[Strokes], whole: int) -> float:
    """A guess, from how far apart the taps are."""
    if len(places) < 2:
        return whole / 4
    taps = np.array([complex(*strokes[0][0]) for strokes in places])
    apart = np.sort(abs(taps[:, None] - taps), axis=1)[:, min(2, len(taps) - 1)]
    return float(np.clip(np.median(apart) ** 2, 100, whole / len(places)))


def _unlined(found: Array, heights: Array) -> set[tuple[int, int]]:
    """The neighbours that have nothing drawn between them."""
    labels, ground = found[::3, ::3].ravel(), heights[::3, ::3].ravel()
    count = int(found.max()) + 1
    tallies = np.bincount(labels * 256 + ground, minlength=count * 256).reshape(count, 256).cumsum(axis=1)
    medians = (2 * tallies < tallies[:, -1:]).sum(axis=1)
    one, other, length, height = contacts(found, heights)
    bare = height / length < _NO_LINE * np.minimum(medians[one], medians[other]) + _A_LITTLE
    bare &= length > 2 * _THINNEST
    return set(zip(one[bare].tolist(), other[bare].tolist(), strict=True))


def _shared_out(found: Array, marks: Array, pairs: set[tuple[int, int]]) -> Array:
    """The ground of each pair is divided afresh, by whose tap is nearer."""
    rooms = np.arange(max(found.max(), marks.max()) + 1, dtype=np.int32)
    for one, other in pairs:
        rooms[rooms == rooms[one]] = rooms[other]
    shared = (np.bincount(rooms)[rooms] > 1)[found]
    if not shared.any():
        return found
    divided = nearest(np.where(shared, marks, 0), rooms[found])
    return np.where(divided > 0, divided, found)


def _tidied(found: Array, marks: Array, heights: Array) -> Array:
    """Floods each border afresh from its two sides, so that no region creeps along a line."""
    small = found.astype(np.int16)
    inner = spread(small, _THINNEST, np.maximum) == spread(small, _THINNEST, np.minimum)
    cores = np.where(inner, found, 0)
    lost = np.bincount(cores.ravel(), minlength=marks.max() + 1) == 0
    return watershed(np.where(lost[marks] & (marks > 0), marks, cores), heights)
