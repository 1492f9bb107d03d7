"""Capitals, owners and buildings."""

from typing import Any

import param

from campaign_kit.rules.core.edits.land import PlaceCapital, SetHexes
from campaign_kit.rules.core.edits.own import MarkHexes
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.records import TERRAINS
from campaign_kit.ui.kit import Form, organiser_handler

from ..brushes import TERRAIN_BRUSHES, Brush, Painter, building_brushes, mark_brushes
from ..desk import Look, Tool


class OneHex(Tool):
    template = "one_hex.html"

    hex = param.String(None, allow_None=True)

    def look(self) -> Look:
        return Look(self.state, message("position.tap_hex"), ring=self.hex)

    def tap(self, name: str, army: int | None) -> None:
        self.hex = name

    def context(self) -> dict[str, Any]:
        return {
            "place": self.state.hexes.get(self.hex or ""),
            "buildings": self.state.buildings,
            "terrains": TERRAINS,
        }

    @organiser_handler
    def set_hex(self, form: Form) -> str:
        place = self.state.find("hexes", form.text("hex"))
        wanted: dict[str, Any] = {
            "owner": form.choice("owner", (None, *self.state.players)),
            "building": form.choice("building", (None, *self.state.buildings)),
            "terrain": form.choice("terrain", TERRAINS),
            "impassable": form.flag("impassable"),
        }
        changes = {name: value for name, value in wanted.items() if value != getattr(place, name)}
        for mark in () if changes else self.state.things("marks"):
            if (on := mark in form.texts("marks")) != (mark in place.marks):
                return self.send(MarkHexes((place.id,), mark, on))
        return self.send(SetHexes((place.id,), **changes))


class Capitals(Tool):
    """After each capital it turns to the next player without one."""

    template = "capitals.html"

    moving = param.Integer(None, doc="The player whose capital the next tap places, if not the next in line.")

    @property
    def founder(self) -> int | None:
        state = self.state
        landless = (key for key, each in state.players.items() if not each.left and not state.capital(key))
        return self.moving if self.moving in state.players else next(landless, None)

    def look(self) -> Look:
        if self.founder is None:
            return Look(self.state, message("position.capitals_placed"))
        hint = message("position.tap_capital", player=self.state.name(self.founder))
        return Look(self.state, hint, ring=self.state.capital(self.founder))

    def take_up(self) -> None:
        self.moving = None

    def tap(self, name: str, army: int | None) -> None:
        if self.founder is not None:
            self.send(PlaceCapital(self.founder, name))
            self.moving = None

    def context(self) -> dict[str, Any]:
        homes = {key: self.state.capital(key) for key in self.state.players}
        return {"capitals": {key: home and self.state.atlas.called(home) for key, home in homes.items()}}

    @organiser_handler
    def pick_player(self, form: Form) -> None:
        self.moving = form.choice("player", self.state.players)


class Lands(Painter):
    def groups(self) -> dict[str, list[Brush]]:
        owners = [Brush("owner", key, player.name) for key, player in self.state.players.items()]
        return {
            "owner": [*owners, Brush("owner", None, message("brush.no_owner"))],
            "building": building_brushes(self.state),
            "marks": list(mark_brushes(self.state)),
            "terrain": TERRAIN_BRUSHES,
        }
