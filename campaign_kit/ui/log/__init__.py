"""The Log tab: everything that happened, newest first, with who did it and every die."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

import param
from babel.dates import format_datetime

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.people import WriteNote
from campaign_kit.storage.entries import Entry
from campaign_kit.ui.kit import Form, View, handler

_PAGE = 50


class LogView(View):
    template = "log.html"

    turn = param.Integer(None, allow_None=True)
    words = param.String("")
    length = param.Integer(_PAGE)

    def context(self) -> dict[str, Any]:
        store = self.keeper.store
        found = list(islice(self._matching(), self.length + 1))
        turns = sorted({entry.turn for entry in store.entries})
        return {
            "rows": [
                (each, None if each.target is None else store.entries[each.target])
                for each in found[: self.length]
            ],
            "more": len(found) > self.length,
            "undone": store.undone,
            "turns": [
                (None, self.say("history.all_turns")),
                *((n, self.say("game.turn", turn=n)) for n in turns),
            ],
            "may_write": self.actor.is_organiser or self.visit.player is not None,
        }

    def when(self, entry: Entry) -> str:
        moment = datetime.fromisoformat(entry.at).astimezone()
        return format_datetime(moment, "d MMM y, HH:mm", locale=self.visit.language)

    def _matching(self) -> Iterator[Entry]:
        wanted = self.words.casefold()
        for entry in reversed(self.keeper.store.entries):
            if self.turn not in (None, entry.turn) or not (entry.lines or entry.target is not None):
                continue
            told = (
                entry.author.name,
                entry.reason,
                *(self.say(line.message) for line in entry.lines if wanted),
            )
            if any(wanted in each.casefold() for each in told):
                yield entry

    @handler
    def search(self, form: Form) -> None:
        self.param.update(
            turn=form.optional_number("turn"), words=form.text("words")[: limits.NAME], length=_PAGE
        )

    @handler
    def add_note(self, form: Form) -> None:
        with form.about("note"):
            self.actor.do(WriteNote(form.text("note")))

    @handler
    def show_more(self, form: Form) -> None:
        self.length += 2 * _PAGE
