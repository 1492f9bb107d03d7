"""Relics, magic items and lumps of extra points."""

from msgspec import structs

from ..actions import ChooseBattle, ChoosePlayer, GiveItem, battle_label
from ..agenda import automatic, choice, first, least, who
from ..caution import by_goodwill
from ..draft import Draft
from ..forces import carried
from ..limits import clean_name, clean_text
from ..messages import Message, Refusal, message
from ..players import living_heroes
from ..records import PHASES, Item, Lasting, Step
from ..state import State
from ..subjects import effect_of, item_of, source_of
from .rows import credit, rivals


def change_relics(draft: Draft, player: int, change: int) -> int:
    """Nobody has fewer than none. Returns the change that was made."""
    holder = draft.players[player]
    change = max(change, -holder.relics)
    if change:
        draft.edit(holder, relics=holder.relics + change)
        draft.log("gained_relics" if change > 0 else "lost_relics", player=holder.name, count=abs(change))
    return change


@automatic("relics")
def relics(draft: Draft, step: Step) -> None:
    change = change_relics(draft, who(step), effect_of(step).amount)
    credit(draft, step, relics=change)
    if not change:
        draft.log("no_target", source=source_of(step).name)


def _relic_holders(state: State, step: Step) -> list[ChoosePlayer]:
    return [ChoosePlayer(other) for other in rivals(state, step) if state.players[other].relics]


@choice("steal_relic", among=_relic_holders, sensible=least(by_goodwill))
def steal_relic(draft: Draft, step: Step, action: ChoosePlayer) -> None:
    change_relics(draft, action.player, -1)
    credit(draft, step, relics=change_relics(draft, who(step), 1))


def item_name(item: Item) -> str | Message:
    return item.name or message("game.unnamed_item", worth=item.worth)


@automatic("item")
def find_item(draft: Draft, step: Step) -> None:
    item = draft.put(Item(draft.new_id(), who(step), "", effect_of(step).amount, draft.turn))
    draft.remember(
        "item_found", item.player, item=item.id, source=step.source, hex=step.hex, battle=step.battle
    )
    draft.log("found_item", player=draft.name(item.player), worth=item.worth)
    draft.then("give_item", player=item.player, item=item.id, effect=step.effect)


def _bearers(state: State, step: Step) -> list[GiveItem]:
    item = item_of(state, step)
    if item.hero is not None or item.lost:
        return []
    return [*(GiveItem(hero.id) for hero in living_heroes(state, item.player)), GiveItem(None)]


@choice(
    "give_item", among=_bearers, sensible=lambda state, step: GiveItem(None), free=(GiveItem,), asked="if_any"
)
def choose_bearer(draft: Draft, step: Step, action: GiveItem) -> None:
    give_item(draft, item_of(draft, step), action.hero, action.name)


def give_item(draft: Draft, item: Item, hero: int | None, name: str = "") -> None:
    if hero is not None and hero not in [each.id for each in living_heroes(draft, item.player)]:
        raise Refusal("not_your_hero")
    item = draft.edit(item, hero=hero, name=clean_name(name) if clean_text(name) else item.name)
    if hero is None:
        draft.log("kept_item", player=draft.name(item.player), item=item_name(item))
    else:
        draft.remember("item_given", item.player, item=item.id, hero=hero)
        draft.log("gave_item", hero=draft.heroes[hero].name, item=item_name(item))


def lose_items(draft: Draft, hero: int, battle: int | None) -> None:
    for item in [item for item in draft.items.values() if item.hero == hero and not item.lost]:
        lose_item(draft, item, hero, battle)


def lose_item(draft: Draft, item: Item, hero: int, battle: int | None) -> None:
    part_with(draft, item, battle)
    draft.edit(item, lost=True)
    draft.remember("item_lost", item.player, item=item.id, hero=hero, battle=battle)
    draft.log("lost_item", hero=draft.heroes[hero].name, item=item_name(item))


def part_with(draft: Draft, item: Item, battle: int | None) -> None:
    """Results come in any order, so what a hero leaves in one battle he still has in the turn's others."""
    for other in draft.battles_of_turn() if battle is not None else ():
        if other.settled or other.kind == "finale" or item.player not in other.players:
            continue
        side = other.side(item.player)
        if (item.hero, item) in carried(draft, other, side):
            keeps = structs.replace(side, parted=(*side.parted, (item.hero, item.id)))
            draft.edit(other, sides=tuple(keeps if each is side else each for each in other.sides))


@automatic("points")
def gain_points(draft: Draft, step: Step) -> None:
    effect, phase = effect_of(step), PHASES.index(draft.clock.phase)
    later = "next_turn" in effect.words or phase > PHASES.index("battles")
    turn = draft.turn + later
    lump = draft.put(Lasting(draft.new_id(), effect, source_of(step), "turn", turn, step.player))
    credit(draft, step, points=effect.amount)
    draft.log("points_next_turn" if later else "points", player=draft.name(step.player), count=effect.amount)
    if not later and phase >= PHASES.index("mines"):
        ask_where_points_go(draft, lump)


def ask_where_points_go(draft: Draft, lump: Lasting) -> None:
    draft.then("assign_points", player=lump.player, lasting=lump.id, effect=lump.effect)


def _own_battles(state: State, step: Step) -> list[ChooseBattle]:
    unfought = (
        battle for battle in state.battles_of_turn() if not battle.settled and battle.kind != "finale"
    )
    return [ChooseBattle(battle.id) for battle in unfought if step.player in battle.players]


def _no_battle(draft: Draft, step: Step) -> None:
    draft.log("points_unused", player=draft.name(step.player), count=effect_of(step).amount)


@choice("assign_points", among=_own_battles, sensible=first, otherwise=_no_battle)
def assign_points(draft: Draft, step: Step, action: ChooseBattle) -> None:
    lump = draft.edit(draft.lasting[step.lasting or 0], battle=action.battle)
    battle = battle_label(draft, action.battle)
    draft.log("points_assigned", player=draft.name(step.player), count=lump.effect.amount, battle=battle)
