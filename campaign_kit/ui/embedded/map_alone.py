"""The map with no dashboard around it. It has a selected hex, and can show the end of an earlier turn."""

from typing import Any

import param

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.state import State
from campaign_kit.ui.dashboard.board import Board
from campaign_kit.ui.dashboard.hex_details import HexDetails
from campaign_kit.ui.kit import Form, Visit, handler
from campaign_kit.ui.kit.routes import picture_url


class DetailsThen(HexDetails):
    template = "../dashboard/hex_details.html"

    turn: Any = param.Integer(None, allow_None=True)

    @property
    def state(self) -> State:
        return super().state if self.turn is None else self.keeper.store.turn_ends()[self.turn]


class MapAlone(Board):
    template = "map_alone.html"

    selected: Any = param.String(None, allow_None=True)
    turn: Any = param.Integer(None, allow_None=True)

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, open_tab=lambda name: None)
        self.details: DetailsThen = DetailsThen(visit)
        self.details.param.watch(self._details_closed, "hex")
        self.param.watch(lambda change: setattr(self.details, "hex", change.new), "selected")

    def catch_up(self) -> None:
        super().catch_up()
        state = self.keeper.state
        if self.turn not in state.standings:  # its end has been undone
            self.turn = None
        if self.selected not in state.hexes:
            self.selected = None
        self.details.turn = self.turn

    def context(self) -> dict[str, Any]:
        turns = [*self.keeper.state.standings, None]
        at = turns.index(self.turn)
        steps = {"earlier": at > 0, "later": self.turn is not None}
        if self.turn is None:
            return super().context() | steps
        then = self.details.state
        self.map.show(then, picture_url(then))
        self.map.param.update(
            language=self.visit.language, glow=[], selected=self.selected, selected_army=None
        )
        return {"card": None, **steps}

    @handler
    def step(self, form: Form) -> None:
        turns = [*self.keeper.state.standings, None]
        to = turns.index(self.turn) + (-1 if form.choice("to", ["earlier", "later"]) == "earlier" else 1)
        self.turn = turns[max(0, min(to, len(turns) - 1))]

    def _ringed(self) -> str | None:
        return self.selected

    def _tapped(self, name: str, army: int | None) -> None:
        if self.turn is None and not self.keeper.store.read_only and self._plays(name, army):
            # The tap was a move, and the details would cover the next one.
            self.selected = name
            with param.discard_events(self.details):
                self.details.hex = None
        else:
            self.selected = self.details.hex = None if name == self.details.hex else name

    def _plays(self, name: str, army: int | None) -> bool:
        try:
            return self.now.tap(name, army)
        except CampaignError:
            self.selected = name  # a move that is refused is still a tap
            raise

    def _details_closed(self, change: param.parameterized.Event) -> None:
        if change.new is None:
            self.selected = None
