"""Paths as users give them."""

import os
from contextlib import suppress
from pathlib import Path

from campaign_kit.errors import CampaignError

_LONGEST = 4_096


def as_path(given: str | os.PathLike[str]) -> Path:
    with suppress(TypeError, UnicodeError):
        path = Path(os.path.expanduser(given))  # noqa: PTH111  (Path's own raises on an unknown user)
        if len(name := os.fsencode(path)) <= _LONGEST and b"\0" not in name:
            return path
    raise CampaignError("argument.path", value=repr(given)[:60])
