"""The Log tab: everything that happened, newest first, with who did it and every die."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import param
from babel.dates import format_datetime

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.people import WriteNote
from campaign_kit.storage.entries import Entry
from campaign_kit.ui.kit import Form, View, Visit, derived, handler
from campaign_kit.words import voice_of

from .search import Search

_PAGE = 50
_LONGEST = 5 * _PAGE  # every action may draw the page again, so beyond this it turns over


class Found(NamedTuple):
    rows: list[tuple[Entry, Entry | None, bool]]  # each with what it undid or redid, and whether it is undone
    more: bool
    unfinished: bool


class LogView(View):
    template = "log.html"

    turn = param.Integer(None, allow_None=True)
    words = param.String("")
    length = param.Integer(_PAGE)
    passed = param.Integer(0, doc="How many of the newest entries are on pages that were turned over.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._search: Search | None = None
        self._turns: set[int] = set()
        self._counted = 0

    @derived
    def found(self) -> Found:
        history = self.keeper.store.history
        terms = (voice_of(history.state, self.visit.language), self.turn, self.words)
        if self._search is None or self._search.terms != terms:
            self._search = Search(self.keeper, *terms)
        last = self.passed + self.length
        entries = self._search.newest(last + 1, history)
        rows = [
            (
                each,
                None if each.target is None else history.entries[each.target],
                each.revision in history.undone,
            )
            for each in entries[self.passed : last]
        ]
        return Found(rows, len(entries) > last, self._search.unfinished)

    @derived
    def turns(self) -> list[int]:
        entries = self.keeper.store.entries
        self._turns.update(entry.turn for entry in entries[self._counted :])
        self._counted = len(entries)
        return sorted(self._turns)

    def context(self) -> dict[str, Any]:
        return {
            "found": self.found,
            "turns": [
                (None, self.say("history.all_turns")),
                *((n, self.say("game.turn", turn=n)) for n in self.turns),
            ],
            "may_write": self.visit.is_organiser or self.visit.player is not None,
        }

    def when(self, entry: Entry) -> str:
        return _when(entry.at, self.visit.language)

    @handler
    def search(self, form: Form) -> None:
        words = form.text("words")[: limits.NAME]
        self.param.update(turn=form.optional_number("turn"), words=words, length=_PAGE, passed=0)

    @handler
    def add_note(self, form: Form) -> None:
        with form.about("note"):
            self.actor.do(WriteNote(form.text("note")))

    @handler
    def show_more(self, form: Form) -> None:
        if self.length < _LONGEST:
            self.length += 2 * _PAGE
        elif self.found.more:
            self.param.update(passed=self.passed + self.length, length=_PAGE)

    @handler
    def show_newest(self, form: Form) -> None:
        self.param.update(passed=0, length=_PAGE)


@lru_cache(maxsize=4 * _LONGEST)
def _when(at: str, language: str) -> str:
    return format_datetime(datetime.fromisoformat(at).astimezone(), "d MMM y, HH:mm", locale=language)
