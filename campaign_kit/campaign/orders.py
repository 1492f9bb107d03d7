"""Orders in advance: kept out of sight, and carried out when their player's turn comes."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.actions import Action
from campaign_kit.rules.agenda import open_steps
from campaign_kit.rules.edits.orders import ArmyOrders, Plan, TurnOrders, answer_from, check_orders, next_move
from campaign_kit.rules.edits.people import HandOver, RetirePlayer
from campaign_kit.rules.edits.wishes import TASKS
from campaign_kit.rules.messages import Line, message
from campaign_kit.rules.state import State
from campaign_kit.storage.order_files import read_orders, write_orders
from campaign_kit.storage.store import Author

from .lookup import army_id, hex_label, player_id, word

if TYPE_CHECKING:
    from .keeper import Keeper
    from .seat import Seat

_log = logging.getLogger(__name__)
_MOST_AT_ONCE = 2_000  # a club's table may send a roll back to itself for ever
_PLAN_KEYS = ("to", "challenge", "expedition", "tunnel", "fallback")


class OrderBook:
    """Every player's orders, for the keeper alone."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._store = keeper, keeper.store
        self._all = () if self._store.read_only else read_orders(self._store.folder)
        self._reopened: tuple[int, frozenset[int]] = (-1, frozenset())
        self._looked_at = 0

    def of(self, player: int) -> list[TurnOrders]:
        """Those for this turn and later ones."""
        turn = self._store.state.turn
        return sorted((each for each in self._all if each.player == player and each.turn >= turn), key=_turn)

    def put(self, player: int, armies: Iterable[ArmyOrders], turn: int | None = None) -> None:
        """Replaces a player's orders for a turn, by default that of his next move."""
        with self._keeper.lock:
            state = self._store.state
            given = TurnOrders(player, next_move(state, player) if turn is None else turn, tuple(armies))
            try:
                orders = msgspec.convert(msgspec.to_builtins(given), TurnOrders)
            except (msgspec.ValidationError, TypeError) as error:
                raise CampaignError("seat.bad_action", cause=str(error)) from None
            with refusals_as_errors():
                check_orders(state, orders)
            others = (each for each in self._all if (each.player, each.turn) != (player, orders.turn))
            self._save((*others, msgspec.structs.replace(orders, since=self._store.revision)))
            self.carry_out()

    def cancel(self, player: int, turn: int | None = None) -> None:
        with self._keeper.lock:
            self._save(each for each in self._all if each.player != player or turn not in (None, each.turn))

    def _save(self, orders: Iterable[TurnOrders]) -> None:
        if self._store.read_only or self._store.closed:
            raise CampaignError("storage.read_only" if self._store.read_only else "storage.closed")
        # Last turn's are kept, since an undo may go back into it.
        kept = tuple(each for each in orders if each.turn >= self._store.state.turn - 1)
        write_orders(self._store.folder, kept)
        self._all = kept

    def follow(self, action: Action) -> None:
        """Orders are a person's own: neither his heir nor a newcomer with his undone id gets them."""
        if not self._all:
            return
        gone = action.player if isinstance(action, HandOver | RetirePlayer) else None
        players = self._store.state.players
        new = {c.id for c in self._store.entries[-1].changes if c.collection == "players" and not c.before}
        kept = tuple(each for each in self._all if each.player in players and each.player not in (gone, *new))
        if kept != self._all:
            try:
                self._save(kept)
            except CampaignError as error:
                self._all = kept
                _log.warning("Orders in advance could not be cancelled on disk: %s", error)

    def carry_out(self) -> None:
        """Never raises: the action before it is saved, and the decision is still open to people."""
        if not self._all:
            return
        with self._keeper.lock:
            try:
                for _ in range(_MOST_AT_ONCE):
                    if not self._next():
                        return
            except CampaignError as error:
                _log.warning("Orders in advance were not carried out: %s", error)

    def _next(self) -> bool:
        state = self._store.state
        due = {
            each.player: each for each in self._all if each.turn == state.turn and state.plays(each.player)
        }
        for step in open_steps(state) if due else ():
            orders = due.get(step.player or 0)
            if not orders or self._was_taken_back(step.id, orders):
                continue
            if answer := answer_from(state, step, orders):
                name = state.name(orders.player)
                said = (message("log.by_orders", player=name), *answer.notes)
                action = msgspec.structs.replace(
                    answer.action, step=step.id, stamp=self._store.stamps[step.id]
                )
                preface = [Line(state.turn, step.phase, each) for each in said]
                self._keeper.commit(Author(name, orders.player), action, preface=preface)
                return True
        return False

    def _was_taken_back(self, step: int, orders: TurnOrders) -> bool:
        """A decision at which an undo stopped waits for a person, or for the orders to be given again."""
        store = self._store
        for revision in range(store.revision, self._looked_at, -1):
            if store.entries[revision].kind in ("undo", "redo"):
                self._reopened = revision, frozenset(each.id for each in open_steps(store.state_at(revision)))
                break
        self._looked_at = store.revision
        revision, steps = self._reopened
        return revision > orders.since and step in steps


def _turn(orders: TurnOrders) -> int:
    return orders.turn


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
        player, state = self._player(), self._seat.campaign.state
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
        self._put(orders, turn)

    def cancel(self, turn: int | None = None) -> None:
        """For one turn, or for all."""
        self._book.cancel(self._player(), turn)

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
            for orders in self._records()
        }

    def __repr__(self) -> str:
        return f"<Orders in advance: {self.given or 'none'}>"

    # The same in records and ids, for the package's own screens.

    def _records(self) -> list[TurnOrders]:
        return self._book.of(self._player())

    def _put(self, armies: Iterable[ArmyOrders], turn: int | None = None) -> None:
        self._book.put(self._player(), armies, turn)

    @property
    def _book(self) -> OrderBook:
        return self._seat.campaign._keeper.orders

    def _player(self) -> int:
        player, state = self._seat._author().player, self._seat.campaign.state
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
