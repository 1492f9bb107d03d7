"""A new map, or a column or a row more or less."""

from secrets import randbelow
from typing import Any, get_args

import param

from campaign_kit.rules.core.edits.maps import Edge, NewMap, ResizeMap, is_unfought
from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS, position
from campaign_kit.rules.core.maps import SHAPES
from campaign_kit.rules.core.messages import message
from campaign_kit.ui.kit import Form, organiser_handler

from ..desk import Look, Tool


class Size(Tool):
    typed = param.Dict({}, doc="What the last map was drawn with, to draw another like it.")

    def look(self) -> Look:
        return Look(self.state, message("own_map.size_hint"))

    def context(self) -> dict[str, Any]:
        columns, rows = (
            max(axis) - min(axis) + 1 for axis in zip(*map(position, self.state.hexes), strict=True)
        )
        in_use = any(place.owner or place.site for place in self.state.hexes.values())
        return {
            "columns": columns,
            "rows": rows,
            "shapes": SHAPES,
            "edges": get_args(Edge),
            "in_use": in_use,
            "afresh": is_unfought(self.state),
            "typed": self.typed,
        }

    @organiser_handler
    def new_map(self, form: Form) -> str:
        columns, rows = (
            form.optional_number("columns", 3, MAX_COLUMNS),
            form.optional_number("rows", 3, MAX_ROWS),
        )
        seed = form.number("seed", 0, 10**9) if "seed" in form else randbelow(100_000)
        told = self.send(NewMap(seed, columns, rows, form.choice("shape", SHAPES)))
        self.typed = {name: form.text(name) for name in ("columns", "rows", "shape", "seed")}
        return f"{told} {self.say('own_map.seed_was', seed=seed)}"

    @organiser_handler
    def resize(self, form: Form) -> str:
        return self.send_asking(
            ResizeMap(form.choice("edge", get_args(Edge)), form.choice("by", (-1, 1))), form
        )
