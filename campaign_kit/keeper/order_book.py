"""Orders in advance: kept out of sight until their player's turn comes."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from msgspec import structs

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.badlands.order_regrets import too_late
from campaign_kit.rules.badlands.orders import (
    ArmyOrders,
    Plan,
    TurnOrders,
    check_orders,
    next_move,
    on_slid_map,
)
from campaign_kit.rules.badlands.tasks import Task
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.edits.maps import ResizeMap
from campaign_kit.rules.core.edits.people import RetirePlayer
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.state import State
from campaign_kit.storage.order_files import read_orders, write_orders
from campaign_kit.storage.store import Author

from .arguments import well_formed

if TYPE_CHECKING:
    from .keeper import Keeper

_log = logging.getLogger(__name__)


class OrderBook:
    """Every player's orders. Whoever asks for a player's has checked the right to them."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._store = keeper, keeper.store
        self._all = () if self._store.read_only else tuple(map(self._held, read_orders(self._store.folder)))
        self._slides: dict[int, tuple[str, str] | None] = {}

    def _held(self, orders: TurnOrders) -> TurnOrders:
        """Those that name nobody, as format 1's, are the present player's."""
        holder = orders.holder or self._store.holders().get(orders.player, "nobody")
        return structs.replace(orders, holder=holder)

    def __bool__(self) -> bool:
        return bool(self._all)

    def of(self, player: int) -> list[TurnOrders]:
        """Those for this turn and later ones."""
        turns = sorted({each.turn for each in self._all if each.turn >= self._store.state.turn})
        return [orders for turn in turns if (orders := self.for_turn(player, turn))]

    def for_turn(self, player: int | None, turn: int) -> TurnOrders | None:
        """The latest that no undo has taken back. Neither an heir nor another history's player gets them."""
        wanted = (player, self._store.holders().get(player or 0), turn)
        for orders in reversed(self._all):
            if _key(orders) == wanted and self._store.history.stands(orders.entry):
                for slide in self.slides(orders.since):
                    orders = on_slid_map(orders, *slide)
                return orders
        return None

    def handed_in(self, turn: int) -> dict[int, int]:
        """By player, for how many armies. That much is no secret."""
        given = (self.for_turn(player, turn) for player in self._store.state.players)
        return {orders.player: len(orders.armies) for orders in given if orders}

    def open(self, by: Author, player: int) -> list[TurnOrders]:
        """As `of`, for somebody else, whose look is logged for all to see."""
        if by.player != player:
            if by.player is not None:
                raise CampaignError("seat.organiser_only")
            self._keeper.announce(by, self._line("opened", by, player))
        return self.of(player)

    def put(
        self,
        player: int,
        armies: Iterable[ArmyOrders],
        turn: int | None = None,
        *,
        by: Author | None = None,
        pasted: bool = False,
    ) -> bool:
        """Replaces a player's orders for a turn, by default that of his next move.

        Those that an organiser writes are logged as hers. Those that are `pasted` from his reply are undone
        with their line in the log, and if they are his orders already, nothing is done and it says False.
        """
        with self._keeper.lock:
            state = self._store.state
            given = TurnOrders(player, next_move(state, player) if turn is None else turn, tuple(armies))
            orders, before = well_formed(given), self._all
            with refusals_as_errors():
                check_orders(state, orders)
            old, by = self.for_turn(player, orders.turn), by or Author(state.name(player), player)
            if pasted and old and old.armies == orders.armies:
                return False
            hers = by.player is None and not pasted
            orders = structs.replace(
                self._held(orders),
                since=self._store.revision,
                posts={army.id: army.post for army in state.in_field(player)},
                entry=self._store.revision + 1 if pasted else 0,
                entered_by=by.name if hers else None,
            )
            others = (each for each in before if pasted or _key(each) != _key(orders))
            self._save((*others, orders))
            new = tuple(each for each in orders.armies if not old or each not in old.armies)
            told = too_late(state, structs.replace(orders, armies=new))
            if pasted or hers:
                told.insert(0, self._line("pasted" if pasted else "entered", by, player, orders.turn))
            if told:
                try:
                    self._keeper.announce(by, *told, undoable=pasted)
                except CampaignError:
                    self._save(before)
                    raise
            self._keeper.go_on()
            return True

    def set_tasks(self, player: int, tasks: Mapping[int, Task], *, by: Author) -> bool:
        """From a reply: this turn's expeditions, for armies where they stand. His other orders stay."""
        state = self._store.state
        old = self.for_turn(player, state.turn)
        armies = {each.army: each for each in old.armies} if old else {}
        for army, task in tasks.items():
            where = state.armies[army].hex if army in state.armies else None
            armies[army] = ArmyOrders(army, Plan(to=where, expedition=task))
        return self.put(player, armies.values(), state.turn, by=by, pasted=True)

    def cancel(self, player: int, turn: int | None = None, *, by: Author | None = None) -> None:
        with self._keeper.lock:
            before = self._all
            self._save(each for each in before if each.player != player or turn not in (None, each.turn))
            if by and by.player is None and self._all != before:
                self._keeper.announce(by, self._line("taken_back", by, player))

    def _line(self, what: str, by: Author, player: int, turn: int = 0) -> Message:
        name = self._store.state.name(player)
        return message(f"log.orders_{what}", by=by.name or message("game.organiser"), player=name, turn=turn)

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
        """A player who leaves takes his orders with him."""
        if not isinstance(action, RetirePlayer):
            return
        kept = tuple(each for each in self._all if each.player != action.player)
        if kept != self._all:
            try:
                self._save(kept)
            except CampaignError as error:
                self._all = kept
                _log.warning("Orders in advance could not be cancelled on disk: %s", error)

    def slides(self, since: int) -> Iterator[tuple[str, str]]:
        """Hexes get new names when the map grows past column A or row 1, and their old ones by an undo."""
        store = self._store
        for entry in store.entries[since + 1 :]:
            if (entry if entry.target is None else store.entries[entry.target]).action != ResizeMap.__name__:
                continue
            if entry.revision not in self._slides:
                self._slides[entry.revision] = _slide(
                    *map(store.state_at, (entry.revision - 1, entry.revision))
                )
            if slide := self._slides[entry.revision]:
                yield slide


def _key(orders: TurnOrders) -> tuple[int, str, int]:
    return orders.player, orders.holder, orders.turn


def _slide(before: State, after: State) -> tuple[str, str] | None:
    """One hex's old and new name, from an empire that the change of size left whole."""
    empires = ((before.empire(player), after.empire(player)) for player in after.players)
    return next(((old[0], new[0]) for old, new in empires if old and len(old) == len(new)), None)
