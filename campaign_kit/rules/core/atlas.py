"""What may be asked of a map's layout, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Set
from math import inf

from .geography import Link, Place


class Atlas(ABC):
    """Knows places by their ids, and nothing of what is on them. It is derived, and never changed.

    An id may be of a place that the map has not got: old battles and orders outlive their hexes.
    """

    def __init__(
        self, names: Iterable[str], places: Iterable[Place] = (), links: Iterable[Link] = ()
    ) -> None:
        self.ids = frozenset(names)
        self.places = {each.id: each for each in places}
        self.links = tuple(each for each in links if self.ids.issuperset(each.ends))
        self._linked: dict[str, dict[str, bool]] = {}
        for link in self.links:
            for one, other in (link.ends, link.ends[::-1]):
                self._linked.setdefault(one, {})[other] = not link.cut
        self._neighbours: dict[str, tuple[str, ...]] = {}
        self._steps: dict[str, dict[str, int]] = {}

    @abstractmethod
    def named(self, typed: str) -> str:
        """The id that a person means, or a refusal if no place could be called that."""

    def called(self, name: str) -> str:
        """What people call the place with this id."""
        return (name in self.places and self.places[name].name) or name

    @abstractmethod
    def rank(self, name: str) -> tuple[int, ...]:
        """The key by which places are listed."""

    def ordered(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(names, key=self.rank))

    @abstractmethod
    def touching(self, name: str) -> Iterable[str]:
        """The ids that border this one unless a link says otherwise."""

    def neighbours(self, name: str) -> tuple[str, ...]:
        """Those that the map has, passable or not, in order."""
        if name not in self._neighbours:
            near = dict.fromkeys(self.touching(name), True) | self._linked.get(name, {})
            self._neighbours[name] = self.ordered(each for each in near if near[each] and each in self.ids)
        return self._neighbours[name]

    def borders(self) -> list[tuple[str, str]]:
        """Each once either way round."""
        return [(one, other) for one in self.ordered(self.ids) for other in self.neighbours(one)]

    def pieces(self) -> list[list[str]]:
        """The groups of places that nothing joins to each other, the largest first."""
        pieces, left = [], set(self.ids)
        for first in self.ordered(self.ids):
            if first in left:
                left.remove(first)
                pieces.append(piece := [first])
                for name in piece:
                    piece += (new := [each for each in self.neighbours(name) if each in left])
                    left.difference_update(new)
        return sorted(pieces, key=len, reverse=True)

    @abstractmethod
    def distance(self, one: str, other: str) -> float:
        """In steps, over any ground. Infinite where nothing joins the two, so that it still compares."""

    def steps_between(self, one: str, other: str) -> float:
        """From neighbour to neighbour."""
        if other not in self._steps:
            steps, reached = {other: 0}, [other]
            for name in reached:
                new = [each for each in self.neighbours(name) if each not in steps]
                steps.update(dict.fromkeys(new, steps[name] + 1))
                reached += new
            self._steps[other] = steps
        return self._steps[other].get(one, inf)

    @abstractmethod
    def inland(self, land: Set[str]) -> tuple[str, ...]:
        """The places of this land that it surrounds on every side, in order."""

    @abstractmethod
    def spacings(self, names: Iterable[str], apart: int) -> list[set[str]]:
        """Large groups of these places, in each of which any two are at least so far apart: 2 or 3.

        A place is in the same groups whatever others are given with it.
        """

    @abstractmethod
    def cell(self, name: str) -> tuple[int | None, int | None]:
        """The column and row that tables show, from one, if the map has such things."""
