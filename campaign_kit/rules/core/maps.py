"""New maps from a seed."""

import heapq
import math
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from random import Random
from typing import NamedTuple

from . import limits
from .capitals import has_room
from .grid import Grid
from .hexes import MAX_COLUMNS, MAX_ROWS, distance, label, neighbours, ordered, position, toward
from .messages import Refusal
from .records import Hex, Terrain
from .rivers import with_rivers

SHAPES = ("rectangle", "hexagon", "island")
# Patches of terrain: their share of the land, and the most hexes in one.
_PATCHES: tuple[tuple[Terrain, float, int], ...] = (
    ("wastes", 0.20, 16),
    ("marsh", 0.10, 8),
    ("forest", 0.10, 7),
    ("hills", 0.04, 3),
    ("ruins", 0.03, 1),
)


class Country(NamedTuple):
    """The kind of map that a game wants."""

    hexes_a_player: int = 15
    fewest_hexes: int = 75  # ten columns by eight, which leaves a small club room for a late joiner
    rivers: bool = False
    close: bool = False  # capitals need only not touch, and need no ring of free hexes


ROOMY = Country()


def generate_map(
    players: int,
    seed: int,
    columns: int | None = None,
    rows: int | None = None,
    shape: str = "rectangle",
    country: Country = ROOMY,
) -> dict[str, Hex]:
    """A land with room for every capital. A size that is not given is chosen to suit the players."""
    limits.whole_number(players, 2, limits.PLAYERS)
    if shape not in SHAPES:
        raise Refusal("unknown_shape", shape=str(shape)[:40], known=SHAPES)
    for side, most in ((columns, MAX_COLUMNS), (rows, MAX_ROWS)):
        if side is not None:
            limits.whole_number(side, 3, most)
    if columns and rows and columns * rows > limits.HEXES:
        raise Refusal("map_too_large", limit=limits.HEXES)
    for across, down in _sizes(
        max(country.hexes_a_player * players, country.fewest_hexes), columns, rows, shape
    ):
        random = Random(f"map {seed}")
        land, sea = _outline(across, down, shape, random)
        grid = Grid(land)
        if not has_room(grid, land, players, country.close):
            continue
        terrain = _terrain(land, random)
        barred = _barriers(terrain, random)
        # Barriers give way to the players, and to a little choice for the last of them.
        while barred and not has_room(grid, land - set(barred), players + 1, country.close):
            del barred[len(barred) * 2 // 3 :]
        terrain |= {name: "water" for name in (*sea, *barred) if terrain.get(name) != "mountains"}
        terrain = with_rivers(terrain, random) if country.rivers else terrain
        closed = {*sea, *barred}
        return {name: Hex(name, terrain[name], impassable=name in closed) for name in ordered(terrain)}
    raise Refusal("map_too_small", players=players)


def countryside(land: set[str], seed: int, country: Country = ROOMY) -> dict[str, Terrain]:
    """Terrain for any block of labels, with nothing impassable."""
    terrain = _terrain(land, random := Random(f"map {seed}"))
    return with_rivers(terrain, random) if country.rivers else terrain


def _sizes(hexes: int, columns: int | None, rows: int | None, shape: str) -> Iterator[tuple[int, int]]:
    """The size that suits best, and then larger ones."""
    if columns and rows:
        yield columns, rows
        return
    area = float(hexes)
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
