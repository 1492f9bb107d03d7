"""A reply as the program writes it: a heading, then lines of an opening and parts with `BETWEEN` them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.graph import folded
from campaign_kit.rules.core.holders import team_in
from campaign_kit.rules.core.orders import ANYONE, Slot
from campaign_kit.rules.core.questions import Choice
from campaign_kit.rules.core.records import Army, Battle
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.words import Voice, say, voice_of

from .lexicon import KINDS, mentions
from .reading.markings import WIDE

BETWEEN = "; "
_HINT = 150  # characters
# What a chat would take for a mention, a link, or bold, struck or hidden text.
_MARKUP = re.compile(r"[*~`@]|(?<![^\W_])_|_(?![^\W_])|\|(?=\|)|<(?=[#:])|\[(?=[^\]]*\]\()|^#", re.MULTILINE)

# What would end a name or its line, or be taken for an app's remark.
_UNSAFE = re.compile(r"[\"#$%()*+/:;<=>?@\[\\\]^_{|}~“”„«»]")


def for_chat(text: str) -> str:
    """So that a name or a story stays text. The reader takes these forms for the plain ones."""
    return _MARKUP.sub(lambda found: WIDE[found[0]], text)


def spelling(name: str) -> str:
    """A place's name without the punctuation that a reply has its own use for. Empty if it is only that."""
    plain = _UNSAFE.sub(" ", unicodedata.normalize("NFKC", name).replace("`", "'").replace("\u0336", ""))
    plain = " ".join((re.sub("[,.!]", " ", plain) if mentions(plain, *KINDS) else plain).split())
    return plain if folded(plain) == folded(name) else ""


@lru_cache(maxsize=8)
def _quoting(voice: Voice) -> Voice:
    names = voice.place_names.items()
    quoted = {key: part("place", voice.language, spelling(name) or key) for key, name in names}
    return replace(voice, place_names=quoted)


def place_words(state: State, place: str, language: str) -> str:
    """A label as it is, and a name in quotes, so that it is never taken for another word."""
    return _quoting(voice_of(state, language)).called(place)


def heading(name: str, turn: int, language: str) -> str:
    return say("reply_part.heading", language, name=name, turn=turn)


def opening(kind: str, language: str, number: object = "", hint: str = "") -> str:
    """Such as "battle 28 (v Boris): ". A hint is for the player; the reader looks in it only for a turn."""
    first = say(f"reply_word.{kind}", language).split(",")[0]
    hint = " ".join(hint.replace("(", " ").replace(")", " ").replace(":", " ").split())[:_HINT]
    return " ".join(filter(None, (first, str(number), hint and f"({hint})"))) + ": "


def part(key: str, language: str, value: object = "") -> str:
    """One of the catalogue's `reply_part`, such as part("to", "en", "E5")."""
    return say(f"reply_part.{key}", language, value=value)


def slot_part(state: State, slot: Slot, value: object, language: str) -> str:
    """What gives a slot of a plan this value."""
    if value == ANYONE and slot.takes == "rival":
        return part(f"{slot.opening}_{ANYONE}", language)
    if slot.takes == "word" and value not in state.own.buildable:
        return part(str(value), language)
    if slot.takes in ("place", "flag"):
        return part(slot.opening, language, place_words(state, str(value), language))
    return part(slot.opening, language, state.name(value) if isinstance(value, int) else value)


def battle_opening(state: State, battle: Battle, player: int, language: str) -> str:
    rivals = tuple(team_in(state, battle, team) for team in battle.teams if player not in team)
    return opening("battle", language, battle.number, part("against", language, rivals))


def army_opening(army: Army, language: str, turn: int | None = None) -> str:
    """With `turn`, the line is for that turn's move, whenever it comes in and whatever it is sent with."""
    return opening("army", language, numeral(army.number), part("for_turn", language, turn) if turn else "")


def option_words(choice: Choice, option: Action, language: str) -> str:
    """What picks this option. Where a name is asked for, the part "named" may follow."""
    return say(option.label(choice.state, choice.step), _quoting(voice_of(choice.state, language)))


def template(
    state: State,
    player: int,
    language: str,
    *,
    name: str = "",
    battles: Iterable[Battle] = (),
    armies: Iterable[Army] = (),
    move: int | None = None,
    questions: Iterable[int] = (),
) -> str:
    """A reply to fill in, which says nothing until it is. `name` is a member's; `move` is a turn."""
    lines = [heading(name or state.name(player), state.turn, language)]
    for battle in battles:
        lines += [battle_opening(state, battle, player, language), opening("story", language, battle.number)]
    lines += [opening("question", language, number) for number in questions]
    lines += [army_opening(army, language, move) for army in armies]
    return "\n".join(lines)


def how_to_fill(
    state: State, language: str, battles: Collection[Battle], *, armies: bool = True, questions: bool = True
) -> list[str]:
    sides = {len(battle.teams) for battle in battles}
    wanted = {
        "battle": battles,
        "sides": sides - {2},
        "scores": 2 in sides and state.rules.scored,
        "all_scores": sides - {2} and state.rules.scored,
        "heroes": battles and state.has("heroes"),
        "question": questions,
        "army": armies and state.has("armies"),
    }
    return [
        say(f"reply_help.{key}", voice_of(state, language)) for key, is_wanted in wanted.items() if is_wanted
    ]
