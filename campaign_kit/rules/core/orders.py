"""Orders and standing answers as any game describes them. Forms and replies are drawn from its slots."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from msgspec import structs

from . import limits, tray
from .actions import Action
from .draft import Draft
from .messages import Message, Refusal, message
from .post import OF_ARMY, Slip, Upshot
from .records import Army, Record, Step
from .sliding import renamed_since
from .state import State

ANYONE = "anyone"


@dataclass(frozen=True)
class Slot:
    """One thing that a plan says, or one standing answer. It holds what it `takes`, or one of its words.

    A "place" is a hex's name, a "rival" a player's id, and an "army" its number.
    `opening` is its key among a reply's words.
    """

    name: str
    takes: Literal["place", "rival", "number", "army", "flag", "word"]
    opening: str
    words: Callable[[State], Sequence[str]] = lambda state: ()
    label: Callable[[State, Any], Message] | None = None  # of a value
    offered: Callable[[State, int], object] = lambda state, player: True
    # Its choice cannot wait for a dispatch, so each one says what is done for a player with no such answer.
    announced: bool = False

    def values(self, state: State) -> list[Any]:
        """All that a list on a form may send for it."""
        named: dict[str, Iterable[Any]] = {"place": state.hexes, "rival": state.players}
        named["army"] = sorted({army.number for army in state.armies.values()})
        return [*self.words(state), *named.get(self.takes, ())]


class TurnOrders(Record, frozen=True):
    """A player's lines for one turn. Each of `armies` has an `army`, a `plan` and a `fallback`."""

    player: int
    turn: int
    armies: tuple[Any, ...]
    slips: dict[int, Slip]  # by army
    sheet: Slip | None = None

    @property
    def lines(self) -> list[Slip]:
        return [*filter(None, [self.sheet]), *self.slips.values()]

    @property
    def entered_by(self) -> str | None:
        """The organiser who wrote them all."""
        return self.lines[0].sender if all(each.via == "organiser" for each in self.lines) else None


class Answer(Record, frozen=True):
    """`notes` go before the action in the log. `slips` are the lines on whose word it is taken."""

    action: Action
    notes: tuple[Message, ...] = ()
    slips: tuple[Slip, ...] = ()


Review = Iterable[tuple[int, Upshot]]  # by army


@dataclass(frozen=True, kw_only=True)
class OrderRules:
    plan: type  # a record with a field for each of `slots`, whose defaults are to stay
    record: type  # one army's orders: `army`, `plan`, and the `fallback` for a move that falls short
    slots: tuple[Slot, ...]
    sentence: Callable[[State, Any], Message]

    # When they are due: the turn of a player's next move, the armies that take orders for a turn, and
    # whether an army has moved and has yet to act.
    next_move: Callable[[State, int], int]
    marching: Callable[[State, int, int], Sequence[Army]]
    acts_later: Callable[[State, int], bool]
    # The steps for which a dispatch asks orders in place of a question, and all that orders settle.
    awaits: Callable[[State, Step], bool]
    covers: Callable[[Step], bool]
    answer: Callable[[State, Step, TurnOrders], Answer | None]

    # What becomes of them: as a step passes with this action or with none; and, given the parts that have
    # an upshot, as a phase ends. The log's warning where play has gone, or jumps, past them.
    review: Callable[[State, Step, TurnOrders, Action | None], Review]
    overdue: Callable[[State, TurnOrders, Any, set[str], bool], Iterable[Upshot]]
    too_late: Callable[[State, TurnOrders], list[Message]]
    passed_over: Callable[[State, TurnOrders, int, str], list[Message]]

    # For one who gives them: the position at this turn's pace, and an army's chances in it.
    at_pace: Callable[[State], State]
    paces: Callable[[State, int], Mapping[int, Fraction]]
    reach: Callable[[State, int], Mapping[str, Fraction]]

    # Standing answers: which of them settles a step, and the option that a value of it picks.
    standing: tuple[Slot, ...]
    topic_of: Callable[[Step], str | None]
    pick: Callable[[State, Step, Any], Action | None]

    def slot(self, takes: str) -> Slot | None:
        return next((each for each in self.slots if each.takes == takes), None)

    def goal(self, plan: Any) -> str | None:
        """Where it sends the army."""
        return next((getattr(plan, each.name) for each in self.slots if each.takes == "place"), None)


def rules_for(state: State) -> OrderRules:
    if state.system.orders is None:
        raise Refusal("no_orders")
    return state.system.orders


def needs_orders(state: State, step: Step) -> bool:
    return state.system.orders is not None and state.system.orders.awaits(state, step)


def is_announced(state: State, step: Step) -> bool:
    """Whether `announcement` says how it is settled for one who is not asked."""
    rules = state.system.orders
    if rules is None or state.setting_up:
        return False
    return rules.covers(step) or any(
        each.announced and each.name == rules.topic_of(step) for each in rules.standing
    )


def announcement(state: State, players: Collection[int]) -> Message | None:
    """What the program settles for these players without asking, and the lines that say otherwise."""
    rules = state.system.orders
    if rules is None or state.setting_up or state.clock.over:
        return None
    slots = [s for s in rules.standing if s.announced and any(s.offered(state, each) for each in players)]
    return message(
        "letter.standing",
        lines=tuple(message(f"unasked.{each.name}_line") for each in slots),
        defaults=tuple(message(f"unasked.{each.name}") for each in slots),
    )


def commanded(state: State, player: int) -> list[Army]:
    """His armies, and any that takes orders before it has come."""
    rules = state.system.orders
    armies = (*state.armies_of(player), *rules.marching(state, player, state.turn)) if rules else ()
    return list({army.id: army for army in armies}.values())


def wants_orders(state: State, player: int) -> bool:
    """Whether his move of this turn is still to come."""
    rules = state.system.orders
    if rules is None or not state.plays(player) or state.clock.over or state.setting_up:
        return False
    return rules.next_move(state, player) == state.turn


def acting(state: State, player: int) -> list[Army]:
    """His armies that have moved, and have yet to act."""
    rules = state.system.orders
    armies = state.in_field(player) if not (state.clock.over or state.setting_up) else []
    return [army for army in armies if rules and rules.acts_later(state, army.id)]


def must_act(state: State, player: int) -> bool:
    """Whether play has come to what his armies do where they stand, and he has given no orders for that."""
    is_due = any(step.player == player and needs_orders(state, step) for step in state.to_come.values())
    return is_due and bool(acting(state, player)) and orders_for(state, player, state.turn) is None


def orders_for(state: State, player: int | None, turn: int) -> TurnOrders | None:
    """Whole orders replace what came before them, and any other line only its own army's."""
    if not state.slips or player is None or state.system.orders is None:
        return None
    sheet = tray.in_force(state, player, ("sheet", 0, turn))
    found = (
        tray.in_force(state, player, (kind, army.id, turn))
        for army in commanded(state, player)
        for kind in ("army", "task")
    )
    later = (slip for slip in found if slip and (not sheet or slip.id > sheet.id))
    slips = {slip.key: slip for slip in sorted(later, key=lambda slip: (slip.key, slip.id))}
    sheet = sheet if sheet and sheet.meaning else None
    if not (slips or sheet):
        return None
    return TurnOrders(player, turn, tuple(order_in(state, each) for each in slips.values()), slips, sheet)


def refused(state: State, player: int, turn: int) -> dict[int, Slip]:
    """By army, the lines for this turn that are his latest and need mending."""
    lines = (each for each in tray.latest_of(state, player) if each.kind in OF_ARMY and each.key > 0)
    sheet = tray.in_force(state, player, ("sheet", 0, turn))
    since = (each for each in lines if each.turn == turn and not (sheet and sheet.id > each.id))
    return {each.key: each for each in since if each.status == "mend" and tray.is_open(state, each)}


def orders_of(state: State, player: int) -> list[TurnOrders]:
    """Those for this turn and later ones."""
    turns = {slip.turn for slip in tray.all_in_force(state, player, "sheet", "army", "task")}
    return [
        each for turn in sorted(turns) if turn >= state.turn and (each := orders_for(state, player, turn))
    ]


def order_in(state: State, slip: Slip) -> Any:
    """With its hexes called what they are called today. A plan for one that has gone is dropped."""
    rules = rules_for(state)
    order = tray.read(slip.meaning, rules.record)
    if slip.slid in (None, state.about.slid):
        return order

    def slid(plan: Any) -> Any:
        named = (each.name for each in rules.slots if each.takes == "place" and getattr(plan, each.name))
        places = {name: hex_today(state, slip, getattr(plan, name)) for name in named}
        return structs.replace(plan, **places) if all(places.values()) else None

    fallback = slid(order.fallback) or rules.plan()
    return rules.record(order.army, slid(order.plan) or fallback, fallback)


def rename_building(draft: Draft, old: str, new: str) -> None:
    """In all that is still to be carried out."""
    rules = draft.system.orders
    for slip in list(draft.slips.values()) if rules else ():
        if rules and slip.kind in OF_ARMY and slip.meaning and tray.is_open(draft, slip):
            order = tray.read(slip.meaning, rules.record)
            words = [each.name for each in rules.slots if each.takes == "word"]
            plans = (
                structs.replace(plan, **{name: new for name in words if getattr(plan, name) == old})
                for plan in (order.plan, order.fallback)
            )
            if (renamed := rules.record(order.army, *plans)) != order:
                draft.edit(slip, meaning=tray.written(renamed))
    draft.system.rename_on_paper(draft, old, new)


def hex_today(state: State, slip: Slip, name: str) -> str | None:
    return renamed_since(name, slip.slid or state.about.slid, state.about.slid)


def slip_for(state: State, player: int, order: Any, turn: int, kind: str = "army", **details: Any) -> Slip:
    post = state.armies[order.army].hex or ""
    return Slip(0, player, kind, order.army, turn, tray.written(order), sealed=True, post=post, **details)


def check_orders(state: State, player: int, turn: int, armies: Sequence[Any]) -> None:
    rules = rules_for(state)
    if state.clock.over:
        raise Refusal("campaign_over")
    last = max(state.rules.turns, state.turn)
    if isinstance(turn, bool) or not isinstance(turn, int) or not state.turn <= turn <= last:
        raise Refusal("orders_turn", first=state.turn, last=last)
    for each in armies:
        if state.find("armies", each.army) not in commanded(state, player):
            raise Refusal("not_own_army", player=state.name(player))
        if sum(other.army == each.army for other in armies) > 1:
            raise Refusal("orders_twice", army=state.army_name(each.army))
        for plan in (each.plan, each.fallback):
            for slot in rules.slots:
                check_value(state, player, slot, getattr(plan, slot.name))
            if (goal := rules.goal(plan)) and not state.passable(goal):
                raise Refusal("impassable", hex=goal)


def check_value(state: State, player: int, slot: Slot, value: Any) -> None:
    if value is None or value in slot.words(state):
        return
    if slot.takes == "number":
        limits.whole_number(value, 0, limits.RELICS)
    elif slot.takes == "army":
        limits.whole_number(value, 1, max((each.number for each in commanded(state, player)), default=1))
    elif slot.takes == "place":
        state.find("hexes", value)
    elif slot.takes == "rival" and state.find("players", value).id == player:
        raise Refusal("challenge_self")


def standing_slips(state: State, player: int) -> dict[str, Slip]:
    slots = state.system.orders.standing if state.system.orders else ()
    found = {slot.name: tray.in_force(state, player, (slot.name, 0, 0)) for slot in slots}
    return {name: slip for name, slip in found.items() if slip}


def standing_value(state: State, slip: Slip) -> Any:
    """None has him asked."""
    slot = next(each for each in rules_for(state).standing if each.name == slip.kind)
    value = tray.read(slip.meaning)
    if value is None or value in slot.words(state):
        return value
    if slot.takes == "place":
        return hex_today(state, slip, value)
    return None if slot.takes == "rival" and value not in state.players else value


def standing_of(state: State, player: int) -> dict[str, Any]:
    """Whoever asks has checked the right to them."""
    values = {name: standing_value(state, slip) for name, slip in standing_slips(state, player).items()}
    return {name: value for name, value in values.items() if value is not None}


def standing_words(state: State, answers: Mapping[str, Any]) -> tuple[Message, ...]:
    slots = (each for each in rules_for(state).standing if answers.get(each.name) is not None)
    return tuple(slot.label(state, answers[slot.name]) for slot in slots if slot.label)
