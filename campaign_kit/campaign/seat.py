"""A player's place at the campaign's table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from campaign_kit.keeper import Actor
from campaign_kit.keeper.lookup import battle_id
from campaign_kit.rules.core.edits.lateness import DisputeResult

from .orders import Orders
from .rounds import RoundCommands

if TYPE_CHECKING:
    from campaign_kit.ui.embedded import CampaignView

    from .campaign import Campaign


class Seat(RoundCommands):
    """The campaign with one player's rights. Get one from `campaign.seat(name)`."""

    def __init__(self, campaign: Campaign, actor: Actor) -> None:
        super().__init__(actor)
        self.campaign = campaign

    @property
    def is_organiser(self) -> bool:
        return self._actor.is_organiser

    @property
    def orders(self) -> Orders:
        """This player's orders in advance, which no other seat can see."""
        return Orders(self._actor)

    def dispute(self, battle: int, why: str = "") -> None:
        """Tell the organiser that the result of his battle with this number is wrong. It stands meanwhile."""
        self.do(DisputeResult(battle_id(self._actor.keeper.state, battle), self._actor.commander, why))

    @property
    def can_undo(self) -> bool:
        return self._actor.can_undo

    def undo(self, count: int = 1, *, revision: int | None = None) -> None:
        """Take back the last actions. With `revision`, only if nothing has happened since it."""
        self._actor.undo(count, revision=revision)

    def redo(self, count: int = 1, *, revision: int | None = None) -> None:
        self._actor.redo(count, revision=revision)

    def view(self, name: str, *, height: int | None = None) -> CampaignView:
        """As `campaign.view`, with this player's rights."""
        from campaign_kit.ui.embedded import campaign_view

        return campaign_view(self._actor, name, height)

    def __repr__(self) -> str:
        state = self.campaign.state
        known = state.members.get(self._actor.member or 0) or state.players.get(self._actor.player or 0)
        return f"<Seat of {known.name if known else 'nobody'}>"
