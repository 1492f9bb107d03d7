"""The action that orders in advance call for at a decision. Where they are silent, the program chooses."""

from collections.abc import Callable

from ..core.actions import Action, ChooseArmy, ChooseHex, Pass, RollDice
from ..core.agenda import KINDS, chosen_for, options, prompt, sensible
from ..core.caution import from_home
from ..core.messages import message
from ..core.orders import Answer, TurnOrders, refused
from ..core.records import Step
from ..core.state import State
from ..core.subjects import battle_of
from ..core.tray import is_sent_out
from .actions import Move, Stay
from .challenges import challenge, from_the_field, pick_army, unengaged
from .events import take_rolled
from .expeditions import expedition
from .movement import move, place_army, roll_moves
from .orders import ArmyOrders, Plan, in_force, post_of, would_raze
from .tasks import VAGUE, Task, challenges_at, expeditions_for, rule_of, task_of

# A battle and its aftermath need him at the table, so those rolls stay his own.
_ROLLED_FOR_HIM = ("events", "movement", "mines", "expeditions")


def answer_from(state: State, step: Step, orders: TurnOrders) -> Answer | None:
    """None leaves the decision to its player: orders do not make an event's choices, or pay a ransom."""
    if state.setting_up or _is_a_reinforcement(step):
        return None
    if KINDS[step.kind].roll:
        return Answer(RollDice()) if step.phase in _ROLLED_FOR_HIM else None
    return _ANSWERS[rule_of(step)](state, step, orders) if rule_of(step) in _ANSWERS else None


def covers(step: Step) -> bool:
    """Whether it is part of a player's own move, challenge or expeditions."""
    return (
        step.kind != "misdirect"
        and rule_of(step) in (roll_moves, *_ANSWERS)
        and rule_of(step) is not take_rolled
        and not _is_a_reinforcement(step)
    )


def _is_a_reinforcement(step: Step) -> bool:
    """An army that an event brings was not there when the orders were given."""
    return rule_of(step) is place_army and step.source is not None


def awaits(state: State, step: Step) -> bool:
    """Whether a dispatch asks for his orders, and not about this."""
    return covers(step) and not state.setting_up and rule_of(step) not in (challenge, pick_army)


def _chosen(state: State, step: Step) -> Answer:
    action = sensible(state, step)
    assert action
    return Answer(action, (chosen_for(state, step, action),))


def _within_orders(state: State, step: Step, action: Action) -> Answer:
    """He has left it to the program, so his message need not tell him that it chose."""
    return Answer(
        action, (message("log.program_chose", what=prompt(state, step), answer=action.label(state, step)),)
    )


def _take_event(state: State, step: Step, orders: TurnOrders) -> Answer | None:
    first, *swapped = options(state, step)
    return None if swapped else Answer(first)


def _place(state: State, step: Step, orders: TurnOrders) -> Answer:
    """As near as may be to where it is going, and on an empty plot if it may have to build where it is."""
    given = next((each for each in orders.armies if each.army == step.army), None)
    if given is None:
        return _chosen(state, step)
    goal, post = given.plan.to, post_of(state, orders.slips[given.army])
    staying = given.fallback if goal else given.plan
    taken = {army.hex for army in state.in_field(orders.player)} | {each.plan.to for each in orders.armies}

    def unfit(option: ChooseHex) -> tuple[object, ...]:
        no_plot = option.hex in taken or state.hexes[option.hex].building is not None
        return (
            state.atlas.distance(option.hex, goal) if goal else 0,
            staying.builds and staying.to is None and no_plot,
            option.hex != post,
            from_home(state, step, option),
        )

    offered = [each for each in options(state, step) if isinstance(each, ChooseHex)]
    return _within_orders(state, step, min(offered, key=unfit))


def _move(state: State, step: Step, orders: TurnOrders) -> Answer | None:
    """Plans go before fallbacks, since an army that comes home may be what lets another leave."""
    if not covers(step):  # a rival's, which an event lets him move
        return None
    astray = [
        each
        for each in orders.armies
        if each.army in step.armies and each.plan.to not in (None, state.armies[each.army].hex)
    ]
    wishes = [(each.army, each.plan) for each in astray] + [(each.army, each.fallback) for each in astray]
    ways = (Move(army, plan.to or "", tunnel) for army, plan in wishes for tunnel in (False, plan.tunnel))
    return Answer(next((each for each in ways if each in options(state, step)), Stay()))


def _plans(state: State, orders: TurnOrders) -> list[tuple[ArmyOrders, Plan]]:
    return [(each, plan) for each in orders.armies if (plan := in_force(state, orders, each))]


def _challenge(state: State, step: Step, orders: TurnOrders) -> Answer:
    for given, plan in _plans(state, orders):
        if plan.fights and (wished := _wished_challenge(state, step, given.army, plan.opponent)):
            return Answer(wished) if plan.opponent else _within_orders(state, step, wished)
    if Pass() in options(state, step):
        return Answer(Pass())
    forced = _chosen(state, step)
    compelled = message("warning.orders_compelled", player=state.name(step.player))
    return Answer(forced.action, (compelled, *forced.notes))


def _wished_challenge(state: State, step: Step, army: int, opponent: int | None) -> Action | None:
    record = state.armies[army]
    there = [each for each in challenges_at(state, step, opponent, record.post) if each.army in (None, army)]
    if opponent is not None:
        compelled = [each for each in challenges_at(state, step, opponent, None) if each.army is None]
        return next(iter(there + compelled), None)
    if record not in unengaged(state, record.player) and all(each.army for each in there):
        return None
    return next((each for each in there if each.opponent != state.players[record.player].ally), None)


def _pick_army(state: State, step: Step, orders: TurnOrders) -> Answer:
    """The army that was told to fight this opponent, or anybody; or else one that has no task to lose."""
    foes = (None, *battle_of(state, step).players)
    eager = (
        ChooseArmy(each.army) for each, plan in _plans(state, orders) if plan.fights and plan.opponent in foes
    )
    wished = next((each for each in eager if each in options(state, step)), None)
    if wished:
        return Answer(wished)
    busy = {ChooseArmy(each.army) for each, plan in _plans(state, orders) if plan.expedition not in VAGUE}
    spare = [each for each in options(state, step) if isinstance(each, ChooseArmy) and each not in busy]
    if not spare or sensible(state, step) in spare:
        return _chosen(state, step)
    nearest = min(spare, key=lambda each: from_the_field(state, step, each))
    return Answer(nearest, (chosen_for(state, step, nearest),))


def _is_new(state: State, army: int) -> bool:
    return state.armies[army].extra or (is_sent_out(state) and army > state.post.last_id)


def _expedition(state: State, step: Step, orders: TurnOrders) -> Answer:
    """An army with no line does whatever is best, after the others. With a refused one it does nothing.

    Nor does one that he may not have known of when he gave his orders.
    """
    ordered = {each.army for each in orders.armies}
    idle = (*refused(state, orders.player, orders.turn), *(key for key in step.armies if _is_new(state, key)))
    tasks: dict[int, Task] = dict.fromkeys((*ordered, *idle), "nothing")
    for given, plan in _plans(state, orders):
        if not would_raze(state, orders, given.army, plan):
            tasks[given.army] = plan.expedition
    for army in sorted(step.armies, key=lambda army: tasks.get(army, "best") == "best"):
        task = tasks.get(army, "best")
        for action in expeditions_for(state, step, army, task):
            if army not in ordered:
                return Answer(action, (chosen_for(state, step, action),))
            return Answer(action) if task_of(action) == task else _within_orders(state, step, action)
    return Answer(Stay()) if Stay() in options(state, step) else _chosen(state, step)


_ANSWERS: dict[Callable[..., None], Callable[[State, Step, TurnOrders], Answer | None]] = {
    take_rolled: _take_event,
    place_army: _place,
    move: _move,
    challenge: _challenge,
    pick_army: _pick_army,
    expedition: _expedition,
}
