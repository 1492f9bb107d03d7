"""An old map in ink and washes, for fantasy."""

from random import Random

from campaign_kit.rules.core.records import Terrain

from ..look import Look
from .terrain import scattered


class Parchment(Look):
    name = folder = "parchment"
    # A shield, and a banner for the armies with the same foot.
    fields = (
        ("M-13-13h26v13q0 11-13 16q-13-5-13-16z", "M-13-16h26v25q-3 7-13 10q-10-3-13-10z"),
        ("M0-14.5a14.5 14.5 0 1 0 .01 0z", "M-13-5a13 12 0 0 1 26 0v12a13 12 0 0 1-26 0z"),
        ("M-13-13h26v29l-13-4-13 4z", "M-13-16h26v36l-13-4-13 4z"),
    )

    def ground(self, terrain: Terrain, variation: int) -> str:
        """A little lighter or darker, as a wash laid by hand would be."""
        scattered(terrain, variation, random := Random(f"{terrain} {variation}"))
        shift = random.randint(-4, 4)
        return "#" + bytes(part + shift for part in bytes.fromhex(self.palette.ground[terrain][1:])).hex()

    def motifs(self, terrain: Terrain, variation: int) -> str:
        return scattered(terrain, variation, Random(f"{terrain} {variation}"))

    def paper(self, width: float, height: float) -> str:
        """Darker towards its corners. A gradient is slow to paint, so it goes round the plain middle."""
        across, down, colours = 0.41 * width, round(0.41 * height), self.palette
        middle = f"M{width / 2 - across:g} {height / 2:g}" + "".join(
            f"a{across:g} {down} 0 0 0 {2 * across * way:g} 0" for way in (1, -1)
        )
        return (
            f'<radialGradient id="ck-age" r=".75"><stop offset=".55" stop-color="{colours.paper}"/>'
            f'<stop offset="1" stop-color="{colours.aged}"/></radialGradient>'
            f'<rect width="{width:g}" height="{height:g}" fill="{colours.paper}"/>'
            f'<path d="M0 0H{width:g}V{height:g}H0z{middle}" fill="url(#ck-age)"/>'
        )

    def frame(self, width: float, height: float) -> str:
        colours = self.palette
        corners = "".join(
            f"M{x - 7:g} {y:g}l7-7 7 7-7 7z" for x in (20, width - 20) for y in (20, height - 20)
        )
        return (
            f'<g fill="none" stroke="{colours.ink}">'
            f'<rect x="12" y="12" width="{width - 24:g}" height="{height - 24:g}" stroke-width="3"/>'
            f'<rect x="20" y="20" width="{width - 40:g}" height="{height - 40:g}" stroke-width=".8"/>'
            f'<path d="{corners}" fill="{colours.accent}"/></g>'
            f'<path d="M170 97h160m340 0h160" stroke="{colours.faded}"/>'
            f'<path d="M330 97l5-4 5 4-5 4zM660 97l5-4 5 4-5 4z" fill="{colours.accent}"/>'
        )
