"""Relics, magic items and lumps of extra points."""

from msgspec import structs

from ..actions import ChooseBattle, ChoosePlayer, GiveItem, battle_label
from ..agenda import automatic, choice, who
from ..forces import carried
from ..game import Game
from ..limits import clean_name, clean_text
from ..messages import Message, Refusal, message
from ..players import living_heroes
from ..records import PHASES, Item, Lasting, Step
from ..state import State
from ..subjects import effect_of, item_of, source_of
from .rows import credit, rivals


def change_relics(game: Game, player: int, change: int) -> int:
    """Nobody has fewer than none. Returns the change that was made."""
    holder = game.players[player]
    change = max(change, -holder.relics)
    if change:
        game.edit(holder, relics=holder.relics + change)
        game.log("gained_relics" if change > 0 else "lost_relics", player=holder.name, count=abs(change))
    return change


@automatic("relics")
def relics(game: Game, step: Step) -> None:
    change = change_relics(game, who(step), effect_of(step).amount)
    credit(game, step, relics=change)
    if not change:
        game.log("no_target", source=source_of(step).name)


def _relic_holders(state: State, step: Step) -> list[ChoosePlayer]:
    return [ChoosePlayer(other) for other in rivals(state, step) if state.players[other].relics]


@choice("steal_relic", among=_relic_holders)
def steal_relic(game: Game, step: Step, action: ChoosePlayer) -> None:
    change_relics(game, action.player, -1)
    credit(game, step, relics=change_relics(game, who(step), 1))


def item_name(item: Item) -> str | Message:
    return item.name or message("game.unnamed_item", worth=item.worth)


@automatic("item")
def find_item(game: Game, step: Step) -> None:
    item = game.put(Item(game.new_id(), who(step), "", effect_of(step).amount, game.turn))
    game.remember(
        "item_found", item.player, item=item.id, source=step.source, hex=step.hex, battle=step.battle
    )
    game.log("found_item", player=game.name(item.player), worth=item.worth)
    game.then("give_item", player=item.player, item=item.id, effect=step.effect)


def _bearers(state: State, step: Step) -> list[GiveItem]:
    item = item_of(state, step)
    if item.hero is not None or item.lost:
        return []
    return [*(GiveItem(hero.id) for hero in living_heroes(state, item.player)), GiveItem(None)]


@choice("give_item", among=_bearers, free=(GiveItem,), asked="if_any")
def choose_bearer(game: Game, step: Step, action: GiveItem) -> None:
    give_item(game, item_of(game, step), action.hero, action.name)


def give_item(game: Game, item: Item, hero: int | None, name: str = "") -> None:
    if hero is not None and hero not in [each.id for each in living_heroes(game, item.player)]:
        raise Refusal("not_your_hero")
    item = game.edit(item, hero=hero, name=clean_name(name) if clean_text(name) else item.name)
    if hero is None:
        game.log("kept_item", player=game.name(item.player), item=item_name(item))
    else:
        game.remember("item_given", item.player, item=item.id, hero=hero)
        game.log("gave_item", hero=game.heroes[hero].name, item=item_name(item))


def lose_items(game: Game, hero: int, battle: int | None) -> None:
    for item in [item for item in game.items.values() if item.hero == hero and not item.lost]:
        lose_item(game, item, hero, battle)


def lose_item(game: Game, item: Item, hero: int, battle: int | None) -> None:
    part_with(game, item, battle)
    game.edit(item, lost=True)
    game.remember("item_lost", item.player, item=item.id, hero=hero, battle=battle)
    game.log("lost_item", hero=game.heroes[hero].name, item=item_name(item))


def part_with(game: Game, item: Item, battle: int | None) -> None:
    """Results come in any order, so what a hero leaves in one battle he still has in the turn's others."""
    for other in game.battles_of_turn() if battle is not None else ():
        if other.settled or other.kind == "finale" or item.player not in other.players:
            continue
        side = other.side(item.player)
        if (item.hero, item) in carried(game, other, side):
            keeps = structs.replace(side, parted=(*side.parted, (item.hero, item.id)))
            game.edit(other, sides=tuple(keeps if each is side else each for each in other.sides))


@automatic("points")
def gain_points(game: Game, step: Step) -> None:
    effect, phase = effect_of(step), PHASES.index(game.clock.phase)
    later = "next_turn" in effect.words or phase > PHASES.index("battles")
    turn = game.turn + later
    lump = game.put(Lasting(game.new_id(), effect, source_of(step), "turn", turn, step.player))
    credit(game, step, points=effect.amount)
    game.log("points_next_turn" if later else "points", player=game.name(step.player), count=effect.amount)
    if not later and phase >= PHASES.index("mines"):
        ask_where_points_go(game, lump)


def ask_where_points_go(game: Game, lump: Lasting) -> None:
    game.then("assign_points", player=lump.player, lasting=lump.id, effect=lump.effect)


def _own_battles(state: State, step: Step) -> list[ChooseBattle]:
    unfought = (
        battle for battle in state.battles_of_turn() if not battle.settled and battle.kind != "finale"
    )
    return [ChooseBattle(battle.id) for battle in unfought if step.player in battle.players]


def _no_battle(game: Game, step: Step) -> None:
    game.log("points_unused", player=game.name(step.player), count=effect_of(step).amount)


@choice("assign_points", among=_own_battles, otherwise=_no_battle)
def assign_points(game: Game, step: Step, action: ChooseBattle) -> None:
    lump = game.edit(game.lasting[step.lasting or 0], battle=action.battle)
    battle = battle_label(game, action.battle)
    game.log("points_assigned", player=game.name(step.player), count=lump.effect.amount, battle=battle)
