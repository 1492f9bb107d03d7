"""Magic items that heroes find, bear and lose."""

from msgspec import structs

from ...core.agenda import automatic, choice, who
from ...core.draft import Draft
from ...core.forces import carried
from ...core.limits import clean_name, clean_text
from ...core.messages import Message, Refusal, message
from ...core.players import living_heroes
from ...core.records import Item, Step
from ...core.state import State
from ...core.subjects import effect_of, item_of
from ..actions import GiveItem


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
    "give_item",
    among=_bearers,
    sensible=lambda state, step: GiveItem(None),
    free=(GiveItem,),
    form="give_item",
    asked="if_any",
    part="heroes",
    can_wait=True,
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
