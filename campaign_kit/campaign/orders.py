"""Giving orders in advance from code, in names and hex labels."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from campaign_kit.errors import CampaignError
from campaign_kit.rules.badlands.orders import ArmyOrders, Plan
from campaign_kit.rules.badlands.tasks import TASKS
from campaign_kit.rules.core.state import State

from .inside import author_of, keeper_of
from .lookup import army_id, hex_label, player_id, word
from .order_book import OrderBook

if TYPE_CHECKING:
    from .seat import Seat

_PLAN_KEYS = ("to", "challenge", "expedition", "tunnel", "fallback")


class Orders:
    """A player's orders in advance, from `campaign.seat(name).orders`.

    In their turn the program rolls his event, movement, mines and expeditions, and moves, challenges and
    acts as they say. Battles, and the choices that an event brings, still wait for a person.
    """

    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def give(self, armies: Mapping[str, Mapping[str, Any]], *, turn: int | None = None) -> None:
        """Replace his orders for a turn, by default that of his next move. For example:

            {"Ann I": {"to": "E5", "challenge": True, "fallback": {"expedition": "fortress"}}}

        `challenge` is True or an opponent's name. `expedition` is "take", a building, "nothing" or (the
        default) "best". `tunnel` allows one. `fallback` has the same keys, for a move that falls short.
        """
        player, state = commander(self._seat), self._seat.campaign.state
        if not isinstance(armies, Mapping):
            raise CampaignError("organiser.bad_orders", known=_PLAN_KEYS)
        orders = [
            ArmyOrders(
                army_id(state, name, player),
                _plan(state, said, _PLAN_KEYS),
                _plan(state, said.get("fallback") or {}, _PLAN_KEYS[:-1]),
            )
            for name, said in armies.items()
        ]
        self._book.put(player, orders, turn)

    def cancel(self, turn: int | None = None) -> None:
        """For one turn, or for all."""
        self._book.cancel(commander(self._seat), turn)

    @property
    def given(self) -> dict[int, dict[str, dict[str, Any]]]:
        """By turn, as `give` takes them."""
        state = self._seat.campaign.state
        return {
            orders.turn: {
                state.army_name(each.army): _said(state, each.plan)
                | {"fallback": _said(state, each.fallback)}
                for each in orders.armies
                if each.army in state.armies
            }
            for orders in self._book.of(commander(self._seat))
        }

    def __repr__(self) -> str:
        return f"<Orders in advance: {self.given or 'none'}>"

    @property
    def _book(self) -> OrderBook:
        return keeper_of(self._seat.campaign).orders


def commander(seat: Seat) -> int:
    """The player whose orders this seat may see and give."""
    player, state = author_of(seat).player, seat.campaign.state
    if player is None:
        raise CampaignError("organiser.orders_need_player")
    if player not in state.players or state.players[player].left:
        raise CampaignError("seat.revoked")
    return player


def _plan(state: State, said: Mapping[str, Any], keys: tuple[str, ...]) -> Plan:
    if not isinstance(said, Mapping) or set(said) - set(keys):
        raise CampaignError("organiser.bad_orders", known=keys)
    challenge = said.get("challenge")
    return Plan(
        to=None if said.get("to") is None else hex_label(said["to"]),
        challenge=bool(challenge),
        opponent=player_id(state, challenge) if isinstance(challenge, str) and challenge else None,
        expedition=word(said.get("expedition", "best"), TASKS, "building"),
        tunnel=said.get("tunnel", False),
    )


def _said(state: State, plan: Plan) -> dict[str, Any]:
    challenge = state.name(plan.opponent) if plan.opponent in state.players else plan.challenge
    return {"to": plan.to, "challenge": challenge, "expedition": plan.expedition, "tunnel": plan.tunnel}
