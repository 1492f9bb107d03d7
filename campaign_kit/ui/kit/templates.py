"""What the dashboard's templates can use, besides what every page's can."""

import json
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from campaign_kit.markup import VOICES_KEPT, new_environment
from campaign_kit.rules.core import limits
from campaign_kit.sheets.files import MEGABYTE
from campaign_kit.ui.help import help_url
from campaign_kit.words import Voice, as_voice


def render(template: Path, voice: Voice | str, /, **context: object) -> str:
    return _environment(as_voice(voice)).get_template(str(template)).render(context)


def does(name: str, /, **values: object) -> Markup:
    """The attributes that make a button, form or field call the handler `name` with these values."""
    return Markup('data-do="{}" data-values="{}"').format(name, json.dumps(values, ensure_ascii=False))


@lru_cache(maxsize=VOICES_KEPT)
def _environment(voice: Voice) -> Environment:
    environment = new_environment(voice)
    environment.globals.update(does=does, help_url=help_url, limits=limits, MEGABYTE=MEGABYTE)
    environment.globals["ui"] = environment.get_template(str(Path(__file__).with_name("macros.html"))).module
    return environment
