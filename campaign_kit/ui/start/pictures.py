"""Maps as plain pictures, for pages that have no campaign yet."""

from functools import cache

from campaign_kit.analysis.simulation import bot_players, play_out
from campaign_kit.drawing import map_svg
from campaign_kit.markup import data_url
from campaign_kit.rules.core.founding import found
from campaign_kit.rules.core.state import State
from campaign_kit.storage.table_files import shipped_tables


def map_url(state: State, picture: bytes = b"") -> str:
    """`picture` is the file of the club's own picture, if the map has one."""
    under = data_url("png" if picture.startswith(b"\x89PNG") else "jpeg", picture) if picture else None
    return data_url("svg+xml", map_svg(state, legend=False, picture=under).encode())


@cache
def banner() -> str:
    """A small war of bots, a few turns in."""
    start = found("banner", bot_players(4, 1).items(), shipped_tables(), seed=1, hexes=3).state
    states = (outcome.state for outcome in play_out(start, 1))
    return map_url(next(state for state in states if state.turn == 3))
