"""Under the decision: the latest dice and what came of them, and the table with the rolled rows lit."""

from fractions import Fraction
from typing import Any

import param

from campaign_kit.keeper import Keeper
from campaign_kit.rules.core.dice import Roll
from campaign_kit.rules.core.odds import chances
from campaign_kit.rules.core.tables import ROLLS, Row, own_die
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.table_rolls import short_rolls
from campaign_kit.ui.kit import View, derived

_RECENT = 30  # how far back an action is still worth showing


def news_for(keeper: Keeper, player: int | None, run: tuple[int, int] | None = None) -> list[Entry]:
    """The last thing that happened. On a busy night it must not wipe a player's own roll off his phone."""
    store = keeper.store
    if run and run[1] == store.revision:
        return [entry for entry in store.entries[run[0] :][-_RECENT:] if _is_news(entry)]
    recent = [entry for entry in reversed(store.entries[-_RECENT:]) if entry.revision not in store.undone]
    news = [entry for entry in recent if _is_news(entry)][:1]
    clock = store.state.clock
    for entry in recent if player is not None else ():
        if any(line.throw and line.throw.player == player for line in entry.lines):
            fresh = (entry.turn, entry.phase) == (clock.turn, clock.phase)
            return [*news, entry] if fresh and entry is not news[0] else news
    return news


def _is_news(entry: Entry) -> bool:
    """A player tidying his roster is not."""
    tidying = entry.kind == "edit" and entry.author.player is not None
    return entry.target is not None or (bool(entry.lines) and not tidying)


class _News(View):
    run = param.Parameter(None, doc="The first and last revisions of a press that led to several.")


class Latest(_News):
    def context(self) -> dict[str, Any]:
        entries = self.keeper.store.entries
        news = news_for(self.keeper, self.visit.player, self.run)
        return {"entries": [(each, None if each.target is None else entries[each.target]) for each in news]}


class RolledTables(_News):
    template = "rolled_tables.html"

    table = param.String("", doc="The table that is about to be rolled on.")

    def context(self) -> dict[str, Any]:
        lit, tables = self._lit, self.state.tables_in_play
        names = dict.fromkeys(name for name in (*lit, self.table) if name in tables)
        shown = [(self.state.table(name), lit.get(name, set()), len(ROLLS[name])) for name in names]
        return {"tables": shown, "rolls": short_rolls, "chance": _chance}

    @derived
    def _lit(self) -> dict[str, set[int]]:
        lit: dict[str, set[int]] = {}
        for entry in news_for(self.keeper, self.visit.player, self.run):
            for table, total in _results(entry):
                lit.setdefault(table, set()).add(total)
        return lit


def _chance(table: str, row: Row) -> Fraction:
    """Of the dice that tables have, only 2D6 gives some totals more often than others."""
    if (die := own_die(table)) is None:
        return Fraction(len(row.rolls), len(ROLLS[table]))
    return chances(Roll((die,)), lambda rolled: rolled.total in row.rolls)[True]


def _results(entry: Entry) -> list[tuple[str, int]]:
    """The rows that were taken, or while a swap or a re-roll is still being weighed, those rolled."""
    deeds = (change.after for change in entry.changes if change.collection == "deeds" and not change.before)
    taken = [(deed.source.table, deed.roll) for deed in deeds if deed.roll and entry.target is None]
    throws = (line.throw for line in entry.lines if line.throw and entry.target is None)
    taken += [(each.table, each.total) for each in throws if own_die(each.table)]
    last = entry.lines[-1].throw if entry.lines else None
    return [*taken, (last.table, last.total)] if last and last.table else taken
