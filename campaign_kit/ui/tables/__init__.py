"""The Tables tab: everyone reads them, and the organiser makes them the club's own."""

from functools import partial
from typing import Any, ClassVar

import param

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.parts import row_in_play
from campaign_kit.rules.core.tables import MARGINS, ROLLS, Row, Table
from campaign_kit.storage.table_rolls import short_rolls
from campaign_kit.ui.kit import Form, Visit, handler, organiser_handler
from campaign_kit.ui.organiser.section import Section
from campaign_kit.ui.organiser.turn.rolling import Rolling

from .editor import Draft, RowEditor
from .files import TableFile


def _mark(row: Row) -> str:
    """What a button knows its row by, since its place may be another's by the time it is pressed."""
    return str(hash(row))


class TablesView(Section):
    template = "tables.html"
    remembered = ("table", "draft")
    remembered_as: ClassVar = {"draft": Draft | None}

    table = param.String("")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.table = self.state.tables_in_play[0]
        self.editor = RowEditor(visit, send=self.send)
        self.file = TableFile(visit)
        self.rolling = Rolling(visit)

    @property
    def shown(self) -> Table:
        return self.state.tables[self.table]

    @property
    def draft(self) -> Draft | None:
        """Remembered here, since the editor is not on show until it has one."""
        return self.editor.draft if self.visit.is_organiser else None

    @draft.setter
    def draft(self, draft: Draft | None) -> None:
        self.editor.draft = draft

    def catch_up(self) -> None:
        if self.table not in self.state.tables_in_play:  # it was switched off, or its making undone
            self.table = self.state.tables_in_play[0]
        self.file.table = self.rolling.table = self.table

    def context(self) -> dict[str, Any]:
        table, draft = self.shown, self.draft
        troubled = self.file.problems if self.visit.is_organiser else {}
        return {
            "table": table,
            "rolled": table.id in ROLLS,
            "tables": self.options("table", self.state.tables_in_play),
            "troubled": {name: found for name, found in troubled.items() if found},
            "about": self._about(table),
            "provenance": self._provenance(table),
            "draft": draft if draft and draft.table == table.id else None,
            "MARGINS": MARGINS,
            "short_rolls": short_rolls,
            "mark": _mark,
            "in_play": partial(row_in_play, off=self.state.off),
        }

    def _about(self, table: Table) -> Message:
        own = next((each for each in self.state.own.tables if each.name == table.id), None)
        if table.id == MARGINS and self.state.rules.rewards_by == "score":
            return message("teams.about_score")
        if own is None:
            return message(f"table_about.{table.id}")
        key = "rolled_for_battle" if own.when == "battle" else "rolled_when"
        return message(f"own_things.{key}", when=message(f"own_when.{own.when}"))

    def _provenance(self, table: Table) -> Message | None:
        counts = {
            origin: sum(row.origin == origin for row in table.rows) for origin in ("reported", "original")
        }
        kinds = tuple(message(f"tables_tab.{origin}", count=n) for origin, n in counts.items() if n)
        if not kinds:
            return None
        return message(
            "tables_tab.not_the_books", count=sum(counts.values()), all=len(table.rows), kinds=kinds
        )

    @handler
    def open_table(self, form: Form) -> None:
        self.table = form.choice("tab", self.state.tables_in_play)

    @organiser_handler
    def edit_row(self, form: Form) -> None:
        rows = {_mark(row): row for row in self.shown.rows}
        if form.text("row") not in rows:
            raise CampaignError("kit.screen_changed")
        self.editor.open(self.shown, rows[form.text("row")])

    @organiser_handler
    def add_row(self, form: Form) -> None:
        self.editor.open(self.shown, None)

    @organiser_handler
    def retype(self, form: Form) -> None:
        self.editor.open(self.shown, self.shown.rows[0], afresh=True)
