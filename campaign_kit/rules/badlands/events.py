"""Random events: each player rolls on the events table, smallest first."""

from ..core.draft import Draft


def begin(draft: Draft) -> None:
    for player in draft.smallest_first():
        draft.then("event", player=player.id)
