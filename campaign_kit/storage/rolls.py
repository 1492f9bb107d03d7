"""The flat table of rolls. It comes from the entries, not the state, so undone dice stay in it."""

import polars as pl

from campaign_kit.rules.core.records import Player

from .entries import Entry
from .history import History

_SCHEMA = pl.Schema(
    {
        "revision": pl.Int64(),
        "turn": pl.Int64(),
        "phase": pl.String(),
        "player": pl.String(),
        "reason": pl.String(),
        "dice": pl.List(pl.Int64),
        "typed_in": pl.Boolean(),
        "table": pl.String(),
        "total": pl.Int64(),
        "player_id": pl.Int64(),
        "holder": pl.Int64(),  # how many had played the empire before
    }
)


class Rolls:
    """Reads each entry once, so that a long campaign's table is as quick to update as a short one's."""

    def __init__(self) -> None:
        self._start_again()

    def _start_again(self) -> None:
        self._last: Entry | None = None
        self._thrown = pl.DataFrame(schema=_SCHEMA)
        self._joined: dict[int, int] = {}  # the revision that gave an id to its present player
        self._handovers: dict[int | None, int] = {}
        self._inputs: tuple = ()

    def frame(self, history: History, holders: dict[int, Player]) -> pl.DataFrame:
        self._read(history.entries)
        inputs = (self._thrown.height, holders, history.undone)
        if inputs != self._inputs:
            self._inputs, self._frame = inputs, self._labelled(holders, history.undone)
        return self._frame

    def _read(self, entries: tuple[Entry, ...]) -> None:
        seen = self._last.revision + 1 if self._last else 0
        if seen and entries[seen - 1 : seen] != (self._last,):
            self._start_again()
            seen = 0
        rows = []
        for entry in entries[seen:]:
            for line in entry.lines:
                if throw := line.throw:
                    when = (entry.revision, line.turn, line.phase)
                    what = (throw.reason, list(throw.dice), throw.typed_in, throw.table or None, throw.total)
                    rows.append(
                        (*when, throw.name, *what, throw.player, self._handovers.get(throw.player, 0))
                    )
            for change in entry.changes:
                if change.collection == "players" and change.after:
                    self._handovers[change.id] = len(change.after.former)
                if change.collection == "players" and change.before is None and entry.target is None:
                    self._joined[change.id] = entry.revision
        if rows:
            added = pl.DataFrame(rows, schema=_SCHEMA, orient="row")
            self._thrown = pl.concat([self._thrown, added], rechunk=True)
        self._last = entries[-1]

    def _labelled(self, holders: dict[int, Player], undone: frozenset[int]) -> pl.DataFrame:
        revision, player = pl.col("revision"), pl.col("player_id")
        # After an undo an id can go to a new player, who must not inherit the old one's dice.
        same = revision >= player.replace_strict(self._joined, default=None, return_dtype=pl.Int64)
        names = {
            f"{key} {place}": name
            for key, each in holders.items()
            for place, name in enumerate((*(holder.name for holder in each.former), each.name))
        }
        thrower = pl.format("{} {}", player, "holder")
        present = pl.when(same).then(thrower.replace_strict(names, default=None, return_dtype=pl.String))
        return self._thrown.select(
            "revision", "turn", "phase", pl.coalesce(present, "player").alias("player"), "reason", "dice",
            "typed_in", revision.is_in(sorted(undone)).alias("undone"), "table", "total",
        )  # fmt: skip
