"""Where on a map a capital may go, and still leave room for the rest."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from . import limits
from .hexes import neighbours, ordered, position
from .messages import Refusal
from .records import Hex

_EXACT_UP_TO = 60  # spots that crowd one another; the search for the best packing is exponential


def capital_spots(hexes: Mapping[str, Hex], still_to_come: int, close: bool = False) -> tuple[str, ...]:
    """Where a capital may go now and still leave room for so many more. `close` ones need only not touch."""
    free = {name for name, place in hexes.items() if place.owner is None and not place.impassable}
    if starts := ordered(name for name in free if hexes[name].start):
        return starts
    if close:
        crowded = {near for name in hexes if hexes[name].building == "capital" for near in neighbours(name)}
        spots = _apart(free - crowded, still_to_come)
    else:
        room = _Room(free)
        spots = tuple(name for name in room.spots if room.fits(still_to_come, room.without(name)))
    if not spots:
        raise Refusal("map_too_small", players=still_to_come + 1)
    return spots


def has_room(land: set[str], capitals: int, close: bool = False) -> bool:
    if close:
        return bool(_apart(land, capitals - 1))
    room = _Room(land)
    return room.fits(capitals, room.all)


def _apart(free: set[str], still_to_come: int) -> tuple[str, ...]:
    """Three colours paint the grid so that no two neighbours match, so any one colour is a packing."""
    colours: list[set[str]] = [set(), set(), set()]
    for name in free:
        column, row = position(name)
        colours[(row + 2 * (column % 2)) % 3].add(name)

    def leaves_room(name: str) -> bool:
        taken = {name, *neighbours(name)}
        return any(len(colour) - len(colour & taken) >= still_to_come for colour in colours)

    return ordered(filter(leaves_room, free))


class _Room:
    """How many capitals fit on free land. A set of spots is an integer, with a bit for each.

    Every way of packing used here finds the rest of its own answer again once the first capital of that
    answer is placed. So a spot that was offered to one player never leaves the next without any.
    """

    def __init__(self, free: set[str]) -> None:
        self.spots = ordered(name for name in free if len(free.intersection(neighbours(name))) == 6)
        self.all = (1 << len(self.spots)) - 1
        self._bit = {name: 1 << index for index, name in enumerate(self.spots)}
        self._crowds = [sum(self._bit.get(near, 0) for near in _too_near(name)) for name in self.spots]
        # Empires of seven hexes tile the plane in fourteen ways. Each is a good start for a packing.
        self._tilings = [0] * 14
        for name, bit in self._bit.items():
            column, row = position(name)
            for first, twist in ((0, 3), (7, 5)):
                self._tilings[first + (column + twist * (row - column // 2)) % 7] |= bit

    def without(self, capital: str) -> int:
        return self.all & ~self._crowds[self._bit[capital].bit_length() - 1]

    def fits(self, capitals: int, spots: int) -> bool:
        return (
            any((spots & tiling).bit_count() >= capitals for tiling in self._tilings)
            or self._greedy(spots) >= capitals
            or sum(map(self._most, self._clusters(spots))) >= capitals
        )

    def _greedy(self, spots: int) -> int:
        most = 0
        for tiling in (0, *self._tilings):
            left, placed = spots, 0
            while left:
                left &= ~self._crowds[_lowest(left & tiling or left)]
                placed += 1
            most = max(most, placed)
        return most

    def _clusters(self, spots: int) -> Iterator[list[int]]:
        """Groups of spots that crowd one another, each listed outwards from a corner."""
        while spots:
            cluster = [_lowest(spots)]
            spots &= spots - 1
            for index in cluster:
                while near := self._crowds[index] & spots:
                    cluster.append(_lowest(near))
                    spots ^= near & -near
            yield cluster

    def _most(self, cluster: list[int]) -> int:
        if len(cluster) > _EXACT_UP_TO:
            return self._greedy(sum(1 << index for index in cluster))
        return _best_packing(tuple(self.spots[index] for index in cluster))


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


@lru_cache(maxsize=limits.HEXES)
def _too_near(name: str) -> frozenset[str]:
    return frozenset(far for near in neighbours(name) for far in (near, *neighbours(near)))


@lru_cache(maxsize=1024)
def _best_packing(spots: tuple[str, ...]) -> int:
    """Takes or leaves each spot in turn, keeping the best count for each set of spots still open."""
    bits = {name: 1 << index for index, name in enumerate(spots)}
    best = {(1 << len(spots)) - 1: 0}
    for name, bit in bits.items():
        crowd = sum(bits.get(near, 0) for near in _too_near(name))
        for left, placed in [(left, best.pop(left)) for left in list(best) if left & bit]:
            for rest, count in ((left ^ bit, placed), (left & ~crowd, placed + 1)):
                if best.get(rest, -1) < count:
                    best[rest] = count
    return best[0]
