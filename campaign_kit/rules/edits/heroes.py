"""Naming Heroes of Legend and Named Regiments, and telling their stories."""

from typing import Literal

from ..actions import Edit
from ..comparison import unit_name
from ..game import Game
from ..limits import UNITS_IN_ARMY, clean_name, clean_text
from ..messages import Refusal
from ..records import Hero, Unit
from ..state import State
from .rosters import ArmyEdit, UnitEdit, about, check_unchanged, listed_unit, muster, standing_army


class HeroEdit(Edit, frozen=True):
    hero: int

    def open_to(self, state: State, player: int) -> bool:
        return state.find("heroes", self.hero).player == player


class MakeRegiment(UnitEdit, frozen=True):
    title: str
    story: str = ""

    def apply(self, game: Game) -> None:
        unit = _ordinary(game, self.unit)
        title = clean_name(self.title)
        game.edit(unit, named=True, title=title, story=clean_text(self.story) or unit.story)
        game.remember("named", game.armies[unit.army].player, army=unit.army, unit=unit.id)
        game.log("roster_regiment", unit=unit.name, army=game.army_name(unit.army), title=title)


class MakeHero(ArmyEdit, frozen=True):
    """A new Hero of Legend, whose line of the roster is `unit`."""

    name: str
    story: str = ""
    unit: int | None = None

    def apply(self, game: Game) -> None:
        army = standing_army(game, self.army)
        if len(game.heroes_in(army.id)) >= UNITS_IN_ARMY:
            raise Refusal("roster_full", limit=UNITS_IN_ARMY)
        name, story = clean_name(self.name), clean_text(self.story)
        hero = game.put(Hero(game.new_id(), army.player, name, "hero", army.id, story))
        game.remember("named", army.player, army=army.id, hero=hero.id)
        game.log("roster_hero", hero=name, army=game.army_name(army.id))
        if self.unit is not None:
            TieHero(self.unit, hero.id).apply(game)
        muster(game, hero)


class TieHero(UnitEdit, frozen=True):
    """This line of the roster is that hero, such as the army's leader."""

    hero: int

    def apply(self, game: Game) -> None:
        unit, hero = _ordinary(game, self.unit), game.find("heroes", self.hero)
        if hero not in heroes_without_line(game, unit.army):
            raise Refusal("hero_not_free", hero=hero.name)
        game.edit(unit, named=True, hero=hero.id)
        game.log("roster_tied", hero=hero.name, unit=unit.name, army=game.army_name(unit.army))


class UnnameUnit(UnitEdit, frozen=True):
    """Back to an ordinary line. A hero stays, without one."""

    def apply(self, game: Game) -> None:
        unit = listed_unit(game, self.unit)
        if not unit.named:
            raise Refusal("unit_not_named", unit=unit_name(game, unit))
        (game.warn if unit.locked else game.log)("roster_unnamed", **about(game, unit))
        game.edit(unit, named=False, locked=False, hero=None)


class EditHero(HeroEdit, frozen=True):
    field: Literal["name", "story"]
    value: str
    seen: str | None = None

    def apply(self, game: Game) -> None:
        hero = game.find("heroes", self.hero)
        value = clean_name(self.value) if self.field == "name" else clean_text(self.value)
        check_unchanged(getattr(hero, self.field), value, self.seen)
        game.edit(hero, **{self.field: value})
        if self.field == "name":
            game.log("roster_renamed", old=hero.name, new=value)
        else:
            game.log("roster_story", name=hero.name)


class DismissHero(HeroEdit, frozen=True):
    """Take back a hero who was named by mistake."""

    def apply(self, game: Game) -> None:
        hero = game.find("heroes", self.hero)
        if not can_dismiss(game, hero):
            raise Refusal("hero_has_past", hero=hero.name)
        if unit := line_of(game, hero):
            game.edit(unit, named=False, locked=False, hero=None)
        for deed in [deed for deed in game.deeds.values() if deed.hero == hero.id]:
            game.drop(deed)
        game.drop(hero)
        muster(game, hero)
        game.log("roster_dismissed", hero=hero.name)


def line_of(state: State, hero: Hero) -> Unit | None:
    return next((unit for unit in state.units.values() if unit.hero == hero.id), None)


def heroes_without_line(state: State, army: int) -> list[Hero]:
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
