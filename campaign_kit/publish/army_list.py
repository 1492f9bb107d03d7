"""An army's roster as a list to export."""

from campaign_kit.rosters.army_list import is_character
from campaign_kit.rules.core.comparison import own_name
from campaign_kit.rules.core.listings import Listing
from campaign_kit.rules.core.state import State


def listings_of(state: State, army: int) -> list[Listing]:
    """A roster as a list to export. Own names go with it, so that an import finds the same units."""
    return [
        Listing(
            unit.name, unit.models, unit.points, unit.role, unit.equipment, unit.notes, own_name(state, unit),
            character=unit.hero is not None or is_character(unit.role),
        )
        for unit in state.roster(army)
    ]  # fmt: skip
