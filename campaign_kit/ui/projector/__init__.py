"""The campaign on a wall: the map, the standings, who is waited for and the latest dice. No controls."""

from itertools import accumulate
from math import ceil
from typing import Any

from campaign_kit.rules.core.league import League
from campaign_kit.rules.core.messages import Line
from campaign_kit.storage.history import History
from campaign_kit.ui.hex_map import HexMap
from campaign_kit.ui.kit import View, Visit, root_view
from campaign_kit.ui.kit.routes import picture_url

_THROWS = 4
_ROWS_IN_A_COLUMN = 10
_MOST_COLUMNS = 3
_LETTERS = 50  # of the names of those who are waited for; the rest are counted


@root_view("projector")
class Projector(View):
    template = "projector.html"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.map = HexMap(margin=0, buttons=False)

    def context(self) -> dict[str, Any]:
        history, waited = self.keeper.store.history, self.keeper.waiting_for
        state = history.state
        self.map.show(state, picture_url(state))
        self.map.language = self.visit.language
        league = League(state)
        scores = league.scores
        columns = min(ceil(len(scores) / _ROWS_IN_A_COLUMN), _MOST_COLUMNS) or 1
        return {
            "state": state,
            "league": league,
            "columns": columns,
            "rows": ceil(len(scores) / columns),
            "waited": waited,
            "named": max(1, sum(used <= _LETTERS for used in accumulate(len(name) + 2 for name in waited))),
            "winners": tuple(map(state.name, state.clock.winners)),
            "throws": latest_throws(history),
        }


def latest_throws(history: History) -> list[tuple[Line, Line | None]]:
    """Newest first, each with the line that says what came of it. Undone dice are left out."""
    found: list[tuple[Line, Line | None]] = []
    for entry in reversed(history.entries):
        if entry.revision in history.undone:
            continue
        outcome = None
        for line in reversed(entry.lines):
            if line.throw:
                found.append((line, outcome))
            outcome = None if line.throw else line
        if len(found) >= _THROWS:
            break
    return found[:_THROWS]
