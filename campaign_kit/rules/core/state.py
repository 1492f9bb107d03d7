"""A campaign's position, and the questions that rules ask of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any
from weakref import WeakValueDictionary

from .atlas import Atlas
from .geography import Link, Place
from .graph import Graph, Squares, Territories
from .grid import Grid
from .house_rules import HouseRules
from .ledger import Spoil, Task
from .messages import Refusal, Text
from .own import Own
from .parts import BUILT_FOR, WORDED, row_in_play
from .post import Fate, Post, Slip
from .records import (
    SETUP,
    About,
    Army,
    Battle,
    Clock,
    Deed,
    Hero,
    Hex,
    Item,
    Lasting,
    MapKind,
    Member,
    Player,
    Standing,
    Step,
    Unit,
)
from .system import system_named
from .tables import MARGINS, Note, Row, Table
from .vocabulary import VOCABULARY, Effect

COLLECTIONS: dict[str, type] = {
    "players": Player,
    "members": Member,
    "hexes": Hex,
    "places": Place,
    "links": Link,
    "armies": Army,
    "heroes": Hero,
    "units": Unit,
    "items": Item,
    "lasting": Lasting,
    "deeds": Deed,
    "battles": Battle,
    "spoils": Spoil,
    "tasks": Task,
    "standings": Standing,
    "steps": Step,
    "slips": Slip,
    "fates": Fate,
    "tables": Table,
}
SINGLES: dict[str, type] = {
    "about": About,
    "rules": HouseRules,
    "clock": Clock,
    "own": Own,
    "post": Post,
    "last_id": int,
    "last_slip": int,
}
COUNTERS = ("last_id", "last_slip")  # no undo winds them back

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_ID = attrgetter("id")
Trait = tuple[Effect, Note]


class State:
    """Never changed once made. Collections are in the order of their ids, and hexes column by column.

    An action shares with the state before it every collection and record that it leaves alone, so `is`
    tells what changed.
    """

    players: dict[int, Player]
    members: dict[int, Member]
    hexes: dict[str, Hex]
    places: dict[str, Place]
    links: dict[str, Link]
    armies: dict[int, Army]
    heroes: dict[int, Hero]
    units: dict[int, Unit]
    items: dict[int, Item]
    lasting: dict[int, Lasting]
    deeds: dict[int, Deed]
    battles: dict[int, Battle]
    spoils: dict[int, Spoil]
    tasks: dict[int, Task]
    standings: dict[int, Standing]
    steps: dict[int, Step]
    slips: dict[int, Slip]  # sealed: nothing that a player can fetch may show them
    fates: dict[int, Fate]
    tables: dict[str, Table]
    about: About
    rules: HouseRules
    clock: Clock
    own: Own
    post: Post
    last_id: int
    last_slip: int
    atlas: Atlas
    off: frozenset[str]  # the parts that its game has, and the club has switched off

    def __init__(self, **parts: Any) -> None:
        """From any of COLLECTIONS (mappings by id, in any order) and SINGLES."""
        self.about, self.clock = parts.get("about") or About(), parts.get("clock") or Clock()
        self.atlas = atlas_of(
            self.about.kind, *(parts.get(each, {}) for each in ("hexes", "places", "links"))
        )
        for name in COLLECTIONS:
            records: Mapping[Any, Any] = parts.get(name, {})
            order = self.atlas.ordered(records) if name == "hexes" else sorted(records)
            setattr(self, name, {key: records[key] for key in order})
        self.own, self.post = parts.get("own") or Own(), parts.get("post") or Post()
        self.system = system_named(self.about.system)
        self.rules, self.last_id = parts.get("rules") or self.system.options(), parts.get("last_id") or 0
        self.last_slip = parts.get("last_slip") or 0
        self.off = switched_off(self.system.parts, self.rules)
        empires: dict[int | None, list[str]] = {}
        for place in self.hexes.values():
            empires.setdefault(place.owner, []).append(place.id)
        self._empires = {owner: tuple(names) for owner, names in empires.items() if owner is not None}
        self._standing: dict[tuple[str, int], dict[str, tuple[Trait, ...]]] = {}
        self._reach: dict[tuple[str, int], tuple[str, ...]] = {}
        self.tray: dict[tuple[int, int], Any] = {}  # an index of the slips, which tray.py fills
        self.memo: dict[object, Any] = {}  # answers worked out for this very position

    def parts(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*COLLECTIONS, *SINGLES)}

    def __eq__(self, other: object) -> bool:
        """The same position, however many ids undone actions have used up."""
        counted = {name: getattr(self, name) for name in COUNTERS}
        return isinstance(other, State) and self.parts() == other.parts() | counted

    def find(self, collection: str, key: object) -> Any:
        """The record with an id that came from outside."""
        records = getattr(self, collection)
        if not isinstance(key, int | str) or key not in records:
            name = self.atlas.called(str(key)) if collection == "hexes" else str(key)
            raise Refusal(f"unknown_{collection}", name=name[:40])
        return records[key]

    @property
    def to_come(self) -> dict[int, Step]:
        """The steps, but for those that an early victory has halted."""
        return {k: s for k, s in self.steps.items() if not s.halted} if self.clock.halt else self.steps

    def has(self, part: str) -> bool:
        """Whether its game has such a thing as "heroes", and no house rule of that name switches it off."""
        return part in self.system.parts and self.rules.allows(part)

    @property
    def without(self) -> tuple[str, ...]:
        """For a phrase whose wording depends on the parts."""
        return tuple(part for part in WORDED if not self.has(part))

    @property
    def tables_in_play(self) -> list[str]:
        return [name for name in self.table_names if name not in self.off]

    def table(self, name: str) -> Table:
        """As it is played, without what is off. `tables` holds it whole."""
        table, off = self.tables[name], self.off
        return Table(name, tuple(row_in_play(row, off) for row in table.rows)) if off else table

    @property
    def is_drawn(self) -> bool:
        """Whether its map is anything but a grid of hexes."""
        return self.about.kind != "hexes"

    @property
    def close_capitals(self) -> bool:
        """Whether a capital needs no ring of free land."""
        return self.system.country.close or self.rules.first_hexes == 1 or self.is_drawn

    @property
    def counters(self) -> tuple[str, ...]:
        return (*filter(self.has, self.system.counters), *self.own.counters)

    @property
    def buildings(self) -> tuple[str, ...]:
        built = [name for name in self.system.buildings if BUILT_FOR.get(name) not in self.off]
        return (*built, *[each.name for each in self.own.buildings])

    @property
    def table_names(self) -> tuple[str, ...]:
        """A game with no table of margins has one when its club has asked for scores."""
        asked = (MARGINS,) if MARGINS in self.tables and MARGINS not in self.system.tables else ()
        return (*self.system.tables, *asked, *(each.name for each in self.own.tables))

    def things(self, kind: str) -> tuple[str, ...]:
        """The "counters", "buildings" or "marks" that an effect may name."""
        return self.counters if kind == "counters" else tuple(each.name for each in getattr(self.own, kind))

    # The calendar

    @property
    def turn(self) -> int:
        return self.clock.turn

    @property
    def setting_up(self) -> bool:
        return self.clock.phase == SETUP

    @property
    def phases(self) -> list[str]:
        """A turn's, but for those that are parts and are switched off."""
        return [
            name for name in self.system.phase_names[1:] if name not in self.system.parts or self.has(name)
        ]

    def before(self, phase: str) -> bool:
        return self.system.order(self.clock.phase) < self.system.order(phase)

    def after(self, phase: str) -> bool:
        return self.system.order(self.clock.phase) > self.system.order(phase)

    def season(self, turn: int | None = None) -> Row:
        """A blank row where there are no seasons."""
        seasons = (
            self.tables["seasons"].rows
            if self.has("seasons") and "seasons" in self.tables
            else (Row(Text()),)
        )
        return row_in_play(seasons[self.rules.season_of(turn or self.clock.turn) % len(seasons)], self.off)

    def season_effect(self, name: str, turn: int | None = None) -> Effect | None:
        return next((effect for effect in self.season(turn).effects if effect.name == name), None)

    def battle_points(self, turn: int | None = None) -> int:
        """The size that is offered for a battle."""
        return self.own.size(turn or self.turn) or self.rules.battle_points

    def usual_size(self, turn: int | None = None) -> int | None:
        """The size that needs no agreeing, if the club has one."""
        return self.battle_points(turn) if self.rules.usual_size else self.own.size(turn or self.turn)

    # Players and their lands

    def name(self, player: int | None) -> str:
        return "" if player is None else self.players[player].name

    def race(self, player: int) -> Text:
        """The race's name in both languages, or as typed if that is not a name in the table."""
        return self.race_named(self.players[player].race)

    def race_named(self, typed: str) -> Text:
        row = self.tables["races"].titled(typed)
        return row.name if row else Text(typed)

    def race_row(self, player: int) -> Row | None:
        """The one whose bonus he has."""
        holder = self.players[player]
        row = self.tables["races"].named(holder.race if holder.bonus is None else holder.bonus)
        return row and row_in_play(row, self.off)

    def empire(self, player: int) -> tuple[str, ...]:
        return self._empires.get(player, ())

    def worth(self, name: str) -> int:
        """A hex is worth 1 unless its site or building has a worth, and then the highest counts."""
        place = self.hexes[name]
        site, built = place.worth, self.building_worth(place.building) if place.building else None
        if site is None:
            return 1 if built is None else built
        return site if built is None else max(site, built)

    def building_worth(self, building: str) -> int | None:
        own = self.own.building(building)
        return own.worth if own else self.rules.worth(building)

    def size(self, player: int) -> int:
        return sum(map(self.worth, self.empire(player)))

    def plays(self, player: int | None) -> bool:
        """A player who has left, or has no hexes, is out."""
        return player in self._empires and not self.players[player].left

    def smallest_first(self) -> list[Player]:
        playing = [player for player in self.players.values() if self.plays(player.id)]
        return sorted(
            playing, key=lambda player: (len(self._empires[player.id]), player.relics, player.order)
        )

    def opponents(self, player: int) -> list[int]:
        return [other for other in self.players if other != player and self.plays(other)]

    def built(self, player: int, *buildings: str | None) -> list[str]:
        places = self.hexes
        return [name for name in self.empire(player) if places[name].building in buildings]

    def capital(self, player: int) -> str | None:
        return next(iter(self.built(player, "capital")), None)

    def passable(self, name: str) -> bool:
        return name in self.hexes and not self.hexes[name].impassable

    def around(self, name: str) -> list[Hex]:
        places = self.hexes
        return [places[other] for other in self.atlas.neighbours(name)]

    def borders(self, name: str, player: int) -> bool:
        return any(place.owner == player for place in self.around(name))

    def within(self, name: str, steps: int) -> tuple[str, ...]:
        """The other hexes that an army here can walk to."""
        if (name, steps) not in self._reach:
            if steps <= 1:
                found = {to for to in self.atlas.neighbours(name) if steps == 1 and self.passable(to)}
            else:
                found = set(nearer := self.within(name, steps - 1))
                found.update(*[self.within(at, 1) for at in nearer])
            self._reach[name, steps] = self.atlas.ordered(found - {name})
        return self._reach[name, steps]

    # Armies and battles

    def armies_of(self, player: int) -> list[Army]:
        """The empire's own. Its members' rosters are not among them."""
        own = (army for army in self.armies.values() if army.player == player and army.member is None)
        return [army for army in own if not army.disbanded]

    def in_field(self, player: int) -> list[Army]:
        return [army for army in self.armies.values() if army.player == player and army.hex]

    def free_in_field(self, player: int) -> list[Army]:
        """But for those that wait for a postponed battle."""
        held = self.held_armies()
        return [army for army in self.in_field(player) if army.id not in held]

    def armies_at(self, name: str | None) -> list[Army]:
        return [army for army in self.armies.values() if army.hex == name] if name else []

    def at_home(self, army: Army) -> bool:
        return army.hex is not None and self.hexes[army.hex].owner == army.player

    def army_name(self, army: int) -> str:
        """Such as "Ann II": the same in every language, and the key that joins the flat tables."""
        record = self.armies[army]
        owner = self.players[record.player] if record.member is None else self.members[record.member]
        return f"{owner.name} {numeral(record.number)}"

    def heroes_in(self, army: int | None) -> tuple[int, ...]:
        """The Heroes of Legend who are fit to fight with this army."""
        fit = (hero for hero in self.heroes.values() if hero.army == army and hero.status == "active")
        return () if army is None or not self.has("heroes") else tuple(hero.id for hero in fit)

    def leader(self, army: Army) -> Hero | None:
        return self.heroes[army.hero] if army.hero is not None and self.has("heroes") else None

    def roster(self, army: int) -> list[Unit]:
        listed = (unit for unit in self.units.values() if unit.army == army and not unit.retired)
        return sorted(listed, key=lambda unit: unit.place)

    def battles_of_turn(self, turn: int | None = None) -> list[Battle]:
        turn = turn or self.clock.turn
        return [battle for battle in self.battles.values() if battle.turn == turn]

    def held_armies(self) -> frozenset[int | None]:
        """Those that stand still for a postponed battle."""
        if "held" not in self.memo:
            late = (battle for battle in self.battles.values() if battle.postponed and not battle.settled)
            self.memo["held"] = frozenset(side.army for battle in late for side in battle.sides)
        return self.memo["held"]

    # Effects in force

    def traits(self, player: int, name: str) -> list[Trait]:
        """The effects of this name that hold for a player: from race, season, sites and this turn's rolls."""
        found = list(self._standing_traits(player).get(name, ()))
        for lasting in self.lasting.values():
            if lasting.effect.name == name and self._holds(lasting, player):
                found.append((lasting.effect, lasting.source))
        return found

    def _holds(self, lasting: Lasting, player: int) -> bool:
        if lasting.player is None:
            local = VOCABULARY[lasting.effect.name].local
            return not local and lasting.hex is not None and self.hexes[lasting.hex].owner == player
        return lasting.player == player and (lasting.until != "turn" or lasting.turn == self.clock.turn)

    def _standing_traits(self, player: int) -> dict[str, tuple[Trait, ...]]:
        holder = self.players[player]
        key = (holder.race if holder.bonus is None else holder.bonus, self.rules.season_of(self.clock.turn))
        if key not in self._standing:
            rows = (("races", self.race_row(player)), ("seasons", self.season()))
            self._standing[key] = _by_name(
                (effect, Note(row.name, row.text, table))
                for table, row in rows
                if row
                for effect in row.effects
            )
        return self._standing[key]

    def in_force(self) -> list[Lasting]:
        """The effects on players. Those of one who has left wait for his return, and none can aim at him."""
        gone = {player.id for player in self.players.values() if player.left}
        held = (each for each in self.lasting.values() if each.player is not None and each.player not in gone)
        return [each for each in held if each.until != "turn" or each.other not in gone]

    def site_effects(self, name: str | None) -> list[Lasting]:
        return [each for each in self.lasting.values() if each.player is None and each.hex == name]


_ATLASES: dict[MapKind, type[Atlas]] = {
    "hexes": Grid,
    "squares": Squares,
    "regions": Graph,
    "routes": Graph,
    "territories": Territories,
}
# Shared, so that a state made afresh, as by an undo, keeps what was worked out and drawn from its atlas.
_IN_USE: WeakValueDictionary[object, Atlas] = WeakValueDictionary()


def atlas_of(
    kind: MapKind, hexes: Mapping[str, Hex], places: Mapping[str, Place], links: Mapping[str, Link]
) -> Atlas:
    key = kind, frozenset(hexes), frozenset(places.values()), frozenset(links.values())
    return _IN_USE.get(key) or _IN_USE.setdefault(
        key, _ATLASES[kind](hexes, sorted(places.values(), key=_ID), sorted(links.values(), key=_ID))
    )


@lru_cache(maxsize=64)
def switched_off(parts: frozenset[str], rules: HouseRules) -> frozenset[str]:
    return frozenset(part for part in parts if not rules.allows(part))


def _by_name(traits: Iterable[Trait]) -> dict[str, tuple[Trait, ...]]:
    found: dict[str, tuple[Trait, ...]] = {}
    for effect, source in traits:
        found[effect.name] = (*found.get(effect.name, ()), (effect, source))
    return found


def numeral(number: int) -> str:
    return _NUMERALS[number - 1] if number <= len(_NUMERALS) else str(number)
