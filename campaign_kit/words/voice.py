"""A language, with what one campaign calls its places, relics and Citadel."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal, cast

from campaign_kit.looks import USUAL, Look, look_of
from campaign_kit.rules.core.atlas import Atlas
from campaign_kit.rules.core.own import Naming
from campaign_kit.rules.core.records import MapKind
from campaign_kit.rules.core.state import State

from .own_forms import own_forms

TERMS_FILE = "terms.toml"
PlaceWord = Literal["hex", "region", "square", "place", "territory", "world"]
PlaceNames = frozenset[tuple[str, str]]  # ids, and what they are called
_PLACE_WORDS: dict[MapKind, PlaceWord] = {
    "hexes": "hex",
    "squares": "square",
    "regions": "region",
    "routes": "place",
    "territories": "territory",
}


@dataclass(frozen=True, eq=False)
class Voice:
    """`voice_for` gives the same one for the same names, so it is a cheap key for what is worded in it."""

    language: str
    forms: Mapping[str, str]
    place: PlaceWord
    place_names: Mapping[str, str]
    look: Look

    def called(self, place: str) -> str:
        return self.place_names.get(place, place)

    def listed(self, places: Iterable[str]) -> str:
        """Their names, set apart by something that none of them holds."""
        names = [self.called(each) for each in places]
        return ("; " if any("," in each for each in names) else ", ").join(names)

    def term(self, form: str) -> str:
        """Such as "a relic", or "Relics" for a capital letter."""
        words = self.forms[form.lower()]
        return words[:1].upper() + words[1:] if form[0].isupper() else words


def as_voice(voice: Voice | str) -> Voice:
    """A bare language has the game's own terms."""
    return voice_for(voice) if isinstance(voice, str) else voice


def voice_of(state: State, language: str) -> Voice:
    """The only place that decides a campaign's terms."""
    return _voice(language, state.own.names, _place_word(state), _place_names(state.atlas), look_of(state))


def voice_for(language: str, names: tuple[Naming, ...] = (), place: PlaceWord = "hex") -> Voice:
    return _voice(language, names, place, frozenset(), USUAL)


def _place_word(state: State) -> PlaceWord:
    kind = state.about.kind
    return cast(PlaceWord, look_of(state).terms.places.get(kind, _PLACE_WORDS[kind]))


@lru_cache(maxsize=16)
def _place_names(atlas: Atlas) -> PlaceNames:
    """A border or an outline may change and leave the voice as it is."""
    return frozenset((key, name) for key in atlas.places if (name := atlas.called(key)) != key)


@lru_cache(maxsize=64)
def _voice(
    language: str, names: tuple[Naming, ...], place: PlaceWord, place_names: PlaceNames, look: Look
) -> Voice:
    terms, known = _terms(), "ru" if language == "ru" else "en"
    forms = terms["things"][known] | terms["places"][place][known]
    for own in names:
        forms |= own_forms(own, language)
    return Voice(language, forms, place, dict(place_names), look)


@cache
def _terms() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "catalogue" / TERMS_FILE).read_text(encoding="utf-8"))
