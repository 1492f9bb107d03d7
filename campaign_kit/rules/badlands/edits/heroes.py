"""Naming Heroes of Legend and Named Regiments, and telling their stories."""

from typing import Literal

from ...core.actions import Edit
from ...core.comparison import unit_name
from ...core.draft import Draft
from ...core.edits.fields import require
from ...core.edits.rosters import (
    ArmyEdit,
    UnitEdit,
    about,
    check_unchanged,
    listed_unit,
    muster,
    standing_army,
)
from ...core.limits import UNITS_IN_ARMY, clean_name, clean_text
from ...core.messages import Refusal
from ...core.records import Hero, Unit
from ...core.state import State


class HeroEdit(Edit, frozen=True):
    hero: int

    def open_to(self, state: State, player: int) -> bool:
        return state.find("heroes", self.hero).player == player


class MakeRegiment(UnitEdit, frozen=True):
    title: str
    story: str = ""

    def apply(self, draft: Draft) -> None:
        unit = _ordinary(draft, self.unit)
        title = clean_name(self.title)
        draft.edit(unit, named=True, title=title, story=clean_text(self.story) or unit.story)
        draft.remember("named", draft.armies[unit.army].player, army=unit.army, unit=unit.id)
        draft.log("roster_regiment", unit=unit.name, army=draft.army_name(unit.army), title=title)


class MakeHero(ArmyEdit, frozen=True):
    """A new Hero of Legend, whose line of the roster is `unit`."""

    name: str
    story: str = ""
    unit: int | None = None

    def apply(self, draft: Draft) -> None:
        require(draft, "heroes")
        army = standing_army(draft, self.army)
        if army.member is not None:
            raise Refusal("only_a_roster", army=draft.army_name(army.id))
        if len(draft.heroes_in(army.id)) >= UNITS_IN_ARMY:
            raise Refusal("roster_full", limit=UNITS_IN_ARMY)
        name, story = clean_name(self.name), clean_text(self.story)
        hero = draft.put(Hero(draft.new_id(), army.player, name, "hero", army.id, story))
        draft.remember("named", army.player, army=army.id, hero=hero.id)
        draft.log("roster_hero", hero=name, army=draft.army_name(army.id))
        if self.unit is not None:
            TieHero(self.unit, hero.id).apply(draft)
        muster(draft, hero)


class TieHero(UnitEdit, frozen=True):
    """This line of the roster is that hero, such as the army's leader."""

    hero: int

    def apply(self, draft: Draft) -> None:
        unit, hero = _ordinary(draft, self.unit), draft.find("heroes", self.hero)
        if hero not in heroes_without_line(draft, unit.army):
            raise Refusal("hero_not_free", hero=hero.name)
        draft.edit(unit, named=True, hero=hero.id)
        draft.log("roster_tied", hero=hero.name, unit=unit.name, army=draft.army_name(unit.army))


class UnnameUnit(UnitEdit, frozen=True):
    """Back to an ordinary line. A hero stays, without one."""

    def apply(self, draft: Draft) -> None:
        unit = listed_unit(draft, self.unit)
        if not unit.named:
            raise Refusal("unit_not_named", unit=unit_name(draft, unit))
        (draft.warn if unit.locked else draft.log)("roster_unnamed", **about(draft, unit))
        draft.edit(unit, named=False, locked=False, hero=None)


class EditHero(HeroEdit, frozen=True):
    field: Literal["name", "story"]
    value: str
    seen: str | None = None

    def apply(self, draft: Draft) -> None:
        hero = draft.find("heroes", self.hero)
        value = clean_name(self.value) if self.field == "name" else clean_text(self.value)
        check_unchanged(getattr(hero, self.field), value, self.seen)
        draft.edit(hero, **{self.field: value})
        if self.field == "name":
            draft.log("roster_renamed", old=hero.name, new=value)
        else:
            draft.log("roster_story", name=hero.name)


class DismissHero(HeroEdit, frozen=True):
    """Take back a hero who was named by mistake."""

    def apply(self, draft: Draft) -> None:
        hero = draft.find("heroes", self.hero)
        if not can_dismiss(draft, hero):
            raise Refusal("hero_has_past", hero=hero.name)
        if unit := line_of(draft, hero):
            draft.edit(unit, named=False, locked=False, hero=None)
        for deed in [deed for deed in draft.deeds.values() if deed.hero == hero.id]:
            draft.drop(deed)
        draft.drop(hero)
        muster(draft, hero)
        draft.log("roster_dismissed", hero=hero.name)


def line_of(state: State, hero: Hero) -> Unit | None:
    return next((unit for unit in state.units.values() if unit.hero == hero.id), None)


def heroes_without_line(state: State, army: int) -> list[Hero]:
    if not state.has("heroes"):
        return []
    living = (hero for hero in state.heroes.values() if hero.army == army and hero.status != "dead")
    return [hero for hero in living if line_of(state, hero) is None]


def can_dismiss(state: State, hero: Hero) -> bool:
    """Only while nothing in the campaign speaks of them."""
    settled = (battle for battle in state.battles.values() if battle.settled)
    holders = (state.armies, state.items, state.lasting, state.steps)
    return (
        hero.rank == "hero"
        and hero.status == "active"
        and all(deed.kind == "named" for deed in state.deeds.values() if deed.hero == hero.id)
        and not any(hero.id in side.heroes for battle in settled for side in battle.sides)
        and not any(record.hero == hero.id for records in holders for record in records.values())
    )


def _ordinary(state: State, key: int) -> Unit:
    unit = listed_unit(state, key)
    if unit.named:
        raise Refusal("unit_named_already", unit=unit_name(state, unit))
    return unit
