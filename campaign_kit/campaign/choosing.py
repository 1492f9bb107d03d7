"""Which of a decision's options, or which battle's decision, somebody means by a name."""

from collections.abc import Iterable, Sequence

from campaign_kit.keeper import OpenDecision
from campaign_kit.keeper.lookup import folded, fought_by, is_army, is_place
from campaign_kit.rules.badlands.actions import NameRegiment
from campaign_kit.rules.core import actions
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.subjects import battle_of
from campaign_kit.words import LANGUAGES, say, voice_of

from .handles import Battle

CHOICES = tuple(kind for name, kind in vars(actions).items() if name.startswith("Choose"))
_MOST_LISTED = 20


def about(decisions: Sequence[OpenDecision], battle: object) -> list[OpenDecision]:
    """Those whose battle has this number, or these players or members."""
    battles = {each: battle_of(each.state, each.step) for each in decisions}
    if isinstance(battle, Battle | int):
        number = battle.number if isinstance(battle, Battle) else battle
        return [each for each in decisions if battles[each].number == number]
    names = map(str, battle if isinstance(battle, tuple | list) else [battle])
    meant = fought_by(decisions[0].state, battles.values(), names)
    return [each for each in decisions if battles[each] in meant]


def options_named(decision: OpenDecision, what: object) -> list[Action]:
    """An option also answers to its whole label, which tells namesakes apart."""
    wanted = folded(what.number if isinstance(what, Battle) else what)
    return [each for each in decision.options if _answers_to(decision, each, wanted)]


def _answers_to(decision: OpenDecision, option: Action, wanted: str) -> bool:
    if isinstance(option, actions.ChooseHex):
        return is_place(decision.state, option.hex, wanted)
    if isinstance(option, actions.ChooseArmy) and is_army(decision.state, option.army, wanted):
        return True
    return wanted in map(folded, _names(decision, option))


def _names(decision: OpenDecision, option: Action) -> Iterable[object]:
    state = decision.state
    match option:
        case actions.ChooseUnit(int(unit)) | NameRegiment(int(unit)):
            yield from filter(None, (state.units[unit].name, state.units[unit].title))
        case actions.ChooseBattle(battle):
            yield state.battles[battle].number
            yield from map(state.name, state.battles[battle].players)
        case actions.ChooseRow(roll):
            yield roll
            yield from (say(state.table(decision.step.word).rolled(roll).name, each) for each in LANGUAGES)
    label = option.label(state, decision.step)
    for language in LANGUAGES:  # a script may use the game's terms, whatever the campaign's are
        yield from (say(label, voice_of(state, language)), say(label, language))


def labels(
    decisions: Sequence[OpenDecision], among: Sequence[Action] | None = None
) -> tuple[Message | str, ...]:
    found = [o.label(each.state, each.step) for each in decisions for o in among or each.options]
    return (*found[:_MOST_LISTED], *["…"] * (len(found) > _MOST_LISTED))
