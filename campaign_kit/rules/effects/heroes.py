"""What befalls a Hero of Legend."""

from ..actions import ChooseHero, NameHero
from ..agenda import automatic, choice, first_option, roll, who
from ..dice import Roll, Rolled
from ..game import Game
from ..limits import clean_name, clean_text
from ..names import hero_name
from ..players import living_heroes
from ..records import Hero, Step
from ..state import State
from ..subjects import effect_of, hero_of
from .treasure import lose_items, part_with


def _victims(state: State, step: Step) -> list[ChooseHero]:
    return [ChooseHero(hero.id) for hero in living_heroes(state, who(step)) if hero.status != "captured"]


@choice("injury_roll", among=_victims)
def choose_victim(game: Game, step: Step, action: ChooseHero) -> None:
    game.then("injury", player=step.player, hero=action.hero)


def _living(state: State, step: Step) -> Hero | None:
    hero = None if step.hero is None else state.heroes.get(step.hero)
    return hero if hero and hero.status != "dead" else None


def _death_roll(state: State, step: Step) -> Roll | None:
    return (
        Roll(bands=(("dies", 1), ("survives", effect_of(step).amount + 1))) if _living(state, step) else None
    )


@roll("death_roll", of=_death_roll)
def death_roll(game: Game, step: Step, rolled: Rolled) -> None:
    hero = hero_of(game, step)
    if rolled.outcome == "dies":
        die(game, hero, step.other, step.battle)
    else:
        game.log("survived", hero=hero.name)


def die(game: Game, hero: Hero, slayer: int | None = None, battle: int | None = None) -> None:
    """A successor takes over at once, and the player is asked for a better name."""
    heir = game.put(Hero(game.new_id(), hero.player, hero_name(game, hero.player), hero.rank, hero.army))
    game.edit(hero, status="dead", captor=None, back=0, successor=heir.id)
    game.remember("died", hero.player, hero=hero.id, other=slayer, battle=battle)
    game.remember("succeeded", hero.player, hero=heir.id)
    game.log("died", hero=hero.name)
    for army in [army for army in game.armies.values() if army.hero == hero.id]:
        game.edit(army, hero=heir.id)
    for unit in [unit for unit in game.units.values() if unit.hero == hero.id]:
        game.edit(unit, hero=heir.id, title="", locked=False)
    for item in [item for item in game.items.values() if item.hero == hero.id and not item.lost]:
        part_with(game, item, battle)
        game.edit(item, hero=None)
    for lasting in [each for each in game.lasting.values() if each.hero == hero.id]:
        game.drop(lasting)
    game.then("successor", player=hero.player, hero=hero.id)


def _heir(state: State, step: Step) -> list[NameHero]:
    heir = state.heroes.get(hero_of(state, step).successor or 0)
    return [NameHero(heir.name)] if heir else []


@choice("successor", among=_heir, free=(NameHero,), asked="if_any", skipped=first_option)
def name_successor(game: Game, step: Step, action: NameHero) -> None:
    dead = hero_of(game, step)
    heir = game.edit(
        game.heroes[dead.successor or 0], name=clean_name(action.name), story=clean_text(action.story)
    )
    game.log("succeeded", hero=heir.name, dead=dead.name)


@automatic("hero_dies")
def hero_dies(game: Game, step: Step) -> None:
    if hero := _living(game, step):
        die(game, hero, step.other, step.battle)


@automatic("hero_captured")
def hero_captured(game: Game, step: Step) -> None:
    hero = _living(game, step)
    if hero and hero.status != "captured":
        captor = game.players[hero.player].enemy if step.other is None else step.other
        game.edit(hero, status="captured", captor=captor, back=0)
        game.remember("captured", hero.player, hero=hero.id, other=captor, battle=step.battle)
        game.log("captured" if captor else "vanished", hero=hero.name, other=game.name(captor))


def set_free(game: Game, hero: Hero) -> None:
    game.edit(hero, status="active", captor=None)
    game.remember("freed", hero.player, hero=hero.id, other=hero.captor)
    game.log("freed", hero=hero.name)


@automatic("hero_recovers")
def hero_recovers(game: Game, step: Step) -> None:
    hero = _living(game, step)
    if hero and hero.status != "captured":
        back = max(hero.back, game.turn + effect_of(step).amount + 1)
        game.edit(hero, status="recovering", back=back)
        game.log("recovering", hero=hero.name, turn=back)


@automatic("hero_scar")
def hero_scar(game: Game, step: Step) -> None:
    if hero := _living(game, step):
        game.remember(
            "scar", hero.player, source=step.source, hero=hero.id, other=step.other, battle=step.battle
        )


@automatic("hero_loses_items")
def hero_loses_items(game: Game, step: Step) -> None:
    if hero := _living(game, step):
        lose_items(game, hero.id, step.battle)
