"""The one way that text reaches a page: a Jinja template, which escapes all that it is given."""

import json
import os
from functools import cache
from pathlib import Path
from typing import SupportsFloat

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from campaign_kit.drawing import emblem_svg
from campaign_kit.rules import limits
from campaign_kit.rules.state import State
from campaign_kit.rules.messages import Message, Text
from campaign_kit.words import say

from .form import MEGABYTE


def render(template: Path, language: str, /, **context: object) -> str:
    return _environment(language).get_template(str(template)).render(context)


def does(name: str, /, **values: object) -> Markup:
    """The attributes that make a button, form or field call the handler `name` with these values."""
    return Markup('data-do="{}" data-values="{}"').format(name, json.dumps(values, ensure_ascii=False))


def emblem(state: State, player: int) -> Markup:
    return Markup(emblem_svg(state, player))


def percent(chance: SupportsFloat) -> str:
    """Only a certainty reads 100%, and only what cannot happen 0%."""
    exact = 100 * float(chance)
    return f"{round(exact) if exact in (0, 100) else min(max(round(exact), 1), 99)}%"


class _Templates(Environment):
    def join_path(self, template: str, parent: str) -> str:
        return os.path.normpath(Path(parent).parent / template)


@cache
def _environment(language: str) -> Environment:
    def words(what: Message | Text | str, /, **values: object) -> str:
        return say(what, language, **values)

    def shown(value: object) -> object:
        if isinstance(value, Message | Text):
            return words(value)
        return "" if value is None else value

    environment = _Templates(
        loader=FunctionLoader(lambda path: Path(path).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        t=words, say=words, does=does, language=language, limits=limits, MEGABYTE=MEGABYTE
    )
    environment.globals.update(emblem=emblem, percent=percent)
    environment.globals["ui"] = environment.get_template(str(Path(__file__).with_name("macros.html"))).module
    return environment
