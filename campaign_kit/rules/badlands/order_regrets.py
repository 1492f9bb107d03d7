"""What becomes of each order, and why: said as its chance passes, even if nobody was asked."""

from collections.abc import Callable, Iterator

from ..core.actions import Action, Pass
from ..core.agenda import KINDS, options
from ..core.messages import Message, Refusal, message
from ..core.orders import Review, TurnOrders
from ..core.post import Upshot
from ..core.records import Step
from ..core.state import State
from .actions import Build, Challenge, Expedition, Move, StandOff
from .challenges import available, challenge, unengaged, why_unavailable
from .expeditions import choices_for, emerge, expedition
from .movement import misled, move, roll_moves
from .orders import ArmyOrders, Plan, in_force, is_at_post, would_raze
from .tasks import VAGUE, rule_of, task_of, task_words

_OVERRULED, _PASSED_OVER = message("order_reason.overruled"), message("order_reason.passed_over")
# An order has a part for each of these phases.
_MOVE, _FIGHT, _TASK = "movement", "challenges", "expeditions"


def review(state: State, step: Step, orders: TurnOrders, action: Action | None) -> Review:
    return _REVIEWS[rule_of(step)](state, step, orders, action) if rule_of(step) in _REVIEWS else ()


def overdue(
    state: State, orders: TurnOrders, given: ArmyOrders, told: set[str], task_only: bool
) -> Iterator[Upshot]:
    """As a phase ends: the parts up to it of which nothing has been said."""
    due = [
        part
        for part in (_MOVE, _FIGHT, _TASK)[2 * task_only :]
        if part not in told and not state.before(part)
    ]
    plan, why = _meant(state, orders, given)
    if not state.plays(orders.player):
        why = message("refusal.not_playing", player=state.name(orders.player))
    late = _PASSED_OVER if state.clock.phase not in due else None
    if _MOVE in due:
        yield _unmoved(state, given, why)
    if _FIGHT in due and plan.fights:
        yield _no_fight(state, given.army, why or late or _why_not_challenged(state, given.army, plan))
    elif _FIGHT in due:
        yield Upshot("untold", part=_FIGHT)
    if _TASK in due and plan.expedition not in VAGUE:
        yield _no_task(state, given.army, plan, why or _PASSED_OVER)
    elif _TASK in due and task_only:
        yield Upshot("played", message("upshot.did_nothing"), part=_TASK)
    elif _TASK in due:
        yield Upshot("untold", part=_TASK)


def _unmoved(state: State, given: ArmyOrders, why: Message | None) -> Upshot:
    army, name, goal = state.armies[given.army], state.army_name(given.army), given.plan.to
    if army.hex and (goal == army.hex or not (goal or why)):
        return Upshot("played", message("upshot.stayed", hex=army.hex), part=_MOVE)
    if not goal:
        return Upshot("lapsed", message("warning.orders_no_stay", army=name), why or _PASSED_OVER, _MOVE)
    could_march = army.hex and army.id not in state.held_armies()
    what = message("warning.orders_no_move", army=name, hex=goal)
    return Upshot("lapsed", what, _PASSED_OVER if could_march else why or _PASSED_OVER, _MOVE)


def _no_fight(state: State, army: int, why: Message) -> Upshot:
    return Upshot("lapsed", message("warning.orders_no_fight", army=state.army_name(army)), why, _FIGHT)


def _no_task(state: State, army: int, plan: Plan, why: Message) -> Upshot:
    what = message("warning.orders_no_task", army=state.army_name(army), task=task_words(plan.expedition))
    return Upshot("lapsed", what, why, _TASK)


def passed_over(state: State, orders: TurnOrders, turn: int, phase: str) -> list[Message]:
    """For a jump to the start of this phase."""
    order = state.system.order
    jumped = (each for each in _phases(state, orders) if (orders.turn, order(each)) < (turn, order(phase)))
    return _lapsing("passed_over", state, orders, [p for p in jumped if not _is_past(state, orders, p)])


def too_late(state: State, orders: TurnOrders) -> list[Message]:
    """For orders that are given now."""
    return _lapsing(
        "too_late", state, orders, [p for p in _phases(state, orders) if _is_past(state, orders, p)]
    )


def _phases(state: State, orders: TurnOrders) -> list[str]:
    """Those in which the orders ask for something."""
    plans = [(state.armies[each.army], each.plan) for each in orders.armies]
    both = [plan for each in orders.armies for plan in (each.plan, each.fallback)]
    wanted = {
        _MOVE: any(plan.to not in (None, army.hex) for army, plan in plans),
        _FIGHT: any(plan.fights for plan in both),
        _TASK: any(plan.expedition not in VAGUE for plan in both),
    }
    return [phase for phase in wanted if wanted[phase]]


def _is_past(state: State, orders: TurnOrders, phase: str) -> bool:
    if orders.turn != state.turn or state.before(phase):
        return False
    own = (step for step in state.steps.values() if (step.player, step.phase) == (orders.player, phase))
    return not any(rule_of(step) in (emerge, *_REVIEWS) for step in own)


def _lapsing(why: str, state: State, orders: TurnOrders, phases: list[str]) -> list[Message]:
    names = tuple(message(f"phase.{each}") for each in phases)
    line = message(f"warning.orders_{why}", player=state.name(orders.player), turn=orders.turn, phases=names)
    return [line] if phases else []


def _before_moving(state: State, step: Step, orders: TurnOrders, action: Action | None) -> Review:
    for given in orders.armies:
        army = state.armies[given.army]
        if given.plan.to not in (None, army.hex) and (not army.hex or army.id in misled(state)):
            what = message("warning.orders_no_move", army=state.army_name(army.id), hex=given.plan.to or "")
            why = message("order_reason.misled" if army.hex else "order_reason.off_map")
            yield army.id, Upshot("lapsed", what, why, _MOVE)


def _moves(state: State, step: Step, orders: TurnOrders, action: Action | None) -> Review:
    moving, to = ((action.army,), action.to) if isinstance(action, Move) else (step.armies, None)
    for given in orders.armies:
        name, ends_at = state.army_name(given.army), to or state.armies[given.army].hex
        if given.army not in moving or orders.slips[given.army].kind == "task":
            continue
        if to and to in (given.plan.to, given.fallback.to):
            part = _MOVE if to == given.plan.to else "fallback"
            yield given.army, Upshot("played", message("upshot.moved", hex=to), part=part)
        if given.plan.to in (None, ends_at):
            continue
        short = message("warning.orders_fall_short", army=name, hex=given.plan.to or "")
        yield given.army, Upshot("short", short, _why_no_move(state, step, given.army, given.plan), _MOVE)
        if not to and ends_at:
            yield given.army, Upshot("played", message("upshot.stayed", hex=ends_at), part="instead")
        if given.fallback.to not in (None, ends_at):
            stranded = message("warning.orders_stranded", army=name, hex=given.fallback.to or "")
            why = _why_no_move(state, step, given.army, given.fallback)
            yield given.army, Upshot("lapsed", stranded, why, "fallback")


def _why_no_move(state: State, step: Step, army: int, plan: Plan) -> Message:
    wished, check = Move(army, plan.to or "", plan.tunnel), KINDS[step.kind].check
    try:
        if check and wished not in options(state, step):
            check(state, step, wished)
    except Refusal as refusal:
        return refusal.message
    return _OVERRULED


def _meant(state: State, orders: TurnOrders, given: ArmyOrders) -> tuple[Plan, Message | None]:
    """The plan that the army would follow, and what keeps it from following any."""
    army, plan = state.armies[given.army], in_force(state, orders, given)
    if not army.hex:
        return given.plan, message("order_reason.off_map")
    if army.retreated:
        sides = (side for battle in state.battles_of_turn() if battle.settled for side in battle.sides)
        has_fought = army.faced or any(side.army == army.id for side in sides)
        return given.plan, message("order_reason.retreated" if has_fought else "order_reason.regrouped")
    if army.id in state.held_armies():
        return plan or given.plan, message("order_reason.postponed")
    if plan:
        return plan, None
    plan = given.fallback if given.plan.to else given.plan
    if plan.to is None and not is_at_post(state, orders, army.id):
        return plan, message("order_reason.misled")
    return plan, message("order_reason.elsewhere", hex=plan.to or "")


def _challenges(state: State, step: Step, orders: TurnOrders, action: Action | None) -> Review:
    made = action if isinstance(action, Challenge) else None
    wishes = [(each.army, *_meant(state, orders, each)) for each in orders.armies]
    wishes = [(army, plan, why) for army, plan, why in wishes if plan.fights]
    granted = None
    if made:
        fitting = [army for army, plan, why in wishes if not why and plan.opponent in (None, made.opponent)]
        sent = [made.army] if made.army else [army.id for army in state.armies_at(made.hex)]
        # A compulsory challenge to the opponent that he named grants the wish, wherever it is fought.
        named = [army for army, plan, _ in wishes if army in fitting and plan.opponent and not made.army]
        granted = next(iter([army for army in fitting if army in sent] + named), None)
    for army, plan, why in wishes:
        if made and army == granted:
            what = message("upshot.challenged", other=state.name(made.opponent), hex=made.hex)
            yield army, Upshot("played", what, part=_FIGHT)
        elif made and not why and plan.opponent in (None, *available(state, orders.player)):
            key = "one_challenge" if Pass() in options(state, step) else "bound"
            why = message(f"order_reason.{key}", other=state.name(made.opponent), hex=made.hex)
            yield army, _no_fight(state, army, why)
        else:
            yield army, _no_fight(state, army, why or _why_not_challenged(state, army, plan))


def _why_not_challenged(state: State, army: int, plan: Plan) -> Message:
    record = state.armies[army]
    free = available(state, record.player)
    if plan.opponent in state.players and plan.opponent not in free:
        why = why_unavailable(state, record.player, plan.opponent)
        return message(f"refusal.{why}", other=state.name(plan.opponent))
    if record not in unengaged(state, record.player):
        return message("order_reason.engaged")
    foes = set(free) if plan.opponent else set(free) - {state.players[record.player].ally}
    return _OVERRULED if foes else message("order_reason.nobody")


def _tasks(state: State, step: Step, orders: TurnOrders, action: Action | None) -> Review:
    """A player's expeditions end in a step with no options, which lists the armies that have not acted."""
    for given in orders.armies:
        plan, why = _meant(state, orders, given)
        if isinstance(action, Expedition):
            lapses = action.army == given.army and task_of(action) != plan.expedition
            why = message("order_reason.stand_off") if isinstance(action, StandOff) else _OVERRULED
        else:
            lapses = action is None and (given.army in step.armies or not state.armies[given.army].hex)
        if lapses and plan.expedition not in VAGUE:
            why = why or _why_no_task(state, step, orders, given.army, plan)
            yield given.army, _no_task(state, given.army, plan, why)
        elif isinstance(action, Expedition) and action.army == given.army and plan.expedition != "nothing":
            yield given.army, Upshot("played", _deed(state, action), part=_TASK)


def _deed(state: State, action: Expedition) -> Message:
    building = message(f"building.{action.building}") if isinstance(action, Build) else ""
    return message(f"upshot.{type(action).__name__}", hex=state.armies[action.army].post, building=building)


def _why_no_task(state: State, step: Step, orders: TurnOrders, key: int, plan: Plan) -> Message:
    army = state.armies[key]
    place, own = state.hexes[army.post], state.at_home(army)
    possible = plan.expedition in map(task_of, choices_for(state, army, step.hexes))
    if possible:
        reason = "unseen_building" if would_raze(state, orders, key, plan) else "overruled"
    elif place.id in step.hexes:
        reason = "hex_used"
    elif own != plan.builds:
        reason = "own_already" if own else "not_own"
    elif (
        own
        and place.building
        and (place.building in ("capital", plan.expedition) or state.players[army.player].replaced)
    ):
        reason = "built_on"
    else:
        reason = (
            "contested" if any(each.player != army.player for each in state.armies_at(place.id)) else "rules"
        )
    return message(f"order_reason.{reason}", hex=place.id)


_REVIEWS: dict[Callable[..., None], Callable[[State, Step, TurnOrders, Action | None], Review]] = {
    roll_moves: _before_moving,
    move: _moves,
    challenge: _challenges,
    expedition: _tasks,
}
