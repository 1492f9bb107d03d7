"""New maps from a seed, and where on a map a capital may go."""

import heapq
import math
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from random import Random

from . import limits
from .hexes import MAX_COLUMNS, MAX_ROWS, distance, label, neighbours, ordered, position, toward
from .messages import Refusal
from .records import Hex, Terrain

SHAPES = ("rectangle", "hexagon", "island")
_HEXES_A_PLAYER = 15
_FEWEST_HEXES = 75  # ten columns by eight, which leaves a small club room for a late joiner
# Patches of terrain: their share of the land, and the most hexes in one.
_PATCHES: tuple[tuple[Terrain, float, int], ...] = (
    ("wastes", 0.20, 16),
    ("marsh", 0.10, 8),
    ("forest", 0.10, 7),
    ("hills", 0.04, 3),
    ("ruins", 0.03, 1),
)
_EXACT_UP_TO = 60  # spots that crowd one another; the search for the best packing is exponential


def generate_map(
    players: int, seed: int, columns: int | None = None, rows: int | None = None, shape: str = "rectangle"
) -> dict[str, Hex]:
    """A badlands with room for every capital. A size that is not given is chosen to suit the players."""
    limits.whole_number(players, 2, limits.PLAYERS)
    if shape not in SHAPES:
        raise Refusal("unknown_shape", shape=str(shape)[:40], known=SHAPES)
    for side, most in ((columns, MAX_COLUMNS), (rows, MAX_ROWS)):
        if side is not None:
            limits.whole_number(side, 3, most)
    if columns and rows and columns * rows > limits.HEXES:
        raise Refusal("map_too_large", limit=limits.HEXES)
    for across, down in _sizes(players, columns, rows, shape):
        random = Random(f"map {seed}")
        land, sea = _outline(across, down, shape, random)
        if not _has_room(land, players):
            continue
        terrain = _terrain(land, random)
        barred = _barriers(terrain, random)
        # Barriers give way to the players, and to a little choice for the last of them.
        while barred and not _has_room(land - set(barred), players + 1):
            del barred[len(barred) * 2 // 3 :]
        terrain |= {name: "water" for name in (*sea, *barred) if terrain.get(name) != "mountains"}
        closed = {*sea, *barred}
        return {name: Hex(name, terrain[name], impassable=name in closed) for name in ordered(terrain)}
    raise Refusal("map_too_small", players=players)


def capital_spots(hexes: Mapping[str, Hex], still_to_come: int) -> tuple[str, ...]:
    """Where a capital may go now and still leave room for so many more."""
    free = {name for name, place in hexes.items() if place.owner is None and not place.impassable}
    if starts := ordered(name for name in free if hexes[name].start):
        return starts
    room = _Room(free)
    spots = tuple(name for name in room.spots if room.fits(still_to_come, room.without(name)))
    if not spots:
        raise Refusal("map_too_small", players=still_to_come + 1)
    return spots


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


def _has_room(land: set[str], capitals: int) -> bool:
    room = _Room(land)
    return room.fits(capitals, room.all)


def _sizes(players: int, columns: int | None, rows: int | None, shape: str) -> Iterator[tuple[int, int]]:
    """The size that suits best, and then larger ones."""
    if columns and rows:
        yield columns, rows
        return
    area = float(max(_HEXES_A_PLAYER * players, _FEWEST_HEXES))
    area = {"hexagon": area / 0.75, "island": (math.sqrt(area / 0.72) + 2) ** 2}.get(shape, area)
    while area <= limits.HEXES:
        wide = round(math.sqrt(area * 1.45)) if shape != "hexagon" else round(math.sqrt(area)) | 1
        across = columns or (round(area / rows) if rows else wide)
        yield min(max(across, 3), MAX_COLUMNS), rows or min(max(round(area / across), 3), MAX_ROWS)
        area *= 1.1


def _outline(columns: int, rows: int, shape: str, random: Random) -> tuple[set[str], set[str]]:
    """The land, and the sea around it."""
    grid = [(column, row) for column in range(columns) for row in range(rows)]
    middle = columns // 2
    if shape == "hexagon":
        top = middle % 2 / 2
        slope = min(0.5, (rows - 1) / (2 * columns - 2))
        grid = [
            (column, row)
            for column, row in grid
            if abs(row + column % 2 / 2 - top - (rows - 1) / 2)
            <= (rows - 1) / 2 - abs(column - middle) * slope
        ]
    if shape != "island":
        return {label(*cell) for cell in grid}, set()
    inland = {label(column, row) for column, row in grid if 0 < column < columns - 1 and 0 < row < rows - 1}
    bays = [(lobes, random.uniform(0, math.tau)) for lobes in (3, 4, 7)]

    def remoteness(name: str) -> float:
        column, row = position(name)
        x, y = (column + 0.5) / columns - 0.5, (row + column % 2 / 2 + 0.25) / rows - 0.5
        return math.hypot(x, y) * (1 + sum(0.1 * math.sin(n * math.atan2(y, x) + turn) for n, turn in bays))

    land = set(_grow(label(middle, rows // 2), inland, round(len(inland) * 0.72), remoteness))
    return land, {near for name in land for near in neighbours(name)} - land


def _grow(start: str, within: set[str], size: int, cost: Callable[[str], float]) -> list[str]:
    """A connected patch, cheapest hexes first."""
    patch: list[str] = []
    edge, seen = [(0.0, start)], {start}
    while edge and len(patch) < size:
        patch.append(heapq.heappop(edge)[1])
        for near in neighbours(patch[-1]):
            if near in within and near not in seen:
                seen.add(near)
                heapq.heappush(edge, (cost(near), near))
    return patch


def _terrain(land: set[str], random: Random) -> dict[str, Terrain]:
    names = list(ordered(land))
    terrain: dict[str, Terrain] = dict.fromkeys(names, "plains")
    plains = set(land)
    scale = max(1.0, math.sqrt(len(land) / 200))

    def lay(patch: list[str], kind: Terrain) -> int:
        laid = [name for name in patch if name in plains]
        terrain.update(dict.fromkeys(laid, kind))
        plains.difference_update(laid)
        return len(laid)

    def rough_disc(start: str, size: int) -> list[str]:
        return _grow(start, plains, size, lambda name: distance(start, name) + 2 * random.random())

    random.shuffle(names)
    starts = (name for name in names if name in plains)
    wanted = len(land) * 0.12
    while wanted > 0 and (start := next(starts, None)):
        ridge = _ridge(start, plains, round(min(wanted + 1, random.randint(4, 8) * scale)), random)
        wanted -= lay(ridge, "mountains")
        lay([near for name in ridge for near in neighbours(name) if random.random() < 0.16], "hills")
    for kind, share, largest in _PATCHES:
        wanted = len(land) * share
        while wanted > 0 and (start := next(starts, None)):
            size = 1 if largest == 1 else round(min(wanted + 1, random.uniform(0.5, 1) * largest * scale))
            wanted -= lay(rough_disc(start, size), kind)
    return terrain


def _ridge(start: str, within: set[str], length: int, random: Random) -> list[str]:
    """A line that wanders about one heading, both ways from its start."""
    ridge, heading = [start], random.randrange(6)
    for way in (heading, heading + 3):
        ridge.reverse()
        while len(ridge) < length:
            ahead = toward(ridge[-1], (way + random.choice((-1, 0, 0, 1))) % 6)
            if ahead is None or ahead not in within or ahead in ridge:
                break
            ridge.append(ahead)
    return ridge


def _barriers(terrain: Mapping[str, Terrain], random: Random) -> list[str]:
    """Peaks, and lakes in the marshes. There is always a way round each, so the land stays in one piece."""
    passable = set(terrain)

    def way_round(name: str) -> bool:
        ring = [toward(name, direction % 6) in passable for direction in range(7)]
        return sum(one != other for one, other in pairwise(ring)) <= 2

    def depth(name: str) -> float:
        return sum(terrain.get(near) == terrain[name] for near in neighbours(name)) + 3 * random.random()

    lakes, peaks = (
        sorted((name for name in terrain if terrain[name] == kind), key=depth, reverse=True)
        for kind in ("marsh", "mountains")
    )
    barred: list[str] = []
    for name in (name for pair in zip(lakes, peaks, strict=False) for name in pair):
        if len(barred) < len(terrain) // 30 and way_round(name):
            barred.append(name)
            passable.remove(name)
    return barred
