"""The Orders tab: what a player's armies do while he is away, and the deals that he may make himself."""

from typing import Any

import param

from campaign_kit.keeper import Actor
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import army_label
from campaign_kit.rules.core.edits.people import FreePrisoner, TransferRelics
from campaign_kit.rules.core.records import Player
from campaign_kit.ui.kit import Form, Visit, handler, organiser_handler
from campaign_kit.ui.organiser.section import Section

from .sheet import OrderSheet


class OrdersView(Section):
    template = "orders.html"
    remembered = ("chosen",)

    chosen = param.Integer(None, doc="Whom an organiser acts for. She may be playing, so at first nobody.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.sheet = OrderSheet(visit)
        self._handed: int | None = None

    @property
    def _commander(self) -> Player | None:
        player = self.state.players.get((self.chosen if self.visit.is_organiser else self.visit.player) or 0)
        return None if player is None or player.left else player

    def catch_up(self) -> None:
        if (player := self._commander) and self._handed != player.id:
            actor = self.actor
            if self.visit.is_organiser:
                actor = Actor(self.keeper, player=player.id, valid=lambda: self.visit.is_organiser)
            self.sheet.hand_to(actor, player.id)
            self._handed = player.id

    def context(self) -> dict[str, Any]:
        state, player = self.state, self._commander
        if player is None:
            return {"state": state, "player": None, "army_label": army_label}
        held = (hero for hero in state.heroes.values() if hero.status == "captured")
        return {"state": state, "player": player, "prisoners": [h for h in held if h.captor == player.id]}

    @organiser_handler
    def act_for(self, form: Form) -> None:
        self.chosen = form.optional_number("player")

    @handler
    def give_relics(self, form: Form) -> str:
        receiver = form.choice("receiver", self.state.players)
        return self.send(
            TransferRelics(form.number("giver"), receiver, form.number("count", 1, limits.RELICS)), form
        )

    @handler
    def free_prisoner(self, form: Form) -> str:
        return self.send(FreePrisoner(form.number("hero")), form)
