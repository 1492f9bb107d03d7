"""What a player keeps a count of, such as gold."""

from . import limits
from .draft import Draft
from .state import State


def count_of(state: State, player: int, counter: str) -> int:
    return dict(state.players[player].counters).get(counter, 0)


def change_counter(draft: Draft, player: int, counter: str, change: int) -> int:
    """Nobody has less than none. Returns the change that was made, for the caller to log."""
    held = dict(draft.players[player].counters)
    before = held.get(counter, 0)
    held[counter] = min(max(before + change, 0), limits.POINTS)
    if held[counter] != before:
        draft.edit(draft.players[player], counters=tuple(sorted(each for each in held.items() if each[1])))
    return held[counter] - before
