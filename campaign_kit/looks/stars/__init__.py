"""Worlds in a dark sky, for science fiction."""

import colorsys
from functools import cache
from random import Random

from campaign_kit.rules.core.records import Terrain

from ..look import Look, luminance
from ..shapes import dots
from .worlds import world

_DIMMEST = 0.17  # the luminance that gives a player's colour a contrast of 4 with the sky
_MOST_STARS = 1500


class Stars(Look):
    name = folder = "stars"
    dark = in_space = True
    printed_as = "stars-printed"
    # A fleet is a ship seen from above, with its prow to the top.
    fields = (
        (
            "M0-15l13 7.5v16l-13 7.5-13-7.5v-16z",
            "M0-27l9 15v9l8 11v14l-7-5h-4l-2 4h-8l-2-4h-4l-7 5v-14l8-11v-9z",
        ),
        ("M0-14.5a14.5 14.5 0 1 0 .01 0z", "M-12-7q0-11 12-15q12 4 12 15v14l5 13-9-3h-16l-9 3 5-13z"),
        ("M-8-13h16l5 5v17l-5 5h-16l-5-5v-17z", "M-12-22l6 5h12l6-5v29l5 13-9-3h-16l-9 3 5-13z"),
    )

    def colour(self, colour: str) -> str:
        return _lightened(colour) if self.dark else colour

    def motifs(self, terrain: Terrain, variation: int) -> str:
        random = Random(f"{terrain} {variation}")
        far = [complex(random.uniform(-36, 36), random.uniform(-22, 34)) for _ in range(7)]
        stars = dots(far[:5], 0.9, self.palette.faded, 0.7) + dots(far[5:], 1.4, self.palette.ink, 0.8)
        art = self.with_own_ids(world(terrain, variation))
        return f'{stars}<g transform="translate(0 6) scale(.82)">{art}</g>'

    def paper(self, width: float, height: float) -> str:
        random, side = Random("sky"), max(width, height)
        clouds = "".join(
            f'<ellipse rx="{wide * side:.0f}" ry="{wide * side * 0.5:.0f}" fill="url(#{self.id(gas)})" '
            f'transform="translate({x * width:.0f} {y * height:.0f}) rotate({turn})" opacity="{opacity}"/>'
            for gas, x, y, wide, turn, opacity in (
                ("violet", 0.2, 0.27, 0.4, -35, 0.3),
                ("blue", 0.72, 0.5, 0.48, -30, 0.3),
                ("rose", 0.88, 0.15, 0.24, 25, 0.22),
                ("teal", 0.2, 0.68, 0.26, 15, 0.16),
            )
        )
        count = min(_MOST_STARS, round(width * height / 1100))
        far = [complex(random.uniform(0, width), random.uniform(0, height)) for _ in range(count)]
        scale = max(1.0, side / 1400)
        return (
            f'<svg width="{width:g}" height="{height:g}">'
            f'<rect width="{width:g}" height="{height:g}" fill="{self.palette.paper}"/>{clouds}'
            + dots(far[count // 5 :], 0.9 * scale, "#aab9e6", 0.45)
            + dots(far[count // 30 : count // 5], 1.4 * scale, "#dbe6ff", 0.6)
            + dots(far[: count // 30], 5 * scale, "#9cc4ff", 0.1)
            + dots(far[: count // 30], 1.9 * scale, "#fff3d6", 0.85)
            + "</svg>"
        )

    def frame(self, width: float, height: float) -> str:
        colours, right, foot = self.palette, width - 14, height - 14
        corners = "".join(
            f'<g transform="translate({x:g} {y:g}) scale({across} {down})">'
            '<path d="M0 96V22L22 0H96" fill="none" stroke-width="3"/>'
            f'<path d="M0 0h13L0 13zM104-1.5h14l-3 3h-14zM124-1.5h7l-3 3h-7z" fill="{colours.accent}" '
            'stroke="none"/></g>'
            for x, across in ((14, 1), (right, -1))
            for y, down in ((14, 1), (foot, -1))
        )
        ticks = "".join(f"M14 {y}h5M{right:g} {y}h-5" for y in range(140, int(foot) - 110, 20))
        wings = "".join(
            f'<path d="M160 96h170l-8 3h-162zM160 102h110l-8 3h-102zM160 108h56l-8 3h-48z'
            f'M146 98l5-5 5 5-5 5z" transform="translate({width / 2:g} 0) scale({way} 1)"/>'
            for way in (1, -1)
        )
        return (
            f'<path d="M36 14H{right - 22:g}l22 22V{foot - 22:g}l-22 22H36l-22-22V36z{ticks}" fill="none" '
            f'stroke="{colours.shore}"/><g stroke="{colours.accent}">{corners}</g>'
            f'<g fill="{colours.accent}" opacity=".85">{wings}</g>'
        )


class PrintedStars(Stars):
    name = "stars-printed"
    dark = False
    palette_file = "printed.toml"
    screen_file = "../plain/screen.css"


@cache
def _lightened(colour: str) -> str:
    """It keeps its hue, so that a player still knows it."""
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    while luminance(colour) < _DIMMEST:
        light, saturation = light + 0.01, saturation * 0.988
        colour = "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()
    return colour
