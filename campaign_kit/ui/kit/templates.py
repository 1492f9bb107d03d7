"""What the dashboard's templates can use, besides what every page's can."""

import json
from functools import cache
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from campaign_kit.markup import new_environment
from campaign_kit.rules.core import limits
from campaign_kit.sheets.files import MEGABYTE
from campaign_kit.ui.help import help_url


def render(template: Path, language: str, /, **context: object) -> str:
    return _environment(language).get_template(str(template)).render(context)


def does(name: str, /, **values: object) -> Markup:
    """The attributes that make a button, form or field call the handler `name` with these values."""
    return Markup('data-do="{}" data-values="{}"').format(name, json.dumps(values, ensure_ascii=False))


@cache
def _environment(language: str) -> Environment:
    environment = new_environment(language)
    environment.globals.update(does=does, help_url=help_url, limits=limits, MEGABYTE=MEGABYTE)
    environment.globals["ui"] = environment.get_template(str(Path(__file__).with_name("macros.html"))).module
    return environment
