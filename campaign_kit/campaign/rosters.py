"""Between a campaign's rosters and the files that players keep."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from campaign_kit.rosters import read_roster_file
from campaign_kit.rosters.army_list import is_character
from campaign_kit.rules.core.comparison import compare, own_name
from campaign_kit.rules.core.edits.rosters import ImportRoster, flag_values
from campaign_kit.rules.core.listings import Listing
from campaign_kit.rules.core.state import State
from campaign_kit.words import say

from .inside import keeper_of
from .lookup import army_among

if TYPE_CHECKING:
    from .seat import Seat


def import_file(seat: Seat, army: str, file: str | os.PathLike[str]) -> list[str]:
    found = read_roster_file(file)
    with keeper_of(seat.campaign).lock:
        state = seat.campaign.state
        key = army_among(state, army, [each.id for each in state.armies.values() if not each.disbanded])
        flagged = [each for each in compare(state, key, found.units) if each.flagged]
        seat.do(ImportRoster(key, found.units))
    flags = [say(f"warning.roster_{each.fate}", **flag_values(state, each)) for each in flagged]
    return [*map(say, found.warnings), *flags]


def listings_of(state: State, army: int) -> list[Listing]:
    """A roster as a list to export. Own names go with it, so that an import finds the same units."""
    return [
        Listing(
            unit.name, unit.models, unit.points, unit.role, unit.equipment, unit.notes, own_name(state, unit),
            character=unit.hero is not None or is_character(unit.role),
        )
        for unit in state.roster(army)
    ]  # fmt: skip
