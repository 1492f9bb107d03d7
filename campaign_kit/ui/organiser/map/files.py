"""Saving the map as a file, and loading one."""

from typing import Any

import param

from campaign_kit.storage.map_files import ENDINGS, SUFFIX, MapFile, read_map, write_map
from campaign_kit.ui.kit import Download, Form, organiser_handler

from .choice import LARGEST_FILE, obstacle
from .replacing import Replacer


class MapFiles(Replacer):
    template = "files.html"

    kind = param.String("", doc="Of the last file that was read.")

    def context(self) -> dict[str, Any]:
        refusal = self.kind and obstacle(self.state, self.kind)
        return {"largest": LARGEST_FILE, "endings": ENDINGS, "obstacle": refusal}

    @organiser_handler
    def save(self, form: Form) -> Download:
        return Download(self.state.about.name + SUFFIX, write_map(self.state, self.keeper.folder))

    @organiser_handler
    def load(self, form: Form) -> str:
        return self.replace(self._read(form))

    @organiser_handler
    def load_beside(self, form: Form) -> str:
        return self.add_beside(self._read(form))

    def _read(self, form: Form) -> MapFile:
        with form.about("map"):
            file = read_map(form.file("map", LARGEST_FILE).data, self.visit.language)
        self.kind = file.layout.kind
        return file
