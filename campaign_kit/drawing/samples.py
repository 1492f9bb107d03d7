"""A small picture of each look, to choose one by."""

from campaign_kit.looks import Look
from campaign_kit.rules.core.records import Terrain

_WIDTH, _HEIGHT = 210, 140
_SCENERY: dict[Terrain, tuple[int, int]] = {
    "forest": (48, 42),
    "hills": (160, 40),
    "mountains": (46, 100),
    "marsh": (166, 104),
}


def sample_svg(look: Look) -> str:
    """Without the terrain's tiles, which would make it several times as large."""
    art = "".join(
        f'<g transform="translate({x} {y})">{look.motifs(terrain, 0)}</g>'
        for terrain, (x, y) in _SCENERY.items()
    )
    capital = look.sign("capital", f'color="{look.palette.sample}" transform="translate(105 80) scale(1.3)"')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}">'
        f"<defs>{look.signs()}</defs>{look.paper(_WIDTH, _HEIGHT)}{art}{capital}</svg>"
    )
