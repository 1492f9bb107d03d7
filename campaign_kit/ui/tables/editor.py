"""One row of a table, open for typing."""

import re
from collections.abc import Callable
from secrets import randbits
from typing import Any, NamedTuple

import param
from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.edits.tables import RemoveRow, SetRow
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.table_checks import ALIAS_SEPARATORS, MAX_TEXT
from campaign_kit.rules.core.tables import MARGINS, ROLLS, Row, Table
from campaign_kit.storage.table_rolls import read_rolls, short_rolls
from campaign_kit.ui.kit import FieldError, Form, Visit, organiser_handler
from campaign_kit.ui.organiser.effects import picked_effects
from campaign_kit.ui.organiser.section import Section
from campaign_kit.words import LANGUAGES


class Draft(NamedTuple):
    """`row` is the one being replaced, and `shown` what the form starts with. No two share a `number`."""

    number: int
    table: str
    row: Row | None
    shown: Row
    afresh: bool


class RowEditor(Section):
    draft: Any = param.Parameter(None)

    def __init__(self, visit: Visit, send: Callable[[Edit, Form], str]) -> None:
        super().__init__(visit)
        self._send = send

    def open(self, table: Table, row: Row | None, afresh: bool = False) -> None:
        """With no row, a new one. `afresh` empties this row and each next one, for copying from a book."""
        shown = row if row and not afresh else Row(Text(), rolls=row.rolls if row else ())
        self.draft = Draft(randbits(48), table.id, row, shown, afresh)

    def context(self) -> dict[str, Any]:
        draft, own = self.draft, self.visit.language
        # A row that has only the other language shows it to everyone, so that is the one to edit.
        first = next((each for each in (own, *LANGUAGES) if getattr(draft.shown.name, each)), own)
        return {
            "draft": draft,
            "row": draft.shown,
            "rolled": draft.table in ROLLS,
            "graded": draft.table == MARGINS,
            "rolls": short_rolls(draft.shown.rolls, draft.table),
            "first": first,
            "second": next(each for each in LANGUAGES if each != first),
        }

    @organiser_handler
    def cancel(self, form: Form) -> None:
        self.draft = None

    @organiser_handler
    def remove(self, form: Form) -> str:
        draft = self._draft_of(form)
        rows = self.state.tables[draft.table].rows
        if draft.row not in rows:
            raise CampaignError("kit.screen_changed")
        told = self._send(RemoveRow(draft.table, rows.index(draft.row)), form)
        self.draft = None
        return told

    @organiser_handler
    def save(self, form: Form) -> str:
        draft = self._draft_of(form)
        table, new = self.state.tables[draft.table], _typed_row(form, draft)
        index = self._place(table, draft, new)
        old = draft.row
        unchanged = old and structs.replace(old, origin=new.origin) == new
        told = "" if unchanged else self._send(SetRow(table.id, new, index), form)
        self.draft = None
        if form.flag("next"):
            self._open_next(self.state.tables[table.id], new, index, draft.afresh)
        if old and not draft.afresh and (left := tuple(set(old.rolls) - set(new.rolls))):
            told += " " + self.say("row_editor.left_over", rolls=short_rolls(left, table.id), name=old.name)
        return told

    def _draft_of(self, form: Form) -> Draft:
        if self.draft is None or form.number("draft") != self.draft.number:
            raise CampaignError("kit.screen_changed")
        return self.draft

    def _place(self, table: Table, draft: Draft, new: Row) -> int | None:
        """Where a row gives up rolls, it comes in as a new one and the old one keeps them: no gap opens."""
        if draft.row is None:
            return None
        if draft.row not in table.rows:
            namesake = table.named(draft.row.name.en or draft.row.name.ru)
            self.draft = draft._replace(row=table.rolled(new.rolls[0]) if new.rolls else namesake)
            raise CampaignError("row_editor.changed_meanwhile")
        return table.rows.index(draft.row) if set(draft.row.rolls) <= set(new.rolls) else None

    def _open_next(self, table: Table, saved: Row, index: int | None, afresh: bool) -> None:
        if table.id not in ROLLS:
            if index is None or index + 1 < len(table.rows):
                self.open(table, None if index is None else table.rows[index + 1], afresh)
            return
        later = [roll for roll in ROLLS[table.id] if roll > saved.rolls[0] and roll not in saved.rolls]
        if later:
            self.open(table, table.rolled(later[0]), afresh)


def _typed_row(form: Form, draft: Draft) -> Row:
    rolls: tuple[int, ...] = ()
    if draft.table in ROLLS:
        with form.about("rolls"):
            rolls = read_rolls(form.text("rolls"), draft.table)
        if not rolls:
            raise FieldError("rolls", "table_problem.no_roll")
    name, text = _words(form, "name", limits.NAME), _words(form, "text", MAX_TEXT)
    if not name:
        raise FieldError(f"name_{form.choice('first', LANGUAGES)}", "table_problem.no_name")
    if draft.shown.origin != "club":
        # A race keeps its other name, since players' races are matched by it.
        name = name if draft.table == "races" else _without_stale(name, draft.shown.name)
        text = _without_stale(text, draft.shown.text)
    aliases = (alias.strip() for alias in re.split(f"[{ALIAS_SEPARATORS}]", form.text("aliases")))
    margin = form.number("margin", -limits.POINTS, limits.POINTS) if draft.table == MARGINS else 0
    effects = picked_effects(form, draft.table)
    return Row(name, text, effects, "club", rolls, tuple(filter(None, aliases)), margin)


def _words(form: Form, field: str, limit: int) -> Text:
    for language in LANGUAGES:
        if len(form.text(f"{field}_{language}")) > limit:
            raise FieldError(f"{field}_{language}", "table_problem.too_long", limit=limit)
    return Text(form.text(f"{field}_en"), form.text(f"{field}_ru"))


def _without_stale(new: Text, old: Text) -> Text:
    """Our translation of words that she has replaced would tell the other language's readers the old rule."""
    if (new.en == old.en) == (new.ru == old.ru):
        return new
    return Text(ru=new.ru) if new.en == old.en else Text(new.en)
