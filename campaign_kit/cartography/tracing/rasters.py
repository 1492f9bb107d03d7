"""Work on arrays of pixels. A label is a whole number, and 0 is none yet."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def flood(labels: Array, turn: Callable[[Array, Array], Array], rooms: Array | None = None) -> Array:
    """Spreads each label over the unlabelled pixels beside it, a whole wave at a time.

    `turn(pixels, their_labels)` says when those go on to spread. It is given flat indices into the
    picture with a rim of one pixel. A label stays in its own room, where there are `rooms`.
    """
    padded = np.pad(labels.astype(np.int32), 1, constant_values=-1)
    flat, width = padded.ravel(), padded.shape[1]
    room = None if rooms is None else np.pad(rooms, 1).ravel()
    waiting: defaultdict[int, list[Array]] = defaultdict(list)

    def queue(pixels: Array, now: int) -> None:
        turns = np.maximum(turn(pixels, flat[pixels]), now).astype(np.uint16)
        order = np.argsort(turns, kind="stable")
        pixels, turns = pixels[order], turns[order]
        starts = [0, *(np.flatnonzero(turns[1:] != turns[:-1]) + 1).tolist()]
        for start, end in zip(starts, [*starts[1:], len(pixels)], strict=True):
            waiting[int(turns[start])].append(pixels[start:end])

    if len(shore := np.flatnonzero((padded > 0) & spread(padded == 0, 1, np.maximum))):
        queue(shore, 0)
    while waiting:
        wave = np.concatenate(waiting.pop(now := min(waiting)))
        reached = []
        for step in (1, -1, width, -width):
            free = flat[wave + step] == 0
            if room is not None:
                free &= room[wave + step] == room[wave]
            sources = wave[free]
            flat[sources + step] = flat[sources]
            reached.append(sources + step)
        if len(pixels := np.concatenate(reached)):
            queue(pixels, now)
    return padded[1:-1, 1:-1]


def watershed(labels: Array, heights: Array) -> Array:
    """The labels rise like water, and so meet on the ridges."""
    levels = np.pad(heights, 1).ravel()
    return flood(labels, lambda pixels, _: levels[pixels])


def nearest(labels: Array, rooms: Array | None = None, heights: Array | None = None) -> Array:
    """Each pixel goes to the nearest label that can reach it. Height counts as further to go."""
    seeds = np.flatnonzero(labels)
    own = np.zeros(labels.shape, np.int32)
    own.ravel()[seeds] = np.arange(1, len(seeds) + 1)
    rows, columns = (np.append(0, each + 1).astype(np.float32) for each in np.divmod(seeds, labels.shape[1]))
    levels = None if heights is None else np.pad(heights, 1).ravel()

    def turn(pixels: Array, seed: Array) -> Array:
        row, column = np.divmod(pixels, labels.shape[1] + 2)
        far: Array = np.sqrt((row - rows[seed]) ** 2 + (column - columns[seed]) ** 2)
        return far if levels is None else far / 2 + levels[pixels]

    found: Array = np.append(0, labels.ravel()[seeds]).astype(np.int32)[flood(own, turn, rooms)]
    return found


def spread(values: Array, radius: int, pick: np.ufunc) -> Array:
    """The greatest, or the least, in the square around each pixel."""
    for _ in range(radius):
        wide = values.copy()
        pick(wide[:, 1:], values[:, :-1], out=wide[:, 1:])
        pick(wide[:, :-1], values[:, 1:], out=wide[:, :-1])
        values = wide.copy()
        pick(values[1:], wide[:-1], out=values[1:])
        pick(values[:-1], wide[1:], out=values[:-1])
    return values


def contacts(labels: Array, heights: Array) -> tuple[Array, Array, Array, Array]:
    """Each pair of labels that meet, the lower first, with the length and the summed height of their edge."""
    count, keys, tops = int(labels.max()) + 1, [], []
    for here, there in ((np.s_[:, 1:], np.s_[:, :-1]), (np.s_[1:], np.s_[:-1])):
        differ = labels[here] != labels[there]
        one, other = labels[here][differ].astype(np.int64), labels[there][differ]
        keys.append(np.minimum(one, other) * count + np.maximum(one, other))
        tops.append(np.maximum(heights[here][differ], heights[there][differ]))
    pairs, which, lengths = np.unique(np.concatenate(keys), return_inverse=True, return_counts=True)
    return pairs // count, pairs % count, lengths, np.bincount(which, np.concatenate(tops))


def blots(mask: Array) -> tuple[Array, Array, Array]:
    """For each true pixel in order, the width, height and area of the connected blot that it is in."""
    stride = mask.shape[1] + 2
    flat = np.pad(mask, ((0, 0), (1, 1))).ravel()
    starts, ends = (np.flatnonzero(flat[1:] != flat[:-1]) + 1).reshape(-1, 2).T  # of the runs along each row
    first = np.searchsorted(ends, starts + stride)
    below = np.searchsorted(starts, ends + stride, "right") - first
    upper = np.repeat(np.arange(len(starts)), below)
    lower = first[upper] + np.arange(len(upper)) - (below.cumsum() - below)[upper]
    blot = np.arange(len(starts))
    while (blot[upper] != blot[lower]).any():
        one, other = blot[upper], blot[lower]
        np.minimum.at(blot, np.maximum(one, other), np.minimum(one, other))
        blot = roots(blot)

    def extent(low: Array, high: Array) -> Array:
        least, most = low.copy(), high.copy()
        np.minimum.at(least, blot, low)
        np.maximum.at(most, blot, high)
        spans: Array = most - least
        return spans

    own, rows = np.repeat(blot, ends - starts), starts // stride
    return extent(starts % stride, ends % stride)[own], extent(rows, rows + 1)[own], np.bincount(own)[own]


def roots(parents: Array) -> Array:
    while (parents != parents[parents]).any():
        parents = parents[parents]
    return parents
