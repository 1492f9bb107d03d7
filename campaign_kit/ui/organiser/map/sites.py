"""Named sites, each with a note and effects."""

from typing import Any

import param

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.land import SetSite
from campaign_kit.rules.core.messages import message
from campaign_kit.ui.kit import Form, organiser_handler

from ..desk import Look, Tool
from ..effects import picked_effects


class Sites(Tool):
    remembered = ("hex",)

    hex = param.String(None, allow_None=True)

    def look(self) -> Look:
        return Look(self.state, message("own_map.tap_site"), ring=self.hex)

    def tap(self, name: str, army: int | None) -> None:
        self.hex = name

    def context(self) -> dict[str, Any]:
        state = self.state
        return {
            "place": state.hexes.get(self.hex or ""),
            "held": tuple(each.effect for each in state.site_effects(self.hex)),
            "sites": [place for place in state.hexes.values() if place.site or place.note],
        }

    @organiser_handler
    def open_site(self, form: Form) -> None:
        self.hex = form.choice("hex", self.state.hexes)

    @organiser_handler
    def set_site(self, form: Form) -> str:
        effects = picked_effects(form, "sites")
        worth = form.optional_number("worth", 0, limits.WORTH)
        name = form.name("name") if effects or worth is not None else form.text("name")
        return self.send(SetSite(form.text("hex"), name, form.text("note"), effects, worth))

    @organiser_handler
    def clear_site(self, form: Form) -> str:
        return self.send(SetSite(form.text("hex")), form)
