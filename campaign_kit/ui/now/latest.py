"""Under the decision: the latest dice and what came of them, and the table with the rolled rows lit."""

from typing import Any

import param

from campaign_kit.campaign import store_of
from campaign_kit.rules.tables import ROLLS
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.table_rolls import write_rolls
from campaign_kit.ui.kit import View

_RECENT = 30  # how far back a player's own last roll is still worth showing


class Latest(View):
    table = param.String("", doc="The table that is about to be rolled on.")

    def context(self) -> dict[str, Any]:
        store = store_of(self.campaign)
        last = store.entries[-1]
        own = self._own_roll(store.entries[-_RECENT:])
        entries = [last, own] if own and own is not last and own.revision not in store.undone else [last]
        lit: dict[str, set[int]] = {}
        for entry in entries:
            for table, total in _results(entry):
                lit.setdefault(table, set()).add(total)
        names = dict.fromkeys(filter(None, (*lit, self.table)))
        return {
            "entries": [
                (each, None if each.target is None else store.entries[each.target]) for each in entries
            ],
            "tables": [(store.state.tables[name], lit.get(name, set()), len(ROLLS[name])) for name in names],
            "rolls": write_rolls,
        }

    def _own_roll(self, entries: tuple[Entry, ...]) -> Entry | None:
        """On a busy night, somebody else's move must not wipe a player's result off his phone."""
        player, clock = self.seat.player, self.campaign.state.clock
        for entry in reversed(entries) if player is not None else ():
            if any(line.throw and line.throw.player == player for line in entry.lines):
                return entry if (entry.turn, entry.phase) == (clock.turn, clock.phase) else None
        return None


def _results(entry: Entry) -> list[tuple[str, int]]:
    """The rows that were taken, or while a swap or a re-roll is still being weighed, those rolled."""
    rows = (line.message.values for line in entry.lines if line.message.key == "log.row")
    taken = [(str(row["table"]), int(str(row["roll"]))) for row in rows]
    last = entry.lines[-1].throw if entry.lines else None
    return [*taken, (last.table, last.total)] if last and last.table else taken
