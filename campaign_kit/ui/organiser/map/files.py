"""Saving the map as a file, and loading one."""

from typing import Any

from campaign_kit.rules.core.edits.maps import ReplaceMap
from campaign_kit.storage.map_files import MEGABYTES, SUFFIX, read_map, write_map
from campaign_kit.ui.kit import MEGABYTE, Download, Form, organiser_handler

from ..desk import Tool

_LARGEST = MEGABYTES * MEGABYTE


class MapFiles(Tool):
    def context(self) -> dict[str, Any]:
        return {"largest": _LARGEST}

    @organiser_handler
    def save(self, form: Form) -> Download:
        return Download(self.state.about.name + SUFFIX, write_map(self.state, self.keeper.folder))

    @organiser_handler
    def load(self, form: Form) -> str:
        with form.about("map"):
            layout, picture = read_map(form.file("map", _LARGEST).data)
        if layout.picture:
            self.actor.keep_map_picture(layout.picture.file, picture)
        return self.send_asking(ReplaceMap(layout), form)
