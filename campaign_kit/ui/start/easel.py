"""The whole page given to the new campaign's map, while she draws it."""

from typing import Any

from campaign_kit.ui.hex_map import HexMap
from campaign_kit.ui.kit import View, Visit
from campaign_kit.ui.organiser.desk import show_on
from campaign_kit.ui.organiser.map.pens import Pens


class Easel(View):
    def __init__(self, visit: Visit, pens: Pens) -> None:
        super().__init__(visit)
        self.pens, self.map = pens, HexMap(margin=0)
        self.map.on_tap(lambda name, army: self.attempt(lambda: pens.tap(name)))
        self.map.on_points(lambda *told: self.attempt(lambda: pens.point(*told)))
        self.map.on_drag(lambda *told: self.attempt(lambda: pens.drag(*told)))

    def context(self) -> dict[str, Any]:
        look = self.pens.look()
        show_on(self.map, look, self.visit.language)
        return {"hint": look.hint, "look_name": look.state.about.look}
