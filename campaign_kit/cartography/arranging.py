"""Where to draw places of which only the neighbours are known."""

from collections.abc import Collection

import numpy as np
import shapely

from .routes import Pair, Points, distances

_GAP = 1.5  # between pieces, in routes' lengths
_WIDE = 1.5  # a screen's shape


def arranged(count: int, pairs: Collection[Pair]) -> Points:
    """A route is about 1 long. Pieces that nothing joins lie side by side, largest first."""
    steps = _steps(count, pairs)
    pieces = dict.fromkeys(tuple(np.flatnonzero(row >= 0)) for row in steps)
    drawn = [
        (list(each), _piece(steps[np.ix_(each, each)])) for each in sorted(pieces, key=len, reverse=True)
    ]
    boxes = [each.max(axis=0) + _GAP for _, each in drawn]
    widest = max(np.sqrt(_WIDE * sum(box.prod() for box in boxes)), sum(box[0] for box in boxes[:2]))
    points, left, top, bottom = np.zeros((count, 2)), 0.0, 0.0, 0.0
    for (members, piece), (width, height) in zip(drawn, boxes, strict=True):
        if left + width > widest + 1e-6:
            left, top = 0.0, bottom
        points[members] = piece + np.array([left, top])
        left, bottom = left + width, max(bottom, top + height)
    return points


def _steps(count: int, pairs: Collection[Pair]) -> Points:
    """Between every two places, or -1 where there is no way."""
    neighbours: list[set[int]] = [set() for _ in range(count)]
    for one, other in pairs:
        neighbours[one].add(other)
        neighbours[other].add(one)
    steps = np.full((count, count), -1.0)
    for start, row in enumerate(steps):
        seen, ring, far = {start}, {start}, 0
        while ring:
            row[list(ring)] = far
            ring = set().union(*(neighbours[each] for each in ring)) - seen
            seen |= ring
            far += 1
    return steps


def _piece(steps: Points) -> Points:
    """The least tangled of several tries, lying lengthways with its first place to the top left."""
    count = len(steps)
    if count < 3:
        return np.column_stack([np.arange(count, dtype=float), np.zeros(count)])
    lots = np.random.RandomState(0)  # whose numbers are the same in every release of NumPy
    flat = _flattened(steps, lots)
    tries = max(1, min(16, 40_000 // count**2))
    starts = (flat + lots.normal(0, 0.05 + 0.15 * each, flat.shape) for each in range(tries))
    points = min((_relaxed(each, steps) for each in starts), key=lambda each: _tangles(each, steps))
    points -= points.mean(axis=0)
    x, y = points.T
    turn = np.arctan2(2 * x @ y, x @ x - y @ y + 1e-6) / 2
    points = points @ np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    points *= np.where(points[0] > 1e-6, -1, 1)
    return points - points.min(axis=0)


def _flattened(steps: Points, lots: np.random.RandomState) -> Points:
    """Classical scaling, by iteration, since `eigh` may choose other axes on another machine."""
    squares = steps**2
    inner = (squares.mean(axis=0) + squares.mean(axis=1)[:, None] - squares - squares.mean()) / 2
    axes, lift = lots.normal(size=(len(steps), 2)), np.trace(inner) / 4
    for _ in range(60):
        axes = np.linalg.qr(inner @ axes + lift * axes)[0]
    return axes * np.sqrt(np.abs((axes * (inner @ axes)).sum(axis=0)))


def _relaxed(points: Points, steps: Points) -> Points:
    """Stress majorisation: distances on paper come near to those in steps, and the short ones most."""
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    solve = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(steps))
    for _ in range(120 if len(steps) < 300 else 30):
        pull = weights * steps / (distances(points) + 1e-9)
        points = solve @ (pull.sum(axis=1)[:, None] * points - pull @ points)
    return points


def _tangles(points: Points, steps: Points) -> int:
    """Routes that cross, and routes that run through a place."""
    ends = np.argwhere(np.triu(steps == 1))
    if len(ends) > 3 * len(points):  # too many to untangle, and slow to count
        return 0
    tree = shapely.STRtree(lines := shapely.linestrings(points[ends]))
    brushed = tree.query(shapely.points(points), "dwithin", 0.25).shape[1] - 2 * len(ends)
    return int(tree.query(lines, "crosses").shape[1] // 2 + brushed)
