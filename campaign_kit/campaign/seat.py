"""A place at the campaign's table, with the rights of a player, an organiser or a watcher."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.actions import Action
from campaign_kit.storage.store import Author

from .commands import Commands
from .inside import keeper_of, questions_of
from .orders import Orders
from .question import Question
from .rosters import import_file

if TYPE_CHECKING:
    from .campaign import Campaign


class Seat(Commands):
    """Get one from `campaign.seat(name)`.

    `player` is a player's id, and `organiser` an organiser's name; with neither, the seat only watches.
    `valid` is asked before every action, so that a link can be revoked while its page is open.
    """

    def __init__(
        self,
        campaign: Campaign,
        *,
        player: int | None = None,
        organiser: str | None = None,
        valid: Callable[[], bool] | None = None,
    ) -> None:
        self.campaign = campaign
        self._player = player
        self._organiser = organiser
        self._valid = valid

    @property
    def is_organiser(self) -> bool:
        return self._organiser is not None and self._player is None and self._is_valid()

    def do(self, action: Action, dice: Iterable[int] | None = None, reason: str = "") -> None:
        """Carry out an action and save it. `dice` are faces thrown at the table."""
        keeper_of(self.campaign).act(self._author(), action, dice, reason)

    def import_roster(self, army: str, file: str | os.PathLike[str]) -> list[str]:
        """Give an army, such as "Ann I", the list in this file. Returns warnings and flagged units."""
        return import_file(self, army, file)

    @property
    def orders(self) -> Orders:
        """This player's orders in advance, which no other seat can see."""
        return Orders(self)

    @property
    def can_undo(self) -> bool:
        try:
            return keeper_of(self.campaign).may_undo(self._author())
        except CampaignError:
            return False

    def undo(self, count: int = 1, *, revision: int | None = None) -> None:
        """Take back the last actions. With `revision`, only if nothing has happened since it."""
        keeper_of(self.campaign).retrace(self._author(), count, revision, redo=False)

    def redo(self, count: int = 1, *, revision: int | None = None) -> None:
        keeper_of(self.campaign).retrace(self._author(), count, revision, redo=True)

    def __repr__(self) -> str:
        known = self.campaign.state.players.get(self._player or 0)
        return f"<Seat of {known.name if known else 'an organiser' if self.is_organiser else 'a watcher'}>"

    @property
    def _campaign(self) -> Campaign:
        return self.campaign

    def _questions(self) -> list[Question]:
        everyones = questions_of(self.campaign) if self._is_valid() else []
        return (
            everyones if self.is_organiser else [each for each in everyones if self._player in each.players]
        )

    def _is_valid(self) -> bool:
        return self._valid is None or self._valid()

    def _author(self) -> Author:
        if not self._is_valid():
            raise CampaignError("seat.revoked")
        if self._player is not None:
            known = self.campaign.state.players.get(self._player)
            return Author(known.name if known else "", self._player)
        if self._organiser is None:
            raise CampaignError("seat.watcher")
        return Author(self._organiser)
