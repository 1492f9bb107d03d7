"""Orders in advance, and which of them holds for an army. They are never part of the state."""

from msgspec import structs

from ..core.agenda import steps_of
from ..core.hexes import moved_like
from ..core.messages import Refusal
from ..core.records import Record
from ..core.state import State
from .expeditions import emerge, expedition
from .movement import misled, move, roll_moves
from .tasks import VAGUE, Task, rule_of


class Plan(Record, frozen=True):
    """With no `to` the army stays. With `challenge` and no `opponent`, it challenges the nearest."""

    to: str | None = None
    challenge: bool = False
    opponent: int | None = None
    expedition: Task = "best"
    tunnel: bool = False

    @property
    def fights(self) -> bool:
        return self.challenge or self.opponent is not None

    @property
    def builds(self) -> bool:
        return self.expedition not in (*VAGUE, "take")


class ArmyOrders(Record, frozen=True):
    """`fallback` holds if the army does not get where `plan` sends it."""

    army: int
    plan: Plan
    fallback: Plan = Plan()


class TurnOrders(Record, frozen=True):
    """`since` is the revision at which they were given, and `posts` is where the armies stood then.

    Those that came by post are undone with their `entry`. `entered_by` names an organiser who wrote them.
    """

    player: int
    turn: int
    armies: tuple[ArmyOrders, ...]
    since: int = 0
    posts: dict[int, str] | None = None
    entry: int = 0
    entered_by: str | None = None
    holder: str = ""  # the person whose they are

    def standing(self, state: State) -> list[ArmyOrders]:
        """But for armies that an undo has taken away."""
        return [each for each in self.armies if each.army in state.armies]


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


def on_slid_map(orders: TurnOrders, old: str, new: str) -> TurnOrders:
    """The same places under their new names. A plan for a hex that has no name any more is dropped."""

    def slid(plan: Plan) -> Plan | None:
        to = plan.to and moved_like(plan.to, old, new)
        return structs.replace(plan, to=to) if to or not plan.to else None

    def renamed(given: ArmyOrders) -> ArmyOrders:
        fallback = slid(given.fallback) or Plan()
        return ArmyOrders(given.army, slid(given.plan) or fallback, fallback)

    posts = orders.posts and {army: moved_like(name, old, new) or "" for army, name in orders.posts.items()}
    return structs.replace(orders, armies=tuple(map(renamed, orders.armies)), posts=posts)


def check_orders(state: State, orders: TurnOrders) -> None:
    if state.clock.over:
        raise Refusal("campaign_over")
    last = max(state.rules.turns, state.turn)
    if not state.turn <= orders.turn <= last:
        raise Refusal("orders_turn", first=state.turn, last=last)
    for each in orders.armies:
        if state.find("armies", each.army) not in state.armies_of(orders.player):
            raise Refusal("not_own_army", player=state.name(orders.player))
        if sum(other.army == each.army for other in orders.armies) > 1:
            raise Refusal("orders_twice", army=state.army_name(each.army))
        for plan in (each.plan, each.fallback):
            if plan.to is not None and state.find("hexes", plan.to).impassable:
                raise Refusal("impassable", hex=plan.to)
            if plan.opponent is not None and state.find("players", plan.opponent).id == orders.player:
                raise Refusal("challenge_self")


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
    return orders.posts is None or orders.posts.get(army) == state.armies[army].hex


def would_raze(state: State, orders: TurnOrders, army: int, plan: Plan) -> bool:
    """A building is replaced only on a hex that the player named, or saw his army on."""
    standing = state.hexes[state.armies[army].post].building
    return plan.builds and standing is not None and plan.to is None and not is_at_post(state, orders, army)
