"""The Tables tab: everyone reads them, and the organiser makes them the club's own."""

from typing import Any

import param

from campaign_kit.rules.edits.tables import RemoveRow
from campaign_kit.rules.messages import Message, message
from campaign_kit.rules.tables import ROLLS, TABLES, Row, Table
from campaign_kit.ui.kit import Form, Visit, handler, organiser_handler
from campaign_kit.ui.organiser.section import Section
from campaign_kit.ui.organiser.turn.rolling import Rolling

from .editor import RowEditor, row_pressed, row_values
from .files import TableFile
from .rolls import short_rolls


class TablesView(Section):
    template = "tables.html"
    remembered = ("table",)

    table = param.Selector(objects=list(TABLES))

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.editor = RowEditor(visit, send=self.send)
        self.file = TableFile(visit)
        self.rolling = Rolling(visit)

    @property
    def shown(self) -> Table:
        return self.state.tables[str(self.table)]

    def depends(self) -> object:
        troubled = self.visit.is_organiser and self.file.problems
        return self.shown, self.outcome, self.editor.draft, troubled

    def context(self) -> dict[str, Any]:
        table, draft = self.shown, self.editor.draft
        self.file.table = self.rolling.table = table.id
        troubled = self.file.problems if self.visit.is_organiser else {}
        return {
            "table": table,
            "rolled": table.id in ROLLS,
            "tables": [(name, self.say(f"table.{name}")) for name in TABLES],
            "troubled": {name: found for name, found in troubled.items() if found},
            "provenance": self._provenance(table),
            "draft": draft if draft and draft.table == table.id else None,
            "short_rolls": short_rolls,
            "row_values": row_values,
        }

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
        self.table = form.choice("tab", TABLES)

    @organiser_handler
    def edit_row(self, form: Form) -> None:
        self.editor.open(self.shown, self._row(form))

    @organiser_handler
    def add_row(self, form: Form) -> None:
        self.editor.open(self.shown, None)

    @organiser_handler
    def retype(self, form: Form) -> None:
        self.editor.open(self.shown, self.shown.rows[0], afresh=True)

    @organiser_handler
    def remove_row(self, form: Form) -> str:
        return self.send(RemoveRow(self.shown.id, self.shown.rows.index(self._row(form))))

    def _row(self, form: Form) -> Row:
        return row_pressed(form, self.shown)
