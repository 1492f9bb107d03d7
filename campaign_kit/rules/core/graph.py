"""The atlases of drawn maps, where links say what borders what and places have names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Set
from difflib import get_close_matches
from functools import cached_property
from itertools import count
from random import Random

from . import hexes
from .atlas import Atlas
from .geography import Link, Place
from .messages import Refusal

_FIRST_COLUMN, _CODES_A_LETTER = 17, 999  # R1 to R999, then S1
_PACKINGS = 12


def codes(taken: Set[str]) -> Iterator[str]:
    """Ids for new places. They look like a grid's, so that whatever holds a label can hold one."""
    cells = (divmod(number, _CODES_A_LETTER) for number in count())
    labels = (hexes.label(_FIRST_COLUMN + column, row) for column, row in cells)
    return (each for each in labels if each not in taken)


def folded(name: str) -> str:
    """Case, accents and punctuation make no difference, as they do not to somebody typing on a phone."""
    # Й is a letter of its own, and not an accented И.
    letters = (each if each == "й" else unicodedata.normalize("NFKD", each) for each in _lower(name))
    bare = "".join(each for each in "".join(letters) if unicodedata.category(each) != "Mn")
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’ʼ`]", "", bare))) or _lower(name)


def _lower(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip()


class Graph(Atlas):
    rank = staticmethod(hexes.position)

    def __init__(self, names: Iterable[str], places: Iterable[Place], links: Iterable[Link]) -> None:
        super().__init__(names, places, links)
        self._by_name = {folded(self.called(key)): key for key in self.ordered(self.ids)}

    def named(self, typed: str) -> str:
        if key := self._by_name.get(wanted := folded(str(typed))):
            return key
        if hexes.is_label(typed) and hexes.tidy(typed) in self.places:
            return hexes.tidy(typed)
        if near := get_close_matches(wanted[:100], self._by_name, 1, 0.75):
            raise Refusal("near_place", name=str(typed)[:40], hex=self._by_name[near[0]])
        raise Refusal("unknown_place", name=str(typed)[:40])

    def touching(self, name: str) -> Iterable[str]:
        return ()

    def distance(self, one: str, other: str) -> float:
        return self.steps_between(one, other)

    def inland(self, land: Set[str]) -> tuple[str, ...]:
        return self.ordered(name for name in land if land >= set(self.neighbours(name)))

    def spacings(self, names: Iterable[str], apart: int) -> list[set[str]]:
        given = set(names)
        return [given & each for each in self._packings[apart]]

    @cached_property
    def _packings(self) -> dict[int, list[set[str]]]:
        return {apart: [self._packing(apart, seed) for seed in range(_PACKINGS)] for apart in (2, 3)}

    def _packing(self, apart: int, seed: int) -> set[str]:
        """Places with few neighbours crowd few others, so they tend to go first."""
        lots, packed, crowded = Random(seed), set[str](), set[str]()
        for name in sorted(self.ordered(self.ids), key=lambda key: len(self.neighbours(key)) * lots.random()):
            if name not in crowded:
                packed.add(name)
                near = self.neighbours(name)
                crowded.update(near, *(map(self.neighbours, near) if apart > 2 else ()))
        return packed

    def cell(self, name: str) -> tuple[int | None, int | None]:
        return None, None


class Squares(Graph):
    def cell(self, name: str) -> tuple[int, int]:
        column, row = hexes.position(name)
        return column + 1, row + 1


class Territories(Graph):
    """With no map, any place is in reach of any other."""

    def neighbours(self, name: str) -> tuple[str, ...]:
        return tuple(each for each in self._by_name.values() if each != name)

    def borders(self) -> list[tuple[str, str]]:
        return []

    def distance(self, one: str, other: str) -> float:
        return one != other

    def spacings(self, names: Iterable[str], apart: int) -> list[set[str]]:
        return []
