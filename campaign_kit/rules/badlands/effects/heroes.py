"""What befalls a Hero of Legend."""

from ...core.actions import ChooseHero
from ...core.agenda import automatic, choice, first, least, roll, sensibly, who
from ...core.dice import Roll, Rolled
from ...core.draft import Draft
from ...core.limits import clean_name, clean_text
from ...core.players import living_heroes
from ...core.records import Hero, Step
from ...core.state import State
from ...core.subjects import effect_of, hero_of
from ..actions import NameHero
from ..names import hero_name
from .items import lose_items, part_with


def _victims(state: State, step: Step) -> list[ChooseHero]:
    return [ChooseHero(hero.id) for hero in living_heroes(state, who(step)) if hero.status != "captured"]


def _hero_worth(state: State, step: Step, option: ChooseHero) -> tuple[bool, int]:
    borne = (item.worth for item in state.items.values() if item.hero == option.hero and not item.lost)
    return state.heroes[option.hero].rank == "general", sum(borne)


@choice("injury_roll", among=_victims, sensible=least(_hero_worth))
def choose_victim(draft: Draft, step: Step, action: ChooseHero) -> None:
    draft.log("victim_chosen", player=draft.name(step.player), hero=draft.heroes[action.hero].name)
    draft.then("injury", player=step.player, hero=action.hero)


def _living(state: State, step: Step) -> Hero | None:
    hero = None if step.hero is None else state.heroes.get(step.hero)
    return hero if hero and hero.status != "dead" else None


def _death_roll(state: State, step: Step) -> Roll | None:
    return (
        Roll(bands=(("dies", 1), ("survives", effect_of(step).amount + 1))) if _living(state, step) else None
    )


@roll("death_roll", of=_death_roll)
def death_roll(draft: Draft, step: Step, rolled: Rolled) -> None:
    hero = hero_of(draft, step)
    if rolled.outcome == "dies":
        die(draft, hero, step.other, step.battle)
    else:
        draft.log("survived", hero=hero.name)


def die(draft: Draft, hero: Hero, slayer: int | None = None, battle: int | None = None) -> None:
    """A successor takes over at once, and the player is asked for a better name."""
    heir = draft.put(Hero(draft.new_id(), hero.player, hero_name(draft, hero.player), hero.rank, hero.army))
    draft.edit(hero, status="dead", captor=None, back=0, successor=heir.id)
    draft.remember("died", hero.player, hero=hero.id, other=slayer, battle=battle)
    draft.remember("succeeded", hero.player, hero=heir.id)
    draft.log("died", hero=hero.name)
    for army in [army for army in draft.armies.values() if army.hero == hero.id]:
        draft.edit(army, hero=heir.id)
    for unit in [unit for unit in draft.units.values() if unit.hero == hero.id]:
        draft.edit(unit, hero=heir.id, title="", locked=False)
    for item in [item for item in draft.items.values() if item.hero == hero.id and not item.lost]:
        part_with(draft, item, battle)
        draft.edit(item, hero=None)
    for lasting in [each for each in draft.lasting.values() if each.hero == hero.id]:
        draft.drop(lasting)
    draft.then("successor", player=hero.player, hero=hero.id)


def _heir(state: State, step: Step) -> list[NameHero]:
    heir = state.heroes.get(hero_of(state, step).successor or 0)
    return [NameHero(heir.name)] if heir else []


@choice(
    "successor",
    among=_heir,
    sensible=first,
    free=(NameHero,),
    form="successor",
    asked="if_any",
    part="heroes",
    can_wait=True,
    skipped=sensibly,
)
def name_successor(draft: Draft, step: Step, action: NameHero) -> None:
    dead = hero_of(draft, step)
    heir = draft.edit(
        draft.heroes[dead.successor or 0], name=clean_name(action.name), story=clean_text(action.story)
    )
    draft.log("succeeded", hero=heir.name, dead=dead.name)


@automatic("hero_dies")
def hero_dies(draft: Draft, step: Step) -> None:
    if hero := _living(draft, step):
        die(draft, hero, step.other, step.battle)


@automatic("hero_captured")
def hero_captured(draft: Draft, step: Step) -> None:
    hero = _living(draft, step)
    if hero and hero.status != "captured":
        captor = draft.players[hero.player].enemy if step.other is None else step.other
        if captor is not None and draft.players[captor].left:
            captor = None
        draft.edit(hero, status="captured", captor=captor, back=0)
        draft.remember("captured", hero.player, hero=hero.id, other=captor, battle=step.battle)
        draft.log("captured" if captor else "vanished", hero=hero.name, other=draft.name(captor))


@automatic("hero_recovers")
def hero_recovers(draft: Draft, step: Step) -> None:
    hero = _living(draft, step)
    if hero and hero.status != "captured":
        back = max(hero.back, draft.turn + effect_of(step).amount + 1)
        draft.edit(hero, status="recovering", back=back)
        draft.log("recovering", hero=hero.name, turn=back)


@automatic("hero_scar")
def hero_scar(draft: Draft, step: Step) -> None:
    if hero := _living(draft, step):
        draft.remember(
            "scar", hero.player, source=step.source, hero=hero.id, other=step.other, battle=step.battle
        )


@automatic("hero_loses_items")
def hero_loses_items(draft: Draft, step: Step) -> None:
    if hero := _living(draft, step):
        lose_items(draft, hero.id, step.battle)
