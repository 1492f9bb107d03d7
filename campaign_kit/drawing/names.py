"""A drawn place's name and worth, wrapped and scaled to the room that it has."""

import textwrap
from functools import lru_cache

from campaign_kit.looks import Look

from .lettering import fitted, text, width

_LEAST = 9
_LEADING = 1.02


@lru_cache(maxsize=2048)
def wrapped(name: str, size: float, room: float, most: int = 3) -> tuple[tuple[str, ...], float]:
    """Its lines and their size. Another line must earn its place, and the smallest size is cut short."""
    ways = ((name,), *(_broken(name, count) for count in range(2, most + 1)))

    def fits(lines: tuple[str, ...]) -> float:
        # `width` is generous, and a name may come close to the edge.
        return min(
            size * (1.08 - 0.08 * len(lines)), 1.08 * room / (max(width(each, 1) for each in lines) or 1)
        )

    lines = max(ways, key=lambda lines: fits(lines) * 0.92 ** len(lines))
    size = max(round(fits(lines) * 2) / 2, _LEAST)
    return tuple(fitted(line, size / 0.75, max(1.1 * room, 80))[0] for line in lines), size


def _broken(name: str, count: int) -> tuple[str, ...]:
    """Into so many lines at most, as even as its words allow."""
    ways = (
        textwrap.wrap(name, letters, break_long_words=letters > 24)
        for letters in range(len(name) // count or 1, len(name) + 1)
    )
    return next((tuple(lines) for lines in ways if 0 < len(lines) <= count), (name,))


def written(look: Look, lines: tuple[str, ...], size: float, x: float, foot: float, colour: str = "") -> str:
    """The last line stands on `foot`. The dashboard copies whatever is of the class `name` to its canvas."""
    halo = f'stroke="{look.palette.paper}" stroke-width="{size / 3.6:.1f}" stroke-opacity=".9"'
    ink = f'class="name" fill="{colour or look.palette.ink}" {halo} paint-order="stroke"'
    return "".join(
        text(line, x, round(foot - (len(lines) - 1 - row) * size * _LEADING, 1), size, ink)
        for row, line in enumerate(lines)
    )


def coin(look: Look, worth: int) -> str:
    """What a place is worth, centred on the origin."""
    size = min(15, 19 / width(str(worth), 1))
    return (
        f'<circle r="11" fill="#f1cd62" stroke="{look.palette.edge}" stroke-width="1.3"/>'
        '<circle r="8.8" fill="none" stroke="#a87c1c" stroke-width=".7"/>'
        + text(str(worth), 0, round(0.35 * size, 1), size, 'fill="#33271b" text-anchor="middle"')
    )
