"""The map in pieces: in each layer, one SVG element for each hex or empire. They are in no language.

A page that holds the pieces of one state needs only `changes` to show another.
"""

import textwrap
import weakref
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from campaign_kit.looks import Look, look_of
from campaign_kit.looks.look import VARIATIONS
from campaign_kit.rules.core.records import Army, Hex, MapKind, Picture
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.words import Voice, say, voice_of

from . import rivers, routes, terrain
from .emblems import BESIDE, Arms, arms
from .geometry import RADIUS, extent, geometry_for, scatter
from .lettering import fitted, plain, text, width

# From the bottom up.
LAYERS = ("terrain", "empires", "buildings", "armies", "labels")
Pieces = dict[str, dict[str, str]]


def layer_style(look: Look) -> str:
    """What the pieces of a layer inherit from the group that holds them."""
    return f'{look.lettering} text-anchor="middle" stroke-linejoin="round"'


def halo(look: Look) -> str:
    return f'stroke="{look.palette.paper}" stroke-width="2.6" stroke-opacity=".75" paint-order="stroke"'


@cache
def definitions(look: Look) -> str:
    """The art that pieces refer to. A page needs it once, inside any SVG element that is not display:none."""
    return f"<defs>{''.join(terrain.tiles(look))}{look.signs()}</defs>"


def captions(state: State, voice: Voice) -> str:
    """The words that pieces refer to, which a page needs as it does `definitions`."""
    if state.about.kind != "territories":
        return ""
    look = look_of(state)
    ink = f'id="{look.id("unclaimed")}" fill="{look.palette.faded}" text-anchor="start"'
    words, size = fitted(say("map.unclaimed", voice), 23, 150)
    return f"<defs>{text(words, 0, 0, size, ink)}</defs>"


class _Painter(NamedTuple):
    """The pieces that differ with the kind of map. The flag says that the club's picture is under them."""

    shore: Callable[[State, bool], str]
    ground: Callable[[State, Hex, bool], str]
    empire: Callable[[State, int], str]
    label: Callable[[State, Hex], str]
    emblem_at: Callable[[State, Hex], str] = lambda *_: BESIDE


def _painter(state: State) -> _Painter:
    return _painter_of(state.about.kind)


@cache
def _painter_of(kind: MapKind) -> _Painter:
    if kind == "hexes":
        return _Painter(_shore, _tile, _empire, _label)
    from . import cards, regions  # they load Shapely

    def square(state: State, place: Hex) -> str:
        name, worth = _label(state, place), regions.worth(state, place)
        return f"<g>{name}{worth}</g>" if worth else name

    if kind == "squares":
        return _Painter(regions.shore, regions.ground, regions.empire, square)
    if kind == "territories":
        return _Painter(cards.shore, cards.ground, cards.empire, cards.label, cards.emblem_at)
    return _Painter(regions.shore, regions.ground, regions.empire, regions.label, regions.emblem_at)


class _Position:
    """Stands for a state, which cannot be a key, and dies with it."""


_DRAWN: weakref.WeakKeyDictionary[_Position, dict[object, Any]] = weakref.WeakKeyDictionary()


def _kept(state: State) -> dict[object, Any]:
    return _DRAWN.setdefault(state.memo.setdefault(_Position, _Position()), {})


def pieces(state: State, layer: str, picture: str | None = None) -> dict[str, str]:
    """All of one layer, in drawing order. `picture` is the URL of the club's own picture, if it has one."""
    kept = _kept(state)
    if layer == "terrain" and picture and state.about.picture and state.about.kind != "territories":
        square = 'width="1" height="1" preserveAspectRatio="none"'
        image = f'<image id="ck-picture" {square} href="{plain(picture)}"/>'
        if "bare" not in kept:
            kept["bare"] = _terrain(state, bare=True)
        return {"picture": f"<defs>{image}</defs>", "placing": _placing(state.about.picture), **kept["bare"]}
    if layer not in kept:
        if layer == "empires":
            found = {str(player): _realm(state, player) for player in state.players}
        elif layer == "terrain":
            found = _terrain(state, bare=False)
        else:
            found = _hex_pieces(state, layer, state.hexes)
        if layer == "buildings":  # above the empires' edges
            found = {"barriers": routes.barriers(state), **found}
        kept[layer] = {name: piece for name, piece in found.items() if piece}
    return kept[layer]


def _terrain(state: State, bare: bool) -> dict[str, str]:
    ground = _hex_pieces(state, "terrain", geometry_for(state).stacked(), bare)
    found = {"shore": _painter(state).shore(state, bare), **ground, "routes": routes.routes(state)}
    return {name: piece for name, piece in found.items() if piece}


def _realm(state: State, player: int) -> str:
    return _painter(state).empire(state, player) if player in state.players and state.empire(player) else ""


def changes(before: State, after: State, picture: str | None = None) -> Pieces | None:
    """The pieces that differ, "" for one that is gone; None for a map of other places, signs, look or ground.

    The answer is kept with the later state, for all the other tabs that are about to ask the same.
    """
    key = (id(before), bool(picture))
    earlier, found = _kept(after).get(key, (None, None))
    if earlier is None or earlier() is not before:
        found = _changes(before, after, bool(picture))
        _kept(after)[key] = (weakref.ref(before), found)
    return found


def _changes(before: State, after: State, has_picture: bool) -> Pieces | None:
    have_cards_moved = after.about.kind == "territories" and geometry_for(before) is not geometry_for(after)
    if before.atlas is not after.atlas or have_cards_moved or extent(before) != extent(after):
        return None
    # Only a drawn map shows what places are worth, and colours a picture more deeply than its own ground.
    if after.is_drawn and (before.rules, not before.about.picture) != (after.rules, not after.about.picture):
        return None
    if before.about.look != after.about.look:
        return None
    if (before.own.buildings, before.own.marks) != (after.own.buildings, after.own.marks):
        return None
    if has_picture and bool(before.about.picture) != bool(after.about.picture):
        return None
    pairs = (
        () if before.hexes is after.hexes else zip(before.hexes.values(), after.hexes.values(), strict=True)
    )
    altered = [(old, new) for old, new in pairs if old is not new and old != new]
    places = {new.id for _, new in altered}
    # A river's course follows the ground beside it.
    places.update(*(after.atlas.neighbours(new.id) for old, new in altered if old.terrain != new.terrain))
    empires = {owner for old, new in altered if old.owner != new.owner for owner in (old.owner, new.owner)}
    (old_forces, new_forces), (old_coats, new_coats) = (
        map(_forces, (before, after)),
        map(_coats, (before, after)),
    )
    places.update(name for name, _ in old_forces.items() ^ new_forces.items())
    for player, _ in old_coats.items() ^ new_coats.items():
        empires.add(player)
        places.update(after.empire(player), (army.hex for army in after.in_field(player) if army.hex))
    names = sorted(places & after.hexes.keys())
    bare = has_picture and after.about.picture is not None and after.about.kind != "territories"

    def drawn(state: State) -> Pieces:
        layers = {layer: _hex_pieces(state, layer, names, bare) for layer in LAYERS if layer != "empires"}
        if bare and state.about.picture:
            layers["terrain"]["placing"] = _placing(state.about.picture)
        return layers

    old, new = drawn(before), drawn(after)
    found = {layer: dict(new[layer].items() - old[layer].items()) for layer in new}
    found["empires"] = {str(player): _realm(after, player) for player in empires if player is not None}
    return {layer: differing for layer, differing in found.items() if differing}


def describe(state: State, name: str, language: str) -> str:
    """What the picture shows on a hex, in words."""
    place, voice = state.hexes[name], voice_of(state, language)
    armies, battle, citadel = _forces(state).get(name, ((), False, False))
    parts = (
        state.atlas.called(name),
        place.site != state.atlas.called(name) and place.site,
        say(f"terrain.{place.terrain}", voice),
        place.impassable and say("map.impassable", voice),
        state.name(place.owner),
        place.building and say(f"building.{place.building}", voice),
        *place.marks,
        state.is_drawn and state.worth(name) != 1 and say("map.worth", voice, count=state.worth(name)),
        citadel and say("game.citadel", voice),
        *(f"{say('map.army', voice)} {state.army_name(army.id)}" for army in armies),
        battle and say("map.battle", voice),
    )
    return ", ".join(part for part in parts if isinstance(part, str) and part)


def badge(look: Look, name: str, scale: float, colour: str = "") -> str:
    """One of the signs for a club's own buildings and marks, centred on the origin."""
    outlined = f'stroke="{look.palette.ink}" stroke-width=".9" stroke-linejoin="round"'
    colour = colour or look.palette.nobodys
    return look.sign(f"own-{name}", f'transform="scale({scale:g})" color="{colour}" {outlined}')


def building(state: State, name: str, colour: str) -> str:
    look = look_of(state)
    if own := state.own.building(name):
        return (
            look.sign("yard", 'transform="scale(.7 1)"')
            + f'<g transform="translate(0 -6)">{badge(look, own.sign, 1.9, colour)}</g>'
        )
    return look.sign(name, f'color="{colour}"')


def mark(look: Look, name: str, colour: str = "") -> str:
    disc = f'<circle r="9.5" fill="{look.palette.paper}" stroke="{look.palette.ink}" stroke-width=".9"/>'
    return disc + badge(look, name, 0.72, colour)


def token(coat: Arms, number: int) -> str:
    """An army's banner, centred on the origin."""
    written, colours = numeral(number), coat.look.palette
    size = min(14.0, 22 / width(written, 1))
    return (
        f'<path d="{coat.banner}" fill="{colours.paper}" stroke="{colours.edge}" stroke-width="5.4"/>'
        f'<path d="{coat.banner}" fill="{coat.colour}" stroke="{colours.piping}" stroke-width="2.2"/>'
        + coat.device("translate(0 -7) scale(.62)")
        + text(written, 0, 12, size, f'fill="{coat.ink}" text-anchor="middle"')
    )


def _coats(state: State) -> dict[int, tuple[int, str, str]]:
    return {
        player.id: (number, player.colour, player.name)
        for number, player in enumerate(state.players.values())
    }


def _forces(state: State) -> dict[str, tuple[tuple[Army, ...], bool, bool]]:
    """For each hex with any of them: its armies, whether a battle is due, whether the Citadel is there."""
    if "map forces" not in state.memo:
        armies: dict[str | None, list[Army]] = {}
        for army in state.armies.values():
            armies.setdefault(army.hex, []).append(army)
        battles = {battle.hex for battle in state.battles_of_turn() if not battle.settled}
        citadel = state.clock.citadel
        state.memo["map forces"] = {
            name: (tuple(armies.get(name, ())), name in battles, name == citadel)
            for name in {*armies, *battles, citadel}
            if name
        }
    return state.memo["map forces"]


def _hex_pieces(state: State, layer: str, names: Iterable[str], bare: bool = False) -> dict[str, str]:
    if layer == "terrain":
        return {name: _painter(state).ground(state, state.hexes[name], bare) for name in names}
    draw = {"buildings": _holding, "armies": _host, "labels": _painter(state).label}[layer]
    return {name: draw(state, state.hexes[name]) for name in names}


def _shore(state: State, bare: bool) -> str:
    edge, colour = "" if bare else geometry_for(state).outline(state.hexes), look_of(state).palette.shore
    washes = "".join(f'<path d="{edge}" stroke-width="{wide}" stroke-opacity=".13"/>' for wide in (22, 12))
    return f'<g fill="none" stroke="{colour}">{washes}<path d="{edge}" stroke-width="4"/></g>' if edge else ""


def _placing(picture: Picture) -> str:
    x, y, across, down = (RADIUS * length for length in (picture.x, picture.y, picture.width, picture.height))
    turn = f"rotate({picture.rotation:g} {x + across / 2:g} {y + down / 2:g})"
    move = f"translate({x:g} {y:g}) scale({across:g} {down:g})"
    return f'<use href="#ck-picture" transform="{turn} {move}" opacity="{picture.opacity:g}"/>'


def _tile(state: State, place: Hex, bare: bool) -> str:
    look, variation = look_of(state), scatter(place.id) % VARIATIONS
    ground = look.sign("grid" if bare else f"{place.terrain}{variation}")
    if place.terrain == "river" and not bare:
        ground += rivers.course(look, state.hexes, place.id)
    return geometry_for(state).placed(
        place.id, ground + look.sign("impassable") if place.impassable else ground
    )


def _empire(state: State, player: int) -> str:
    land, outline = state.empire(player), geometry_for(state).outline
    colour, edge = arms(state, player).colour, look_of(state).palette.edge
    return (
        f'<g fill="none" stroke="{colour}">'
        f'<path d="{outline(land, 7)}" fill="{colour}" fill-opacity=".13" '
        'stroke-width="14" stroke-opacity=".22"/>'
        f'<path d="{outline(land, 2.6)}" stroke-width="4.4"/>'
        f'<path d="{outline(land)}" stroke="{edge}" stroke-width="1.3"/></g>'
    )


def _holding(state: State, place: Hex) -> str:
    look = look_of(state)
    coat = None if place.owner is None else arms(state, place.owner)
    art, colour = "", coat.colour if coat else look.palette.nobodys
    if place.building:
        art = (
            look.sign("clearing")
            + f'<g transform="translate(2 0)">{building(state, place.building, colour)}</g>'
        )
    elif place.start and not coat:
        art = look.sign("start")
    elif place.site:
        art = look.sign("clearing") + look.sign("site")
    if coat:
        art += f'<g transform="{_painter(state).emblem_at(state, place)}">{coat.emblem()}</g>'
    signs = [each.sign for each in state.own.marks if each.name in place.marks] if place.marks else []
    # Down the hex's right side, closing up when there are many.
    for index, name in enumerate(signs):
        y = (index - (len(signs) - 1) / 2) * min(19, 40 / len(signs))
        art += f'<g transform="translate({37 - abs(y) * 0.58:.1f} {y:.1f})">{mark(look, name, colour)}</g>'
    return geometry_for(state).placed(place.id, art)


def _host(state: State, place: Hex) -> str:
    armies, battle, citadel = _forces(state).get(place.id, ((), False, False))
    look, art = look_of(state), ""
    if citadel:
        shared = place.building or place.site or armies
        art = look.sign(
            "citadel",
            f'transform="{"translate(27 -25) scale(.72)" if shared else "translate(0 8) scale(.92)"}"',
        )
    # Banners stand below the centre, which stays free for a tap on the hex itself.
    rows = 1 if len(armies) <= 4 else 2
    abreast = -(-len(armies) // rows)
    scale = min(1 / rows + 0.06 * (rows - 1), 2.7 / (abreast or 1))
    for index, army in enumerate(armies):
        row, file = divmod(index, abreast)
        x = (file - (min(abreast, len(armies) - row * abreast) - 1) / 2) * 30 * scale
        y = 3 + (19 + 36 * row) * scale
        art += (
            f'<g data-army="{army.id}" transform="translate({x:.1f} {y:.1f}) scale({scale:.2f})">'
            f"{token(arms(state, army.player), army.number)}</g>"
        )
    if battle:
        art += look.sign("battle", f'x="{-27 if citadel else 29}" y="-22"')
    return geometry_for(state).placed(place.id, art)


def _label(state: State, place: Hex) -> str:
    x, y = geometry_for(state).centre(place.id)
    crowned = place.building in ("capital", "tower", "city")
    colours = (look := look_of(state)).palette
    ink = f'fill="{colours.label}"' + (f" {halo(look)}" if state.about.picture or look.dark else "")
    name = text(place.id, x - 16 * crowned, y - 28.5, 11.5, ink)
    if not place.site:
        return name
    # Under banners there is room for one line only.
    crowded = bool(state.armies_at(place.id))
    first, *rest = [place.site] if crowded else textwrap.wrap(place.site, 16) or [""]
    rows = [fitted(line, 10.5, 104) for line in (first, " ".join(rest)) if line] or [("", 10.5)]
    wide, high = max(width(*row) for row in rows) + 10, 11 * len(rows) + 4
    top = y + (36.5 if crowded else 15)
    plaque = (
        f'<path d="M{x - wide / 2 - 4:.1f} {top:.1f}h{wide + 8:.1f}l-4 {high / 2} 4 {high / 2}'
        f'h{-wide - 8:.1f}l4-{high / 2}z" fill="{colours.plaque}" stroke="{colours.ink}" stroke-width=".9"/>'
    )
    words = "".join(
        text(line, x, top + 11 * (n + 1), size, f'fill="{colours.site}"')
        for n, (line, size) in enumerate(rows)
    )
    return f"<g>{name}{plaque}{words}</g>"
