"""A whole map with no play on it, as files, generators and the editor hand it to a campaign."""

import re
from collections.abc import Collection

from msgspec import structs

from . import limits
from .geography import Link, Place, Shape, link_id
from .graph import codes, folded
from .hexes import MAX_COLUMNS, MAX_ROWS, position
from .messages import Refusal
from .records import About, Hex, MapKind, Picture, Point, Record, Stroke, Terrain
from .state import State
from .vocabulary import Effect

PICTURE_NAME = re.compile(r"[0-9a-f]{24}\.(jpg|png)")
_FURTHEST = 2_000  # hex radii; the largest map is 175 high


class Plot(Record, frozen=True):
    """A place as a map has it. One with a `name` is known by that; its `hex` only ties it to links."""

    hex: str
    terrain: Terrain = "plains"
    impassable: bool = False
    start: bool = False
    site: str = ""
    note: str = ""
    effects: tuple[Effect, ...] = ()
    worth: int | None = None
    name: str = ""
    point: Point = (0, 0)
    shape: Shape = ()
    taps: tuple[Stroke, ...] = ()
    owner: str = ""  # a player's name, where a table of places gives one


class Layout(Record, frozen=True):
    plots: tuple[Plot, ...]
    picture: Picture | None = None
    kind: MapKind = "hexes"
    links: tuple[Link, ...] = ()


def layout_of(state: State) -> Layout:
    effects: dict[str | None, tuple[Effect, ...]] = {}
    for each in state.lasting.values():
        if each.player is None:
            effects[each.hex] = (*effects.get(each.hex, ()), each.effect)
    plots = (
        Plot(
            name,
            place.terrain,
            place.impassable,
            place.start,
            place.site,
            place.note,
            effects.get(name, ()),
            place.worth,
            *(structs.astuple(state.places[name])[1:] if state.is_drawn else ()),
        )
        for name, place in state.hexes.items()
    )
    return Layout(tuple(plots), state.about.picture, state.about.kind, state.atlas.links)


def bare_state(layout: Layout) -> State:
    """The map with nobody on it, to be drawn or edited. It may have no places yet."""
    return State(
        about=About(kind=layout.kind, picture=layout.picture),
        hexes=hexes_of(layout) if layout.plots else {},
        places=places_of(layout),
        links={each.id: each for each in layout.links},
    )


def with_ids_of(state: State, layout: Layout) -> Layout:
    """A named place keeps the id that this campaign has for that name, and any other gets an unused one."""
    known = {folded(each.name): key for key, each in state.places.items() if each.name}
    known |= {folded(state.atlas.called(key)): key for key in state.hexes}
    # No code is given out that is some place's name, since either may be typed.
    fresh = codes({*state.places, *state.hexes, *(plot.name.strip().upper() for plot in layout.plots)})
    ids = {
        plot.hex: (known.pop(folded(plot.name), "") or next(fresh)) if plot.name else plot.hex
        for plot in layout.plots
    }
    plots = (structs.replace(plot, hex=ids[plot.hex]) for plot in layout.plots)
    links = (structs.replace(each, id=link_id(*(ids[end] for end in each.ends))) for each in layout.links)
    return structs.replace(layout, plots=tuple(plots), links=tuple(links))


def hexes_of(layout: Layout) -> dict[str, Hex]:
    """The layout's hexes, or a refusal that says what is wrong with it."""
    check_size(layout.kind, len(layout.plots))
    check_picture(layout.picture)
    hexes: dict[str, Hex] = {}
    for plot in layout.plots:
        if plot.hex in hexes:
            raise Refusal("hex_twice", hex=plot.hex)
        site = site_name(plot.site, plot.effects, plot.worth, plot.name)
        note, worth = limits.clean_text(plot.note), checked_worth(plot.worth)
        hexes[plot.hex] = Hex(
            plot.hex, plot.terrain, None, None, plot.impassable, site, note, plot.start, worth
        )
    _check_names(layout)
    _check_links(layout.links, hexes)
    check_geometry(places_of(layout).values())
    return hexes


def places_of(layout: Layout) -> dict[str, Place]:
    drawn = () if layout.kind == "hexes" else layout.plots
    return {
        each.hex: Place(each.hex, limits.optional_name(each.name), each.point, each.shape, each.taps)
        for each in drawn
    }


def site_name(typed: str, effects: tuple[Effect, ...], worth: int | None, place: str) -> str:
    """A worth needs something to belong to: a site, or a place with a name of its own."""
    is_site = effects or limits.clean_text(typed) or (worth is not None and not place)
    return limits.clean_name(typed or place) if is_site else ""


def checked_worth(worth: int | None) -> int | None:
    return None if worth is None else limits.whole_number(worth, 0, limits.WORTH)


def _check_names(layout: Layout) -> None:
    seen: set[str] = set()
    for plot in layout.plots:
        if layout.kind in ("hexes", "squares"):
            if plot.name:
                raise Refusal("places_are_numbered")
            on_grid(plot.hex)
        elif (name := folded(limits.clean_name(plot.name))) in seen:
            raise Refusal("place_twice", name=plot.name)
        else:
            seen.add(name)


def _check_links(links: Collection[Link], hexes: Collection[str]) -> None:
    if len(links) > limits.LINKS:
        raise Refusal("too_many_links", limit=limits.LINKS)
    for link in links:
        ends = link.id.split()
        if len(ends) != 2 or ends[0] >= ends[1] or not all(end in hexes for end in ends):
            raise Refusal("bad_link", name=link.id[:40])


def check_geometry(places: Collection[Place]) -> None:
    rings = [ring for each in places for polygon in each.shape for ring in polygon]
    lines = [*rings, *(stroke for each in places for stroke in each.taps)]
    if sum(map(len, lines)) > limits.OUTLINE_POINTS:
        raise Refusal("too_many_points", limit=limits.OUTLINE_POINTS)
    for number in (number for each in places for number in each.point):
        limits.whole_number(number, -limits.FURTHEST, limits.FURTHEST)
    points = (point for line in lines for point in line)
    if any(len(ring) < 3 for ring in rings) or any(max(map(abs, each)) > limits.FURTHEST for each in points):
        raise Refusal("bad_shape")


def on_grid(name: str) -> str:
    column, row = position(name)
    if column >= MAX_COLUMNS or row >= MAX_ROWS:
        raise Refusal("off_the_grid", columns=MAX_COLUMNS, rows=MAX_ROWS)
    return name


def check_size(kind: MapKind, count: int) -> None:
    most = limits.HEXES if kind == "hexes" else limits.PLACES
    if not 1 <= count <= most:
        too_many = "map_too_large" if kind == "hexes" else "too_many_places"
        raise Refusal(too_many if count else "empty_map", limit=most)


def check_picture(picture: Picture | None) -> None:
    if picture is None:
        return
    check_geometry([Place("", taps=picture.outside)])
    numbers = (picture.x, picture.y, picture.width, picture.height, picture.rotation)
    sound = all(abs(number) <= _FURTHEST for number in numbers) and 0 <= picture.opacity <= 1
    sound &= all(0 <= x < right <= 1 and 0 <= y < bottom <= 1 for x, y, right, bottom in picture.parts)
    if not sound or min(picture.width, picture.height) <= 0 or not PICTURE_NAME.fullmatch(picture.file):
        raise Refusal("bad_alignment", limit=_FURTHEST)
