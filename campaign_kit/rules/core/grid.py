"""The atlas of a grid of hexes, where an id spells out where its place is."""

from collections.abc import Iterable, Set

from . import hexes
from .atlas import Atlas


class Grid(Atlas):
    """Distance is as the crow flies, so a hole in the map lengthens no way."""

    named = staticmethod(hexes.tidy)
    rank = staticmethod(hexes.position)
    distance = staticmethod(hexes.distance)

    def __init__(self, names: Iterable[str]) -> None:
        self._names = frozenset(names)
        self._neighbours: dict[str, tuple[str, ...]] = {}

    def neighbours(self, name: str) -> tuple[str, ...]:
        if name not in self._neighbours:
            self._neighbours[name] = tuple(filter(self._names.__contains__, hexes.neighbours(name)))
        return self._neighbours[name]

    def inland(self, land: Set[str]) -> tuple[str, ...]:
        return self.ordered(name for name in land if sum(map(land.__contains__, hexes.neighbours(name))) == 6)

    def spacings(self, names: Iterable[str], apart: int) -> list[set[str]]:
        # Three colours paint the grid so that no neighbours match, and rings of seven tile it in 14 ways.
        period, twists = {2: (3, (2,)), 3: (7, (3, 5))}[apart]
        groups: list[set[str]] = [set() for _ in range(period * len(twists))]
        for name in names:
            column, row = hexes.position(name)
            for index, twist in enumerate(twists):
                groups[index * period + (column + twist * (row - column // 2)) % period].add(name)
        return groups

    def cell(self, name: str) -> tuple[int, int]:
        column, row = hexes.position(name)
        return column + 1, row + 1
