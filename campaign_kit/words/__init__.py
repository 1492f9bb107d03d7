"""English and Russian for everything the product says.

Each file of `catalogue/` holds sections of `key = ["English", "Русский"]`. In a phrase, `{name}` is a value,
`{count:army|armies}` picks the form that suits a number (Russian has three), and `[a relic]` is a term from
`terms.toml`, as the voice calls it. The result is plain text: whoever puts it in a page escapes it.

Given `without=("heroes",)`, the phrase `KEY_no_heroes` stands for `KEY`. So does `KEY_off_grid` on any map
but a grid of hexes, and `KEY_no_map` where there is none.

A value named in `PLACE_FIELDS` is a place's id, or several, and is shown by name. Russian cannot decline a
name, so `{hex:place.prep}` puts that form of the term before one: "в регионе Дальний Лес", but "на B7".
"""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal, cast

from babel.plural import PluralRule

from campaign_kit.rules.core.messages import Message, Text

from .phrase import pieces
from .voice import TERMS_FILE, PlaceWord, Voice, as_voice, voice_for, voice_of

__all__ = [
    "LANGUAGES",
    "PLACE_FIELDS",
    "Language",
    "PlaceWord",
    "Voice",
    "as_voice",
    "catalogue",
    "say",
    "voice_for",
    "voice_of",
    "with_places",
]

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "ru")
PLACE_FIELDS = frozenset({"hex", "hexes", "start"})
# A club may add to these. What it adds is keyed by its name, and is said as it was typed.
_OPEN_SECTIONS = ("building.", "counter.", "mark.", "table.")


def say(what: Message | Text | str, voice: Voice | str = "en", /, **values: object) -> str:
    """A message, a table's text, or the phrase with this key, in a voice or a language."""
    voice = as_voice(voice)
    if isinstance(what, Text):
        return _text(what, voice)
    key, given = (what.key, {**what.values, **values}) if isinstance(what, Message) else (what, values)
    if key not in catalogue() and key.startswith(_OPEN_SECTIONS):
        return key.partition(".")[2]
    for part in cast(tuple[str, ...], given.get("without", ())):
        if f"{key}_no_{part}" in catalogue():
            key = f"{key}_no_{part}"
    if voice.place == "territory" and f"{key}_no_map" in catalogue():
        key = f"{key}_no_map"
    if voice.place != "hex" and f"{key}_off_grid" in catalogue():
        key = f"{key}_off_grid"
    phrase = voice.look.terms.phrases.get(key) or catalogue()[key]
    return _filled(phrase[voice.language == "ru"], given, voice)


def with_places(told: Message, instead: Callable[[str], str | None]) -> Message:
    """With something else for each place's id, where `instead` has anything."""

    def changed(value: Any, is_place: bool) -> Any:
        if isinstance(value, Message):
            return with_places(value, instead)
        if isinstance(value, tuple):
            return tuple(changed(each, is_place) for each in value)
        return (is_place and value and instead(value)) or value

    return Message(told.key, {key: changed(value, key in PLACE_FIELDS) for key, value in told.values.items()})


@cache
def catalogue() -> dict[str, tuple[str, str]]:
    phrases: dict[str, tuple[str, str]] = {}
    for file in (files(__package__) / "catalogue").iterdir():
        if not file.name.endswith(".toml") or file.name == TERMS_FILE:
            continue
        for section, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for name, (english, russian) in entries.items():
                if phrases.setdefault(f"{section}.{name}", (english, russian)) != (english, russian):
                    raise ValueError(f"{file.name} gives {section}.{name} a second wording")
    return phrases


@cache
def _plural(language: str) -> PluralRule:
    from babel import Locale

    return Locale(language).plural_form


@cache
def _shipped_texts(language: str) -> dict[str, str]:
    """Campaigns save a table's text as plain words, so the phrase that names its terms is found by them."""
    keys = (key for key in catalogue() if key.startswith("shipped_text."))
    return {say(key, language): key for key in keys}


def _text(text: Text, voice: Voice) -> str:
    words = (text.ru or text.en) if voice.language == "ru" else (text.en or text.ru)
    key = text.en and text.ru and _shipped_texts(voice.language).get(words)  # a shipped one has both
    return say(key, voice) if key else words


def _filled(phrase: str, values: Mapping[str, object], voice: Voice) -> str:
    said = ""
    for words, field, spec, forms in pieces(phrase, voice):
        said += words
        if field in PLACE_FIELDS and not forms:
            said += _places(values[field], spec, voice)
        elif field is not None:
            said += _shown(values[field], spec, forms, voice)
    return said


def _places(value: object, term: str, voice: Voice) -> str:
    ids = [_shown(each, "", (), voice) for each in (value if isinstance(value, tuple | list) else (value,))]
    names = voice.listed(ids)
    if not term or not any(each in voice.place_names for each in ids):
        return names
    return f"{voice.term(term.replace('lace', 'laces') if len(ids) > 1 else term)} {names}"


def _shown(value: object, spec: str, forms: tuple[str, ...], voice: Voice) -> str:
    if forms and isinstance(value, int | float):
        return {"one": forms[0], "many": forms[-1]}.get(_plural(voice.language)(value), forms[1])
    if isinstance(value, (Message, Text)):
        return say(value, voice)
    if isinstance(value, (tuple, list)):
        return ", ".join(_shown(each, spec, forms, voice) for each in value)
    return format(value, spec)
