"""The flat tables that come from the state: each one's columns and rows. Absent is null.

A function's parameters name what it reads (see `frames._Sources`), and it runs again only when those change.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import polars as pl

from campaign_kit.rules.core.atlas import Atlas
from campaign_kit.rules.core.holders import name_at, name_in
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.own_tables import drawn_words
from campaign_kit.rules.core.ranking import own_tally, tally
from campaign_kit.rules.core.records import (
    Army,
    Battle,
    Deed,
    Force,
    Hero,
    Hex,
    Item,
    Member,
    Player,
    Side,
    Standing,
    Unit,
)
from campaign_kit.rules.core.sliding import Slid, renamed_since
from campaign_kit.rules.core.state import State
from campaign_kit.words import LANGUAGES, say

Rows = Iterator[tuple]
Names = Mapping[Any, str]  # by id; None and the ids of records that are gone have no name
Holders = Mapping[int, Player]


class FlatTable(NamedTuple):
    schema: pl.Schema
    reads: tuple[str, ...]
    rows: Callable[..., Rows]


FLAT_TABLES: dict[str, FlatTable] = {}


def _columns(**columns: type) -> Callable[[Callable[..., Rows]], None]:
    def register(rows: Callable[..., Rows]) -> None:
        reads = tuple(inspect.signature(rows).parameters)
        FLAT_TABLES[rows.__name__.lstrip("_")] = FlatTable(pl.Schema(columns), reads, rows)

    return register


@_columns(
    player=str, race=str, colour=str, relics=int, ally=str, enemy=str, hexes=int, left=bool, alliance=str
)
def _players(players: dict[int, Player], player_names: Names, empire_sizes: dict[int, int]) -> Rows:
    for each in players.values():
        ties = player_names.get(each.ally), player_names.get(each.enemy)
        yield (
            each.name,
            each.race,
            each.colour,
            each.relics,
            *ties,
            empire_sizes[each.id],
            each.left,
            each.alliance or None,
        )


@_columns(
    hex=str,
    terrain=str,
    owner=str,
    building=str,
    column=int,
    row=int,
    impassable=bool,
    site=str,
    note=str,
    worth=int,
    marks=list[str],
    name=str,
)
def _hexes(hexes: dict[str, Hex], atlas: Atlas, player_names: Names) -> Rows:
    for each in hexes.values():
        yield (
            each.id, each.terrain, player_names.get(each.owner), each.building, *atlas.cell(each.id),
            each.impassable, each.site or None, each.note or None, each.worth, list(each.marks),
            atlas.called(each.id),
        )  # fmt: skip


@_columns(hex=str, other=str)
def _links(atlas: Atlas) -> Rows:
    yield from atlas.borders()


@_columns(army=str, player=str, hero=str, hex=str, number=int, removed=bool, extra=bool)
def _armies(armies: dict[int, Army], army_names: Names, player_names: Names, hero_names: Names) -> Rows:
    for each in (army for army in armies.values() if army.member is None):
        names = army_names[each.id], player_names.get(each.player), hero_names.get(each.hero)
        yield *names, each.hex, each.number, each.removed, each.extra


@_columns(hero=str, player=str, status=str, story=str, rank=str, army=str, captor=str, successor=str)
def _heroes(heroes: dict[int, Hero], player_names: Names, army_names: Names, hero_names: Names) -> Rows:
    for each in heroes.values():
        yield (
            each.name, player_names.get(each.player), each.status, each.story or None, each.rank,
            army_names.get(each.army), player_names.get(each.captor), hero_names.get(each.successor),
        )  # fmt: skip


@_columns(
    player=str, army=str, unit=str, models=int, points=float, named=bool, title=str, hero=str, role=str,
    equipment=str, notes=str, story=str, locked=bool, member=str,
)  # fmt: skip
def _rosters(
    units: dict[int, Unit], army_players: Names, army_names: Names, hero_names: Names, army_members: Names
) -> Rows:
    listed = (unit for unit in units.values() if not unit.retired)
    for each in sorted(listed, key=lambda unit: (unit.army, unit.place)):
        yield (
            army_players.get(each.army), army_names.get(each.army), each.name, each.models,
            float(each.points), each.named, each.title or None, hero_names.get(each.hero), each.role or None,
            each.equipment or None, each.notes or None, each.story or None, each.locked,
            army_members.get(each.army),
        )  # fmt: skip


@_columns(
    battle=int, turn=int, hex=str, player=str, agreed=int, bonus=int, fielded=int, result=str, opponent=str,
    opponents=list[str], army=str, team=int, challenger=bool, kind=str, status=str, stand_in=str, date=str,
    story=str, reported_by=str, member=str, empire=str, score=int, table_rows=list[str], grade=str,
    grade_ru=str,
)  # fmt: skip
def _battles(
    battles: dict[int, Battle],
    planned_forces: dict[int, tuple[Force, ...] | None],
    holders: Holders,
    army_names: Names,
    grades: Mapping[tuple[int, int], Text],
    paired: frozenset[int],
) -> Rows:
    for battle in battles.values():
        planned = planned_forces.get(battle.id)
        names = {side.player: name_in(holders[side.player], side) for side in battle.sides}
        report = battle.date or None, battle.story or None, battle.reported_by or None
        for index, side in enumerate(battle.sides):
            force = side.force or (planned[index] if planned else None)
            agreed = battle.agreed if side.agreed is None else side.agreed
            points = (force.agreed, force.bonus, force.fielded) if force else (agreed, None, None)
            grade = grades.get((battle.id, side.player))
            grade_names = (say(grade, each) if grade else None for each in LANGUAGES)
            opponents = [names[other.player] for other in battle.sides if other.team != side.team]
            yield (
                battle.number, battle.turn, battle.hex, names[side.player], *points, side.result,
                opponents[0] if len(opponents) == 1 else None, opponents, army_names.get(side.army),
                side.team, index == 0 and battle.id not in paired, battle.kind, battle.shown_status,
                side.stand_in or None, *report,
                side.member or names[side.player], holders[side.player].name, side.score,
                [say(each) for each in drawn_words(battle)], *grade_names,
            )  # fmt: skip


@_columns(
    turn=int,
    player=str,
    hexes=int,
    relics=int,
    place=int,
    score=int,
    played=int,
    won=int,
    drawn=int,
    lost=int,
)
def _standings(standings: dict[int, Standing], holders: Holders, battles: dict[int, Battle]) -> Rows:
    games: defaultdict[int, list[tuple[int, Side]]] = defaultdict(list)
    for battle in battles.values():
        for side in battle.sides:
            games[side.player].append((battle.turn, side))
    for standing in standings.values():
        for each in standing.scores:
            holder = holders[each.player]
            record = own_tally(holder, (side for turn, side in games[each.player] if turn <= standing.id))
            holdings = each.hexes, each.relics, each.place, each.score
            yield standing.id, holder.name, *holdings, *record


@_columns(member=str, player=str, race=str, left=bool, played=int, won=int, drawn=int, lost=int)
def _members(members: dict[int, Member], player_names: Names, battles: dict[int, Battle]) -> Rows:
    for each in members.values():
        sides = (side for battle in battles.values() for side in battle.sides)
        record = tally(side for side in sides if (side.player, side.member) == (each.player, each.name))
        yield each.name, player_names.get(each.player), each.race or None, each.left, *record


@_columns(turn=int, hex=str, owner=str, building=str)
def _ownership(past_positions: dict[int, State], slid: Slid, player_names: Names) -> Rows:
    for turn, then in past_positions.items():
        for each in then.hexes.values():
            yield turn, _label_today(each, then, slid), player_names.get(each.owner), each.building


@_columns(turn=int, hex=str, owner=str, building=str, worth=int)
def _beginning(first_positions: dict[int | None, tuple[int, State]], slid: Slid, player_names: Names) -> Rows:
    for latecomer, (turn, then) in first_positions.items():
        for each in (place for place in then.hexes.values() if latecomer in (None, place.owner)):
            held = player_names.get(each.owner), each.building, then.worth(each.id)
            yield turn - 1, _label_today(each, then, slid), *held


def _label_today(place: Hex, then: State, slid: Slid) -> str | None:
    return place.id if then.about.slid == slid else renamed_since(place.id, then.about.slid, slid)


@_columns(turn=int, player=str, roll=int, event=str, event_ru=str)
def _events(deeds: dict[int, Deed], holders: Holders) -> Rows:
    for deed in deeds.values():
        if deed.kind == "event":
            yield *_when_and_who(deed, holders), *_rolled(deed)


@_columns(turn=int, player=str, hero=str, roll=int, injury=str, injury_ru=str, opponent=str, battle=int)
def _injuries(
    deeds: dict[int, Deed], holders: Holders, hero_names: Names, battle_numbers: Mapping[Any, int]
) -> Rows:
    for deed in deeds.values():
        if deed.kind == "injury":
            opponent = None if deed.other is None else name_at(holders[deed.other], deed)
            who = *_when_and_who(deed, holders), hero_names.get(deed.hero)
            yield *who, *_rolled(deed), opponent, battle_numbers.get(deed.battle)


@_columns(turn=int, player=str, item=str, worth=int, hero=str, lost=bool)
def _items(items: dict[int, Item], player_names: Names, hero_names: Names) -> Rows:
    for each in items.values():
        owner, bearer = player_names.get(each.player), hero_names.get(each.hero)
        yield each.turn or None, owner, each.name or None, each.worth, bearer, each.lost


@_columns(turn=int, player=str, hex=str, roll=int, outcome=str, outcome_ru=str, points=int, relics=int)
def _mines(deeds: dict[int, Deed], holders: Holders) -> Rows:
    for deed in deeds.values():
        if deed.kind == "mine":
            yield *_when_and_who(deed, holders), deed.hex, *_rolled(deed), deed.amount, deed.relics


def _when_and_who(deed: Deed, holders: Holders) -> tuple[int | None, str]:
    return deed.turn or None, name_at(holders[deed.player], deed)


def _rolled(deed: Deed) -> tuple[int | None, str | None, str | None]:
    """The roll, and its row's name in English and in Russian."""
    if deed.source is None:
        return deed.roll or None, None, None
    return deed.roll or None, say(deed.source.name, "en"), say(deed.source.name, "ru")
