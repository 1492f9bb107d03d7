"""The campaign's own places and borders."""

from campaign_kit.rules.core.records import Point, Stroke

from ..desk import Desk, Look, Tool
from .bench import OwnMap
from .pens import Pens


class Places(Tool):
    template = "places.html"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        bench = OwnMap(desk)
        self.pens = Pens(desk.visit, lambda: bench, lambda: self.state.about.look)

    @property
    def is_offered(self) -> bool:
        return self.state.about.kind not in ("hexes", "squares")

    def take_up(self) -> None:
        self.pens.param.update(picked="", chosen=None)

    def look(self) -> Look:
        return self.pens.look()

    def tap(self, name: str, army: int | None) -> None:
        self.pens.tap(name)

    def point(self, stroke: Stroke, name: str | None) -> None:
        self.pens.point(stroke, name)

    def drag(self, name: str, other: str | None, to: Point) -> None:
        self.pens.drag(name, other, to)


class Links(Places):
    """On a grid only the borders are left to change."""

    @property
    def is_offered(self) -> bool:
        return not super().is_offered
