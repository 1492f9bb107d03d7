"""A table as a file: where it is, and how one is downloaded, uploaded or put back as it came."""

from typing import Any

import param

from campaign_kit.rules.core.edits.tables import ReplaceTable
from campaign_kit.rules.core.messages import Message
from campaign_kit.sheets.files import MAX_BYTES
from campaign_kit.storage import folder
from campaign_kit.storage.table_files import read_table, shipped_tables, write_table
from campaign_kit.ui.kit import Download, Form, derived, organiser_handler
from campaign_kit.ui.organiser.section import Section


class TableFile(Section):
    table = param.String("events")

    @derived
    def problems(self) -> dict[str, tuple[Message, ...]]:
        """By table, why its file is not the table in force."""
        return self.keeper.tables.problems

    def context(self) -> dict[str, Any]:
        inside = self.keeper.folder / folder.TABLES / f"{self.table}.csv"
        table = self.state.tables[self.table]
        return {
            "path": inside if self.visit.is_host else inside.relative_to(self.keeper.folder),
            "limit": MAX_BYTES,
            "as_shipped": table == shipped_tables(self.state.about.system).get(self.table, table),
            "broken": self.table in self.problems,
        }

    @organiser_handler
    def download(self, form: Form) -> Download:
        name = form.choice("table", self.state.tables)
        return Download(f"{name}.csv", write_table(self.state.tables[name]))

    @organiser_handler
    def upload(self, form: Form) -> str:
        with form.about("file"):
            table = read_table(form.choice("table", self.state.tables), form.file("file", MAX_BYTES).data)
        return self._replace(ReplaceTable(table, "file"), form)

    @organiser_handler
    def reset(self, form: Form) -> str:
        shipped = shipped_tables(self.state.about.system)
        return self._replace(ReplaceTable(shipped[form.choice("table", shipped)], "shipped"), form)

    @organiser_handler
    def rewrite(self, form: Form) -> str:
        self.keeper.tables.overwrite(form.choice("table", self.state.tables))
        return self.say("table_file.rewritten")

    def _replace(self, edit: ReplaceTable, form: Form) -> str:
        table = edit.table
        if table == self.state.tables[table.id]:
            return self.say("table_file.same")
        told = self.send(edit, form)
        self.keeper.tables.overwrite(table.id)
        return told
