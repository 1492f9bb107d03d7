"""English and Russian for everything the product says.

Each file of `catalogue/` holds sections of `key = ["English", "Русский"]`. In a phrase, `{name}` is a value,
and `{count:hex|hexes}` picks the form that suits a number (Russian has three). The result is plain text:
whoever puts it in a page escapes it.

Given `without=("heroes",)`, the phrase `KEY_no_heroes` stands for `KEY`.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Literal, cast

from babel.plural import PluralRule

from campaign_kit.rules.core.messages import Message, Text

from .renaming import renamed

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "ru")
# A club may add to these. What it adds is keyed by its name, and is said as it was typed.
_OPEN_SECTIONS = ("building.", "counter.", "mark.", "table.")
_NEVER_RENAMED = "own_term."


def say(what: Message | Text | str, language: str = "en", /, **values: object) -> str:
    """A message, a table's text, or the phrase with this key, in a language."""
    if isinstance(what, Text):
        words = (what.ru or what.en) if language == "ru" else (what.en or what.ru)
        return renamed(words) if what.en and what.ru else words  # what people type has one language
    key, given = (what.key, {**what.values, **values}) if isinstance(what, Message) else (what, values)
    if key not in catalogue() and key.startswith(_OPEN_SECTIONS):
        return key.partition(".")[2]
    for part in cast(tuple[str, ...], given.get("without", ())):
        if f"{key}_no_{part}" in catalogue():
            key = f"{key}_no_{part}"
    phrase = catalogue()[key][language == "ru"]
    return _filled(phrase, given, language, renames=not key.startswith(_NEVER_RENAMED))


@cache
def catalogue() -> dict[str, tuple[str, str]]:
    phrases: dict[str, tuple[str, str]] = {}
    for file in (files(__package__) / "catalogue").iterdir():
        if not file.name.endswith(".toml"):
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
def _parsed(phrase: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(phrase))


def _filled(phrase: str, values: Mapping[str, object], language: str, renames: bool) -> str:
    """A number's forms come through here too."""
    said = ""
    for words, field, spec, _ in _parsed(phrase):
        said += renamed(words) if renames else words
        if field is not None:
            said += _shown(values[field], _filled(spec, values, language, renames) if spec else "", language)
    return said


def _shown(value: object, spec: str, language: str) -> str:
    if "|" in spec and isinstance(value, int | float):
        forms = spec.split("|")
        return {"one": forms[0], "many": forms[-1]}.get(_plural(language)(value), forms[1])
    if isinstance(value, (Message, Text)):
        return say(value, language)
    if isinstance(value, (tuple, list)):
        return ", ".join(_shown(each, spec, language) for each in value)
    return format(value, spec)
