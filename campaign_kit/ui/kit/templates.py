"""What the dashboard's templates can use, besides what every page's can."""

import json
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from campaign_kit.drawing.samples import sample_svg
from campaign_kit.looks import LOOKS
from campaign_kit.markup import VOICES_KEPT, data_url, new_environment
from campaign_kit.rules.core import limits
from campaign_kit.sheets.files import MEGABYTE
from campaign_kit.ui.help import help_url
from campaign_kit.words import Voice, as_voice


def render(template: Path, voice: Voice | str, /, **context: object) -> str:
    return _environment(as_voice(voice)).get_template(str(template)).render(context)


def does(name: str, /, **values: object) -> Markup:
    """The attributes that make a button, form or field call the handler `name` with these values."""
    return Markup('data-do="{}" data-values="{}"').format(name, json.dumps(values, ensure_ascii=False))


@cache
def look_samples() -> dict[str, str]:
    return {name: data_url("svg+xml", sample_svg(look).encode()) for name, look in LOOKS.items()}


@lru_cache(maxsize=VOICES_KEPT)
def _environment(voice: Voice) -> Environment:
    environment = new_environment(voice)
    environment.globals.update(
        does=does, look_samples=look_samples, help_url=help_url, limits=limits, MEGABYTE=MEGABYTE
    )
    environment.globals["ui"] = environment.get_template(str(Path(__file__).with_name("macros.html"))).module
    return environment
