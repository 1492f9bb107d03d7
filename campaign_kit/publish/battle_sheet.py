"""The page that players take to the table: all that bears on one battle."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from campaign_kit.rosters.army_list import plain
from campaign_kit.rules.badlands.battles import storm_prize
from campaign_kit.rules.badlands.effects.items import item_name
from campaign_kit.rules.core.comparison import unit_name
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.fighting import attach_effects
from campaign_kit.rules.core.forces import bearing_on, bonuses_of, carried, forces, must_take_part, over_size
from campaign_kit.rules.core.members import race_row_in, roster_army
from campaign_kit.rules.core.messages import Message, Text, message
from campaign_kit.rules.core.own_tables import drawn_words, still_to_roll
from campaign_kit.rules.core.records import Battle, Deed, Force, Hero, Item, Lasting, Side, Unit
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import Note, own_title
from campaign_kit.rules.core.vocabulary import effect_label

BODY = Path(__file__).with_suffix(".html")
TEMPLATE = BODY.with_stem("battle_sheet_page")
Words = str | Text | Message

# A race's gift goes on the sheet only if it touches the battle or its aftermath.
_AT_TABLE, _ON_MAP = ("battle_note", "reroll_injury"), ("regroup", "shelter")


@dataclass(frozen=True)
class Remark:
    name: Words
    text: Words = ""
    detail: Words = ""  # whom it is about, or who caused it


@dataclass(frozen=True)
class Entrant:
    """A Hero of Legend or a Named Regiment that must take part."""

    name: str
    kind: Message
    unit: Unit | None
    remarks: list[Remark]


@dataclass(frozen=True)
class SideSheet:
    side: Side
    force: Force | None
    sum: list[tuple[Message, str]]
    entrants: list[Entrant]
    absent: list[Hero]
    remarks: list[Remark]
    roster_points: float | None  # None where the roster is empty, or the battle is past
    over_size: Message | None = None

    @property
    def named_points(self) -> float:
        return plain(sum(each.unit.points for each in self.entrants if each.unit))

    @property
    def points_left(self) -> float | None:
        return plain(self.force.fielded - self.named_points) if self.force else None

    @property
    def warnings(self) -> list[Message]:
        found = [self.over_size] if self.over_size else []
        if self.force and (cost := self.roster_points or 0) > (allowed := self.force.fielded):
            over = str(plain(cost - allowed))
            found.append(message("battle_sheet.roster_over", cost=str(cost), allowed=allowed, over=over))
        return found


@dataclass(frozen=True)
class BattleSheet:
    state: State
    battle: Battle
    conditions: list[Remark]
    sides: list[SideSheet]


def battle_sheet(state: State, battle: Battle) -> BattleSheet:
    state = as_battles_open(state)
    fielded = forces(state, battle) or (None,) * len(battle.sides)
    sides = [_side_sheet(state, battle, *pair) for pair in zip(battle.sides, fielded, strict=True)]
    return BattleSheet(state, battle, list(conditions_of(state, battle)), sides)


def as_battles_open(state: State) -> State:
    """Before the battles phase, "next battle" effects are shown where they are going to fall."""
    if not state.before(state.system.battle_phase):
        return state
    draft = Draft(state, TableDice(()))
    for battle in state.battles_of_turn():
        if not battle.settled and battle.kind != "finale":
            attach_effects(draft, battle)
    return draft.finish()


def sum_of(state: State, battle: Battle, side: Side, force: Force | None) -> list[tuple[Message, str]]:
    """The lines that add up to what a side fields. Until the size is agreed, the first has no figure."""
    steps = (*force.bonuses, *force.adjustments) if force else bonuses_of(state, battle, side)
    signed = [(each.label, f"{each.points:+}".replace("-", "−")) for each in steps]
    return [(message("battle_sheet.agreed"), str(force.agreed) if force else ""), *signed]


def culprit(state: State, other: int | None) -> Words:
    """A scar speaks of "the race that struck them down", so the race is named."""
    if other is None:
        return ""
    return message("battle_sheet.inflicted_by", player=state.name(other), race=state.race(other))


def conditions_of(state: State, battle: Battle) -> Iterator[Remark]:
    for name, (_, row) in zip(drawn_words(battle), battle.drawn, strict=True):
        yield Remark(name, row.text)
    for table in () if battle.settled else still_to_roll(state, battle):
        yield Remark(own_title(table), message("own_things.unrolled"))
    season, weather = state.season(battle.turn), state.season_effect("weather", battle.turn)
    if weather is None:
        yield from [Remark(season.name, season.text)] if state.has("seasons") else ()
    else:
        key = "foul" if battle.weather <= weather.amount else "fair"
        values = {"roll": battle.weather, "most": weather.amount}
        key = key if battle.weather else "unrolled"
        yield Remark(season.name, message(f"battle_sheet.weather_{key}", text=season.text, **values))
    if battle.storm:
        prize = message("battle_sheet.storm_prize", count=storm_prize(state, battle))
        yield Remark(message("battle_sheet.storm"), "" if battle.settled else prize)
    if place := state.hexes.get(battle.hex or ""):
        if place.marks:
            yield Remark(place.id, message("battle_sheet.list", items=place.marks))
        if place.note:
            yield Remark(place.site or place.id, place.note)
        for lasting in state.site_effects(place.id):
            if lasting.effect.name == "battle_note" and lasting.source.text.en != place.note:
                yield Remark(lasting.source.name, lasting.source.text)
    if not battle.capped and state.has("cap"):
        yield Remark(message("battle_sheet.uncapped", percent=state.rules.cap_percent))
    if battle.rewards:
        rewards = message("battle_sheet.list", items=tuple(map(effect_label, battle.rewards)))
        yield Remark(message("battle_sheet.rewards"), rewards)


def _side_sheet(state: State, battle: Battle, side: Side, force: Force | None) -> SideSheet:
    roster = state.roster(side.army or 0)
    present = [unit for unit in roster if unit.hero is None or unit.hero in side.heroes]
    named = [state.units[key] for key in side.units] if battle.settled else must_take_part(state, side)
    marks = list(_marks(state, battle, side, {unit.id for unit in (*present, *named)}))
    items = _items(state, battle, side)
    entrants = []
    for hero in (state.heroes[key] for key in side.heroes):
        line = next((unit for unit in named if unit.hero in _lineage(state, hero)), None)
        remarks = [mark for mark in marks if mark.hero == hero.id or (line and mark.unit == line.id)]
        marks = [mark for mark in marks if mark not in remarks]
        held = [_item_remark(item) for bearer, item in items if bearer == hero.id]
        rank = message(f"rank.{hero.rank}")
        entrants.append(Entrant(hero.name, rank, line, [*(_remark(state, each) for each in remarks), *held]))
    for unit in (unit for unit in named if unit.named and unit.hero is None):
        own = [_remark(state, mark) for mark in marks if mark.unit == unit.id]
        marks = [mark for mark in marks if mark.unit != unit.id]
        entrants.append(Entrant(unit_name(state, unit), message("roster.regiment"), unit, own))
    general = [_remark(state, mark, addressed=True) for mark in marks]
    races = ((race_row_in(state, side), _AT_TABLE), (state.race_row(side.player), _ON_MAP))
    gifted = (row for row, gifts in races if row and any(effect.name in gifts for effect in row.effects))
    general += [Remark(row.name, row.text) for row in dict.fromkeys(gifted)]
    ours = (
        hero
        for hero in state.heroes.values()
        if side.army is not None and hero.army == side.army and state.has("heroes")
    )
    absent = [
        hero for hero in ours if hero.id not in side.heroes and hero.status in ("captured", "recovering")
    ]
    lines = sum_of(state, battle, side, force)
    if battle.settled:
        return SideSheet(side, force, lines, entrants, [], general, None)
    if (listed := roster_army(state, side)) != side.army:
        roster = present = state.roster(listed or 0)
    points = plain(sum(unit.points for unit in present)) if roster else None
    return SideSheet(side, force, lines, entrants, absent, general, points, over_size(state, battle, side))


def _lineage(state: State, hero: Hero) -> list[int]:
    """A dead hero's line of the roster has passed to a successor."""
    return [hero.id, *(_lineage(state, state.heroes[hero.successor]) if hero.successor else ())]


def _marks(state: State, battle: Battle, side: Side, units: set[int]) -> Iterator[Deed | Lasting]:
    """The events, injuries, scars and honours that hold for this side. Points are in the sum instead."""
    yield from (each for each in bearing_on(state, battle, side) if each.effect.name != "points")
    for each in () if battle.settled else state.lasting.values():
        standing = each.until in ("season", "never") or (each.until == "turn" and each.turn == battle.turn)
        here = each.army in (None, side.army) and each.hero in (None, *side.heroes)
        noted = each.effect.name == "battle_note" and each.battle is None
        if noted and each.player == side.player and standing and here:
            yield each
    for deed in filter(_before(state, battle), state.deeds.values()):
        if deed.player != side.player or deed.source is None:
            continue
        ours = deed.unit in units if deed.unit else deed.army in (None, side.army)
        if (deed.kind == "scar" and deed.hero in side.heroes) or (deed.kind == "honour" and ours):
            yield deed


def _remark(state: State, mark: Deed | Lasting, addressed: bool = False) -> Remark:
    source = mark.source or Note(Text())
    if addressed and mark.unit in state.units:
        return Remark(source.name, source.text, unit_name(state, state.units[mark.unit]))
    return Remark(source.name, source.text, "" if mark.hero is None else culprit(state, mark.other))


def _before(state: State, battle: Battle) -> Callable[[Deed], bool]:
    """The sheet of a past battle leaves out what came after it."""
    if not battle.settled:
        return lambda deed: True
    first = next((deed.id for deed in state.deeds.values() if deed.battle == battle.id), None)
    return lambda deed: deed.turn <= battle.turn if first is None else deed.id < first


def _items(state: State, battle: Battle, side: Side) -> list[tuple[int, Item]]:
    if not battle.settled:
        return carried(state, battle, side)
    bearers: dict[int, int] = {}
    for deed in filter(_before(state, battle), state.deeds.values()):
        if deed.item and deed.hero and deed.kind == "item_given":
            bearers[deed.item] = deed.hero
        elif deed.item and deed.kind == "item_lost":
            bearers.pop(deed.item, None)
    return carried(state, battle, side, bearers)


def _item_remark(item: Item) -> Remark:
    return Remark(
        item_name(item),
        message("battle_sheet.item" if item.name else "battle_sheet.item_terms", worth=item.worth),
    )
