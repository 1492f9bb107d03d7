"""Rivers for a new map. Each rises beside a mountain, and runs to the map's edge, a marsh or water."""

from collections.abc import Mapping
from itertools import product
from random import Random

from .hexes import neighbours, ordered, toward
from .records import Terrain

_SHARE = 0.15  # of the land
_SHORTEST = (3, 3, 2)  # hexes, at each try of the springs
_MOUTHS = (None, "marsh", "water")


def with_rivers(terrain: Mapping[str, Terrain], random: Random) -> dict[str, Terrain]:
    land = dict(terrain)
    springs = [(name, way) for name in ordered(land) if land[name] == "mountains" for way in range(6)]
    random.shuffle(springs)
    wanted = len(land) * _SHARE
    for shortest, (mountain, heading) in product(_SHORTEST, springs):
        course = _course(land, mountain, heading, random)
        if wanted > 0 and len(course) >= shortest:
            land.update(dict.fromkeys(course, "river"))
            wanted -= len(course)
    return land


def _course(land: Mapping[str, Terrain], mountain: str, heading: int, random: Random) -> list[str]:
    """Empty if it is blocked, or would run beside another river."""
    course: list[str] = []
    at, bend = mountain, random.choice((0, 1))
    while (ahead := toward(at, (heading + bend) % 6)) and land.get(ahead) not in _MOUTHS:
        if land[ahead] == "mountains" or any(land.get(near) == "river" for near in neighbours(ahead)):
            return []
        course.append(ahead)
        at, bend = ahead, random.choice((0, 1))
    return course
