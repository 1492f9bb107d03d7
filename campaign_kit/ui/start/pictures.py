"""The picture on the start page."""

from functools import cache

from campaign_kit.analysis.simulation import bot_players, play_out
from campaign_kit.rules.core.founding import found
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.ui.organiser.map.previews import map_url


@cache
def banner() -> str:
    """A small war of bots, a few turns in."""
    start = found("banner", bot_players(4, 1).items(), shipped_tables(), seed=1, hexes=3).state
    states = (outcome.state for outcome in play_out(start, 1))
    return map_url(next(state for state in states if state.turn == 3))
