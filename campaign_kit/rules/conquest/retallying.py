"""A result is corrected after its round's empire points were paid."""

from ..core.agenda import automatic, who
from ..core.counters import change_counter, count_of
from ..core.draft import Draft
from ..core.holders import then_and_now
from ..core.ledger import Spoil, Task
from ..core.messages import Message, Text, message
from ..core.records import Battle, Step
from ..core.state import State
from ..core.vocabulary import Effect, effect_label
from .house_rules import rules_of
from .order import acting_order, favour_leader
from .purchases import go_shopping
from .spending import draw_on, earmark, let_go, paid_late, purchases, recall, with_amount
from .spoils import as_spoils, counts, is_tallied, worth_with
from .treasury import EMPIRE_POINTS

_SPEND_CHANGE = "spend_change"


def retally(draft: Draft, before: State, battle: Battle) -> None:
    with as_spoils(draft):  # and so are the hexes that the correction has just queued
        if draft.has(EMPIRE_POINTS) and counts(battle) and is_tallied(before, battle):
            _settle_difference(draft, before, battle)


def _settle_difference(draft: Draft, before: State, battle: Battle) -> None:
    old = before.battles[battle.id]
    for player in battle.players:
        change = worth_with(draft, player, battle) - worth_with(before, player, old)
        if not change and battle.beaten_by(player) == old.beaten_by(player):
            continue
        change -= _reopen(draft, player, battle)
        change -= _set_against_unspent(draft, player, battle, change)
        if change > 0:
            _pay(draft, player, battle, change)
        _claim_back(draft, player, battle, max(-change, 0))


def _reopen(draft: Draft, player: int, battle: Battle) -> int:
    """Takes away his open tasks for the round's points, and returns how many they claimed."""
    total = 0
    for task in list(draft.tasks.values()):
        if (task.then, task.player, draft.battles[task.battle].turn) == (_SPEND_CHANGE, player, battle.turn):
            draft.drop(task)
            draft.drop(claimed := draft.spoils[task.spoils[0]])
            total += claimed.effect.amount
    return total


def _set_against_unspent(draft: Draft, player: int, battle: Battle, change: int) -> int:
    """How much of a change only alters what he let go, which is never more than it was."""
    taken = 0
    for unused in let_go(draft, player, battle.turn):
        was, at_first = -unused.effect.amount, -unused.counts[0][2]
        now = min(max(was + change - taken, 0), at_first)
        with_amount(draft, unused, -now)
        taken += now - was
    return taken


def _pay(draft: Draft, player: int, battle: Battle, points: int) -> None:
    """With what he had let go, which may now be enough to buy something."""
    points += recall(draft, player, battle.turn)
    draft.log("owed", player=draft.name(player), what=effect_label(Effect(EMPIRE_POINTS, points)))
    change_counter(draft, player, EMPIRE_POINTS, points)
    earmark(draft, player, battle.turn, points)
    if draft.plays(player):  # or he spends them when his land is returned
        go_shopping(draft, player)


def _take_from_hand(draft: Draft, player: int, battle: Battle, points: int) -> int:
    """Only that round's own. They go at once, or he would spend them meanwhile."""
    late = paid_late(draft, player)
    own = [each for each in late if each.turn == battle.turn]
    unmarked = count_of(draft, player, EMPIRE_POINTS) - sum(each.effect.amount for each in late)
    if battle.turn < draft.turn:
        unmarked = min(unmarked, rules_of(draft).points_kept)
    held = unmarked + sum(each.effect.amount for each in own)
    if taken := -change_counter(draft, player, EMPIRE_POINTS, -min(points, held)):
        draw_on(draft, own, taken)
        recall(draft, player, battle.turn)  # it is down to nothing, and must not swallow a later rise
        draft.log("points_withdrawn", player=draft.name(player), count=taken)
    return taken


def _claim_back(draft: Draft, player: int, battle: Battle, points: int) -> None:
    """Land that only a victor could take goes first, then points in hand, then purchases from the last."""
    fought = [each for each in draft.battles_of_turn(battle.turn) if player in each.players]
    beaten = {other for each in fought for other in each.beaten_by(player)}
    rivals = {other for each in fought for other in each.players} - beaten - {player}
    spent = purchases(draft, player, battle.turn)
    bought = [each for each in spent if rivals.intersection(turn.owner for turn in each.hexes[:1])]
    spent = [each for each in spent if each not in bought]

    def lacking() -> int:
        return points + sum(each.effect.amount for each in bought)

    points -= _take_from_hand(draft, player, battle, max(lacking(), 0))
    while lacking() > 0 and spent:
        bought.append(spent.pop())
    worked_on = {turn.hex for each in bought for turn in each.hexes}
    first = min((each.id for each in bought), default=0)
    bought += [
        each for each in spent if each.id > first and any(turn.hex in worked_on for turn in each.hexes)
    ]
    name = then_and_now(draft, battle, player)
    if (unknown := lacking()) > 0:  # an earlier release kept no account of them
        what = message("consequence.overpaid", player=name, count=unknown)
        _leave_task(draft, player, battle, what, unknown, [])
        points -= unknown
    if bought:
        bought.sort(key=lambda each: each.id)
        what = message("consequence.overspent", player=name, what=tuple(each.name for each in bought))
        _leave_task(draft, player, battle, what, points, bought)


def _leave_task(
    draft: Draft, player: int, battle: Battle, what: Message, points: int, bought: list[Spoil]
) -> None:
    """The points are taken out of what the purchases cost, once those are returned."""
    owed, counted = Effect(EMPIRE_POINTS, points), ((player, EMPIRE_POINTS, points),)
    claim = Spoil(draft.new_id(), battle.turn, player, owed, Text(), counts=counted, by_hand=not bought)
    spoils = (draft.put(claim).id, *(each.id for each in bought))
    draft.put(Task(draft.new_id(), battle.id, what, player, spoils, then=_SPEND_CHANGE))


def after_return(draft: Draft, before: State) -> None:
    """A refund is its round's. Those whom a wrong result had put out, or cut short, spend what they hold."""
    returned = (each for key, each in before.spoils.items() if key not in draft.spoils and not each.battle)
    for player, turn in {(each.player, each.turn) for each in returned}:
        change_counter(draft, player, EMPIRE_POINTS, recall(draft, player, turn))
        gain = count_of(draft, player, EMPIRE_POINTS) - count_of(before, player, EMPIRE_POINTS)
        earmark(draft, player, turn, gain)
    for player in acting_order(draft):
        if not before.plays(player) or (before.clock.over and not draft.clock.over):
            draft.then(_SPEND_CHANGE, player=player)
    is_fought = draft.after("battles") or any(each.played for each in draft.battles_of_turn())
    if before.hexes is not draft.hexes and not is_fought:
        favour_leader(draft)


@automatic(_SPEND_CHANGE)
def spend_change(draft: Draft, step: Step) -> None:
    """A purchase that is returned may have cost more than he owed."""
    if count_of(draft, who(step), EMPIRE_POINTS):
        go_shopping(draft, who(step))
