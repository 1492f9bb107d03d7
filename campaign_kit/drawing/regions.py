"""The pieces of a drawn map: regions, squares, and the discs of places that have no shape."""

from functools import cache
from itertools import product

from campaign_kit.looks import Look, look_of
from campaign_kit.looks.look import VARIATIONS
from campaign_kit.rules.core.records import TERRAINS, Hex
from campaign_kit.rules.core.state import State

from . import rivers
from .emblems import BESIDE, arms
from .geometry import geometry_for, scatter
from .geometry.shapes import Shapes
from .names import coin, wrapped, written


def _shapes(state: State) -> Shapes:
    geometry = geometry_for(state)
    assert isinstance(geometry, Shapes)
    return geometry


@cache
def art(look: Look) -> str:
    """What the ground refers to, besides the definitions that every map has."""
    clumps = "".join(
        f'<g id="{look.id(terrain)}-clump{variation}" stroke-linejoin="round" stroke-linecap="round">'
        f"{look.motifs(terrain, variation)}</g>"
        for terrain, variation in product(TERRAINS, range(VARIATIONS))
    )
    return (
        f'<defs>{clumps}<pattern id="{look.id("hatching")}" width="9" height="9" '
        f'patternUnits="userSpaceOnUse" patternTransform="rotate(30)"><g fill="{look.palette.barred}">'
        '<path d="M0 0h9v9h-9z" opacity=".16"/><path d="M4 0h1.4v9h-1.4z" opacity=".4"/></g></pattern></defs>'
    )


def shore(state: State, bare: bool) -> str:
    look, geometry = look_of(state), _shapes(state)
    land = [name for name, room in geometry.rooms.items() if not room.is_disc]
    edge = "" if bare or not land else geometry.outline(land)
    washes = "".join(f'<path d="{edge}" stroke-width="{wide}" stroke-opacity=".13"/>' for wide in (22, 12))
    coast = edge and f'{washes}<path d="{edge}" stroke-width="4"/>'
    return f'<g>{art(look)}<g fill="none" stroke="{look.palette.shore}">{coast}</g></g>'


def ground(state: State, place: Hex, bare: bool) -> str:
    """On a picture only a disc has ground of its own."""
    look, geometry = look_of(state), _shapes(state)
    room, variation = geometry.rooms[place.id], scatter(place.id) % VARIATIONS
    edge = geometry.shape(place.id)
    fill = f'fill="{look.ground(place.terrain, variation)}"'
    if room.is_disc and look.in_space:
        orbit = f'stroke="{look.palette.grid}" stroke-opacity=".4" stroke-width="{room.scale:g}"'
        drawn = f'<path d="{edge}" {fill} fill-opacity="{0.75 if bare else 0.3}" {orbit}/>'
        drawn += _scenery(state, place)
    elif room.is_disc:
        drawn = (
            f'<path d="{edge}" stroke="{look.palette.paper}" stroke-width="{9 * room.scale:g}" '
            f'stroke-opacity=".7" {fill}/><path d="{edge}" stroke="{look.palette.shore}" '
            f'stroke-width="{2.6 * room.scale:g}" {fill}/>{_scenery(state, place)}'
        )
    elif bare:  # pale and dark, since the picture may be either
        drawn = (
            f'<path d="{edge}" fill="none" stroke="#fff" stroke-opacity=".3" stroke-width="2.6"/>'
            f'<path d="{edge}" fill="none" stroke="#2b2015" stroke-opacity=".5"/>'
        )
    else:
        line = f'stroke="{look.palette.grid}" stroke-opacity=".45" stroke-width="1.2"'
        drawn = f'<path d="{edge}" {fill} {line}/>{_scenery(state, place)}'
    return f"<g>{drawn}{hatched(look, edge) if place.impassable else ''}</g>"


def hatched(look: Look, edge: str) -> str:
    return f'<path d="{edge}" fill="url(#{look.id("hatching")})"/>'


def clump(look: Look, place: Hex, x: float, y: float, scale: float, number: int = 0) -> str:
    variation = (scatter(place.id) + number) % VARIATIONS
    where = f'transform="translate({x:.0f} {y:.0f}) scale({scale:.2f})"'
    return look.sign(f"{place.terrain}-clump{variation}", where)


def _scenery(state: State, place: Hex) -> str:
    look, geometry = look_of(state), _shapes(state)
    if look.in_space and state.about.kind != "squares":
        room = geometry.rooms[place.id]
        scale = room.radius / 31 if room.is_disc else 1.2 * room.scale
        return clump(look, place, room.centre[0], room.centre[1] - 6 * scale * room.is_disc, scale)
    if place.terrain == "river":
        wet = (
            each.id
            for each in map(state.hexes.__getitem__, state.atlas.neighbours(place.id))
            if each.terrain == "river"
        )
        return rivers.stream(
            look, geometry.centre(place.id), geometry.fords(place.id, wet), geometry.scale(place.id)
        )
    return "".join(clump(look, place, *at, number) for number, at in enumerate(geometry.clumps(place.id)))


def empire(state: State, player: int) -> str:
    """Her picture, or the terrain, shows through. A disc is ringed, and keeps its own colour."""
    geometry, look, colour = _shapes(state), look_of(state), arms(state, player).colour
    land = [name for name in state.empire(player) if not geometry.rooms[name].is_disc]
    discs = [geometry.rooms[name] for name in state.empire(player) if geometry.rooms[name].is_disc]
    drawn = ""
    if land and state.about.picture:
        # White under the colour, and a white line, keep a blue empire in sight on a blue sea.
        outer, inner = geometry.outline(land), geometry.outline(land, 3.6)
        drawn = (
            f'<path d="{outer}" fill="#fff" fill-opacity=".2" stroke="none"/>'
            f'<path d="{outer}" fill="{colour}" fill-opacity=".36" stroke="none"/>'
            f'<path d="{geometry.outline(land, 7.4)}" stroke="#fff" stroke-opacity=".75" stroke-width="2.4"/>'
            f'<path d="{inner}" stroke-width="6.4"/>'
            f'<path d="{outer}" stroke="{look.palette.edge}" stroke-width="1.8"/>'
        )
    elif land:
        outer = geometry.outline(land)
        drawn = (
            f'<path d="{outer}" fill="{colour}" fill-opacity=".15" stroke="none"/>'
            f'<path d="{geometry.outline(land, 7)}" stroke-width="14" stroke-opacity=".2"/>'
            f'<path d="{geometry.outline(land, 2.4)}" stroke-width="4.4"/>'
            f'<path d="{outer}" stroke="{look.palette.edge}" stroke-width="1.5"/>'
        )
    if look.in_space and discs:
        drawn, discs = drawn + _constellation(state, player), []
    for room in discs:
        circle = 'circle cx="{:g}" cy="{:g}"'.format(*room.centre)
        drawn += (
            f'<{circle} r="{room.radius:g}" fill="{colour}" fill-opacity=".16" '
            f'stroke="{look.palette.edge}" stroke-width="{10 * room.scale:g}"/>'
            f'<{circle} r="{room.radius:g}" stroke-width="{7.4 * room.scale:g}"/>'
        )
    return f'<g class="realm" fill="none" stroke="{colour}">{drawn}</g>'


def _constellation(state: State, player: int) -> str:
    """Each of an empire's worlds is ringed with light, and the routes between them take its colour."""
    geometry, colour = _shapes(state), arms(state, player).colour
    worlds = {name: room for name in state.empire(player) if (room := geometry.rooms[name]).is_disc}
    pairs = ((one, other) for one in worlds for other in state.atlas.neighbours(one) if other in worlds)
    ends = (geometry.crossing(*pair) for pair in pairs if pair[0] < pair[1] and geometry.is_road(*pair))
    lanes = "".join("M{:.1f} {:.1f} {:.1f} {:.1f}".format(*start, *end) for start, end in filter(None, ends))
    aura = look_of(state).id(f"aura-{colour[1:]}")
    stops = ((0.3, 0), (0.42, 0.6), (0.52, 0.24), (0.72, 0.09), (1, 0))
    drawn = (
        f'<radialGradient id="{aura}">'
        + "".join(f'<stop offset="{at}" stop-color="{colour}" stop-opacity="{part}"/>' for at, part in stops)
        + "</radialGradient>"
    )
    for room in worlds.values():
        circle = 'circle cx="{:g}" cy="{:g}"'.format(*room.centre)
        drawn += (
            f'<{circle} r="{room.radius / 0.42:.0f}" fill="url(#{aura})" stroke="none"/>'
            f'<{circle} r="{room.radius:g}" stroke-width="{4 * room.scale:g}"/>'
        )
    beams = f'<path d="{lanes}" stroke-width="16" stroke-opacity=".22"/><path d="{lanes}" stroke-width="5"/>'
    return drawn + beams if lanes else drawn


def label(state: State, place: Hex) -> str:
    look, geometry = look_of(state), _shapes(state)
    room, name = geometry.rooms[place.id], state.atlas.called(place.id)
    (x, y), scale = room.centre, room.scale
    if room.is_disc:
        lines, size = wrapped(name, 21 * scale, room.width, 2)
        foot = y - room.radius - 11 * scale
    else:
        lines, size = wrapped(name, 20 * scale, room.width)
        foot = y - (33 if stands_tall(state, place) else 15) * scale
    words = written(look, lines, size, x, foot)
    if place.site and place.site != name:
        lines, size = wrapped(place.site, 12 * scale, room.width, 1)
        words += written(
            look, lines, size, x, y + (54 if state.armies_at(place.id) else 29) * scale, look.palette.site
        )
    return f"<g>{words}{worth(state, place)}</g>"


def stands_tall(state: State, place: Hex) -> bool:
    """Whether a sign or a world stands on its centre."""
    if look_of(state).in_space:
        return True
    return bool(place.building or place.site or place.start or state.clock.citadel == place.id)


def _is_open(state: State, place: Hex) -> bool:
    """Whether it is a region with only its name above the centre."""
    plain = state.about.kind == "squares" or _shapes(state).rooms[place.id].is_disc
    return not (plain or stands_tall(state, place))


def emblem_at(state: State, place: Hex) -> str:
    if look_of(state).in_space and (room := _shapes(state).rooms[place.id]).is_disc:
        out = room.radius / room.scale  # on the ring, clear of the world
        return f"translate({-0.87 * out:.0f} {0.5 * out:.0f}) scale(.8)"
    return "translate(0 3) scale(.7)" if _is_open(state, place) and not state.armies_at(place.id) else BESIDE


def worth(state: State, place: Hex) -> str:
    if (amount := state.worth(place.id)) == 1:
        return ""
    x, y = -32, -21
    if _is_open(state, place):
        x, y = (0 if place.owner is None or state.armies_at(place.id) else -25), 2
    sign = f'<g transform="translate({x} {y})">{coin(look_of(state), amount)}</g>'
    return _shapes(state).placed(place.id, sign)
