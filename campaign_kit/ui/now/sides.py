"""Reading the fields of sides.html."""

from campaign_kit.rules.core import limits
from campaign_kit.ui.kit import FieldError, Typed


def picked_members(form: Typed) -> tuple[int, ...]:
    return tuple(form.number(field) for field in _fields(form, "member").values() if field in form)


def typed_scores(form: Typed, *, needed: bool = False) -> tuple[tuple[int, int], ...]:
    """(player, score) for every side, or for none."""
    fields = _fields(form, "score")
    blank = [field for field in fields.values() if field not in form]
    if blank and (needed or len(blank) < len(fields)):
        raise FieldError(blank[0], "teams.score_needed")
    return (
        () if blank else tuple((key, form.number(field, 0, limits.POINTS)) for key, field in fields.items())
    )


def _fields(form: Typed, kind: str) -> dict[int, str]:
    """By player."""
    parts = ((field, *field.partition("-")) for field in form)
    return {
        int(key): field for field, name, _, key in parts if name == kind and key.isdecimal() and len(key) < 10
    }
