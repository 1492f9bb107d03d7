"""A river's course through a hex. It crosses each side at the middle and square on, so its hexes join up."""

from collections.abc import Mapping, Sequence
from functools import cache

from campaign_kit.looks import Look
from campaign_kit.rules.core.hexes import toward
from campaign_kit.rules.core.records import Hex

from .geometry import CORNERS, Point

_MIDDLES = [
    complex(*corner) / 2 + complex(*CORNERS[(side + 1) % 6]) / 2 for side, corner in enumerate(CORNERS)
]
_ENDS = ("water", "mountains", None, "marsh")  # what a river would rather end at; None is the map's edge
_WIDTHS = (19, 12, 9.4, 4)  # of the palette's colours


def course(look: Look, hexes: Mapping[str, Hex], name: str) -> str:
    """For the river hex of this name, round the origin. It depends on the six hexes next to it."""
    beside = (hexes.get(toward(name, side) or "") for side in range(6))
    return _course(look, tuple(place and place.terrain for place in beside))


def sample(look: Look) -> str:
    return _channel(look, (4, 1), None)


def stream(look: Look, through: Point, ends: Sequence[Point], scale: float) -> str:
    """For a drawn place. Each of these points on its edge is joined to the first."""
    middle, (first, *others) = complex(*through), (complex(*end) for end in ends)
    curves = []
    for last in others:
        along = (last - first) / 6
        swing = middle + along * 0.5j
        curves.append(
            [
                first,
                (2 * first + middle) / 3,
                swing - along,
                swing,
                swing + along,
                (2 * last + middle) / 3,
                last,
            ]
        )
    path, colours = "".join(map(_curve, curves)), zip(look.palette.river, _WIDTHS, strict=True)
    strokes = "".join(
        f'<path d="{path}" stroke="{c}" stroke-width="{wide * scale:g}"/>' for c, wide in colours
    )
    return f'<g fill="none">{strokes}</g>'


@cache
def _course(look: Look, around: tuple[str | None, ...]) -> str:
    wet = [side for side in range(6) if around[side] == "river"]
    # Three hexes that all touch would make a ring, so the two in one column meet only through the third.
    sides = [side for side in wet if side % 3 or not {(side - 1) % 6, side + 1} & set(wet)]
    if not sides:
        sides = [min(range(6), key=lambda side: _liking(around[side]))]
    if len(sides) > 1:
        return _channel(look, tuple(sides), None)
    ahead = ((sides[0] + turn) % 6 for turn in (3, 2, 4))
    end = min(ahead, key=lambda side: _liking(around[side]))
    if around[end] in _ENDS and around[end] != "mountains":
        return _channel(look, (sides[0], end), None)
    return _channel(look, (sides[0],), end)


def _liking(terrain: str | None) -> int:
    return _ENDS.index(terrain) if terrain in _ENDS else len(_ENDS)


def _channel(look: Look, sides: tuple[int, ...], spring: int | None) -> str:
    """Every side is joined to the first. A river with a `spring` dwindles towards that side."""
    colours = zip(look.palette.river, _WIDTHS, strict=True)
    if spring is not None:
        return "".join(
            f'<path d="{_taper(sides[0], spring, wide)}" fill="{colour}"/>' for colour, wide in colours
        )
    path = "".join(_curve(_bend(sides[0], side)) for side in sides[1:])
    strokes = "".join(f'<path d="{path}" stroke="{c}" stroke-width="{wide}"/>' for c, wide in colours)
    return f'<g fill="none">{strokes}</g>'


def _bend(start: int, end: int) -> list[complex]:
    """Two cubic curves. Even a straight run swings aside, and its ends overlap the next hex by a hair."""
    one, other = _MIDDLES[start] * 1.015, _MIDDLES[end] * 1.015
    along = (other - one) / 5
    middle = along * 0.55j if (end - start) % 6 == 3 else (one + other) * 0.2
    return [one, one * 0.68, middle - along, middle, middle + along, other * 0.68, other]


def _taper(start: int, spring: int, wide: float) -> str:
    points = _bend(start, spring)
    ahead = [points[1] - points[0]] * 2 + [points[4] - points[2]] * 3 + [points[6] - points[5]] * 2
    shares = (1, 1, 0.85, 0.7, 0.55, 0.35, 0.1)
    out = [way / abs(way) * 0.5j * wide * share for way, share in zip(ahead, shares, strict=True)]
    left, right = ([at + sign * by for at, by in zip(points, out, strict=True)] for sign in (1, -1))
    return f"{_curve(left)}L{_curve(right[::-1])[1:]}z"


def _curve(points: list[complex]) -> str:
    first, *rest = (f"{point.real:.1f} {point.imag:.1f}" for point in points)
    return f"M{first}C{' '.join(rest)}"
