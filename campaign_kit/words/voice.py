"""A language, with what one campaign calls its places, relics and Citadel."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal

from campaign_kit.rules.core.own import Naming
from campaign_kit.rules.core.state import State

from .own_forms import own_forms

TERMS_FILE = "terms.toml"
PlaceWord = Literal["hex", "region", "square", "place", "territory", "world"]


@dataclass(frozen=True, eq=False)
class Voice:
    """`voice_for` gives the same one for the same names, so it is a cheap key for what is worded in it."""

    language: str
    forms: Mapping[str, str]

    def term(self, form: str) -> str:
        """Such as "a relic", or "Relics" for a capital letter."""
        words = self.forms[form.lower()]
        return words[:1].upper() + words[1:] if form[0].isupper() else words


def as_voice(voice: Voice | str) -> Voice:
    """A bare language has the game's own terms."""
    return voice_for(voice) if isinstance(voice, str) else voice


def voice_of(state: State, language: str) -> Voice:
    """The only place that decides a campaign's terms."""
    return voice_for(language, state.own.names)


def voice_for(language: str, names: tuple[Naming, ...] = (), place: PlaceWord = "hex") -> Voice:
    return _voice(language, names, place)  # a cache would tell a keyword from a default


@lru_cache(maxsize=64)
def _voice(language: str, names: tuple[Naming, ...], place: PlaceWord) -> Voice:
    terms, known = _terms(), "ru" if language == "ru" else "en"
    forms = terms["things"][known] | terms["places"][place][known]
    for own in names:
        forms |= own_forms(own, language)
    return Voice(language, forms)


@cache
def _terms() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "catalogue" / TERMS_FILE).read_text(encoding="utf-8"))
