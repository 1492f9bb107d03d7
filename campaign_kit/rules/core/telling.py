"""The lines of the log that a chronicle tells. Any other is book-keeping, or is told with its battle or hero.

A game adds its own in `System.story`.
"""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from .actions import edits


@cache
def rulings() -> frozenset[str]:
    """The names of the edits that are the organiser's say, whichever of them have been loaded so far."""
    games = import_module("..", __package__)
    for module in walk_packages(games.__path__, f"{games.__name__}."):
        import_module(module.name)
    return frozenset(each.__name__ for each in edits() if each.is_ruling)


def told(part: str, keys: str) -> dict[str, str]:
    """With no `part` of a chapter, a line goes with its phase."""
    return dict.fromkeys(keys.split(), part)


RULING = "rulings"

STORY = {
    **told("conquests", "seized"),
    **told("growth", "claimed built"),
    **told("notes", "note"),
    **told(
        "",
        """capital row gained_relics lost_relics gained_mine mine_lapses razed lost_hex knocked_out counted
        marked freed points_next_turn victory_passes""",
    ),
    **told(
        RULING,
        """joined came came_back handed_over left_lands_kept left_lands_freed left_lands_given member_joined
        member_left player_renamed race_changed no_race bonus_set no_bonus bonds_set alliance_set
        alliance_ended relics_set relics_given count_set unmarked hexes_set hexes_added hexes_removed
        map_replaced site_set site_cleared site_worth hex_noted effects_granted effect_removed extra_roll
        postponed went_to rule_set campaign_renamed battle_corrected result_corrected score_corrected
        grade_corrected points_corrected size_corrected fell_after_all did_not_fall owed
        points_withdrawn points_back points_besides victory_undone battle_reopened
        spoils_returned
        hex_returned hex_freed building_returned count_returned own_added own_renamed own_removed own_worth
        sizes_set sizes_lifted table_added table_from_edit table_from_file table_from_shipped
        row_removed""",
    ),
}
