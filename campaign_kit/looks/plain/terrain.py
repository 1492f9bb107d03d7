"""Terrain in a surveyor's conventional signs: contours, hachures, tufts and stipple."""

import cmath
from collections.abc import Callable, Iterator
from random import Random

from campaign_kit.rules.core.records import Terrain

from ..shapes import at, blob, dots, rounded

_BROWN, _GREEN, _BLUE, _GREY = "#a87c4a", "#5d8a52", "#5b93b8", "#6f7478"


def symbols(terrain: Terrain, variation: int) -> str:
    return _SYMBOLS[terrain](Random(f"{terrain} signs {variation}"))


def _line(path: str, colour: str, width: float = 0.9) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def _lattice(random: Random, step: float, jitter: float) -> Iterator[complex]:
    """Staggered rows within a hex, below its label."""
    for row in range(-9, 10):
        for column in range(-9, 10):
            spot = complex((column + row % 2 / 2) * step, row * step * 0.8 + 5)
            if -21 < spot.imag < 36 and abs(spot.real) + 0.58 * abs(spot.imag) < 40:
                yield spot + cmath.rect(jitter, random.uniform(0, 7))


def _repeated(random: Random, sign: str, step: float, jitter: float, colour: str) -> str:
    return _line("".join(f"M{at(spot)}{sign}" for spot in _lattice(random, step, jitter)), colour)


def _contours(random: Random, count: int) -> tuple[list[list[complex]], complex]:
    """From the foot up, and the summit."""
    ring, summit = blob(random, 11, 0.24), complex(random.uniform(-9, 9), random.uniform(2, 10))
    foot = [complex(35 * each.real, 25 * each.imag + 7) for each in ring]
    return [[summit + (each - summit) * (1 - n / count) for each in foot] for n in range(count)], summit


def _hills(random: Random) -> str:
    rings, summit = _contours(random, 3)
    return _line("".join(map(rounded, rings)), _BROWN, 0.8) + dots([summit], 2.4, _BROWN)


def _mountains(random: Random) -> str:
    rings, summit = _contours(random, 6)
    heights = "".join(f'<path d="{rounded(ring)}"/>' for ring in rings[:5])
    return (
        f'<g fill="#a9824f" fill-opacity=".05" stroke="#96693a" stroke-width=".75">{heights}</g>'
        f'<path d="M{at(summit)}m0-4.5l4 7h-8z" fill="#4a3823"/>'
    )


def _ruins(random: Random) -> str:
    """Houses with a wall gone."""
    walls = ("m-5 3v-6h10v6h-3", "m-4-4v8h8v-8h-3", "m-5-3h10v6h-10v-2")
    spots = list(_lattice(random, 21, 2))
    standing = "".join(f"M{at(spot)}{random.choice(walls)}" for spot in spots)
    return _line(standing, _GREY, 1.3) + dots((spot - 8 + 5j for spot in spots), 1.6, _GREY)


_SYMBOLS: dict[Terrain, Callable[[Random], str]] = {
    "plains": lambda random: _repeated(random, "m-1.2 0v-3m2.4 0v3", 27, 3, "#b4ba92"),
    "hills": _hills,
    "mountains": _mountains,
    "forest": lambda random: _repeated(random, "m0 2a3.2 3.2 0 1 1 .01 0v3h3", 15.5, 1.2, _GREEN),
    "marsh": lambda random: _repeated(random, "m-7 0h14m-11 3h8m-4-3v-5m-2 5l-2-4m6 4l2-4", 21, 1.5, _BLUE),
    "wastes": lambda random: dots(_lattice(random, 7.5, 2.2), 1.2, "#bf9a5c"),
    "ruins": _ruins,
    "water": lambda random: _repeated(random, "m-7 0h14", 22, 1, "#93bfd9"),
    "river": lambda random: _line("M-40 2v3m2.4 0v-3M38 2v3m2.4 0v-3", "#b4ba92"),
}
