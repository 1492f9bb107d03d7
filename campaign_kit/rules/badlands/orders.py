"""An army's orders, when they are due, and which of its plans holds."""

from typing import Literal

from ..core.agenda import steps_of
from ..core.orders import TurnOrders, hex_today
from ..core.post import Slip
from ..core.records import Army, Record
from ..core.state import State
from .expeditions import emerge, expedition
from .house_rules import rules_of
from .movement import misled, move, place_army, reserves, roll_moves
from .tasks import VAGUE, Task, rule_of


class Plan(Record, frozen=True):
    """With no `to` the army stays. A challenge to "anyone" goes to the nearest."""

    to: str | None = None
    challenge: int | Literal["anyone"] | None = None
    expedition: Task = "best"
    tunnel: bool = False

    @property
    def fights(self) -> bool:
        return self.challenge is not None

    @property
    def opponent(self) -> int | None:
        return self.challenge if isinstance(self.challenge, int) else None

    @property
    def builds(self) -> bool:
        return self.expedition not in (*VAGUE, "take")


class ArmyOrders(Record, frozen=True):
    """`fallback` holds if the army does not get where `plan` sends it."""

    army: int
    plan: Plan
    fallback: Plan = Plan()


def next_move(state: State, player: int) -> int:
    """The turn in which this player's armies next move."""
    to_come = any(
        s.player == player and rule_of(s) in (roll_moves, move) and s.army is None
        for s in state.steps.values()
    )
    return state.turn + (not to_come and not state.before("movement"))


def expedition_to_come(state: State, army: int) -> bool:
    """Whether it has made this turn's move, and has yet to act where it stands."""
    record = state.armies[army]
    if record.hex is None or next_move(state, record.player) == state.turn:
        return False
    to_come = (*steps_of(state, expedition), *steps_of(state, emerge))
    return state.before("expeditions") or any(army in step.armies for step in to_come)


def marching(state: State, player: int, turn: int) -> list[Army]:
    """One that was removed takes orders only for a turn by which it is back."""
    rules = rules_of(state)
    each_turn = rules.armies_reset == "turn" and turn > state.turn
    back = each_turn or rules.season_of(turn) > rules.season_of(state.turn)
    return [army for army in state.armies_of(player) if back or not army.removed] + _expected(
        state, player, turn
    )


def _expected(state: State, player: int, turn: int) -> list[Army]:
    """Those that an event has yet to bring, and that the dispatch has asked him to place."""
    if not turn == state.turn == state.post.turn:
        return []
    foreseen = (each for each in state.post.questions if not (each.step or each.done))
    if not (count := sum((each.player, each.kind) == (player, "place_army") for each in foreseen)):
        return []
    come = (step for step in steps_of(state, place_army) if step.player == player and step.source)
    return reserves(state, player)[: max(count - len(list(come)), 0)]


def in_force(state: State, orders: TurnOrders, given: ArmyOrders) -> Plan | None:
    """The plan that was meant for the hex where the army stands, if either was."""
    where = state.armies[given.army].hex
    if where is None:
        return None
    for plan in (given.plan, given.fallback):
        if plan.to == where:
            return plan
        if plan.to is None:
            led_away = given.army in misled(state) and not is_at_post(state, orders, given.army)
            return None if led_away else plan
    return None


def is_at_post(state: State, orders: TurnOrders, army: int) -> bool:
    """Whether it stands where it stood when it was given them."""
    slip = orders.slips[army]
    return slip.post is None or state.armies[army].hex == post_of(state, slip)


def post_of(state: State, slip: Slip) -> str | None:
    return hex_today(state, slip, slip.post) if slip.post else None


def would_raze(state: State, orders: TurnOrders, army: int, plan: Plan) -> bool:
    """A building is replaced only on a hex that the player named, or saw his army on."""
    standing = state.hexes[state.armies[army].post].building
    return plan.builds and standing is not None and plan.to is None and not is_at_post(state, orders, army)
