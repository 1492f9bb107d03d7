"""Giving orders in advance from code, in names and hex labels."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Actor
from campaign_kit.keeper.lookup import army_id, hex_label, player_id, word
from campaign_kit.keeper.order_book import OrderBook
from campaign_kit.rules.badlands.orders import ArmyOrders, Plan
from campaign_kit.rules.badlands.standing import HABITS, ROLES, TOPICS
from campaign_kit.rules.badlands.tasks import TASKS
from campaign_kit.rules.core.state import State

_PLAN_KEYS = ("to", "challenge", "expedition", "tunnel", "fallback")


class Orders:
    """A player's orders in advance, from `campaign.seat(name).orders`.

    In their turn the program rolls his event, movement, mines and expeditions, and moves, challenges and
    acts as they say. Battles, and the choices that an event brings, still wait for a person.
    """

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def give(self, armies: Mapping[str, Mapping[str, Any]], *, turn: int | None = None) -> None:
        """Replace his orders for a turn, by default that of his next move. For example:

            {"Ann I": {"to": "E5", "challenge": True, "fallback": {"expedition": "fortress"}}}

        `challenge` is True or an opponent's name. `expedition` is "take", a building, "nothing" or (the
        default) "best". `tunnel` allows one. `fallback` has the same keys, for a move that falls short.
        """
        player, state = self._actor.commander, self._actor.keeper.state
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
        self._book.put(player, orders, turn, by=self._actor.author)

    def cancel(self, turn: int | None = None) -> None:
        """For one turn, or for all."""
        self._book.cancel(self._actor.commander, turn)

    @property
    def given(self) -> dict[int, dict[str, dict[str, Any]]]:
        """By turn, as `give` takes them."""
        state = self._actor.keeper.state
        return {
            orders.turn: {
                state.army_name(each.army): _said(state, each.plan)
                | {"fallback": _said(state, each.fallback)}
                for each in orders.armies
                if each.army in state.armies
            }
            for orders in self._book.of(self._actor.commander)
        }

    def set_standing(self, **answers: Any) -> None:
        """Say beforehand how he answers, whenever it comes up. None has him asked again.

        `ransom` is the most relics for a hex. `retreat` is the hex to make for, or "home". `points` go to his
        battle against this player, or in "attack" or "defence". `swap` (event dice) and `reroll` (an injury)
        are "never", "always" or "if_bad".
        """
        player, keeper = self._actor.commander, self._actor.keeper
        if answers.get("retreat") not in (None, "home"):
            answers["retreat"] = hex_label(answers["retreat"])
        if answers.get("points") not in (None, *ROLES):
            answers["points"] = player_id(keeper.state, answers["points"])
        for topic in ("swap", "reroll"):
            if answers.get(topic) not in (None, *HABITS):
                raise CampaignError("organiser.unknown_word", word=str(answers[topic])[:40], known=HABITS)
        keeper.standing.put(player, by=self._actor.author, **answers)

    @property
    def standing(self) -> dict[str, Any]:
        """His standing answers, as `set_standing` takes them."""
        keeper = self._actor.keeper
        given = keeper.standing.of(self._actor.commander)
        answers = {topic: getattr(given, topic) for topic in TOPICS}
        if isinstance(given.points, int):
            answers["points"] = (
                keeper.state.name(given.points) if given.points in keeper.state.players else None
            )
        return {topic: answer for topic, answer in answers.items() if answer is not None}

    def __repr__(self) -> str:
        return f"<Orders in advance: {self.given or 'none'}>"

    @property
    def _book(self) -> OrderBook:
        return self._actor.keeper.orders


def _plan(state: State, said: Mapping[str, Any], keys: tuple[str, ...]) -> Plan:
    if not isinstance(said, Mapping) or set(said) - set(keys):
        raise CampaignError("organiser.bad_orders", known=keys)
    challenge = said.get("challenge")
    return Plan(
        to=None if said.get("to") is None else hex_label(said["to"]),
        challenge=bool(challenge),
        opponent=player_id(state, challenge) if isinstance(challenge, str) and challenge else None,
        expedition=word(said.get("expedition", "best"), (*TASKS, *state.own.buildable), "building"),
        tunnel=said.get("tunnel", False),
    )


def _said(state: State, plan: Plan) -> dict[str, Any]:
    challenge = state.name(plan.opponent) if plan.opponent in state.players else plan.challenge
    return {"to": plan.to, "challenge": challenge, "expedition": plan.expedition, "tunnel": plan.tunnel}
