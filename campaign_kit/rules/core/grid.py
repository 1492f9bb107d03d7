"""The atlas of a grid of hexes, where an id spells out where its place is."""

from collections.abc import Iterable, Set

from . import hexes
from .atlas import Atlas


class Grid(Atlas):
    """Until it has links, distance is as the crow flies, so a hole in the map lengthens no way."""

    named = staticmethod(hexes.tidy)
    rank = staticmethod(hexes.position)
    touching = staticmethod(hexes.neighbours)

    def called(self, name: str) -> str:
        """A drawn map that this one replaced may have had a place with the same id."""
        return name if name in self.ids else super().called(name)

    def distance(self, one: str, other: str) -> float:
        return self.steps_between(one, other) if self.links else hexes.distance(one, other)

    def inland(self, land: Set[str]) -> tuple[str, ...]:
        rings = ((name, self.neighbours(name)) for name in land)
        return self.ordered(
            name for name, ring in rings if len(ring) >= 6 and all(map(land.__contains__, ring))
        )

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
