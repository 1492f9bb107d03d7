"""A look's terrain as tiles."""

from collections.abc import Iterator
from itertools import product

from campaign_kit.looks import Look
from campaign_kit.looks.look import VARIATIONS
from campaign_kit.rules.core.records import TERRAINS

from .geometry import CORNERS, HEXAGON


def grid_line(look: Look) -> str:
    return f'stroke="{look.palette.grid}" stroke-opacity=".3" stroke-width="1"'


def tiles(look: Look) -> Iterator[str]:
    """The signs named like `forest2`, the bare `grid`, and the hatching `impassable`."""
    for terrain, variation in product(TERRAINS, range(VARIATIONS)):
        yield (
            f'<g id="{look.id(terrain)}{variation}" stroke-linejoin="round" stroke-linecap="round">'
            f'<path d="M0 0{HEXAGON}" fill="{look.ground(terrain, variation)}" {grid_line(look)}/>'
            f"{look.motifs(terrain, variation)}</g>"
        )
    # It lies on the club's picture, which may be of any colour.
    yield (
        f'<g id="{look.id("grid")}" fill="none">'
        f'<path d="M0 0{HEXAGON}" stroke="#fff" stroke-opacity=".4" stroke-width="2.6"/>'
        f'<path d="M0 0{HEXAGON}" stroke="#2b2015" stroke-opacity=".7"/></g>'
    )
    barred = look.palette.barred
    yield (
        f'<g id="{look.id("impassable")}"><path d="M0 0{HEXAGON}" fill="{barred}" opacity=".16"/>'
        f'<path d="{_hatching()}" stroke="{barred}" stroke-opacity=".33" stroke-width="1.4"/></g>'
    )


def _hatching() -> str:
    def along(corners: tuple[int, int, int], share: float) -> str:
        leg, part = divmod(share * 2, 1)
        (x, y), (to_x, to_y) = CORNERS[corners[int(leg)]], CORNERS[corners[int(leg) + 1]]
        return f"{x + (to_x - x) * part:.1f} {y + (to_y - y) * part:.1f}"

    shares = ((line + 0.5) / 12 for line in range(12))
    return "".join(f"M{along((5, 4, 3), share)}L{along((0, 1, 2), share)}" for share in shares)
