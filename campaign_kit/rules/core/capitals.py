"""Where on a map a capital may go, and still leave room for the rest."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from operator import or_

from .atlas import Atlas
from .messages import Refusal
from .records import Hex

_EXACT_UP_TO = 60  # spots that crowd one another; the search for the best packing is exponential


def capital_spots(
    atlas: Atlas, hexes: Mapping[str, Hex], still_to_come: int, close: bool = False
) -> tuple[str, ...]:
    """Where a capital may go now and still leave room for so many more. `close` ones need only not touch."""
    free = {name for name, place in hexes.items() if place.owner is None and not place.impassable}
    if starts := atlas.ordered(name for name in free if hexes[name].start):
        return starts
    if close:
        capitals = (name for name in hexes if hexes[name].building == "capital")
        crowded = {near for name in capitals for near in atlas.neighbours(name)}
        spots = _apart(atlas, free - crowded, still_to_come)
    else:
        room = _Room(atlas, free)
        spots = tuple(name for name in room.spots if room.fits(still_to_come, room.without(name)))
    if not spots:
        raise Refusal("map_too_small", players=still_to_come + 1)
    return spots


def has_room(atlas: Atlas, land: set[str], capitals: int, close: bool = False) -> bool:
    if close:
        return bool(_apart(atlas, land, capitals - 1))
    room = _Room(atlas, land)
    return room.fits(capitals, room.all)


def _apart(atlas: Atlas, free: set[str], still_to_come: int) -> tuple[str, ...]:
    packings = atlas.spacings(free, 2)

    def leaves_room(name: str) -> bool:
        taken = {name, *atlas.neighbours(name)}
        return any(len(each) - len(each & taken) >= still_to_come for each in packings)

    return atlas.ordered(filter(leaves_room, free))


class _Room:
    """How many capitals fit on free land. A set of spots is an integer, with a bit for each.

    Every way of packing used here finds the rest of its own answer again once the first capital of that
    answer is placed. So a spot that was offered to one player never leaves the next without any.
    """

    def __init__(self, atlas: Atlas, free: set[str]) -> None:
        self.spots = atlas.inland(free)
        self.all = (1 << len(self.spots)) - 1
        self._bit = {name: 1 << index for index, name in enumerate(self.spots)}
        # Two spots crowd one another if their empires would share a place.
        empires = [(name, *atlas.neighbours(name)) for name in self.spots]
        claims = dict.fromkeys(free, 0)
        for empire, bit in zip(empires, self._bit.values(), strict=True):
            for name in empire:
                claims[name] |= bit
        self._crowds = [reduce(or_, map(claims.__getitem__, empire)) for empire in empires]
        # Each is a good start for a packing.
        self._tilings = [sum(map(self._bit.__getitem__, each)) for each in atlas.spacings(self.spots, 3)]
        self._holds: dict[tuple[int, ...], int] = {}  # a capital leaves most clusters as they were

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

    def _clusters(self, spots: int) -> Iterator[tuple[int, ...]]:
        """Groups of spots that crowd one another, each listed outwards from a corner."""
        while spots:
            cluster = [_lowest(spots)]
            spots &= spots - 1
            for index in cluster:
                while near := self._crowds[index] & spots:
                    cluster.append(_lowest(near))
                    spots ^= near & -near
            yield tuple(cluster)

    def _most(self, cluster: tuple[int, ...]) -> int:
        if cluster not in self._holds:
            self._holds[cluster] = self._pack(cluster)
        return self._holds[cluster]

    def _pack(self, cluster: tuple[int, ...]) -> int:
        if len(cluster) > _EXACT_UP_TO:
            return self._greedy(sum(1 << index for index in cluster))
        # Numbered afresh, so that clusters of one shape share an answer.
        bits = {1 << index: 1 << number for number, index in enumerate(cluster)}
        members = sum(bits)
        crowds = (self._crowds[index] & members for index in cluster)
        return _best_packing(tuple(sum(map(bits.__getitem__, _each_bit(crowd))) for crowd in crowds))


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _each_bit(bits: int) -> Iterator[int]:
    while bits:
        yield bits & -bits
        bits &= bits - 1


@lru_cache(maxsize=1024)
def _best_packing(crowds: tuple[int, ...]) -> int:
    """Takes or leaves each spot in turn, keeping the best count for each set of spots still open."""
    best = {(1 << len(crowds)) - 1: 0}
    for index, crowd in enumerate(crowds):
        bit = 1 << index
        for left, placed in [(left, best.pop(left)) for left in list(best) if left & bit]:
            for rest, count in ((left ^ bit, placed), (left & ~crowd, placed + 1)):
                if best.get(rest, -1) < count:
                    best[rest] = count
    return best[0]
