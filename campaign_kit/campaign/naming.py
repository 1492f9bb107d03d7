"""Which army, hero, battle or option somebody means by a name."""

from collections.abc import Iterable, Sequence

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules import actions
from campaign_kit.rules.actions import Action
from campaign_kit.rules.messages import Message
from campaign_kit.rules.state import State
from campaign_kit.rules.subjects import battle_of
from campaign_kit.words import LANGUAGES, say

from .handles import Battle
from .lookup import hex_label, player_id
from .question import Question

CHOICES = (
    actions.ChooseHex, actions.ChooseArmy, actions.ChoosePlayer, actions.ChooseHero, actions.ChooseUnit,
    actions.ChooseBattle, actions.ChooseRow,
)  # fmt: skip
_MOST_LISTED = 20


def _folded(name: object) -> str:
    return " ".join(str(name).split()).casefold()


def hex_named(state: State, name: object) -> str:
    with refusals_as_errors():
        return state.find("hexes", hex_label(str(name))).id


def army_among(state: State, name: str, armies: Sequence[int], preferred: Sequence[int] = ()) -> int:
    """By its name or its hex. If several stand there, any of `preferred` will do."""
    found = [key for key in armies if _folded(name) in _army_names(state, key)]
    found = [key for key in found if key in preferred][:1] or found
    if len(found) == 1:
        return found[0]
    listed = tuple(actions.army_label(state, key) for key in found or armies)
    raise CampaignError(
        "command.which_army" if found else "command.no_such_army", name=str(name)[:100], armies=listed
    )


def _army_names(state: State, army: int) -> set[str]:
    return {_folded(state.army_name(army)), _folded(state.armies[army].hex or state.army_name(army))}


def hero_among(state: State, name: str, heroes: Sequence[int]) -> int:
    """Namesakes are told apart by their player: "Grim (Ann)"."""
    names = {key: state.heroes[key].name for key in heroes}
    in_full = {key: f"{names[key]} ({state.name(state.heroes[key].player)})" for key in heroes}
    found = [key for key in heroes if _folded(name) in (_folded(names[key]), _folded(in_full[key]))]
    if len(found) > 1:
        raise CampaignError("command.which_option", options=tuple(in_full[key] for key in found))
    if not found:
        raise CampaignError(
            "command.no_such_option", name=str(name)[:100], options=tuple(names.values()) or "—"
        )
    return found[0]


def is_about(question: Question, battle: object) -> bool:
    return _is_battle(question.state, battle_of(question.state, question.step).id, battle)


def _is_battle(state: State, key: int, battle: object) -> bool:
    record = state.battles[key]
    if isinstance(battle, Battle | int):
        return record.number == (battle.number if isinstance(battle, Battle) else battle)
    names = battle if isinstance(battle, tuple | list) else [battle]
    return all(player_id(state, str(name)) in record.players for name in names)


def options_named(question: Question, what: object) -> list[Action]:
    """An option also answers to its whole label, which tells namesakes apart."""
    wanted = _folded(what.number if isinstance(what, Battle) else what)
    return [each for each in question.options if wanted in map(_folded, _names(question, each))]


def _names(question: Question, option: Action) -> Iterable[object]:
    state = question.state
    match option:
        case actions.ChooseArmy(army):
            yield from _army_names(state, army)
        case actions.ChooseUnit(int(unit)) | actions.NameRegiment(int(unit)):
            yield from filter(None, (state.units[unit].name, state.units[unit].title))
        case actions.ChooseBattle(battle):
            yield state.battles[battle].number
            yield from map(state.name, state.battles[battle].players)
        case actions.ChooseRow(roll):
            yield roll
            yield from (say(state.tables[question.step.word].rolled(roll).name, each) for each in LANGUAGES)
    yield from (say(option.label(state, question.step), language) for language in LANGUAGES)


def labels(questions: Sequence[Question], among: Sequence[Action] | None = None) -> tuple[Message | str, ...]:
    found = [o.label(each.state, each.step) for each in questions for o in among or each.options]
    return (*found[:_MOST_LISTED], *["…"] * (len(found) > _MOST_LISTED))
