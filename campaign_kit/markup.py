"""The one way that text reaches a page: a Jinja template, which escapes all that it is given."""

import os
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import SupportsFloat

from jinja2 import BytecodeCache, Environment, FunctionLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from campaign_kit.drawing import emblem_svg
from campaign_kit.looks import page_style
from campaign_kit.rules.core.dates import turn_title, when
from campaign_kit.rules.core.holders import side_army, side_name, side_race, side_title
from campaign_kit.rules.core.league import League, record_words
from campaign_kit.rules.core.margins import grade_name, named_grades, offered_margin
from campaign_kit.rules.core.members import member_in, members_of
from campaign_kit.rules.core.messages import Message, Text
from campaign_kit.rules.core.own_tables import drawn_words
from campaign_kit.rules.core.scores import score_line
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.vocabulary import effect_label
from campaign_kit.words import Voice, as_voice, say

VOICES_KEPT = 8  # each has an environment


def render_page(template: Path, voice: Voice | str, /, **context: object) -> str:
    """A page that stands alone, without the dashboard's macros. Its words suit the parts that are on."""
    page, state = _plain_environment(as_voice(voice)).get_template(str(template)), context.get("state")
    if not isinstance(state, State):
        return page.render(context)

    def words(what: Message | Text | str, /, **values: object) -> str:
        return say(what, voice, **{"without": state.without, **values})

    return page.render(context, t=words)


def emblem(state: State, player: int) -> Markup:
    return Markup(emblem_svg(state, player))


def percent(chance: SupportsFloat) -> str:
    """Only a certainty reads 100%, and only what cannot happen 0%."""
    exact = 100 * float(chance)
    return f"{round(exact) if exact in (0, 100) else min(max(round(exact), 1), 99)}%"


def data_url(kind: str, data: bytes) -> str:
    """For a picture of this kind, such as "png"."""
    return f"data:image/{kind};base64,{b64encode(data).decode()}"


class _Templates(Environment):
    def join_path(self, template: str, parent: str) -> str:
        return os.path.normpath(Path(parent).parent / template)


class _Compiled(BytecodeCache):
    """Each place that is named makes a new voice, which should not have to compile every template again."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()


def new_environment(voice: Voice) -> Environment:
    """Templates are named by their paths. None prints as nothing, and a message in this voice."""

    def words(what: Message | Text | str, /, **values: object) -> str:
        return say(what, voice, **values)

    def shown(value: object) -> object:
        if isinstance(value, Message | Text):
            return words(value)
        return "" if value is None else value

    environment = _Templates(
        loader=FunctionLoader(lambda path: Path(path).read_text(encoding="utf-8")),
        bytecode_cache=_COMPILED,
        autoescape=True,
        undefined=StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        t=words, say=words, language=voice.language, emblem=emblem, percent=percent, effect_label=effect_label
    )
    environment.globals.update(voice=voice, called=voice.called, drawn_words=drawn_words)
    environment.globals.update(look=voice.look, look_style=Markup(page_style(voice.look)))
    environment.filters["upper_first"] = lambda words: words[:1].upper() + words[1:]
    environment.globals.update(side_name=side_name, side_race=side_race, side_army=side_army)
    environment.globals.update(side_title=side_title, member_in=member_in, members_of=members_of)
    environment.globals.update(League=League, record_words=record_words, score_line=score_line)
    environment.globals.update(
        grade_name=grade_name, named_grades=named_grades, offered_margin=offered_margin
    )
    environment.globals.update(date_of=when, turn_title=turn_title)
    return environment


_plain_environment = lru_cache(maxsize=VOICES_KEPT)(new_environment)
