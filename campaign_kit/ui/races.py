"""A race as somebody typed it. It keeps its spelling, and has another's bonus only if she says so."""

from collections.abc import Callable

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.tables import Row, Table
from campaign_kit.ui.kit import FieldError, Form

NO_BONUS = "*"


def _alike(races: Table, typed: str) -> list[Row]:
    """The row of which it is an alias, or those that it resembles. None for a row's own name."""
    if races.titled(typed):
        return []
    return [row] if (row := races.named(typed)) else races.resembling(typed)


def race_options(races: Table, typed: str, say: Callable[..., str]) -> list[tuple[str, str]]:
    """For a select named after the race's field, with "_meant". Empty where there is nothing to ask."""
    names = [say(row.name) for row in _alike(races, typed)]
    if not names:
        return []
    bonuses = ((name, say("own_things.bonus_of", race=name)) for name in names)
    return [("", "…"), *bonuses, (NO_BONUS, say("own_things.no_bonus"))]


def meant_race(
    form: Form, field: str, typed: str, races: Table, say: Callable[..., str]
) -> tuple[str, str | None]:
    """The race, and its `Player.bonus`."""
    with form.about(field):
        typed = limits.clean_name(typed)
    alike, picked = _alike(races, typed), form.text(f"{field}_meant")
    if not alike:
        return typed, None
    if picked == NO_BONUS:
        return typed, ""
    if races.named(picked) not in alike:
        names = tuple(say(row.name) for row in alike)
        raise FieldError(f"{field}_meant", "race_question.needed", race=typed, races=names)
    return typed, picked
