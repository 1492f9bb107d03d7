"""Which of a choice's options a question's line means, best first, in any game."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy

from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.actions import (
    Action,
    ChooseArmy,
    ChooseBattle,
    ChooseHex,
    ChoosePlayer,
    ChooseRow,
    Introduce,
    Pass,
    Reroll,
)
from campaign_kit.rules.core.agenda import KINDS
from campaign_kit.rules.core.limits import clean_name
from campaign_kit.rules.core.members import members_of
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.questions import Choice
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.words import LANGUAGES, say, voice_of

from ..lexicon import Scanner, Words, stems_of, wordings, words_of
from ..writing import option_words
from .lines import reads_as_an_order
from .orders import order_words
from .people import player_in
from .places import places_of, stems_in, stems_of_keys

MOST_WISHES = 20
_MOST_LISTED = 12
_LONGEST_THANKS = 80  # characters
_GAP = re.compile(r"([.!,;]) ?| ")
_PRICE = re.compile(r"\(\d+\)")
_PLACE = re.compile(r"(?:^|\s)\d\d?[.)]\s")  # in a numbered list
_TIMES = re.compile(r"(?<!\w)(?:[xх×*] ?\d|\d ?[xх×])(?!\w)", re.IGNORECASE)
_QUOTED = re.compile(r'["“«](.+)["”»](.*)')
_NAMES = ("name", "title")  # the fields in which an action takes a name that a player makes up


def read_answer(choice: Choice, body: str) -> list[Action]:
    """An action that is not among the options is one that may be by its moment."""
    offered = list(choice.options)
    typed = [each for each in offered if type(each) in KINDS[choice.step.kind].free]
    first = next(iter(typed), None)
    if isinstance(first, Introduce) and words_of(body) not in map(words_of, _spellings(choice, first)):
        return [_introduction(choice.state, first, Scanner(body))]
    if first and (field := next((each for each in _NAMES if hasattr(first, each)), None)):
        return [_with_name(choice, offered, field, body)]
    is_a_row = (
        offered[0].table_row(choice.state, choice.step) is not None
    )  # whose place in its table is no sum
    if not is_a_row and (amount := _amount(typed or offered, body, any_sum=bool(typed))) is not None:
        return [amount]
    places = places_of(choice.state)
    if not places.is_a_grid and (KINDS[choice.step.kind].later or any(map(_has_a_place, offered))):
        body = places.coded(body, own_words(choice), alone=isinstance(offered[0], ChooseHex))
    return _ranked(choice, body)


def own_words(choice: Choice) -> frozenset[str]:
    """Those that an answer may have a use for, though a place be called so."""
    options = (*choice.options[:200], *_conceivable(choice, list(choice.state.hexes)[:1]))
    words = (*_prompts(choice), *(text for each in options for text in _spellings(choice, each)))
    return stems_in(words) | stems_of_keys("or", "i_choose", "build", "filler", "thanks")


def _prompts(choice: Choice) -> Iterable[str]:
    prompts = (say(choice.prompt, voice_of(choice.state, language)) for language in LANGUAGES)
    return map(places_of(choice.state).coded_as_written, prompts)


def _spellings(choice: Choice, option: Action) -> Iterable[str]:
    state = choice.state
    written = (option_words(choice, option, language) for language in LANGUAGES)
    for text in map(places_of(state).coded_as_written, written) if _has_a_place(option) else written:
        yield from dict.fromkeys((text, re.sub("['’]", "", text)))
    if isinstance(option, ChooseBattle):
        number = state.battles[option.battle].number
        yield from (f"{word} {number}" for word in ("", *wordings("battle")))
    elif isinstance(option, ChooseArmy):
        army = state.armies[option.army]
        names = [state.army_name(army.id)]
        names += [numeral(army.number), str(army.number)] if army.player == choice.step.player else []
        yield from (f"{word} {name}" for word in ("", *wordings("army")) for name in names)
    elif isinstance(option, ChoosePlayer):
        yield from (each.name for each in members_of(state, option.player))
    elif isinstance(option, ChooseRow) and len(choice.options) == 2:  # as it was rolled, or swapped
        keys = ("keep", "never") if option == choice.options[0] else ("swap", "always")
        yield from (each for key in keys for each in wordings(key))
    elif isinstance(option, Reroll):
        yield from wordings("reroll")
    elif isinstance(option, Pass):
        yield from wordings("nobody")


def _has_a_place(option: Action) -> bool:
    return isinstance(option, ChooseArmy | ChooseBattle) or hasattr(option, "hex")


class _Options:
    """A choice's options by their words, which are worked out once for a whole list."""

    def __init__(self, choice: Choice, offered: Sequence[Action]) -> None:
        self._choice = choice
        self._spelt = spelt = [(option, text) for option in offered for text in _spellings(choice, option)]
        self._known = [(option, words_of(text), stems_of(text)) for option, text in spelt]

    def written_out(self, typed: str) -> list[Action]:
        whole = words_of(typed)
        return [option for option, words, _ in self._known if words == whole]

    def meant(self, typed: str) -> Action | None:
        """The option that is written out in full, or else the only one that has every word typed."""
        bare = _without_manners(typed)
        found = self.written_out(typed) or self.written_out(bare) or self._like(typed) or self._like(bare)
        verbs = ("build", *["challenge"] * (KINDS[self._choice.step.kind].form == "rivals"))
        if not found and (words := Scanner(bare)).word(*verbs):
            found = self._like(words.rest())
        # Options with the very same words, such as two like units, cannot be told apart by anybody.
        if len({option_words(self._choice, each, "en") for each in found}) > 1:
            raise CampaignError("command.which_option", options=_listed(self._choice, found))
        return next(iter(found), None)

    def _like(self, typed: str) -> list[Action]:
        telling = _telling(typed)
        wanted = Counter(telling)
        if telling and all(map(str.isdecimal, telling)):  # a price alone picks nothing
            return [
                each for each, text in self._spelt if not wanted - Counter(stems_of(_PRICE.sub("", text)))
            ]
        same = [option for option, _, stems in self._known if stems == telling]
        return same or [option for option, _, stems in self._known if telling and not wanted - Counter(stems)]


def _listed(choice: Choice, options: Iterable[Action]) -> tuple[Message | str, ...]:
    unlike = list(dict.fromkeys(options))
    labels = (each.label(choice.state, choice.step) for each in unlike[:_MOST_LISTED])
    return (*labels, *["…"] * (len(unlike) > _MOST_LISTED))


def _ranked(choice: Choice, body: str) -> list[Action]:
    """Such as "F2, D4 or C3". An option's own words may hold a comma."""
    now = _Options(choice, () if choice.anywhere else choice.options)
    later = _Options(choice, _conceivable(choice, _hexes_in(body)))
    if _PLACE.match(body) and not now.written_out(body):
        body = _PLACE.sub(",", body)
    pieces = re.split(rf"([,;/>]|\b(?:{'|'.join(wordings('or'))})\b)", body, flags=re.IGNORECASE)
    if len(pieces) > 4 * MOST_WISHES:
        raise CampaignError("replies.too_many_wishes", limit=MOST_WISHES)
    found: list[Action] = []
    at, before = 0, ""
    while at < len(pieces):
        ends = range(min(at + 7, len(pieces)), at + 1, -2)
        end = next((each for each in ends if now.written_out("".join(pieces[at:each]))), at + 1)
        typed, at = re.sub(r"^\s*\d[.)] ", "", "".join(pieces[at:end])), end + 1
        if Scanner(typed).is_only() and not now.written_out(typed):
            continue
        hexes = _hexes_in(typed)
        doing = " ".join(each for each in words_of(_without_manners(typed)) if each.upper() not in hexes)
        doing = "" if hexes and _only_repeats(choice, typed) else doing
        before = doing if hexes and not Scanner(doing).is_only() else before
        for each in (
            [f"{before} {name}" for name in hexes]
            if hexes[1:] or (Scanner(doing).is_only() and hexes)
            else [typed]
        ):
            unpriced = _PRICE.sub("", each)  # a price cannot be known ahead
            if (option := now.meant(each) or later.meant(unpriced)) is None:
                raise _no_such(choice, typed if _TIMES.search(typed) else each)
            found.append(option)
    if not found:
        raise _no_such(choice, body)
    if len(found) > MOST_WISHES:
        raise CampaignError("replies.too_many_wishes", limit=MOST_WISHES)
    return found


def _only_repeats(choice: Choice, typed: str) -> bool:
    """Whether its other words are the question's own, as in "mine at B2"."""
    if not isinstance(choice.options[0], ChooseHex):
        return False
    own = {stem for prompt in _prompts(choice) for stem in stems_of(prompt)}
    own -= {stem for each in wordings("never") for stem in stems_of(each)}
    words = Scanner(_without_manners(typed))
    while words and (
        words.hex()
        or words.word("to", "build")
        or words.skip()
        or (stems_of(words.next)[0] in own and words.take())
    ):
        pass
    return not words


def _no_such(choice: Choice, typed: str) -> CampaignError:
    """It quotes one word at most, since the rest of the line may be an order."""
    times = _TIMES.search(typed)
    if times and times[0].upper() not in choice.state.hexes and _TIMES.sub("", typed).strip():
        return CampaignError("replies.no_multiples")
    if unknown := [name for name in _hexes_in(typed) if name not in choice.state.hexes]:
        return CampaignError("refusal.unknown_hexes", name=unknown[0])
    known = {
        stem for each in choice.options[:200] for text in _spellings(choice, each) for stem in stems_of(text)
    }
    words = Scanner(_without_manners(typed))
    while words and (words.skip() or (stems_of(words.next)[0] in known and words.take())):
        pass
    listed = ("…",) if choice.anywhere else _listed(choice, choice.options)
    return CampaignError("replies.not_offered", options=listed, word=words.next[:40])


def _hexes_in(text: str) -> list[str]:
    words, found = Scanner(text), []
    while words:
        if where := words.hex(spaced=words.next.isupper() and len(words.next) == 1):
            found.append(where)
        else:
            words.take()
    return found


def _conceivable(choice: Choice, named: Iterable[str]) -> Sequence[Action]:
    state, hexes = choice.state, [name for name in dict.fromkeys(named) if name in choice.state.hexes]
    if later := KINDS[choice.step.kind].later:
        return later(state, choice.step, hexes)
    if isinstance(choice.options[0], ChoosePlayer):
        return [ChoosePlayer(each) for each in state.players if each != choice.step.player]
    return [ChooseHex(name) for name in hexes] if isinstance(choice.options[0], ChooseHex) else []


def _without_manners(typed: str) -> str:
    """Of "I'll take C4 please"."""
    words = Scanner(typed)
    words.word("i_choose")
    kept = []
    while words:
        kept.append(words.until("please", "thanks"))
        if copy(words).is_only("please", "greeting"):
            break
        words.word("please", "thanks")
    return " ".join(kept)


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
    if number is None or len(fields) != 1 or getattr(offered[0], fields[0]) != 0 or not words.is_only("gold"):
        return None
    meant = structs.replace(offered[0], **{fields[0]: number})
    return meant if any_sum or meant in offered else None


def _with_name(choice: Choice, offered: list[Action], field: str, body: str) -> Action:
    """Such as "Skritch, named Fellblade". With one option, all that is typed is the name."""
    words = Scanner(body)
    labels = [(text, option) for option in offered for text in _spellings(choice, option)]
    # A label may itself hold the word that brings in a name.
    if (
        option := words.name(labels, loosely=False) if len(set(labels)) == len(dict(labels)) else None
    ) is None:
        if len(offered) == 1:
            if Scanner(body).is_only("greeting", "best", "always", "you_choose"):
                return offered[0]
            return structs.replace(offered[0], **{field: _name(choice.state, _after_preamble(body))})
        if (option := _Options(choice, offered).meant(typed := words.until("named"))) is None:
            raise _no_such(choice, typed)
    if copy(words).is_only("greeting"):
        return option
    ahead = copy(words)
    while ahead.skip():
        pass
    if ahead.word("named"):
        name = ahead.rest()
    elif _QUOTED.match(rest := words.rest()):
        name = rest
    elif len(offered) == 1 and getattr(option, field):  # a name that begins like the one suggested
        name = body
    else:
        raise CampaignError("replies.after_option", word=ahead.next[:40])
    if Scanner(name).sees_name(text for text, other in labels if other != option and " " in text):
        raise CampaignError("command.which_option", options=_listed(choice, offered))
    return structs.replace(option, **{field: _name(choice.state, name)}) if name else option


def _after_preamble(body: str) -> str:
    """Of "the new hero is called Grim". In "Grim, called the Bold" all of it is the name."""
    words = Scanner(body)
    while words.word("of_a_name") or words.skip():
        pass
    return words.rest() if words.word("named") else body


def _name(state: State, typed: str) -> str:
    """It ends at its closing quote, or at a semicolon."""
    if reads_as_an_order(places_of(state).coded(typed, order_words(state))):
        raise CampaignError("replies.order_as_name")
    quoted = _QUOTED.fullmatch(typed := _without_thanks(typed.strip()))
    if quoted and not quoted[2].strip()[:1].isupper():  # and not a nickname, as in “Red” Grim
        name, rest = quoted.groups()
    else:
        name, _, rest = typed.partition(";")
    Scanner(rest).finish()
    return clean_name(name)


def _without_thanks(text: str) -> str:
    """With no stop before it, a capital letter makes it a part of the name, as in "No Thanks"."""
    for gap in _GAP.finditer(text, max(len(text) - _LONGEST_THANKS, 0)):
        words = Scanner(rest := text[gap.end() :])
        if (gap[1] or rest[:1].islower()) and words.sees("thanks", "please") and words.is_only("greeting"):
            return text[: gap.start()]
    return text


def _names_in(state: State, text: str, wanted: int) -> list[str]:
    """Of "Skritch, Queek and Snikch. Thanks!"."""
    text = "" if Scanner(text).is_only("you_choose") else _without_thanks(text)
    names = [each for each in re.split("[,;]", text.rstrip(".!")) if each.strip()]
    joint = rf"(?:^| )(?:{'|'.join(wordings('and'))}) "
    last = [each for each in re.split(joint, names[-1].strip()) if each] if names else []
    return [_name(state, each) for each in (names[:-1] + last if len(names[:-1] + last) <= wanted else names)]


def _introduction(state: State, offer: Introduce, words: Scanner) -> Introduce:
    """Such as "ally Boris; enemy Clara; heroes A, B, C". What is left out is as suggested."""
    bonds: dict[str, int | None] = {}
    heroes = offer.heroes
    while words:
        key = words.word("ally", "enemy", "heroes")
        if key == "heroes":
            if len(names := _names_in(state, words.until("ally", "enemy"), len(heroes))) > len(heroes):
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
