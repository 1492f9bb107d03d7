"""The pieces of a campaign with no map: a card for each territory, under its owner's heading."""

from campaign_kit.looks import look_of
from campaign_kit.looks.look import VARIATIONS
from campaign_kit.rules.core.records import Hex
from campaign_kit.rules.core.state import State

from . import regions
from .emblems import arms
from .geometry import Box, geometry_for, scatter
from .geometry.cards import BAND, WIDTH, Cards
from .lettering import fitted, text
from .names import coin, wrapped, written


def _cards(state: State) -> Cards:
    geometry = geometry_for(state)
    assert isinstance(geometry, Cards)
    return geometry


def shore(state: State, bare: bool) -> str:
    look = look_of(state)
    rows = _cards(state).headings.get(None, [])
    headings = [look.sign("unclaimed", f'x="{box.x + 2:g}" y="{box.y + 28:g}"') for box in rows[:1]]
    headings += [_rule(box, look.palette.nobodys) for box in rows]
    return f"<g>{regions.art(look)}{''.join(headings)}</g>"


def _rule(box: Box, colour: str) -> str:
    return f'<path d="M{box.x:g} {box.y + 37:g}h{box.width:g}" stroke="{colour}" stroke-width="2.5"/>'


def ground(state: State, place: Hex, bare: bool) -> str:
    look, geometry = look_of(state), _cards(state)
    edge, (x, y), colours = geometry.outline([place.id]), geometry.corner(place.id), look.palette
    fill = look.ground(place.terrain, scatter(place.id) % VARIATIONS)
    clumps = [regions.clump(look, place, x + across, y + 88, 0.72, across) for across in (37, 120)]
    if look.in_space:
        clumps = [regions.clump(look, place, *geometry.centre(place.id), 0.95)]
    return (
        f'<g><path d="{edge}" transform="translate(1.5 3)" fill="{colours.shore}" opacity=".3"/>'
        f'<path d="{edge}" fill="{fill}"/>{"".join(clumps)}'
        f"{regions.hatched(look, edge) if place.impassable else ''}"
        f'<path d="M{x:g} {y + BAND:g}v{9 - BAND}q0-9 9-9h{WIDTH - 18}q9 0 9 9v{BAND - 9}z" '
        f'fill="{colours.plaque}"/>'
        f'<path d="{edge}M{x:g} {y + BAND:g}h{WIDTH}" fill="none" stroke="{colours.shore}" '
        'stroke-width="1.2"/></g>'
    )


def empire(state: State, player: int) -> str:
    look, geometry, coat = look_of(state), _cards(state), arms(state, player)
    land, headings = state.empire(player), ""
    for box in geometry.headings[player]:
        name, size = fitted(state.players[player].name, 23, box.width - 36)
        headings += (
            f'<g transform="translate({box.x + 14:g} {box.y + 19:g}) scale(.85)">{coat.emblem()}</g>'
            + text(name, box.x + 34, box.y + 28, size, f'fill="{look.palette.ink}" text-anchor="start"')
            + _rule(box, coat.colour)
        )
    return (
        f'<g class="realm"><path d="{geometry.outline(land, 2.4)}" fill="{coat.colour}" fill-opacity=".1" '
        f'stroke="{coat.colour}" stroke-width="4.8"/><path d="{geometry.outline(land)}" fill="none" '
        f'stroke="{look.palette.edge}" stroke-width="1.3"/>{headings}</g>'
    )


def emblem_at(state: State, place: Hex) -> str:
    taken = regions.stands_tall(state, place) or state.armies_at(place.id)
    return "translate(-60 18) scale(.7)" if taken else "translate(0 -3) scale(1.3)"


def label(state: State, place: Hex) -> str:
    look, geometry = look_of(state), _cards(state)
    (x, y), room = geometry.corner(place.id), geometry.rooms[place.id]
    lines, size = wrapped(state.atlas.called(place.id), 23, room.width, 2)
    words = written(look, lines, size, room.centre[0], y + BAND / 2 + 1 + size * (len(lines) / 2 - 0.2))
    if place.site and place.site != state.atlas.called(place.id):
        words += written(
            look, *wrapped(place.site, 12, room.width, 1), room.centre[0], y + 119, look.palette.site
        )
    if (worth := state.worth(place.id)) != 1:
        words += f'<g transform="translate({x + 21:g} {y + BAND + 18:g}) scale(1.2)">{coin(look, worth)}</g>'
    return f"<g>{words}</g>"
