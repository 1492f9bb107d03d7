"""What a map's links add to what the eye can see: routes between places, and barriers on borders."""

from functools import lru_cache

from campaign_kit.looks import Look, look_of
from campaign_kit.rules.core.state import State

from .geometry import Geometry, Point, geometry_for


def routes(state: State) -> str:
    look = look_of(state)
    roads = (ends for is_road, ends in _ways(geometry_for(state)) if is_road)
    art = road(look, *roads) + crossing(look, *crossings(state))
    return art and f'<g class="routes">{art}</g>'


def crossings(state: State) -> list[tuple[Point, Point]]:
    return [ends for is_road, ends in _ways(geometry_for(state)) if not is_road]


@lru_cache(maxsize=16)
def _ways(geometry: Geometry) -> list[tuple[bool, tuple[Point, Point]]]:
    joined = (link.ends for link in geometry.atlas.links if not link.cut)
    return [(geometry.is_road(*pair), ends) for pair in joined if (ends := geometry.crossing(*pair))]


def road(look: Look, *ends: tuple[Point, Point]) -> str:
    line = "".join("M{:.1f} {:.1f} {:.1f} {:.1f}".format(*start, *end) for start, end in ends)
    if line and look.in_space:
        pen = f'd="{line}" stroke="{look.palette.route}"'
        beam = ((13, 0.09), (6.5, 0.2), (2, 0.9))
        return "".join(f'<path {pen} stroke-width="{wide}" stroke-opacity="{part}"/>' for wide, part in beam)
    return line and (
        f'<path d="{line}" stroke="{look.palette.paper}" stroke-width="9" stroke-opacity=".8"/>'
        f'<path d="{line}" stroke="{look.palette.route}" stroke-width="4"/>'
    )


def crossing(look: Look, *ends: tuple[Point, Point]) -> str:
    """Dashed and bent, so as not to look like a border."""
    line = "".join(_arc(complex(*start), complex(*end)) for start, end in ends)
    ports = "".join(f"M{x:.1f} {y:.1f}h.01" for pair in ends for x, y in pair)
    paper, colour = look.palette.paper, look.palette.route
    return line and (
        f'<g fill="none" stroke-linecap="round">'
        f'<path d="{line}" stroke="{paper}" stroke-width="7" stroke-opacity=".7"/>'
        f'<path d="{line}" stroke="{colour}" stroke-width="3.2" stroke-dasharray="8 8"/>'
        f'<path d="{ports}" stroke="{colour}" stroke-width="12"/>'
        f'<path d="{ports}" stroke="{paper}" stroke-width="5.5"/></g>'
    )


def _arc(start: complex, end: complex) -> str:
    bend = (start + end) / 2 - (end - start) * 0.14j
    return "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(
        *(length for point in (start, bend, end) for length in (point.real, point.imag))
    )


def barriers(state: State) -> str:
    cut = (link.ends for link in state.atlas.links if link.cut)
    return barrier(look_of(state), "".join(geometry_for(state).frontier(*ends) for ends in cut))


def barrier(look: Look, line: str) -> str:
    """A wall with battlements, which no empire's edge looks like."""
    return line and (
        f'<g class="barriers" fill="none" stroke="{look.palette.ink}">'
        f'<path d="{line}" stroke="{look.palette.paper}" stroke-width="14" stroke-opacity=".85"/>'
        f'<path d="{line}" stroke-width="4"/><path d="{line}" stroke-width="11" stroke-dasharray="4 5"/></g>'
    )
