"""A club's own names for relics and the Citadel, put into the product's phrases and never into their values.

So that any name reads well, a Russian phrase has the Citadel only as its subject, relics only in the forms
that `_relics` knows, and no word that agrees with either in gender.
"""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar

from campaign_kit.rules.core.own import Naming
from campaign_kit.rules.core.state import State

Names = tuple[Naming, ...]
P = ParamSpec("P")
R = TypeVar("R")

_MENTION = re.compile(
    r"\b(?P<article>a |the )?"
    r"(?:(?P<relics>relics?|реликви\w+)|(?:flying |летающ\w+ )?(?:citadel|цитадел\w+))\b",
    re.IGNORECASE,
)


class _InUse(threading.local):
    names: Names = ()


_in_use = _InUse()


@contextmanager
def using(names: Names) -> Iterator[None]:
    """Whatever is said inside, on this thread, has these names."""
    before, _in_use.names = _in_use.names, names
    try:
        yield
    finally:
        _in_use.names = before


def in_own_names(write: Callable[Concatenate[State, P], R]) -> Callable[Concatenate[State, P], R]:
    """For a function that puts a state into words."""

    @wraps(write)
    def written(state: State, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        with using(state.own.names):
            return write(state, *arguments, **keywords)

    return written


def renamed(words: str) -> str:
    return _renamed(words, _in_use.names) if _in_use.names else words


@lru_cache(maxsize=4096)
def _renamed(words: str, names: Names) -> str:
    terms = {each.term: each for each in names}

    def replace(found: re.Match[str]) -> str:
        if (own := terms.get("relics" if found["relics"] else "citadel")) is None:
            return found[0]
        if found["relics"]:
            name = _relics(own, found["relics"].lower(), counted=words.endswith("|", 0, found.start()))
        else:
            name = ((own.en or own.ru) if found[0].isascii() else (own.ru or own.en))[0]
        name = _with_article((found["article"] or "").lower(), name)
        capital = found[0][0].isupper() and (found["relics"] or found["article"] or found.start() == 0)
        return name[0].upper() + name[1:] if capital else name

    return _MENTION.sub(replace, words)


def _relics(own: Naming, word: str, counted: bool) -> str:
    if word.isascii():
        return (own.en or own.ru)[0 if word == "relic" else -1]
    one, few, many, plural = own.ru or (own.en[0], *[own.en[1]] * 3)
    forms = {"реликвия": one, "реликвию": _accusative(one), "реликвий": many}
    return forms.get(word, few if counted else plural)


def _accusative(name: str) -> str:
    """Of a thing, only a feminine noun and the adjectives before it differ: древнюю руну, карту сокровищ."""
    adjectives, noun, rest = re.findall(r"((?:\S+[ая]я )*)(\S+)(.*)", name)[0]
    if noun.endswith(("а", "я")) and not noun.endswith(("амя", "емя", "имя")):
        noun = noun[:-1] + ("у" if noun.endswith("а") else "ю")
    return adjectives.replace("ая ", "ую ").replace("яя ", "юю ") + noun + rest


def _with_article(article: str, name: str) -> str:
    if article == "the " and name.lower().startswith(article):
        name = name[len(article) :]
    return ("an " if article == "a " and name[0].lower() in "aeiou" else article) + name
