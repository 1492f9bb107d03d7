"""New maps of places and routes, from a seed."""

import math
from collections import Counter
from random import Random

import numpy as np

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.graph import codes
from campaign_kit.rules.core.layouts import Layout, Plot
from campaign_kit.rules.core.records import Terrain

from .invented_names import Names, invented
from .routes import Pair, Points, distances, neighbouring, routes, spanning_tree

_PLACES_A_PLAYER, _FEWEST = 6, 18
_WIDE = 1.5
_TERRAIN: dict[Terrain, int] = {
    "plains": 5, "forest": 3, "hills": 3, "mountains": 2, "wastes": 2, "marsh": 2, "ruins": 1,
}  # fmt: skip


def network(
    players: int, seed: int, names: Names = "land", language: str = "en", *, roomy: bool = False
) -> Layout:
    """It is in one piece, and no routes cross. A `roomy` one is twice the size, for large homelands."""
    count = max(_FEWEST, _PLACES_A_PLAYER * limits.whole_number(players, 2, limits.PLAYERS))
    count *= 2 if roomy else 1
    lots = Random(f"network {seed}")
    points = _scattered(count, lots)
    pairs = _thinned(points, lots)
    terrain = lots.sample(list(_TERRAIN), count, counts=[-(-count * n // 18) for n in _TERRAIN.values()])
    called = invented(count, lots, names, language)
    plots = [
        Plot(code, ground, name=name)
        for code, ground, name in zip(codes(set()), terrain, called, strict=False)
    ]
    return routes(plots, points, pairs)


def _scattered(count: int, lots: Random) -> Points:
    """Evenly but in no rows, over an oblong with round corners, from west to east."""
    height = math.sqrt(count / _WIDE) * 0.62
    points: list[tuple[float, float]] = []
    misses = 0
    while len(points) < count:
        x, y = lots.uniform(-1, 1), lots.uniform(-1, 1)
        spot = (x * height * _WIDE, y * height)
        if x**4 + y**4 <= 1 and all(math.dist(spot, each) >= 1 for each in points):
            points.append(spot)
            misses = 0
        elif (misses := misses + 1) % 200 == 0:
            height *= 1.01
    return np.array(sorted(points))


def _thinned(points: Points, lots: Random) -> set[Pair]:
    """Leaves out some routes, the long ones most, to make passes and crossroads but no dead ends."""
    apart, pairs = distances(points), neighbouring(points)
    ways = Counter(end for each in pairs for end in each)
    spare = sorted(pairs - spanning_tree(apart))
    for one, other in sorted(spare, key=lambda each: -apart[each] * lots.uniform(1, 1.5)):
        if len(pairs) > 1.65 * len(points) and min(ways[one], ways[other]) > 3:
            pairs.remove((one, other))
            ways.subtract((one, other))
    return pairs
