"""Which move the armies' lines of one paste are for. What they say stays sealed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import partial

from campaign_kit.keeper import Keeper
from campaign_kit.rules.badlands.order_words import sentence
from campaign_kit.rules.badlands.orders import (
    ArmyOrders,
    Plan,
    TurnOrders,
    check_orders,
    expedition_to_come,
    next_move,
)
from campaign_kit.rules.core.edits.post import SendOut
from campaign_kit.rules.core.messages import message
from campaign_kit.storage.store import Author

from .reading.orders import ArmyLine
from .reading.people import Person
from .verdicts import Verdict


@dataclass
class _Sheet:
    writer: Person
    armies: dict[int, ArmyOrders] = field(default_factory=dict)


class Orders:
    """A later line for an army replaces the earlier one, and leaves the other armies' as they were."""

    def __init__(self, keeper: Keeper, rulings: Collection[str]) -> None:
        self._keeper, self._state, self._rulings = keeper, keeper.state, rulings
        # By player and turn.
        self._moves: dict[tuple[int, int], _Sheet] = {}
        self._mistimed: dict[tuple[int, int], _Sheet] = {}
        self._expeditions: dict[int, _Sheet] = {}

    def add(self, writer: Person, line: ArmyLine, answered: int, *, with_result: bool) -> None:
        """`answered` is the turn in the reply's first line."""
        state, player, army = self._state, writer.player, line.orders.army
        coming, orders = next_move(state, player), line.orders
        if self._is_an_expedition(player, line, answered, with_result):
            self._expeditions.setdefault(player, _Sheet(writer)).armies[army] = orders
            if not line.stays or line.turn or coming > state.rules.turns:
                return
            orders = ArmyOrders(army, Plan())
        turn = line.turn or self._move_meant(player, answered, with_result)
        is_timely = turn == coming or (line.turn is not None and turn > coming)
        check_orders(state, TurnOrders(player, turn if is_timely else coming, (orders,)))
        sheets = self._moves if is_timely else self._mistimed
        sheets.setdefault((player, turn), _Sheet(writer)).armies[army] = orders

    def _is_an_expedition(self, player: int, line: ArmyLine, answered: int, with_result: bool) -> bool:
        state = self._state
        if not (line.has_no_move and answered == state.turn and expedition_to_come(state, line.orders.army)):
            return False
        if line.turn is not None:
            return not line.stays and (line.turn == state.turn or with_result)
        has_no_result_to_send = not any(player in each.players for each in state.battles_of_turn())
        return with_result or (has_no_result_to_send and not line.stays)

    def _move_meant(self, player: int, answered: int, with_result: bool) -> int:
        """A turn may be sent out before its moves and again after them, and a reply does not say which."""
        store = self._keeper.store
        if next_move(self._state, player) != answered + 1:
            return answered
        if with_result or answered != self._state.turn:
            return answered + with_result
        sent = (each for each in store.undoable if each.action == SendOut.__name__ and each.turn == answered)
        asked_for = {next_move(store.state_at(each.revision), player) for each in sent}
        has_answered_first = self._keeper.orders.for_turn(player, answered) is not None
        is_second = answered not in asked_for or (len(asked_for) > 1 and has_answered_first)
        return answered + is_second

    def verdicts(self) -> Iterator[Verdict]:
        for player, sheet in self._expeditions.items():
            verdict = self._sealed(sheet, "expeditions", self._state.turn)
            verdict.work = partial(self._set_tasks, player, sheet)
            yield verdict
        # Before the timely ones, which overrule them.
        for (player, turn), sheet in self._mistimed.items():
            verdict, coming = self._sealed(sheet, "orders", turn), next_move(self._state, player)
            verdict.ruling, verdict.offer = f"{player}-{turn}", message("replies.take_for", turn=coming)
            if verdict.ruling in self._rulings:
                verdict.what = message("replies.taken_for", what=verdict.what, turn=coming)
                verdict.work = partial(self._put, player, coming, sheet)
            else:
                why = "replies.move_is_past" if turn < coming else "replies.move_is_far"
                verdict.fate, verdict.what = "asked", message(why, what=verdict.what, turn=coming)
            yield verdict
        for (player, turn), sheet in self._moves.items():
            verdict = self._sealed(sheet, "orders", turn)
            verdict.work = partial(self._put, player, turn, sheet)
            if others := self._given(player, turn).keys() - sheet.armies.keys():
                verdict.what = message("replies.others_stand", what=verdict.what, count=len(others))
            yield verdict

    def _sealed(self, sheet: _Sheet, about: str, turn: int) -> Verdict:
        return Verdict(
            sheet.writer,
            message(f"replies.{about}", turn=turn),
            "taken",
            message("replies.sealed_armies", count=len(sheet.armies)),
            sealed=tuple(sentence(self._state, each) for each in sheet.armies.values()),
        )

    def _set_tasks(self, player: int, sheet: _Sheet, author: Author) -> None:
        tasks = {army: each.plan.expedition for army, each in sheet.armies.items()}
        self._keeper.orders.set_tasks(player, tasks, by=author)

    def _given(self, player: int, turn: int) -> dict[int, ArmyOrders]:
        old = self._keeper.orders.for_turn(player, turn)
        own = {army.id for army in self._state.armies_of(player)}
        return {each.army: each for each in (old.armies if old else ()) if each.army in own}

    def _put(self, player: int, turn: int, sheet: _Sheet, author: Author) -> None:
        armies = self._given(player, turn) | sheet.armies
        self._keeper.orders.put(player, armies.values(), turn, by=author, pasted=True)
