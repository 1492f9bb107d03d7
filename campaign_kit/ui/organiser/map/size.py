"""A new map of any kind, or a column or a row more or less."""

from secrets import randbelow
from typing import Any, get_args

import param

from campaign_kit.cartography.fresh import companion
from campaign_kit.cartography.joining import go_together
from campaign_kit.rules.core.edits.maps import Edge, NewMap, ResizeMap, is_unfought
from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS, position
from campaign_kit.rules.core.maps import SHAPES
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.records import Point, Stroke
from campaign_kit.storage.map_files import MapFile
from campaign_kit.ui.kit import Form, organiser_handler

from ..desk import Desk, Look
from .choice import MapChoice, obstacle
from .replacing import Replacer


class Size(Replacer):
    template = "size.html"

    typed = param.Dict({}, doc="What the last map was drawn with, to draw another like it.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.choice = MapChoice(desk.visit, kind=self.state.about.kind)
        self._seed = randbelow(100_000)  # drawn ahead, so that her yes is to the map that she was asked about

    def label(self, name: str) -> str:
        return super().label("new_map" if self.state.is_drawn else name)

    def look(self) -> Look:
        if self.choice.at_work:
            return self.choice.tools.look()
        return Look(self.state, None if self.state.is_drawn else message("own_map.size_hint"))

    def tap(self, name: str, army: int | None) -> None:
        if self.choice.at_work:
            self.choice.tools.tap(name)

    def point(self, stroke: Stroke, name: str | None) -> None:
        self.choice.tools.point(stroke, name)

    def drag(self, name: str, other: str | None, to: Point) -> None:
        self.choice.tools.drag(name, other, to)

    def context(self) -> dict[str, Any]:
        columns, rows = (
            max(axis) - min(axis) + 1 for axis in zip(*map(position, self.state.hexes), strict=True)
        )
        return {
            "columns": columns,
            "rows": rows,
            "shapes": SHAPES,
            "edges": get_args(Edge),
            "typed": self.typed,
            "obstacle": obstacle(self.state, self.choice.kind),
            "fits_beside": go_together(self.state.about.kind, self.choice.kind),
        }

    @organiser_handler
    def new_map(self, form: Form) -> str:
        columns, rows = (
            form.optional_number("columns", 3, MAX_COLUMNS),
            form.optional_number("rows", 3, MAX_ROWS),
        )
        seed = form.number("seed", 0, 10**9) if "seed" in form else self._seed
        edit = NewMap(seed, columns, rows, form.choice("shape", SHAPES))
        if self.state.is_drawn:
            self.ask_first(edit, "hexes")
        elif any(place.owner for place in self.state.hexes.values()):
            self.ask(edit, message("own_map.sure_afresh" if is_unfought(self.state) else "own_map.sure"))
        told = self.send(edit)
        self._seed = randbelow(100_000)
        self.typed = {name: form.text(name) for name in ("columns", "rows", "shape", "seed")}
        return f"{told} {self.say('own_map.seed_was', seed=seed)}"

    @organiser_handler
    def use_choice(self, form: Form) -> str:
        return self.replace(self.choice.chosen())

    @organiser_handler
    def add_choice(self, form: Form) -> str:
        if self.choice.kind == "hexes":
            return self.add_beside(MapFile(companion(self.state, randbelow(100_000))))
        return self.add_beside(self.choice.chosen())

    @organiser_handler
    def resize(self, form: Form) -> str:
        return self.send(ResizeMap(form.choice("edge", get_args(Edge)), form.choice("by", (-1, 1))), form)
