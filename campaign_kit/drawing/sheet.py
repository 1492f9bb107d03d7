"""The whole map as one SVG or PNG."""

import re
import subprocess
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.looks import look_of
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.state import State
from campaign_kit.words import Voice, say, voice_of

from .geometry import Box, extent, geometry_for
from .legend import HEAD, MARGIN, PAGE, title
from .legend import legend as draw_legend
from .lettering import FONT_FILE, plain
from .pieces import LAYERS, captions, definitions, layer_style, pieces

_COLOUR = re.compile(
    r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|[a-z]{3,20}|(?:rgb|hsl)a?\([\d\s.,%]+\)", re.I
)
_BEYOND_THE_FONT = re.compile("[^\x00-\u017f\u0400-\u04ff\u2010-\u2122]")
_RASTER = Path(__file__).with_name("raster.py")
_TALLEST_MAP = 1500  # on the page, so that a long thin map does not make a scroll
_LONGEST_SIDE = 5000  # pixels


def map_svg(
    state: State,
    language: str = "en",
    *,
    legend: bool = True,
    layers: Collection[str] = LAYERS,
    shade: Mapping[str, str] | None = None,
    glow: Iterable[str] = (),
    picture: str | None = None,
) -> str:
    """The map as a document of its own.

    With a legend it is a framed sheet. Without, it is transparent and covers just `extent(state)`, so
    that pictures of single layers can be stacked; only a dark look's terrain brings its own paper.
    `shade` gives hexes CSS colours, `glow` marks hexes, and `picture` is the URL (for a file or a
    PNG, the data URL) of the club's own picture.
    """
    if unknown := sorted(set(layers) - set(LAYERS)):
        raise CampaignError("map.unknown_layer", layer=unknown[0][:40], known=LAYERS)
    drawn = {layer: layer_svg(state, layer, picture) for layer in layers}
    shaded = _shading(state, {_id_of(state, name): colour for name, colour in (shade or {}).items()})
    drawn["empires"] = shaded + drawn.get("empires", "") + glowing(state, [_id_of(state, n) for n in glow])
    art = "".join(drawn.get(layer, "") for layer in LAYERS)
    box, voice, look = extent(state), voice_of(state, language), look_of(state)
    if legend:
        with_terrain = "terrain" in layers and not (picture and state.about.picture)
        art, box = _sheet(state, voice, art, box, with_terrain)
    elif look.dark and "terrain" in layers:
        art = f'<g transform="translate({box.x:g} {box.y:g})">{look.paper(box.width, box.height)}</g>{art}'
    name = state.about.name or say("map.name", voice)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box.view}" width="{box.width:g}" '
        f'height="{box.height:g}" role="img" aria-label="{plain(name)}">'
        f"{definitions(look) if '#ck-' in art else ''}{captions(state, voice)}{art}</svg>"
    )


def map_png(state: State, language: str = "en", *, width: int | None = None, **options: Any) -> bytes:
    """The same picture, with `map_svg`'s options. By default it is wide enough to read each hex's label."""
    svg = map_svg(state, language, **options)
    if width is None:
        across, down = _size(svg)
        wanted = max(2000, geometry_for(state).legible * extent(state).width)
        width = round(min(wanted, _LONGEST_SIDE * min(1, across / down)))
    return rastered(svg, width)


def rastered(svg: str, width: int) -> bytes:
    # Names in other scripts fall back on the computer's fonts, which are slow to list.
    fonts = "all" if _BEYOND_THE_FONT.search(svg) else "own"
    command = [sys.executable, "-P", str(_RASTER), *map(str, (*_size(svg), width, FONT_FILE)), fonts]
    drawn = subprocess.run(command, input=svg.encode(), capture_output=True)
    if drawn.returncode:
        cause = drawn.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CampaignError("export.no_png", cause=cause or str(drawn.returncode))
    return drawn.stdout


def _size(svg: str) -> tuple[float, float]:
    across, down = re.findall(r' width="([\d.]+)" height="([\d.]+)"', svg[:300])[0]
    return float(across), float(down)


def layer_svg(state: State, layer: str, picture: str | None = None) -> str:
    """One layer as a group, for a page that holds `definitions` once and many turns of the map."""
    style = layer_style(look_of(state))
    return f'<g class="{layer}" {style}>{"".join(pieces(state, layer, picture).values())}</g>'


def _sheet(state: State, voice: Voice, art: str, box: Box, with_terrain: bool) -> tuple[str, Box]:
    wide = PAGE - 2 * MARGIN + 16
    high = round(min(wide * box.height / box.width, _TALLEST_MAP))
    key, bottom = draw_legend(state, voice, HEAD + high + 10, with_terrain)
    look, height = look_of(state), bottom + 26
    overflow = "hidden" if state.about.picture else "visible"  # clipping is slow, and nothing else juts out
    sheet = (
        f'{look.paper(PAGE, height)}<svg x="{MARGIN - 8}" y="{HEAD}" width="{wide}" height="{high}" '
        f'viewBox="{box.view}" overflow="{overflow}">{art}</svg>'
        f'<g {look.lettering} fill="{look.palette.ink}" stroke-linejoin="round">'
        f"{look.frame(PAGE, height)}{title(state, voice)}{key}</g>"
    )
    return sheet, Box(0, 0, PAGE, height)


def _id_of(state: State, name: str) -> str:
    """What the map has not got is left as it is, and is not drawn."""
    with suppress(Refusal):
        return name if name in state.hexes else state.atlas.named(name)
    return name


def _shading(state: State, shade: Mapping[str, str]) -> str:
    paths: dict[str, list[str]] = {}
    for name, colour in shade.items():
        if not isinstance(colour, str) or not _COLOUR.fullmatch(colour):
            raise CampaignError("map.not_a_colour", hex=str(name)[:20], colour=str(colour)[:40])
        if name in state.hexes:
            paths.setdefault(colour, []).append(geometry_for(state).shape(name))
    return "".join(f'<path d="{"".join(path)}" fill="{fill}" opacity=".78"/>' for fill, path in paths.items())


def glowing(state: State, glow: Iterable[str]) -> str:
    rings = "".join(geometry_for(state).outline([name], 3.5) for name in glow if name in state.hexes)
    colours = look_of(state).palette
    return rings and (
        '<g class="glow" stroke-linejoin="round" stroke-linecap="round" stroke-dasharray="22 24" '
        f'stroke-dashoffset="11"><path d="{rings}" fill="{colours.glow}" fill-opacity=".5" '
        f'stroke="{colours.edge}" stroke-width="7"/>'
        f'<path d="{rings}" fill="none" stroke="{colours.glow_ring}" stroke-width="4.4"/></g>'
    )
