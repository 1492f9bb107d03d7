"""What the editor lays over a map. Its colours are its own, since it lies on any picture."""

from collections.abc import Iterable

from campaign_kit.rules.core.records import Stroke
from campaign_kit.rules.core.state import State

from .geometry import extent, geometry_for

_BORDER, _DOT, _OUTSIDE = "#c2185b", "#ffa41c", "#1d1710"
_EDGES = {_DOT: "#3b1d00"}  # light on dark, or dark on white: one of the two shows on any ground


def guides(state: State, borders: bool, dots: Iterable[Stroke], crosses: Iterable[Stroke]) -> str:
    """A line between each two places that border, and taps or strokes: `crosses` are off the map."""
    geometry, box = geometry_for(state), extent(state)
    unit = round(
        max(1, max(box.width, box.height) / 1200), 1
    )  # they are looked at with the whole map in view
    pairs = (pair for pair in (state.atlas.borders() if borders else ()) if pair[0] < pair[1])
    lines = "".join(_line(map(geometry.centre, pair)) for pair in pairs)
    arm = 6 * unit
    cross = f"m{-arm:g} {-arm:g} {2 * arm:g} {2 * arm:g}m0 {-2 * arm:g} {-2 * arm:g} {2 * arm:g}"
    # A name can be read through a ring.
    ring = f"m{-arm:g} 0a{arm:g} {arm:g} 0 1 0 {2 * arm:g} 0a{arm:g} {arm:g} 0 1 0 {-2 * arm:g} 0"
    inside, outside = [each for each in dots if each], [each for each in crosses if each]
    # Over a picture's own lines, the map's usual edges are too faint to tell whether they were found.
    found = (key for key in state.hexes if inside and state.is_drawn and state.places[key].shape)
    drawn = (
        ("".join(map(geometry.shape, found)), _DOT, 1.5),
        (lines, _BORDER, 2.5),
        ("".join(_line(each) for each in inside if each[1:]), _DOT, 4),
        ("".join(_line(each[:1]).removesuffix("h0") + ring for each in inside), _DOT, 1.5),
        ("".join(_line(each) + _line(each[:1]) + cross for each in outside), _OUTSIDE, 3.5),
    )
    art = "".join(
        f'<path d="{path}" stroke="{_EDGES.get(colour, "#fff")}" '
        f'stroke-width="{min(wide + 3, 2.2 * wide) * unit:g}"/>'
        f'<path d="{path}" stroke="{colour}" stroke-width="{wide * unit:g}"/>'
        for path, colour, wide in drawn
        if path
    )
    return art and f'<g fill="none" stroke-linecap="round" stroke-linejoin="round">{art}</g>'


def _line(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in points) + "h0"
