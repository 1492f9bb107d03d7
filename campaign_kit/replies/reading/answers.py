"""Which of a decision's options a question's line means, in any game."""

from collections import Counter
from collections.abc import Iterable

from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import OpenDecision
from campaign_kit.rules.core.actions import Action, ChooseBattle, Introduce, Pass, Reroll
from campaign_kit.rules.core.agenda import KINDS, options
from campaign_kit.rules.core.limits import clean_name
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.state import State
from campaign_kit.words import LANGUAGES

from ..lexicon import Scanner, Words, stems_of, wordings, words_of
from ..writing import option_words
from .people import player_in

_MOST_LISTED = 12
_NAMES = ("name", "title")  # the fields in which an action takes a name that a player makes up


def read_answer(decision: OpenDecision, body: str) -> Action:
    offered = list(options(decision.state, decision.step))
    typed = [each for each in offered if type(each) in KINDS[decision.step.kind].free]
    first = next(iter(typed), None)
    if isinstance(first, Introduce) and words_of(body) not in map(words_of, _spellings(decision, first)):
        return _introduction(decision.state, first, Scanner(body))
    if first and (field := next((each for each in _NAMES if hasattr(first, each)), None)):
        return _with_name(decision, offered, field, body)
    if (amount := _amount(typed or offered, body, any_sum=bool(typed))) is not None:
        return amount
    return _picked(decision, offered, body)


def _spellings(decision: OpenDecision, option: Action) -> Iterable[str]:
    yield from (option_words(decision, option, language) for language in LANGUAGES)
    if isinstance(option, ChooseBattle):
        number = decision.state.battles[option.battle].number
        yield from (f"{word} {number}" for word in ("", *wordings("battle")))
    elif isinstance(option, Reroll):
        yield from wordings("reroll")
    elif isinstance(option, Pass):
        yield from wordings("nobody")


def _picked(decision: OpenDecision, offered: list[Action], body: str) -> Action:
    """The option that is written out in full, or else the only one that has every word typed."""
    known = [(option, text) for option in offered for text in _spellings(decision, option)]
    whole, telling = words_of(body), _telling(body)

    def has_all(text: str) -> bool:
        return bool(telling) and not Counter(telling) - Counter(stems_of(text))

    found = (
        [option for option, text in known if words_of(text) == whole]
        or [option for option, text in known if stems_of(text) == telling]
        or [option for option, text in known if has_all(text)]
    )
    # Options with the very same words, such as two like units, cannot be told apart by anybody.
    if len({option_words(decision, each, "en") for each in found}) == 1:
        return found[0]
    labels = [each.label(decision.state, decision.step) for each in dict.fromkeys(found or offered)]
    listed: tuple[Message | str, ...] = (*labels[:_MOST_LISTED], *["…"] * (len(labels) > _MOST_LISTED))
    if found:
        raise CampaignError("command.which_option", options=listed)
    raise CampaignError("command.no_such_option", name=body[:100], options=listed)


def _telling(body: str) -> Words:
    words, kept = Scanner(body), []
    while words:
        if where := words.hex(spaced=words.next.isupper()):
            kept.append(where)
        elif not words.skip():
            kept.append(words.take())
    return stems_of(" ; ".join(kept))


def _amount(offered: list[Action], body: str, *, any_sum: bool) -> Action | None:
    """A bare number, where the options are sums to pay and one of them is nothing."""
    words = Scanner(body)
    words.word("up_to")
    number = 0 if words.word("never", "nothing") else words.number()
    fields = [name for name in offered[0].__struct_fields__ if name not in Action.__struct_fields__]
    if number is None or words or len(fields) != 1 or getattr(offered[0], fields[0]) != 0:
        return None
    meant = structs.replace(offered[0], **{fields[0]: number})
    return meant if any_sum or meant in offered else None


def _with_name(decision: OpenDecision, offered: list[Action], field: str, body: str) -> Action:
    """Such as "Skritch, named Fellblade". With one option, all that is typed is the name."""
    words = Scanner(body)
    labels = [(text, option) for option in offered for text in _spellings(decision, option)]
    # A label may itself hold the word that brings in a name.
    if (
        option := words.name(labels, loosely=False) if len(set(labels)) == len(dict(labels)) else None
    ) is None:
        if len(offered) == 1:
            words.word("named")
            return structs.replace(offered[0], **{field: clean_name(words.rest())})
        option = _picked(decision, offered, words.until("named"))
    if len(offered) == 1 and words and not words.sees("named"):
        words = Scanner(body)
    words.word("named")
    name = words.rest().strip('"“”«»') if words else ""
    return structs.replace(option, **{field: clean_name(name)}) if name else option


def _introduction(state: State, offer: Introduce, words: Scanner) -> Introduce:
    """Such as "ally Boris; enemy Clara; heroes A, B, C". What is left out is as suggested."""
    bonds: dict[str, int | None] = {}
    heroes = offer.heroes
    while words:
        key = words.word("ally", "enemy", "heroes")
        if key == "heroes":
            typed = words.until("ally", "enemy").replace(";", ",").split(",")
            if len(names := [clean_name(each) for each in typed if each.strip()]) > len(heroes):
                raise CampaignError("command.too_many_leaders", count=len(heroes))
            heroes = (
                *((name, old[1]) for name, old in zip(names, heroes, strict=False)),
                *heroes[len(names) :],
            )
        elif key:
            bonds[key] = None if words.word("nobody") else player_in(state, words)
        else:
            words.pass_over()
    ally, enemy = bonds.get("ally", offer.ally), bonds.get("enemy", offer.enemy)
    if ally == enemy:  # a suggestion gives way to what was asked for
        ally, enemy = bonds.get("ally", offer.enemy), bonds.get("enemy", offer.ally)
    return structs.replace(offer, ally=ally, enemy=enemy, heroes=heroes)
