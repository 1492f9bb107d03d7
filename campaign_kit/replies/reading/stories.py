"""Where a story ends. It is published, so it stops before the first sentence that may be an order."""

import re
from collections.abc import Iterator
from copy import copy
from itertools import pairwise

from campaign_kit.rules.core.state import State

from ..lexicon import STANDING, Scanner
from .lines import names_a_hex
from .orders import order_words
from .people import everybody
from .places import Mention, places_of, replaced

_SENTENCE_END = re.compile(r"[.!?…]+(?: +|(?=[^\W\d_]))")
_DICE = ("D3", "D6")
_NUMERAL = re.compile(r"[IІ]{1,3}|[IІ]V|V[IІ]{0,3}")
_BUILDINGS = ("fortress", "mine", "tower", "city")
_SURE = "sure"


def story_and_rest(state: State, text: str, scene: str | None = None) -> tuple[str, str]:
    """`scene` is the hex of its battle, which a story may well name."""
    named = [each for each in places_of(state).mentions(text, order_words(state)) if each.place]
    named = [each for each in named if not each.is_a_word]
    stops = (each.end() for each in _SENTENCE_END.finditer(text))
    ends = (stop for stop in stops if not any(each.start < stop < each.end for each in named))
    for start, end in pairwise((0, *ends, len(text))):
        # Any story has one such sign here and there. An order has two in one sentence.
        here = [each for each in named if start <= each.start < end]
        codes = [(each, each.place if _may_be_a_goal(state, text, each) else "") for each in here]
        signs = set(_signs(state, Scanner(replaced(text[:end], codes)[start:]), scene))
        signs.update("hex" for _, code in codes if not code)
        if _SURE in signs or len(signs) > 1:
            return text[:start].rstrip(), text[start:]
    return text, ""


def _may_be_a_goal(state: State, text: str, name: Mention) -> bool:
    """Not in a game without orders, nor what may be an ordinary word, as in "the fields lay fallow"."""
    typed = text[name.start : name.end]
    return state.system.orders is not None and not (typed.islower() and typed.isalpha())


def _signs(state: State, words: Scanner, scene: str | None) -> Iterator[str]:
    while words:
        is_a_goal = words.was("to")
        if place := words.hex():
            is_innocent = place == scene or (place in _DICE and not is_a_goal)
            yield from ["hex" if is_innocent else _SURE] * (place in state.hexes)
        elif names_a_hex(words.next):  # in Cyrillic letters
            words.take()
            yield "hex"
        elif words.word("orders", "next_turn"):
            yield _SURE if ":" in words.gap else "plan"
        elif _names_an_army(words):
            yield _SURE if ":" in words.gap else "army"
        elif words.word(*STANDING):
            yield from [_SURE] * _is_a_setting(words)
        elif deed := words.word("stay", "challenge", "build", "take", "tunnel", "intent"):
            yield _SURE if _is_aimed(state, deed, words) else "deed"
        else:
            words.take()


def _names_an_army(words: Scanner) -> bool:
    """By its number, as in "army 1", "II" or "my first army". "I" alone is more often the writer."""
    ahead = copy(words)
    if ahead.word("army"):
        if not (ahead.runs_on and (ahead.next.isdecimal() or _NUMERAL.fullmatch(ahead.next.upper()))):
            return False
        words.catch_up(ahead)
    elif not _NUMERAL.fullmatch(ahead.take()) or (len(words.next) < 2 and ":" not in ahead.gap):
        return bool(words.word("nth_army"))
    return bool(words.take())


def _is_a_setting(words: Scanner) -> bool:
    """As in "ransom up to 2" or "swap: never", and not "retreat: no luck"."""
    if words.word("up_to") or words.next.isdecimal():
        return True
    return bool(words.word("home", "always", "never", "if_bad")) and not words.runs_on


def _is_aimed(state: State, deed: str, words: Scanner) -> bool:
    """As in "challenge Boris" or "build a mine"."""
    if deed == "build":
        words.skip()
        return words.sees(*_BUILDINGS) or words.sees_name(state.own.buildable)
    names = (each.name for each in everybody(state))
    return deed in ("challenge", "intent") and (words.sees("anyone") or words.sees_name(names, loosely=True))
