"""A result is corrected after its round's empire points were paid."""

from collections import Counter

from ..core.agenda import automatic, who
from ..core.counters import change_counter, count_of
from ..core.draft import Draft
from ..core.holders import then_and_now
from ..core.ledger import Spoil, Task
from ..core.messages import Message, Text, joined, message
from ..core.records import Battle, Step
from ..core.state import State
from ..core.vocabulary import Effect, effect_label
from .house_rules import rules_of
from .order import acting_order, favour_leader
from .purchases import go_shopping
from .spending import beaten_in, draw_on, earmark, let_go, paid_late, purchases, recall, with_amount
from .spoils import as_spoils, counts, is_tallied, worth_with
from .treasury import EMPIRE_POINTS, GOLD

_SPEND_CHANGE = "spend_change"


def retally(draft: Draft, before: State, battle: Battle) -> None:
    with as_spoils(draft):  # and so are the hexes that the correction has just queued
        if draft.has(EMPIRE_POINTS):
            _settle_difference(draft, before, battle)


def _settle_difference(draft: Draft, before: State, battle: Battle) -> None:
    old, is_paid = before.battles[battle.id], counts(battle) and is_tallied(before, battle)
    for player in battle.players:
        change = worth_with(draft, player, battle) - worth_with(before, player, old) if is_paid else 0
        if not change and battle.beaten_by(player) == old.beaten_by(player):
            continue
        change -= _reopen(draft, player, battle)
        rest = change - _set_against_unspent(draft, player, battle, change)
        if rest > 0:
            draft.log("owed", player=draft.name(player), what=effect_label(Effect(EMPIRE_POINTS, change)))
            _pay(draft, player, battle.turn, rest, told=change)
            _spend_held(draft, player)
        _claim_back(draft, player, battle, max(-rest, 0))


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


def _pay(draft: Draft, player: int, turn: int, points: int, told: int = 0) -> None:
    """With what he had let go, which may now be enough to buy something. The log has `told` of so many."""
    points += recall(draft, player, turn)
    change_counter(draft, player, EMPIRE_POINTS, points)
    earmark(draft, player, turn, points)
    if points > told:
        draft.log("points_besides" if told else "points_back", player=draft.name(player), count=points - told)


def _spend_held(draft: Draft, player: int) -> None:
    """One who is out keeps them until his land is returned."""
    if draft.plays(player) and count_of(draft, player, EMPIRE_POINTS):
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
    spent = purchases(draft, player, battle.turn)
    bought = [each for each in spent if _is_unearned(draft, each, battle.turn)]

    def share(purchase: Spoil) -> int:
        return dict(purchase.shares)[battle.turn]

    def lacking() -> int:
        return points - sum(map(share, bought))

    points -= _take_from_hand(draft, player, battle, max(lacking(), 0))
    for purchase in reversed(spent):
        if lacking() > 0 and share(purchase) and purchase not in bought:
            bought.append(purchase)
    spent = [each for each in spent if each not in bought]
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
        _leave_task(
            draft, player, battle, _overspent(name, draft.name(player), points, bought), points, bought
        )


def _is_unearned(state: State, purchase: Spoil, turn: int) -> bool:
    """Whether it took land from a rival of that round, whom no result that it could rest on has beaten."""
    player = purchase.player
    met = {other for each in state.battles_of_turn(turn) if player in each.players for other in each.players}
    unbeaten = met - beaten_in(state, player, dict(purchase.shares)) - {player}
    return any(each.owner in unbeaten for each in purchase.hexes[:1])


def _overspent(name: str | Message, heir: str, points: int, bought: list[Spoil]) -> Message:
    parts = [message("consequence.spent_too_many", player=name, count=points)] if points else []
    parts.append(
        message(
            "consequence.overspent", player=heir if points else name, what=tuple(each.name for each in bought)
        )
    )
    if change := -sum(each.effect.amount for each in bought) - points:
        parts.append(message("consequence.change_due", player=heir, count=change))
    return joined("taken.sentences", parts)


def _leave_task(
    draft: Draft, player: int, battle: Battle, what: Message, points: int, bought: list[Spoil]
) -> None:
    """The points are taken out of what the purchases cost, once those are settled."""
    owed, counted = Effect(EMPIRE_POINTS, points), ((player, EMPIRE_POINTS, points),)
    claim = Spoil(draft.new_id(), battle.turn, player, owed, Text(), counts=counted, by_hand=not bought)
    spoils = (draft.put(claim).id, *(each.id for each in bought))
    draft.put(Task(draft.new_id(), battle.id, what, player, spoils, then=_SPEND_CHANGE))


def after_return(draft: Draft, before: State, task: Task) -> None:
    """Those whom a wrong result had put out spend what they hold, and the leader's bonus follows the land."""
    returned = [each for key, each in before.spoils.items() if key not in draft.spoils]
    if task.then == _SPEND_CHANGE and task.player:
        _refund(draft, task.player, returned)
    for spoil in returned:
        _claim_gold(draft, spoil, task.battle)
    for player in acting_order(draft):
        if not before.plays(player):
            draft.then(_SPEND_CHANGE, player=player)
    is_fought = draft.after("battles") or any(each.played for each in draft.battles_of_turn())
    if any(each.hexes for each in returned) and not is_fought:
        favour_leader(draft)


def _refund(draft: Draft, player: int, returned: list[Spoil]) -> None:
    """Each round gets back what it paid, less what was claimed of it."""
    claim, change = next(each for each in returned if not each.shares), Counter[int]()
    for purchase in returned:
        change.update({turn: points for turn, points in purchase.shares if points})
    change[claim.turn] -= claim.effect.amount
    for turn, points in change.items():
        _pay(draft, player, turn, max(points, 0))
    # Another round's task may have listed the same purchase, whose price now meets its claim.
    gone = {each.id for each in returned}
    for task in [each for each in draft.tasks.values() if gone.intersection(each.spoils)]:
        battle = draft.battles[task.battle]
        owed = _reopen(draft, player, battle)
        _claim_back(draft, player, battle, owed)


def _claim_gold(draft: Draft, spoil: Spoil, battle: int) -> None:
    """What a mine that he should not have had has paid him. It may be spent, so it is a task of its own."""
    for mine in spoil.hexes:
        if mine.to_building != "mine" or not (player := mine.to_owner):
            continue
        rolls = (
            each
            for each in draft.deeds.values()
            if (each.kind, each.hex, each.player) == ("mine", mine.hex, player)
        )
        if gold := sum(each.amount for each in rolls if each.turn > spoil.turn or each.id > spoil.id):
            effect, counted = Effect("counter", gold, words=(GOLD,)), ((player, GOLD, gold),)
            paid = draft.put(Spoil(draft.new_id(), draft.turn, player, effect, Text(), counts=counted))
            what = message("consequence.mine_paid", hex=mine.hex)
            draft.warn("to_settle", what=what)
            draft.put(Task(draft.new_id(), battle, what, player, (paid.id,)))


@automatic(_SPEND_CHANGE)
def spend_change(draft: Draft, step: Step) -> None:
    """A purchase that is returned may have cost more than he owed."""
    _spend_held(draft, who(step))
