"""The Map tab: the map, the Now card beside it, and what a tap on a hex shows."""

from collections.abc import Callable
from typing import Any

from campaign_kit.ui.double_tap import DoubleTap
from campaign_kit.ui.hex_map import HexMap
from campaign_kit.ui.kit import Form, View, Visit, handler
from campaign_kit.ui.kit.routes import picture_url
from campaign_kit.ui.now import NowCard
from campaign_kit.ui.now.absence import Absence

from .hex_details import HexDetails
from .map_key import MapKey
from .standings import Standings
from .turn_battles import TurnBattles


class Board(View):
    def __init__(self, visit: Visit, open_tab: Callable[[str], object]) -> None:
        super().__init__(visit)
        self.now = NowCard(visit)
        self.absence = Absence(visit)
        self.details = HexDetails(visit)
        self.standings = Standings(visit)
        self.battles = TurnBattles(visit, self.now.turn_to)
        self.key = MapKey(visit)
        self.map = HexMap(margin=0)
        self.map.on_tap(lambda name, army: self.attempt(lambda: self._tap(name, army)))
        self._open_tab = open_tab
        self._double_tap = DoubleTap()

    def catch_up(self) -> None:
        self.now.catch_up()

    def context(self) -> dict[str, Any]:
        state, card = self.keeper.state, self.now.card
        self.map.show(state, picture_url(state))
        self.map.param.update(
            language=self.visit.language,
            glow=card.glow if card else [],
            selected=(card and card.ring) or self._ringed(),
            selected_army=card.army if card else None,
        )
        return {
            "state": state,
            "card": card,
            "waiting": [] if card else self.now.waited_for(),
            "winners": tuple(map(state.name, state.clock.winners)),
        }

    @handler
    def open_share(self, form: Form) -> None:
        self._open_tab("share")

    def _tap(self, name: str, army: int | None) -> None:
        if self._double_tap.repeats(name):
            return
        revision = self.keeper.revision
        self._tapped(name, army)
        if self.keeper.revision != revision:
            self._double_tap.acted(None if self.keeper.state.about.kind == "territories" else name)

    def _tapped(self, name: str, army: int | None) -> None:
        self.details.hex = None if self.now.tap(name, army) or name == self.details.hex else name

    def _ringed(self) -> str | None:
        return self.details.hex
