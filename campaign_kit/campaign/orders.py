"""Giving orders in advance from code, in names and hex labels."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import orders
from campaign_kit.keeper.arguments import plain_value
from campaign_kit.keeper.lookup import army_id, hex_label, player_id, word
from campaign_kit.rules.core.orders import ANYONE, OrderRules, Slot, orders_of, rules_for, standing_of
from campaign_kit.rules.core.records import BUILDINGS
from campaign_kit.rules.core.state import State

from .voiced import Voiced

_FALLBACK = "fallback"


class Orders(Voiced):
    """A player's orders in advance, from `campaign.seat(name).orders`.

    In their turn the program rolls his event, movement, mines and expeditions, and moves, challenges and
    acts as they say. Battles, and the choices that an event brings, still wait for a person.
    """

    def give(self, armies: Mapping[str, Mapping[str, Any]], *, turn: int | None = None) -> None:
        """Replace his orders for a turn, by default that of his next move. For example:

            {"Ann I": {"to": "E5", "challenge": True, "fallback": {"expedition": "fortress"}}}

        `challenge` is True or an opponent's name. `expedition` is "take", a building, "nothing" or (the
        default) "best". `tunnel` allows one. `fallback` has the same keys, for a move that falls short.
        """
        player, state = self._actor.commander, self._actor.keeper.state
        with refusals_as_errors():
            rules = rules_for(state)
        keys = tuple(each.name for each in rules.slots)
        if not isinstance(armies, Mapping):
            raise CampaignError("organiser.bad_orders", known=(*keys, _FALLBACK))
        given = [
            rules.record(
                army_id(state, name, player),
                _plan(state, rules, said, (*keys, _FALLBACK)),
                _plan(state, rules, said.get(_FALLBACK) or {}, keys),
            )
            for name, said in armies.items()
        ]
        with self._actor.batch() as batch:
            orders.give(batch, player, given, turn)

    def cancel(self, turn: int | None = None) -> None:
        """For one turn, or for all."""
        with self._actor.batch() as batch:
            orders.cancel(batch, self._actor.commander, turn)

    @property
    def given(self) -> dict[int, dict[str, dict[str, Any]]]:
        """By turn, as `give` takes them."""
        self._actor.keeper.catch_up()
        state = self._actor.keeper.state
        return {
            held.turn: {
                state.army_name(each.army): _said(state, each.plan) | {_FALLBACK: _said(state, each.fallback)}
                for each in held.armies
            }
            for held in orders_of(state, self._actor.commander)
        }

    def set_standing(self, **answers: Any) -> None:
        """Say beforehand how he answers, whenever it comes up. None has him asked again.

        `ransom` is the most relics for a hex. `retreat` is the hex to make for, or "home". `points` go to his
        battle against this player, or in "attack" or "defence". `defender` is the number of the army that
        meets a challenge. `swap` (event dice) and `reroll` (an injury) are "never", "always" or "if_bad".
        """
        player, state = self._actor.commander, self._actor.keeper.state
        for slot in state.system.orders.standing if state.system.orders else ():
            if answers.get(slot.name) is not None:
                answers[slot.name] = _standing_value(state, slot, answers[slot.name])
        with self._actor.batch() as batch:
            orders.set_standing(batch, player, answers)

    @property
    def standing(self) -> dict[str, Any]:
        """His standing answers, as `set_standing` takes them."""
        self._actor.keeper.catch_up()
        state = self._actor.keeper.state
        answers = standing_of(state, self._actor.commander)
        for slot in rules_for(state).standing if answers else ():
            if slot.takes == "rival" and isinstance(answers.get(slot.name), int):
                answers[slot.name] = state.name(answers[slot.name])
        return answers

    def __repr__(self) -> str:
        return f"<Orders in advance: {self.given or 'none'}>"


def _plan(state: State, rules: OrderRules, said: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    if not isinstance(said, Mapping) or set(said) - set(keys):
        raise CampaignError("organiser.bad_orders", known=keys)
    given = (slot for slot in rules.slots if said.get(slot.name) is not None)
    return rules.plan(**{slot.name: _value(state, slot, said[slot.name]) for slot in given})


def _value(state: State, slot: Slot, given: Any) -> Any:
    if slot.takes == "place":
        return hex_label(state, given)
    if slot.takes == "rival":
        return player_id(state, given) if isinstance(given, str) and given else ANYONE if given else None
    # A building whose part is off may be switched on by then.
    return (
        word(given, (*dict.fromkeys((*slot.words(state), *BUILDINGS[1:])),), "building")
        if slot.takes == "word"
        else given
    )


def _standing_value(state: State, slot: Slot, given: Any) -> Any:
    if given in slot.words(state):
        return given
    if slot.takes == "word":
        raise CampaignError("organiser.unknown_word", word=str(given)[:40], known=tuple(slot.words(state)))
    if slot.takes in ("number", "army"):
        return plain_value(given)
    return hex_label(state, given) if slot.takes == "place" else player_id(state, given)


def _said(state: State, plan: Any) -> dict[str, Any]:
    said = {slot.name: getattr(plan, slot.name) for slot in rules_for(state).slots}
    for name in (slot.name for slot in rules_for(state).slots if slot.takes == "rival"):
        said[name] = state.name(said[name]) if said[name] in state.players else said[name] is not None
    return said
