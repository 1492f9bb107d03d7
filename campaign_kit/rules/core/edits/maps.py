"""The map itself: its size and shape, and a club's own picture under it."""

import math
from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from .. import limits
from ..actions import Aim, Edit
from ..atlas import Atlas
from ..draft import Draft
from ..geography import RADIUS, Place
from ..hexes import MAX_COLUMNS, label, position
from ..layouts import Layout, Plot, check_picture, check_size, hexes_of, on_grid, places_of, with_ids_of
from ..maps import generate_map
from ..messages import Message, Refusal, message
from ..records import Hex, Picture, Terrain
from ..setup import set_out_afresh, spots_in
from ..sliding import rename_hexes, slide
from ..state import State
from .land import endow_site, hex_list, warn_of_losses

Edge = Literal["north", "south", "west", "east"]
_BORDERS_NAMED = 12


def fitted(state: State, file: str) -> Picture:
    """A picture stretched over the whole map."""
    if state.is_drawn:
        return _over_places(state, file)
    cells = [position(name) for name in state.hexes]
    lefts = [1.5 * column for column, _ in cells]
    tops = [math.sqrt(3) * (row + column % 2 / 2) for column, row in cells]
    box = (min(lefts), min(tops), max(lefts) - min(lefts) + 2, max(tops) - min(tops) + math.sqrt(3))
    x, y, width, height = (round(length, 3) for length in box)
    return Picture(file, x, y, width, height)


def _over_places(state: State, file: str) -> Picture:
    places = [state.places[key] for key in state.hexes]
    points = [point for each in places for edge, *_ in each.shape for point in edge]
    points += [(x + by, y + by) for x, y in (p.point for p in places if not p.shape) for by in (-100, 100)]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    return Picture(file, *(length / RADIUS for length in (left, top, right - left, bottom - top)))


def _relay(draft: Draft, places: dict[str, Hex], layout: Layout | None = None) -> None:
    """Makes these the map's hexes, and warns of what went with those that are gone."""
    old_kind = draft.about.kind
    if layout:
        draft.amend("about", kind=layout.kind, picture=layout.picture)
    check_size(draft.about.kind, len(places))
    gone = [place for name, place in draft.hexes.items() if name not in places]
    armies = [army.id for army in draft.armies.values() if army.hex and army.hex not in places]
    drawn = {
        key: each if key in places else Place(key, each.name)
        for key, each in (draft.places | (places_of(layout) if layout else {})).items()
        if key not in places or draft.is_drawn
    }
    draft.lay_out(places, drawn, {each.id: each for each in layout.links} if layout else None)
    if in_use := [place.id for place in gone if place.owner or place.site]:
        listed = hex_list(draft, in_use)
        if old_kind == draft.about.kind:
            draft.warn("hexes_in_use_gone", hexes=listed)
        else:  # the campaign's word for a place is now the new map's
            counted = message(f"map_size.{old_kind}", count=len(in_use))
            draft.warn("old_map_gone", hexes=counted if isinstance(listed, Message) else listed)
    if armies:
        draft.warn("armies_off_map", armies=tuple(map(draft.army_name, armies)))
    warn_of_losses(draft, gone)


def _require_grid(state: State) -> None:
    if state.is_drawn:
        raise Refusal("not_a_grid")


def _warn_of_room(draft: Draft) -> None:
    waiting = sum(not draft.empire(each.id) for each in draft.players.values() if not each.left)
    if waiting and draft.setting_up:
        try:
            spots_in(draft, waiting - 1)
        except Refusal:
            draft.warn("little_room", count=waiting)


class AddHexes(Edit, frozen=True):
    hexes: tuple[str, ...]
    terrain: Terrain = "plains"

    def apply(self, draft: Draft) -> None:
        _require_grid(draft)
        new = {name: Hex(name, self.terrain) for name in map(on_grid, self.hexes) if name not in draft.hexes}
        if not new:
            raise Refusal("nothing_to_change")
        draft.log("hexes_added", hexes=hex_list(draft, new))
        _relay(draft, {**draft.hexes, **new})


class RemoveHexes(Edit, frozen=True):
    hexes: tuple[str, ...]

    def apply(self, draft: Draft) -> None:
        gone = {draft.find("hexes", name).id for name in self.hexes}
        if not gone:
            raise Refusal("nothing_to_change")
        draft.log("hexes_removed", hexes=hex_list(draft, gone))
        _relay(draft, {name: place for name, place in draft.hexes.items() if name not in gone})
        _warn_of_room(draft)


class ResizeMap(Edit, frozen=True):
    """Add so many columns or rows at an edge, or with a negative number trim them.

    Hexes keep their names, unless the map has to grow past column A or row 1.
    """

    edge: Edge
    by: int

    def apply(self, draft: Draft) -> None:
        _require_grid(draft)
        count = limits.whole_number(self.by, -MAX_COLUMNS, MAX_COLUMNS)
        if not count:
            raise Refusal("nothing_to_change")
        axis, outwards = self.edge in ("north", "south"), 1 if self.edge in ("south", "east") else -1
        cells = {position(name): place for name, place in draft.hexes.items()}
        rim = outwards * max(outwards * cell[axis] for cell in cells)
        if count < 0:
            RemoveHexes(tuple(p.id for c, p in cells.items() if (rim - c[axis]) * outwards < -count)).apply(
                draft
            )
            return
        across = sorted({cell[not axis] for cell in cells})
        lines = range(rim + outwards, rim + outwards * (count + 1), outwards)
        new = [(other, line) if axis else (line, other) for line in lines for other in across]
        names = _make_room(draft, new)
        AddHexes(tuple(names)).apply(draft)


def _make_room(draft: Draft, new: list[tuple[int, int]]) -> list[str]:
    """Slides the whole map until these cells have names too, and returns their names."""
    cells = [*map(position, draft.hexes), *new]
    right = max(0, -min(column for column, _ in cells))
    # Heights are in half hexes: a slide by an odd number of columns goes half a hex up or down as well.
    top = min(2 * row + column % 2 for column, row in cells)
    down = max(-(right % 2), -top)
    down += (down + right) % 2

    def slid(cell: tuple[int, int]) -> str:
        return label(*slide(cell, right, down))

    if right or down:
        renamed = {name: on_grid(slid(position(name))) for name in draft.hexes}
        old, now = next(iter(renamed.items()))
        rename_hexes(draft, renamed)
        draft.amend("about", slid=(draft.about.slid[0] + right, draft.about.slid[1] + down))
        if picture := draft.about.picture:
            x, y = picture.x + 1.5 * right, picture.y + math.sqrt(3) / 2 * down
            draft.amend("about", picture=structs.replace(picture, x=x, y=round(y, 3)))
        draft.warn("hexes_renamed", old=old, new=now)
    return list(map(slid, new))


class ReplaceMap(Edit, frozen=True):
    """Owners, buildings and armies stay on the places that both maps have, which are known by their names.

    Before the first game, an empire that the new map has no room for moves, and with `afresh` all do.
    """

    layout: Layout
    afresh: bool = False

    def apply(self, draft: Draft) -> None:
        hexes_of(self.layout)  # its faults are told in its own ids
        places = hexes_of(layout := with_ids_of(draft, self.layout))
        owners = _owners(draft, layout)
        # A grid's label may be a drawn place's code by chance, and they are not the same ground.
        kept = {
            plot.hex: places[plot.hex]
            for plot in layout.plots
            if plot.hex in draft.hexes and (plot.name or draft.atlas.called(plot.hex) == plot.hex)
        }
        moving = [
            each
            for each in draft.players
            if is_unfought(draft) and (self._must_move(draft, each, kept) or (owners and draft.plays(each)))
        ]
        before = draft.snapshot()
        for name in [each for player in moving for each in draft.empire(player)]:
            draft.edit(draft.hexes[name], owner=None, building=None)
        for army in [each for player in moving for each in draft.in_field(player)]:
            draft.edit(army, hex=None)
        for army in [each for each in draft.armies.values() if each.hex in places.keys() - kept.keys()]:
            draft.edit(army, hex=None)
        for name in kept:
            old = draft.hexes[name]
            places[name] = structs.replace(
                places[name], owner=old.owner, building=old.building, marks=old.marks
            )
        draft.log("map_replaced", hexes=message(f"map_size.{layout.kind}", count=len(places)))
        _relay(draft, places, layout)
        draft.system.check_map(draft)
        if is_unfought(before):
            _deal_out(draft, owners)
        elif any(draft.hexes[name].owner != player for name, player in owners.items()):
            draft.warn("owners_kept")
        for lasting in [each for each in draft.lasting.values() if each.player is None]:
            draft.drop(lasting)
        for plot in layout.plots:
            if plot.effects:
                endow_site(draft, places[plot.hex], plot.effects)
        if closed := [name for name, place in places.items() if place.impassable and place.owner]:
            draft.warn("impassable_in_use", hexes=hex_list(draft, closed))
        for battle in [
            each for each in draft.battles.values() if each.hex and set(each.players) & set(moving)
        ]:
            draft.edit(battle, hex=None)
        if moved := set_out_afresh(draft, before, moving):
            draft.warn("capitals_moved", players=tuple(map(draft.name, moved)))
        if apart := pieces_apart(draft):
            draft.tell(apart)
        _warn_of_room(draft)

    def _must_move(self, state: State, player: int, places: dict[str, Hex]) -> bool:
        lost = (name not in places or places[name].impassable for name in state.empire(player))
        return state.plays(player) and (self.afresh or any(lost))


class Redraw(Edit, frozen=True):
    """A drawn map's own layout, changed: its places' names, shapes and worth, its links and its picture.

    Places are known by their ids, so play stays on one that is renamed. They may be added or left out.
    """

    layout: Layout

    def apply(self, draft: Draft) -> None:
        layout = self.layout
        if not draft.is_drawn or layout.kind != draft.about.kind:
            raise Refusal("other_kind_of_map")
        places = {
            key: structs.replace(draft.hexes.get(key, each), worth=each.worth)
            for key, each in hexes_of(layout).items()
        }
        added, gone = places.keys() - draft.hexes.keys(), draft.hexes.keys() - places.keys()
        if gone:
            draft.log("hexes_removed", hexes=hex_list(draft, gone))
        before = draft.atlas
        _relay(draft, places, layout)
        if added:
            draft.log("hexes_added", hexes=hex_list(draft, added))
        elif not gone:
            draft.log("map_redrawn")
        for news in border_news(before, draft.atlas):
            draft.tell(news)
        _warn_of_room(draft)


def border_news(before: Atlas, after: Atlas) -> Iterator[Message]:
    """Those of a place that is gone need no telling."""
    old, new = ({pair for pair in each.borders() if pair[0] < pair[1]} for each in (before, after))
    for key, pairs in (("borders_added", new - old), ("borders_removed", old - new)):
        listed = [message("map.pair", hex=a, hexes=b) for a, b in sorted(pairs) if {a, b} <= after.ids]
        if more := len(listed[_BORDERS_NAMED:]):
            listed[_BORDERS_NAMED:] = [message("loss.more", count=more)]
        if listed:
            yield message(f"log.{key}", borders=tuple(listed))


def pieces_apart(state: State) -> Message | None:
    """A warning for a map with places that no way leads to."""
    if state.about.kind == "territories" or len(pieces := state.atlas.pieces()) < 2:
        return None
    if len(pieces) == len(state.hexes):
        return message("warning.no_routes")
    return message("warning.map_in_pieces", count=len(pieces), hexes=tuple(each[0] for each in pieces[:5]))


def _owners(state: State, layout: Layout) -> dict[str, int]:
    players = {each.name.casefold(): each.id for each in state.players.values() if not each.left}
    owned = [plot for plot in layout.plots if plot.owner]
    for plot in owned:
        if plot.owner.casefold() not in players:
            raise Refusal("unknown_owner", name=plot.name or plot.hex, owner=plot.owner[:40])
    return {plot.hex: players[plot.owner.casefold()] for plot in owned}


def _deal_out(draft: Draft, owners: dict[str, int]) -> None:
    """An empire that has no capital gets one in the first of its places."""
    for name, player in owners.items():
        place = draft.hexes[name]
        if place.owner != player:
            draft.edit(
                place, owner=player, building="city" if place.building == "capital" else place.building
            )
    for name, player in owners.items():
        if not draft.capital(player):
            draft.edit(draft.hexes[name], building="capital")
            draft.edit(draft.players[player], homeless=False)


def is_unfought(state: State) -> bool:
    """Unless empires have grown, as in a campaign that was brought in from paper."""
    has_grown = state.turn > 1 and any(
        len(state.empire(each)) > state.rules.first_hexes for each in state.players
    )
    return not (has_grown or any(each.played for each in state.battles.values()))


class NewMap(Edit, frozen=True):
    """A size that is not given is chosen to suit the players."""

    seed: int
    columns: int | None = None
    rows: int | None = None
    shape: str = "rectangle"

    def aims(self, state: State) -> Iterator[Aim]:
        """Before the first game the empires move to the new map, with all that they have."""
        if is_unfought(state):
            owned = [place.id for place in state.hexes.values() if place.owner]
            yield from ((kind, name) for kind in ("capitals", "hexes", "buildings") for name in owned)
            yield from (("armies", army) for army in state.armies)

    def apply(self, draft: Draft) -> None:
        players = max(2, sum(not player.left for player in draft.players.values()))
        # A size of her own choosing is hers to fill, so it is only warned of.
        room_for = 2 if self.columns and self.rows else players
        try:
            places = generate_map(
                players, self.seed, self.columns, self.rows, self.shape, draft.system.country
            )
        except Refusal:
            places = generate_map(
                room_for, self.seed, self.columns, self.rows, self.shape, draft.system.country
            )
        plots = (Plot(name, place.terrain, place.impassable) for name, place in places.items())
        ReplaceMap(Layout(tuple(plots)), afresh=True).apply(draft)


class SetPicture(Edit, frozen=True):
    """Show, align or with None take away the picture under the grid."""

    picture: Picture | None

    def aims(self, state: State) -> Iterator[Aim]:
        yield "picture", None

    def apply(self, draft: Draft) -> None:
        check_picture(self.picture)
        old = draft.about.picture
        same = old and self.picture and old.file == self.picture.file
        draft.amend("about", picture=self.picture)
        draft.log("picture_aligned" if same else "picture_set" if self.picture else "picture_removed")
