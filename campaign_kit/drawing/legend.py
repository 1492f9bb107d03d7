"""What surrounds a printed map: its title, frame and legend. They are laid out on a page 1,000 units wide."""

from collections.abc import Iterator, Sequence

from campaign_kit.looks import Look, look_of
from campaign_kit.rules.core.dates import turn_title
from campaign_kit.rules.core.records import BUILDINGS, TERRAINS, Terrain
from campaign_kit.rules.core.state import State
from campaign_kit.words import Voice, say

from . import rivers, routes
from .emblems import arms, coat
from .geometry import geometry_for
from .lettering import fitted, text
from .names import coin
from .pieces import badge, mark, token

PAGE = 1000
MARGIN = 44
HEAD = 124

Entry = tuple[str, str, str]  # art round the origin, a name, a line under it


def title(state: State, voice: Voice) -> str:
    look = look_of(state)
    name, size = fitted(state.about.name or say("map.name", voice), 38, PAGE - 280)
    when = say("phase.setup" if state.setting_up else turn_title(state, state.turn), voice)
    when, small = fitted(when, 18, 300)
    return (
        f'<g text-anchor="middle">{text(name, PAGE / 2, 72, size)}'
        + text(when, PAGE / 2, 103, small, f'fill="{look.palette.accent}"')
        + "</g>"
        + look.sign("compass", f'x="{PAGE - 84}" y="74"')
        + (look.sign("citadel", 'transform="translate(84 76)"') if state.has("citadel") else "")
    )


def legend(state: State, voice: Voice, top: float, with_terrain: bool) -> tuple[str, float]:
    """The legend from `top` down, and where it ends."""
    look, art = look_of(state), ""
    terrains = _terrains(state, voice) if with_terrain else []
    for heading, entries, columns, step in (
        ("map.empires", _empires(state, voice), 4, 44),
        ("map.signs", _signs(state, voice), 5, 42),
        ("map.terrain", terrains, 8 if all(len(name) <= 10 for _, name, _ in terrains) else 5, 42),
    ):
        if entries:
            art += text(
                say(heading, voice).upper(),
                MARGIN,
                top + 14,
                12,
                f'fill="{look.palette.accent}" letter-spacing="2"',
            )
            rule = f"M{MARGIN} {top + 21:g}H{PAGE - MARGIN}"
            art += f'<path d="{rule}" stroke="{look.palette.faded}" stroke-width=".7"/>'
            art += _table(look, entries, columns, top + 47, step)
            top += 36 + step * -(-len(entries) // columns)
    return art, top


def key_svg(state: State, voice: Voice) -> list[tuple[str, str]]:
    """Each sign and terrain as a small picture with its name, for a page that holds `definitions`."""
    entries = (*_signs(state, voice), *_terrains(state, voice))
    return [(small_svg(art), name) for art, name, _ in entries]


def small_svg(art: str) -> str:
    return f'<svg viewBox="-19 -19 38 38" width="34" height="34" aria-hidden="true">{art}</svg>'


def _table(look: Look, entries: Sequence[Entry], columns: int, top: float, step: int) -> str:
    wide = (PAGE - 2 * MARGIN) / columns
    art = ""
    for index, (picture, name, detail) in enumerate(entries):
        row, column = divmod(index, columns)
        name, size = fitted(name, 16 if detail else 13, wide - 54)
        words = text(name, 25, -2 if detail else 4, size)
        if detail:
            detail, size = fitted(detail, 12, wide - 54)
            words += text(detail, 25, 13, size, f'fill="{look.palette.faded}"')
        x, y = MARGIN + 19 + column * wide, top + row * step
        art += f'<g transform="translate({x:g} {y:g})">{picture}{words}</g>'
    return art


def _empires(state: State, voice: Voice) -> list[Entry]:
    entries = []
    for player in sorted(state.players.values(), key=lambda player: -len(state.empire(player.id))):
        if size := len(state.empire(player.id)):
            race = say(state.race(player.id), voice) if "races" in state.tables else player.race
            detail = " · ".join(filter(None, (say("game.hexes", voice, count=size), race)))
            entries.append((arms(state, player.id).emblem(), player.name, detail))
    return entries


def _signs(state: State, voice: Voice) -> list[Entry]:
    look, places = look_of(state), state.hexes.values()
    small = f'color="{look.palette.sample}" transform="translate(0 4) scale(.66)"'
    tile = 'transform="scale(.38)"'
    # With no armies to build them, a game may never see some.
    built = BUILDINGS if state.has("armies") else {place.building for place in places}
    signs = [
        (look.sign(building, small), f"building.{building}")
        for building in BUILDINGS
        if building in state.buildings and building in built
    ]
    if state.has("armies"):
        signs.append(
            (f'<g transform="scale(.8)">{token(coat(look, 0, look.palette.sample), 2)}</g>', "map.army")
        )
    if state.has("citadel"):
        signs.append((look.sign("citadel", 'transform="translate(0 2) scale(.56)"'), "game.citadel"))
    signs.append((look.sign("battle", 'transform="scale(.9)"'), "map.battle"))
    if any(place.site for place in places):
        signs.append((look.sign("site", small), "map.site"))
    if any(place.start and place.owner is None for place in places):
        signs.append((look.sign("start", 'transform="scale(.8)"'), "map.start"))
    if any(place.impassable for place in places):
        hatched = look.sign("impassable", tile) if not state.is_drawn else _round_hatching(look)
        signs.append((hatched, "map.impassable"))
    signs += _links(state)
    if state.is_drawn and (worth := max(set(map(state.worth, state.hexes)) - {1}, default=None)) is not None:
        signs.append((coin(look, worth), "map.worth_sign"))
    return [*((art, say(key, voice), "") for art, key in signs), *_own_signs(state, voice)]


def _round_hatching(look: Look) -> str:
    lines = "M-15 5l12-20M-9 13l16-27M0 16l14-23M10 12l6-10"
    return (
        f'<circle r="16" fill="{look.palette.barred}" opacity=".16"/>'
        f'<path d="{lines}" stroke="{look.palette.barred}" stroke-opacity=".45"/>'
    )


def _links(state: State) -> Iterator[tuple[str, str]]:
    look, links = look_of(state), state.atlas.links
    if routes.crossings(state):
        yield f'<g transform="scale(.7)">{routes.crossing(look, ((-21, 3), (21, 3)))}</g>', "map.route"
    if any(link.cut and geometry_for(state).frontier(*link.ends) for link in links):
        yield routes.barrier(look, "M-15.5 0h31"), "map.barrier"


def _own_signs(state: State, voice: Voice) -> Iterator[Entry]:
    look = look_of(state)
    for each in state.own.buildings:
        worth = say("own_things.worth_in_key", voice, name=each.name, count=each.worth)
        yield badge(look, each.sign, 1.4, look.palette.sample), each.name if each.worth is None else worth, ""
    for each in state.own.marks:
        yield f'<g transform="scale(1.4)">{mark(look, each.sign, look.palette.sample)}</g>', each.name, ""


def _sample(state: State, terrain: Terrain) -> str:
    look = look_of(state)
    if look.in_space and state.about.kind not in ("hexes", "squares"):
        return f'<g transform="translate(0 -3) scale(.56)">{look.motifs(terrain, 0)}</g>'
    water, ground = rivers.sample(look) if terrain == "river" else "", look.sign(f"{terrain}0")
    if state.is_drawn:
        corner = 4 if state.about.kind == "squares" else 44
        ground = (
            f'<rect x="-44" y="-44" width="88" height="88" rx="{corner}" fill="{look.ground(terrain, 0)}" '
            f'stroke="{look.palette.shore}"/><g transform="scale(.9)">{look.motifs(terrain, 0)}</g>'
        )
    return f'<g transform="scale(.4)">{ground}{water}</g>'


def _terrains(state: State, voice: Voice) -> list[Entry]:
    present = {place.terrain for place in state.hexes.values()}
    return [
        (_sample(state, terrain), say(f"terrain.{terrain}", voice), "")
        for terrain in TERRAINS
        if terrain in present
    ]
