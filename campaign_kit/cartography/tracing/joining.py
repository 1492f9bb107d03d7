"""Joins a picture's cells into regions, across the lowest walls first.

A wall counts by its mean height, so a gap in a line lets nothing through. A small patch joins sooner than a
large one, so lettering and trees are taken in before any border is in question.
"""

import heapq
import math

import numpy as np

from .rasters import Array, roots
from .relief import Relief

OUTSIDE = 1  # the label of what is no part of the map

_GROWN = 0.25  # of a typical region's area: from here on, size makes no difference
_EAGERNESS = 0.4  # the power of its size by which a smaller patch's walls are lowered
_COLOUR = 4.0  # what a difference of colour adds to a wall
_ALIKE = 22  # colours no further apart than this are one colour
_CORNER = 0.1  # of the smaller patch's width: a shorter wall is where corners meet
_LAST_RESORT = 10
_LAKE = 0.03  # of a typical region's area
_SURROUNDING = 0.3  # of the picture's edge, or of its area
_PLAIN_WALL = 18  # above bare paper: a height that only a line or a change of colour has


class Patches:
    """Cells that have been joined. A patch goes by the number of one of its cells."""

    def __init__(self, relief: Relief, owners: Array, typical: float) -> None:
        self.typical, self.ground = typical, relief.ground
        self.whole = relief.heights.size
        self.owners: list[int] = owners.tolist()
        self.areas: list[int] = relief.areas.tolist()
        self.rims: list[float] = relief.rims.tolist()
        self.colours: list[list[float]] = (relief.colours / np.maximum(relief.areas, 1)[:, None]).tolist()
        self.parents = list(range(len(self.areas)))
        self.walls: list[dict[int, tuple[int, float]]] = [{} for _ in self.areas]
        for one, other, length, height in zip(*(each.tolist() for each in relief.walls), strict=True):
            self.walls[one][other] = self.walls[other][one] = (length, height)
        self.seas = {cell for cell, owner in enumerate(self.owners) if owner == OUTSIDE}
        self.finds_the_outside = not self.seas

    def joined(self) -> tuple[Array, Array]:
        """Each cell's patch, and each patch's owner. A line may part two patches of one owner."""
        walls, owners = self.walls, self.owners
        queue = [(self._cost(a, b), a, b) for a, beside in enumerate(walls) for b in beside if a < b]
        heapq.heapify(queue)
        while queue:
            was, one, other = heapq.heappop(queue)
            if other not in walls[one] or (owners[one] and owners[other] and owners[one] != owners[other]):
                continue
            if (cost := self._cost(one, other)) > was * 1.05:
                heapq.heappush(queue, (cost, one, other))
                continue
            free, held = (other, one) if owners[one] else (one, other)
            if owners[held] and self._is_walled(one, other):
                if owners[held] != OUTSIDE and not owners[free] and self._is_outside(free, held):
                    owners[free] = OUTSIDE
                    self.seas.add(free)
                    continue
                if min(self.areas[one], self.areas[other]) > _GROWN * self.typical:
                    owners[free] = owners[held]
                    continue
            if len(walls[one]) < len(walls[other]):
                one, other = other, one
            for beside in self._join(one, other):
                heapq.heappush(queue, (self._cost(one, beside), one, beside))
        return roots(np.array(self.parents, np.int32)), np.array(owners, np.int32)

    def _cost(self, one: int, other: int) -> float:
        length, height = self.walls[one][other]
        grown = min(self.areas[one], self.areas[other]) / (_GROWN * self.typical)
        wall = 1 + height / length
        if wall > self.ground:  # with no wall, a difference of colour is only a shadow
            unlike = math.dist(self.colours[one], self.colours[other]) ** 0.5
            wall += _COLOUR * unlike * min(1, (wall - self.ground) / _PLAIN_WALL)
        if (
            grown > 1
            and length**2 < _CORNER**2 * grown * _GROWN * self.typical
            and self._is_walled(one, other)
        ):
            wall *= _LAST_RESORT
        return float(wall * grown**_EAGERNESS if grown < 1 else wall)

    def _is_walled(self, one: int, other: int) -> bool:
        length, height = self.walls[one][other]
        return height / length > self.ground + _PLAIN_WALL

    def _is_outside(self, free: int, held: int) -> bool:
        """Whether a patch with no tap is a lake, or the ground around the map."""
        if self.areas[free] < _LAKE * self.typical:
            return False
        is_vast = self.areas[free] > max(_SURROUNDING * self.whole, 2 * self.typical)
        if self.finds_the_outside and (is_vast or self.rims[free] > _SURROUNDING):
            return True
        if self.areas[held] < _GROWN * self.typical:
            return False  # it may yet be no more than the name that the tap fell on
        colour = self.colours[free]
        is_unlike = math.dist(colour, self.colours[held]) > 2 * _ALIKE
        return is_unlike and any(math.dist(colour, self.colours[sea]) < _ALIKE for sea in self.seas)

    def _join(self, kept: int, gone: int) -> list[int]:
        """Returns the patches whose wall with `kept` is new or longer."""
        walls = self.walls
        self.parents[gone] = kept
        self.owners[kept] = self.owners[kept] or self.owners[gone]
        self.areas[kept] += self.areas[gone]
        self.rims[kept] += self.rims[gone]
        share = self.areas[gone] / self.areas[kept]
        self.colours[kept] = [
            a + (b - a) * share for a, b in zip(self.colours[kept], self.colours[gone], strict=True)
        ]
        if gone in self.seas:
            self.seas.remove(gone)
            self.seas.add(kept)
        moved, walls[gone] = walls[gone], {}
        del moved[kept], walls[kept][gone]
        for beside, (length, height) in moved.items():
            del walls[beside][gone]
            had = walls[kept].get(beside, (0, 0))
            walls[kept][beside] = walls[beside][kept] = (length + had[0], height + had[1])
        return list(moved)
