"""The map's legend, drawn only once somebody asks for it."""

from typing import Any

import param
from markupsafe import Markup

from campaign_kit import drawing
from campaign_kit.drawing.legend import key_svg
from campaign_kit.looks import look_of
from campaign_kit.ui.kit import Form, View, handler
from campaign_kit.words import voice_of


class MapKey(View):
    shown = param.Boolean(False)

    def context(self) -> dict[str, Any]:
        if not self.shown:
            return {}
        entries = key_svg(self.state, voice_of(self.state, self.visit.language))
        return {
            "art": Markup(drawing.definitions(look_of(self.state))),
            "entries": [(Markup(svg), name) for svg, name in entries],
        }

    @handler
    def toggle_key(self, form: Form) -> None:
        self.shown = not self.shown
