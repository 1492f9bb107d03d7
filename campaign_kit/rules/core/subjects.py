"""What a step is about, for the kinds of step that always have such a subject."""

from .records import Army, Battle, Hero, Hex, Item, Step
from .state import State
from .tables import Note
from .vocabulary import Effect


def rival_of(step: Step) -> int:
    assert step.other is not None
    return step.other


def effect_of(step: Step) -> Effect:
    assert step.effect
    return step.effect


def source_of(step: Step) -> Note:
    assert step.source
    return step.source


def army_of(state: State, step: Step) -> Army:
    assert step.army is not None
    return state.armies[step.army]


def battle_of(state: State, step: Step) -> Battle:
    assert step.battle is not None
    return state.battles[step.battle]


def hero_of(state: State, step: Step) -> Hero:
    assert step.hero is not None
    return state.heroes[step.hero]


def item_of(state: State, step: Step) -> Item:
    assert step.item is not None
    return state.items[step.item]


def place_of(state: State, step: Step) -> Hex:
    assert step.hex is not None
    return state.hexes[step.hex]


def out_of_battle(state: State, step: Step) -> bool:
    """For `orphaned`, where a step comes before its battle's result."""
    battle = battle_of(state, step)
    return battle.settled or step.player not in battle.players
