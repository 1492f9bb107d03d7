"""95% intervals. Each takes `looks`, the number shown side by side, and widens so that all hold together."""

from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist

DOUBT = 0.05
_DIE_SPREAD = sqrt(35 / 12)


def _normal(looks: int) -> float:
    return NormalDist().inv_cdf(1 - DOUBT / looks / 2)


def share_interval(share: float, count: int, looks: int = 1) -> tuple[float, float]:
    """Wilson's, which stays honest with few trials and near 0 or 1."""
    z = _normal(looks)
    reach = z * z / (2 * count) + z * sqrt(share * (1 - share) / count + (z / (2 * count)) ** 2)
    # The usual middle less a half-width would leave rounding noise where an end is 0 or 1.
    return share**2 / (share + reach), 1 - (1 - share) ** 2 / (1 - share + reach)


def die_interval(mean: float, count: int, looks: int = 1) -> tuple[float, float]:
    half = _normal(looks) * _DIE_SPREAD / sqrt(count)
    return max(1.0, mean - half), min(6.0, mean + half)


def mean_interval(mean: float, spread: float, count: int, looks: int = 1) -> tuple[float, float]:
    """Student's, from at least two values."""
    half = _student(1 - DOUBT / looks, min(count - 1, 1000)) * spread / sqrt(count)
    return mean - half, mean + half


def _student(confidence: float, freedom: int) -> float:
    low, high = 0.0, 1e6
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < confidence else (low, middle)
    return high


def _within(t: float, freedom: int) -> float:
    """The chance that Student's variable lies between -t and t, by its finite series."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    term, total = cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * total) if odd else sin(angle) * total
