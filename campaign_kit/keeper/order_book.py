"""Orders in advance: kept out of sight, and carried out when their player's turn comes."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING

import msgspec

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.badlands.order_answers import answer_from
from campaign_kit.rules.badlands.order_regrets import regrets
from campaign_kit.rules.badlands.orders import (
    ArmyOrders,
    TurnOrders,
    check_orders,
    next_move,
    on_slid_map,
)
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.agenda import answerer, open_steps
from campaign_kit.rules.core.deputy import Answer
from campaign_kit.rules.core.edits.maps import ResizeMap
from campaign_kit.rules.core.edits.people import HandOver, RetirePlayer
from campaign_kit.rules.core.messages import Line, Message
from campaign_kit.rules.core.records import Step
from campaign_kit.rules.core.state import State
from campaign_kit.storage.order_files import read_orders, write_orders
from campaign_kit.storage.store import Author

from .arguments import well_formed

if TYPE_CHECKING:
    from .keeper import Keeper

_log = logging.getLogger(__name__)
_MOST_AT_ONCE = 2_000  # a club's table may send a roll back to itself for ever


class OrderBook:
    """Every player's orders. Whoever asks for a player's has checked the right to them."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._store = keeper, keeper.store
        self._all = () if self._store.read_only else read_orders(self._store.folder)
        self._reopened: tuple[int, frozenset[int]] = (-1, frozenset())
        self._looked_at = 0
        self._slides: dict[int, tuple[str, str] | None] = {}

    def of(self, player: int) -> list[TurnOrders]:
        """Those for this turn and later ones."""
        turn = self._store.state.turn
        return sorted(
            (self._as_now(each) for each in self._all if each.player == player and each.turn >= turn),
            key=attrgetter("turn"),
        )

    def put(self, player: int, armies: Iterable[ArmyOrders], turn: int | None = None) -> None:
        """Replaces a player's orders for a turn, by default that of his next move."""
        with self._keeper.lock:
            state = self._store.state
            given = TurnOrders(player, next_move(state, player) if turn is None else turn, tuple(armies))
            orders = well_formed(given)
            with refusals_as_errors():
                check_orders(state, orders)
            others = (each for each in self._all if (each.player, each.turn) != (player, orders.turn))
            posts = {army.id: army.post for army in state.in_field(player)}
            self._save((*others, msgspec.structs.replace(orders, since=self._store.revision, posts=posts)))
            self._keeper.go_on()

    def cancel(self, player: int, turn: int | None = None) -> None:
        with self._keeper.lock:
            self._save(each for each in self._all if each.player != player or turn not in (None, each.turn))

    def save(self) -> None:
        """Again, as after the folder was lost."""
        if self._all:
            self._save(self._all)

    def _save(self, orders: Iterable[TurnOrders]) -> None:
        self._store.require_writable()
        # Last turn's are kept, since an undo may go back into it.
        kept = tuple(each for each in orders if each.turn >= self._store.state.turn - 1)
        write_orders(self._store.folder, kept)
        self._all = kept
        self._keeper.changes += 1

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
        for step in open_steps(state):
            if answer := self.answer(state, step):
                action = msgspec.structs.replace(
                    answer.action, step=step.id, stamp=self._store.stamps[step.id]
                )
                preface = [Line(state.turn, step.phase, each) for each in answer.notes]
                player = answerer(state, step)
                self._keeper.commit(Author(state.name(player), player), action, preface=preface)
                return True
        return False

    # As the rules' `Deputy`

    def answer(self, state: State, step: Step) -> Answer | None:
        orders = self._due(state, step)
        return answer_from(state, step, orders) if orders else None

    def regrets(self, state: State, step: Step, action: Action | None) -> list[Message]:
        orders = self._due(state, step)
        return regrets(state, step, orders, action) if orders else []

    def _due(self, state: State, step: Step) -> TurnOrders | None:
        if not self._all:
            return None
        player = answerer(state, step)
        orders = next((each for each in self._all if (each.player, each.turn) == (player, state.turn)), None)
        if orders is None or not state.plays(player) or self._was_taken_back(step.id, orders):
            return None
        return self._as_now(orders)

    def _as_now(self, orders: TurnOrders) -> TurnOrders:
        """Hexes get new names when the map grows past column A or row 1, and their old ones by an undo."""
        store = self._store
        for entry in store.entries[orders.since + 1 :]:
            if (entry if entry.target is None else store.entries[entry.target]).action != ResizeMap.__name__:
                continue
            if entry.revision not in self._slides:
                self._slides[entry.revision] = _slide(
                    *map(store.state_at, (entry.revision - 1, entry.revision))
                )
            if slide := self._slides[entry.revision]:
                orders = on_slid_map(orders, *slide)
        return orders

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


def _slide(before: State, after: State) -> tuple[str, str] | None:
    """One hex's old and new name, from an empire that the change of size left whole."""
    empires = ((before.empire(player), after.empire(player)) for player in after.players)
    return next(((old[0], new[0]) for old, new in empires if old and len(old) == len(new)), None)
