"""Orders in advance, and the action that they call for at a decision. They are never part of the state."""

from msgspec import Struct, structs

from ..core.actions import Action, Challenge, ChooseArmy, ChooseHex, Move, Pass, RollDice, Stay
from ..core.agenda import KINDS, options, who
from ..core.hexes import distance, moved_like
from ..core.messages import Message, Refusal, message
from ..core.records import PHASES, Record, Step
from ..core.state import State
from .challenges import unengaged
from .tasks import Task, challenges_at, expedition_for

# A battle and its aftermath need him at the table, so those rolls stay his own.
_ROLLED_FOR_HIM = ("events", "movement", "mines", "expeditions")


class Plan(Record, frozen=True):
    """With no `to` the army stays. With `challenge` and no `opponent`, it challenges whoever it meets."""

    to: str | None = None
    challenge: bool = False
    opponent: int | None = None
    expedition: Task = "best"
    tunnel: bool = False


class ArmyOrders(Record, frozen=True):
    """`fallback` holds if the army does not get where `plan` sends it."""

    army: int
    plan: Plan
    fallback: Plan = Plan()


class TurnOrders(Record, frozen=True):
    """`since` is the revision at which they were given."""

    player: int
    turn: int
    armies: tuple[ArmyOrders, ...]
    since: int = 0


class Answer(Struct, frozen=True):
    """`notes` tell the log where the orders could not be followed."""

    action: Action
    notes: tuple[Message, ...] = ()


def next_move(state: State, player: int) -> int:
    """The turn in which this player's armies next move."""
    to_come = any(s.player == player and s.kind in ("move_roll", "move_armies") for s in state.steps.values())
    return state.turn + (not to_come and PHASES.index(state.clock.phase) >= PHASES.index("movement"))


def on_slid_map(orders: TurnOrders, old: str, new: str) -> TurnOrders:
    """The same places under their new names. A plan for a hex that has no name any more is dropped."""

    def slid(plan: Plan) -> Plan | None:
        to = plan.to and moved_like(plan.to, old, new)
        return structs.replace(plan, to=to) if to or not plan.to else None

    def renamed(given: ArmyOrders) -> ArmyOrders:
        fallback = slid(given.fallback) or Plan()
        return ArmyOrders(given.army, slid(given.plan) or fallback, fallback)

    return structs.replace(orders, armies=tuple(map(renamed, orders.armies)))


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


def answer_from(state: State, step: Step, orders: TurnOrders) -> Answer | None:
    """None leaves the decision to its player: orders do not make an event's choices, or pay a ransom."""
    if step.player != orders.player or state.clock.phase == "setup":
        return None
    if KINDS[step.kind].roll:
        return Answer(RollDice()) if step.phase in _ROLLED_FOR_HIM else None
    armies = tuple(each for each in orders.armies if each.army in state.armies)
    return _ANSWERS[step.kind](state, step, armies) if step.kind in _ANSWERS else None


def _in_force(state: State, orders: ArmyOrders) -> Plan:
    return orders.plan if orders.plan.to in (None, state.armies[orders.army].hex) else orders.fallback


def _place(state: State, step: Step, armies: tuple[ArmyOrders, ...]) -> Answer:
    """As near as may be to where it is going, or else to the capital."""
    goals = (each.plan.to for each in armies if each.army == step.army and each.plan.to)
    offered = [each for each in options(state, step) if isinstance(each, ChooseHex)]
    goal = next(goals, state.capital(who(step)) or offered[0].hex)
    return Answer(min(offered, key=lambda each: distance(each.hex, goal)))


def _move(state: State, step: Step, armies: tuple[ArmyOrders, ...]) -> Answer:
    """Plans go before fallbacks, since an army that comes home may be what lets another leave."""
    offered = options(state, step)
    astray = [each for each in armies if each.army in step.armies and _in_force(state, each) is not each.plan]

    def way(army: int, plan: Plan) -> Move | None:
        ways = (Move(army, plan.to or "", tunnel) for tunnel in (False, plan.tunnel))
        return next((move for move in ways if move in offered), None)

    def short(each: ArmyOrders) -> Message:
        return message("warning.orders_fall_short", army=state.army_name(each.army), hex=each.plan.to or "")

    for each in astray:
        if move := way(each.army, each.plan):
            return Answer(move)
    for each in astray:
        if move := way(each.army, each.fallback):
            return Answer(move, (short(each),))
    return Answer(Stay(), tuple(map(short, astray)))


def _challenge(state: State, step: Step, armies: tuple[ArmyOrders, ...]) -> Answer:
    plans = [(each.army, _in_force(state, each)) for each in armies if state.armies[each.army].hex]
    wishes = [(army, plan.opponent) for army, plan in plans if plan.challenge or plan.opponent]
    for army, opponent in wishes:
        if wished := _wished_challenge(state, step, army, opponent):
            return Answer(wished)
    player, offered = state.name(step.player), options(state, step)
    if Pass() not in offered:
        return Answer(offered[0], (message("warning.orders_compelled", player=player),))
    return Answer(Pass(), (message("warning.orders_no_challenge", player=player),) if wishes else ())


def _wished_challenge(state: State, step: Step, army: int, opponent: int | None) -> Challenge | None:
    record = state.armies[army]
    where, ally = record.post, state.players[record.player].ally
    there = [each for each in challenges_at(state, step, opponent, where) if each.army in (None, army)]
    if opponent is not None:
        compelled = [each for each in challenges_at(state, step, opponent, None) if each.army is None]
        return next(iter(there + compelled), None)
    if record not in unengaged(state, record.player) and all(each.army for each in there):
        return None

    def remoteness(option: Challenge) -> int:
        theirs = (*state.empire(option.opponent), *(each.hex for each in state.in_field(option.opponent)))
        return min(distance(where, name) for name in theirs if name)

    return min((each for each in there if each.opponent != ally), key=remoteness, default=None)


def _pick_army(state: State, step: Step, armies: tuple[ArmyOrders, ...]) -> Answer:
    eager = (ChooseArmy(each.army) for each in armies if _in_force(state, each).challenge)
    offered = options(state, step)
    return Answer(next((each for each in eager if each in offered), offered[0]))


def _expedition(state: State, step: Step, armies: tuple[ArmyOrders, ...]) -> Answer:
    """An army with no orders does the sensible thing, once those with orders have acted."""
    tasks: dict[int, Task] = {each.army: _in_force(state, each).expedition for each in armies}
    tasks |= {army: "best" for army in step.armies if army not in tasks}
    waiting = {army: task for army, task in tasks.items() if army in step.armies}
    for army, task in sorted(waiting.items(), key=lambda each: each[1] == "best"):
        if action := expedition_for(state, step, army, task):
            return Answer(action)
    notes = tuple(
        message("warning.orders_no_task", army=state.army_name(army), task=message(f"task.{task}"))
        for army, task in waiting.items()
        if task not in ("best", "nothing")
    )
    offered = options(state, step)
    return Answer(Stay() if Stay() in offered else offered[0], notes)


_ANSWERS = {
    "place_army": _place,
    "move_armies": _move,
    "challenge": _challenge,
    "pick_army": _pick_army,
    "expedition": _expedition,
}
