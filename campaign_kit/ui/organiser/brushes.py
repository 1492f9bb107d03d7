"""Painting the map. Each stroke is one edit."""

from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

import param

from campaign_kit.rules.core.edits.land import SetHexes
from campaign_kit.rules.core.edits.own import MarkHexes
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import TERRAINS
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit import Form, organiser_handler

from .desk import Look, Tool


class Brush(NamedTuple):
    """It gives a field of each hex that it crosses this value."""

    field: str
    value: Any
    label: Message | str

    @property
    def key(self) -> str:
        return f"{self.field} {self.value}"


TERRAIN_BRUSHES = [Brush("terrain", kind, message(f"terrain.{kind}")) for kind in TERRAINS]


def building_brushes(state: State) -> list[Brush]:
    brushes = [Brush("building", kind, message(f"building.{kind}")) for kind in state.buildings]
    return [*brushes, Brush("building", None, message("brush.no_building"))]


def mark_brushes(state: State) -> Iterator[Brush]:
    """Their value is the mark, and whether it is put on or taken off."""
    for mark in state.things("marks"):
        yield Brush("marks", (mark, True), mark)
        yield Brush("marks", (mark, False), message("own_things.unmark", mark=mark))


class Painter(Tool):
    template: ClassVar[str] = "brushes.html"

    picked = param.String("")

    def groups(self) -> dict[str, list[Brush]]:
        raise NotImplementedError

    @property
    def brush(self) -> Brush | None:
        return next(
            (each for group in self.groups().values() for each in group if each.key == self.picked), None
        )

    def look(self) -> Look:
        if brush := self.brush:
            return Look(self.state, message("brush.paint", brush=brush.label), painting=True)
        return Look(self.state, message("brush.pick"))

    def paint(self, names: list[str]) -> None:
        brush, places = self.brush, self.state.hexes
        if brush and brush.field == "marks":
            mark, on = brush.value
            if stroke := tuple(name for name in names if (mark in places[name].marks) != on):
                self.send(MarkHexes(stroke, mark, on))
        elif brush:
            differing = (name for name in names if getattr(places[name], brush.field) != brush.value)
            if stroke := tuple(differing):
                self.send(SetHexes(stroke, **{brush.field: brush.value}))

    @organiser_handler
    def pick_brush(self, form: Form) -> None:
        """A second press puts it down, and the map can be dragged again."""
        key = form.text("brush")
        self.picked = "" if key == self.picked else key
