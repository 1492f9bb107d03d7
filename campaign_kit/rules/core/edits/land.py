"""What is on the hexes: owners, buildings, terrain, special sites and capitals."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import UNSET, UnsetType, structs

from ..actions import Aim, Edit
from ..draft import Draft
from ..layouts import checked_worth, site_name
from ..limits import clean_text
from ..messages import Message, Refusal, Text, Value, message
from ..records import Building, Hex, Lasting, Terrain
from ..setup import found_capital
from ..state import State
from ..tables import Note
from ..vocabulary import Effect
from .fields import checked_effects, given

_NAMED_IN_LOG = 30


def hex_list(state: State, names: Iterable[str]) -> Value:
    """For the log, where a whole map's worth of names would not be read."""
    listed = state.atlas.ordered(names)
    return listed if len(listed) <= _NAMED_IN_LOG else message("game.hexes", count=len(listed))


class SetHexes(Edit, frozen=True):
    """Paint one hex or many. A field that is not given stays as it is."""

    hexes: tuple[str, ...]
    owner: int | UnsetType | None = UNSET
    building: Building | UnsetType | None = UNSET
    terrain: Terrain | UnsetType = UNSET
    impassable: bool | UnsetType = UNSET
    start: bool | UnsetType = UNSET

    def aims(self, state: State) -> Iterator[Aim]:
        kinds = {"owner": "hexes", "building": "buildings", "impassable": "hexes_closed"}
        return ((kinds[field], name) for field in given(self, *kinds) for name in self.hexes)

    def apply(self, draft: Draft) -> None:
        changes = given(self, "owner", "building", "terrain", "impassable", "start")
        before = {name: draft.find("hexes", name) for name in self.hexes}
        if not changes or not before:
            raise Refusal("nothing_to_change")
        if isinstance(self.owner, int):
            draft.find("players", self.owner)
        if isinstance(self.building, str) and self.building not in draft.buildings:
            raise Refusal("unknown_own", name=self.building[:40], known=draft.buildings)
        after = {name: structs.replace(place, **changes) for name, place in before.items()}
        draft.lay_out({**draft.hexes, **after})
        draft.log("hexes_set", hexes=hex_list(draft, after), changes=tuple(self._described(draft)))
        _warn_of_hexes(draft, list(before.values()), list(after.values()))
        for player in [each for each in draft.players.values() if each.homeless]:
            if draft.capital(player.id) and draft.built(player.id, None):
                _house(draft, player.id)

    def _described(self, draft: Draft) -> Iterable[Message]:
        if self.owner is not UNSET:
            yield message("change.owner" if self.owner else "change.no_owner", player=draft.name(self.owner))
        if self.building is not UNSET:
            yield message(f"building.{self.building}" if self.building else "change.no_building")
        if self.terrain is not UNSET:
            yield message(f"terrain.{self.terrain}")
        if self.impassable is not UNSET:
            yield message("change.impassable" if self.impassable else "change.passable")
        if self.start is not UNSET:
            yield message("change.start" if self.start else "change.no_start")


def _warn_of_hexes(draft: Draft, before: Sequence[Hex], after: Sequence[Hex]) -> None:
    occupied = {army.hex for army in draft.armies.values()}
    closed = [each for each in after if each.impassable]
    if in_use := [each.id for each in closed if each.owner or each.building or each.id in occupied]:
        draft.warn("impassable_in_use", hexes=hex_list(draft, in_use))
    for owner in sorted({each.owner for each in after if each.owner and each.building == "capital"}):
        if len(capitals := draft.built(owner, "capital")) > 1:
            draft.warn("many_capitals", player=draft.name(owner), hexes=hex_list(draft, capitals))
    warn_of_losses(draft, before)


def warn_of_losses(draft: Draft, before: Iterable[Hex]) -> None:
    """`before` are hexes as they were until this edit."""
    owned = [place for place in before if place.owner]
    crowned = {place.owner for place in owned if place.building == "capital"}
    for owner in sorted({place.owner or 0 for place in owned}):
        if not draft.empire(owner):
            draft.warn("landless", player=draft.name(owner))
        elif owner in crowned and not draft.capital(owner):
            draft.warn("no_capital", player=draft.name(owner))


class PlaceCapital(Edit, frozen=True):
    """Anywhere, with its unowned neighbours. In set-up it moves the empire; later the old one is a city."""

    player: int
    hex: str

    def aims(self, state: State) -> Iterator[Aim]:
        """In set-up the empire and its armies move with it."""
        yield from (("capitals", name) for name in state.built(self.player, "capital"))
        if state.setting_up:
            yield from (("hexes", name) for name in state.empire(self.player))
            yield from (("armies", army.id) for army in state.armies_of(self.player))

    def apply(self, draft: Draft) -> None:
        player = draft.find("players", self.player).id
        draft.find("hexes", self.hex)
        first = draft.players[player].homeless or not draft.empire(player)
        for name in draft.built(player, "capital"):
            draft.edit(draft.hexes[name], building="city")
            if draft.setting_up:
                _vacate(draft, player, draft.hexes[name])
        place, around = draft.hexes[self.hex], draft.around(self.hex)
        found_capital(draft, player, place.id)
        if any(each.owner not in (None, player) for each in (place, *around)):
            draft.warn("capital_crowds", hex=place.id)
        elif not draft.is_drawn and sum(not each.impassable for each in around) < draft.rules.first_hexes - 1:
            draft.warn("capital_cramped", hex=place.id)
        _warn_of_hexes(draft, [place], [draft.hexes[place.id]])
        if first:
            _house(draft, player)


def _house(draft: Draft, player: int) -> None:
    """A first capital brings all that a new empire has, however it was placed."""
    draft.edit(draft.players[player], homeless=False)
    if not draft.clock.over:
        draft.system.resettle(draft, player, True)


def _vacate(draft: Draft, player: int, capital: Hex) -> None:
    homeland = (
        map(draft.hexes.__getitem__, draft.empire(player)) if draft.is_drawn else draft.around(capital.id)
    )
    for place in (capital, *homeland):
        if place.owner == player:
            draft.edit(place, owner=None, building=None)
            for army in draft.armies_at(place.id):
                if army.player == player:
                    draft.edit(army, hex=None)
    draft.system.resettle(draft, player, True)


class SetSite(Edit, frozen=True):
    """A special site, whose effects hold for whoever owns the hex. With nothing given, the hex is plain."""

    hex: str
    name: str = ""
    note: str = ""
    effects: tuple[Effect, ...] = ()
    worth: int | None = None

    def aims(self, state: State) -> Iterator[Aim]:
        if self.name or self.note:
            yield from (("sites", self.hex), ("notes", self.hex))

    def apply(self, draft: Draft) -> None:
        place, worth = draft.find("hexes", self.hex), checked_worth(self.worth)
        own = draft.places[place.id].name if draft.is_drawn else ""
        name = site_name(self.name, self.effects, worth, own)
        place = draft.edit(place, site=name, note=clean_text(self.note), worth=worth)
        for lasting in draft.site_effects(place.id):
            draft.drop(lasting)
        endow_site(draft, place, self.effects)
        key = "site_set" if name else "hex_noted" if place.note else "site_cleared"
        draft.log(key, hex=place.id, name=name, note=place.note)
        if worth is not None:
            draft.log("site_worth", name=name or own, count=worth)


def endow_site(draft: Draft, place: Hex, effects: tuple[Effect, ...]) -> None:
    source = Note(Text(place.site), Text(place.note), "sites")
    for effect in checked_effects(draft, effects, "sites"):
        draft.put(Lasting(draft.new_id(), effect, source, "never", hex=place.id))
