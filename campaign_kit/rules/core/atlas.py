"""What may be asked of a map's layout, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Set


class Atlas(ABC):
    """Knows places by their ids, and nothing of what is on them. It is derived, and never changed.

    An id may be of a place that the map has not got: old battles and orders outlive their hexes.
    """

    @abstractmethod
    def named(self, typed: str) -> str:
        """The id that a person means, or a refusal if no place could be called that."""

    @abstractmethod
    def rank(self, name: str) -> tuple[int, ...]:
        """The key by which places are listed."""

    def ordered(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(names, key=self.rank))

    @abstractmethod
    def neighbours(self, name: str) -> tuple[str, ...]:
        """Those that the map has, passable or not, in order."""

    @abstractmethod
    def distance(self, one: str, other: str) -> float:
        """In steps, over any ground. Infinite where nothing joins the two, so that it still compares."""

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
