"""Which of a decision's options, or which battle's decision, somebody means by a name."""

from collections.abc import Iterable, Sequence

from campaign_kit.keeper import OpenDecision
from campaign_kit.keeper.lookup import army_names, folded, player_id
from campaign_kit.rules.badlands.actions import NameRegiment
from campaign_kit.rules.core import actions
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.subjects import battle_of
from campaign_kit.words import LANGUAGES, say

from .handles import Battle

CHOICES = tuple(kind for name, kind in vars(actions).items() if name.startswith("Choose"))
_MOST_LISTED = 20


def is_about(decision: OpenDecision, battle: object) -> bool:
    return _is_battle(decision.state, battle_of(decision.state, decision.step).id, battle)


def _is_battle(state: State, key: int, battle: object) -> bool:
    record = state.battles[key]
    if isinstance(battle, Battle | int):
        return record.number == (battle.number if isinstance(battle, Battle) else battle)
    names = battle if isinstance(battle, tuple | list) else [battle]
    return all(player_id(state, str(name)) in record.players for name in names)


def options_named(decision: OpenDecision, what: object) -> list[Action]:
    """An option also answers to its whole label, which tells namesakes apart."""
    wanted = folded(what.number if isinstance(what, Battle) else what)
    return [each for each in decision.options if wanted in map(folded, _names(decision, each))]


def _names(decision: OpenDecision, option: Action) -> Iterable[object]:
    state = decision.state
    match option:
        case actions.ChooseArmy(army):
            yield from army_names(state, army)
        case actions.ChooseUnit(int(unit)) | NameRegiment(int(unit)):
            yield from filter(None, (state.units[unit].name, state.units[unit].title))
        case actions.ChooseBattle(battle):
            yield state.battles[battle].number
            yield from map(state.name, state.battles[battle].players)
        case actions.ChooseRow(roll):
            yield roll
            yield from (say(state.tables[decision.step.word].rolled(roll).name, each) for each in LANGUAGES)
    yield from (say(option.label(state, decision.step), language) for language in LANGUAGES)


def labels(
    decisions: Sequence[OpenDecision], among: Sequence[Action] | None = None
) -> tuple[Message | str, ...]:
    found = [o.label(each.state, each.step) for each in decisions for o in among or each.options]
    return (*found[:_MOST_LISTED], *["…"] * (len(found) > _MOST_LISTED))
