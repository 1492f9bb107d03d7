"""Paths as users give them."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from campaign_kit.errors import CampaignError

_LONGEST = 4_096


def as_path(given: str | os.PathLike[str]) -> Path:
    with suppress(TypeError, UnicodeError):
        path = Path(os.path.expanduser(given))  # noqa: PTH111  (Path's own raises on an unknown user)
        if len(name := os.fsencode(path)) <= _LONGEST and b"\0" not in name:
            return path
    raise CampaignError("argument.path", value=repr(given)[:60])


def shipped(folder: str) -> Path:
    """A wheel has the tables and the manual inside the package. A checkout has them beside it."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def machine_home() -> Path:
    """For the organiser's key, the list of recent campaigns, the demo and rescued campaigns."""
    chosen = os.environ.get("CAMPAIGN_KIT_HOME")
    return as_path(chosen).resolve() if chosen else user_data_path("campaign-kit")
