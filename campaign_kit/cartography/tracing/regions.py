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
_THIN = 0.04  # the same, in widths of a typical region
_NO_LINE = 1.4  # a line is this many times as high as the ground beside it, and a little more
_A_LITTLE = 6
_SURELY_A_LINE = 130
_WIDE_OPEN = 0.9  # of the smaller side's width: a wall that has no line for so long is none
_GAP = 10  # pixels: so short a stretch with no line joins nothing
_SLIP = 6  # pixels by which a tap may miss its region


def regions_of(relief: Relief, places: Sequence[Strokes], outside: Strokes) -> Array:
    """Each pixel's label: OUTSIDE, or from FIRST on that of a place."""
    marks = _marks(relief.size, [outside, *places])
    marked = marks > 0
    tapped = np.zeros(len(relief.areas), np.int32)
    tapped[relief.cells[marked]] = marks[marked]
    # A stroke that strays into the cell of another's mark must not claim the whole room behind it.
    strays = (tapped[relief.cells] != marks) & np.isin(marks, tapped)
    marks = np.where(strays, 0, marks)
    typical = _typical_area(places, marks.size)
    patches, owners = Patches(relief, tapped, typical).joined()
    numbers, patches = np.unique(patches, return_inverse=True)
    patches, owners = patches.astype(np.int32)[relief.cells], owners[numbers]
    rooms = _rooms(patches, relief.heights)[patches]
    marks = _off_the_lines(marks, rooms)
    found = _shared_out(owners[patches], rooms, marks)
    return _tidied(found, marks, relief.heights, int(np.clip(_THIN * typical**0.5, _THINNEST, 5 * _THINNEST)))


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
    guess = np.clip(np.median(apart) ** 2, 100, max(100, whole / len(places)))
    # In coarse steps, so that one more tap seldom changes anything far from it.
    return float(2 ** np.round(np.log2(guess)))


def _rooms(patches: Array, heights: Array) -> Array:
    """Each patch's room. Those with nothing drawn between them are in one."""
    count = int(patches.max()) + 1
    sample = patches[::2, ::2].ravel() * 256 + heights[::2, ::2].ravel()
    tallies = np.bincount(sample, minlength=count * 256).reshape(count, 256).cumsum(axis=1)
    medians = (2 * tallies < tallies[:, -1:]).sum(axis=1)
    ones, others, length, height = contacts(patches, heights)
    lowest = np.minimum(_NO_LINE * medians + _A_LITTLE, _SURELY_A_LINE).astype(np.float32)
    opening = length - contacts(patches, heights >= lowest[patches])[3]
    widths = 2 * np.sqrt(tallies[:, -1])
    bare = height / length < np.minimum(lowest[ones], lowest[others])
    bare |= opening > _WIDE_OPEN * np.minimum(widths[ones], widths[others])
    bare &= length > _GAP
    rooms = np.arange(count, dtype=np.int32)
    for one, other in zip(ones[bare], others[bare], strict=True):
        rooms[rooms == rooms[one]] = rooms[other]
    return rooms


def _claims(marks: Array, rooms: Array) -> Array:
    """For each room, how many owners have a mark in it."""
    pairs = np.unique(np.stack([rooms[marks > 0], marks[marks > 0]]), axis=1)
    return np.bincount(pairs[0], minlength=rooms.max() + 1)


def _off_the_lines(marks: Array, rooms: Array) -> Array:
    """A tap that fell on a line, on the side that is taken, moves to the empty room beside it."""
    marks, claims = marks.copy(), _claims(marks, rooms)
    is_one_tap = np.bincount(marks.ravel()) == 1
    for row, column in np.argwhere(is_one_tap[marks] & (marks > OUTSIDE)):
        near = np.s_[max(0, row - _SLIP) : row + _SLIP + 1, max(0, column - _SLIP) : column + _SLIP + 1]
        if claims[rooms[row, column]] > 1 and len(empty := np.argwhere(claims[rooms[near]] == 0)):
            marks[near][to := tuple(empty[0])], marks[row, column] = marks[row, column], 0
            claims[rooms[row, column]] -= 1
            claims[rooms[near][to]] = 1
    return marks


def _shared_out(found: Array, rooms: Array, marks: Array) -> Array:
    """A room goes to the owner of its marks. If they are several, each pixel goes to the nearest."""
    claims, owners = _claims(marks, rooms), np.zeros(rooms.max() + 1, np.int32)
    owners[rooms[marks > 0]] = marks[marks > 0]
    found = np.where((claims == 1)[rooms], owners[rooms], found)
    if claims.max() > 1:
        divided = nearest(np.where((claims > 1)[rooms], marks, 0), rooms)
        found = np.where(divided > 0, divided, found)
    return found


def _tidied(found: Array, marks: Array, heights: Array, reach: int) -> Array:
    """Floods each border afresh from its two sides, so that no region creeps along a line."""
    small = found.astype(np.int16)
    inner = spread(small, reach, np.maximum) == spread(small, reach, np.minimum)
    cores = np.where(inner, found, 0)
    # A region that is thin all over is kept whole, and one that has nothing keeps its marks.
    count = int(max(found.max(), marks.max())) + 1
    had, has = (np.bincount(each.ravel(), minlength=count) for each in (found, cores))
    cores = np.where((has < had / 10)[found], found, cores)
    return watershed(np.where((had == 0)[marks] & (marks > 0), marks, cores), heights)
