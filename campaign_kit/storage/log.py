"""The flat table of the log: what the Log tab shows to everybody, and so nothing that is in the tray."""

from collections.abc import Iterator
from datetime import datetime

import polars as pl

from campaign_kit.rules.core.messages import Line, Message, message
from campaign_kit.rules.core.records import Player
from campaign_kit.words import say, voice_for, voice_of

from .cast import Cast
from .entries import Entry
from .entry_tables import EntryTable
from .history import History


class Log(EntryTable):
    schema = pl.Schema(
        {
            "revision": pl.Int64(),
            "at": pl.Datetime("us", "UTC"),
            "turn": pl.Int64(),
            "phase": pl.String(),
            "player": pl.String(),
            "text": pl.String(),
        }
    )
    columns = (*schema, "undone")

    def __init__(self, language: str = "en") -> None:
        super().__init__()
        self._voice = voice_for(language)

    def _start_again(self) -> None:
        super()._start_again()
        self._cast = Cast()

    def frame(self, history: History, holders: dict[int, Player]) -> pl.DataFrame:
        if (voice := voice_of(history.state, self._voice.language)) is not self._voice:
            self._voice = voice
            self._start_again()
        return super().frame(history, holders)

    def _rows(self, entry: Entry, history: History) -> Iterator[tuple[tuple, int | None]]:
        self._cast.read(entry)
        at = datetime.fromisoformat(entry.at)
        for line in _lines(entry, history):
            key, text = self._cast.subject(line) or entry.author.player, say(line.message, self._voice)
            if line.throw:
                text += f" [{', '.join(map(str, line.throw.dice))}]"
            yield (entry.revision, at, line.turn, line.phase, self._cast.name(key), text), key


def _lines(entry: Entry, history: History) -> Iterator[Line]:
    def own(said: Message) -> Line:
        return Line(entry.turn, entry.phase, said)

    if entry.target is not None:
        what = history.told(history.entries[entry.target]).headline or message("history.something")
        yield own(message("history.undid" if entry.kind == "undo" else "history.redid", what=what))
    yield from history.told(entry).lines
    if entry.reason and (entry.lines or entry.target is not None):
        yield own(message("history.reason", reason=entry.reason))
