"""Path data that several looks draw with."""

import cmath
import math
from collections.abc import Iterable, Sequence
from random import Random


def at(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def dots(points: Iterable[complex], size: float, colour: str, opacity: float = 1) -> str:
    """One element for them all, however many."""
    path = "".join(f"M{at(point)}h.01" for point in points)
    pen = f'stroke="{colour}" stroke-width="{size:g}" stroke-opacity="{opacity:g}" stroke-linecap="round"'
    return f'<path d="{path}" {pen}/>'


def blob(random: Random, corners: int = 9, roughness: float = 0.3) -> list[complex]:
    """An uneven ring of points, about 1 from the origin."""
    turn = random.uniform(0, math.tau)
    return [
        cmath.rect(1 + random.uniform(-roughness, roughness), turn + math.tau * n / corners)
        for n in range(corners)
    ]


def polygon(points: Iterable[complex]) -> str:
    return f"M{' '.join(map(at, points))}z"


def rounded(points: Sequence[complex]) -> str:
    """A closed curve that cuts each corner."""
    bends = zip(points, (*points[1:], points[0]), strict=True)
    curves = " ".join(f"{at(corner)} {at((corner + onward) / 2)}" for corner, onward in bends)
    return f"M{at((points[-1] + points[0]) / 2)}Q{curves}z"
