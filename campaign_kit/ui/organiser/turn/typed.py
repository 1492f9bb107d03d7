"""Dice, as they are copied from a sheet of paper."""

import re

from campaign_kit.ui.kit import FieldError, Form


def dice_in(form: Form, field: str) -> tuple[int, ...]:
    """Every digit is a die, so 4 2, 4,2 and 42 are the same."""
    faces = re.sub(r"[\s,;.+/-]", "", form.text(field))
    for face in faces:
        if face not in "123456":
            raise FieldError(field, "refusal.bad_die", value=face)
    return tuple(map(int, faces))
