"""A race as somebody typed it. One that only resembles those in the table is asked about, never guessed."""

from collections.abc import Callable

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.tables import Table
from campaign_kit.ui.kit import FieldError, Form

_OWN = "*"


def race_options(races: Table, typed: str, say: Callable[..., str]) -> list[tuple[str, str]]:
    """For a select named after the race's field, with "_meant". Empty where there is nothing to ask."""
    names = [say(row.name) for row in races.resembling(typed)]
    if not names:
        return []
    return [("", "…"), *((name, name) for name in names), (_OWN, say("race_question.own", race=typed))]


def meant_race(form: Form, field: str, typed: str, races: Table, say: Callable[..., str]) -> str:
    with form.about(field):
        typed = limits.clean_name(typed)
    alike, picked = races.resembling(typed), form.text(f"{field}_meant")
    if not alike or picked == _OWN:
        return typed
    if races.named(picked) not in alike:
        raise FieldError(
            f"{field}_meant", "race_question.needed", races=tuple(say(row.name) for row in alike)
        )
    return picked
