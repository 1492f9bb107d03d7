"""After a correction each side is paid what it lacks, and what it has had too much of becomes a task."""

from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from .draft import Draft
from .holders import then_and_now
from .ledger import Spoil, Task
from .margins import Due, dues, queue_dues
from .messages import Message, message
from .records import Battle, Deed
from .spoils import split, withdraw
from .state import State
from .vocabulary import RECEIVERS, VOCABULARY, Effect, effect_label

_LEFT_UNPAID = "consequence.left_unpaid"


def repay(draft: Draft, old: Battle, new: Battle) -> None:
    for before, after in zip(old.sides, new.sides, strict=True):
        was, now = (_paid_singly(dues(draft, *each)) for each in ((old, before), (new, after)))
        if [each.effect for each in was] != [each.effect for each in now]:
            _repay(draft, new, after.player, was, now)


def _paid_singly(owed: list[Due]) -> list[Due]:
    """A game reckons what is tallied by the round, in `System.retally`."""
    return [each for each in owed if not (each.graded and VOCABULARY[each.effect.name].tallied)]


def _repay(draft: Draft, battle: Battle, player: int, was: list[Due], now: list[Due]) -> None:
    tasks = (each for each in draft.tasks.values() if (each.battle, each.player) == (battle.id, player))
    unpaid = [each for each in tasks if each.what.key == _LEFT_UNPAID]
    if not (unpaid or _spoils(draft, battle, player)):
        _presume_paid(draft, battle, player, was)
    his = {each.id for each in _spoils(draft, battle, player)}
    for task in [each for each in draft.tasks.values() if each in unpaid or his.intersection(each.spoils)]:
        draft.drop(task)
        for spoil in [draft.spoils[key] for key in task.spoils if key in his]:
            if _is_put_back(draft, spoil):
                draft.drop(spoil)
    for spoil in _spoils(draft, battle, player):
        _stop_short(draft, spoil)
    owed: Counter[Effect] = Counter()
    for due in now:
        owed[_kind(due.effect)] += _units(due.effect)
    surplus = [each for spoil in _spoils(draft, battle, player) for each in _beyond(draft, spoil, owed)]
    if surplus:
        what = _too_much(then_and_now(draft, battle, player), surplus)
        draft.put(Task(draft.new_id(), battle.id, what, player, tuple(each.id for each in surplus)))
    if lacking := list(_lacking(now, owed)):
        name, labels = draft.name(player), tuple(effect_label(each.effect) for each in lacking)
        if draft.players[player].left:
            what = message(_LEFT_UNPAID, player=name, what=labels)
            draft.put(Task(draft.new_id(), battle.id, what, player))
            return
        draft.log("owed", player=name, what=labels)
        queue_dues(draft, battle, battle.side(player), lacking)


def _is_put_back(state: State, spoil: Spoil) -> bool:
    """By hand, with its task still open. Then it has not been paid."""
    taken = [each for each in spoil.hexes if each.owner != each.to_owner]
    return bool(taken) and all(
        each.hex in state.hexes and state.hexes[each.hex].owner == each.owner for each in taken
    )


def _spoils(draft: Draft, battle: Battle, player: int) -> list[Spoil]:
    """Not those of a roll, which stand or fall with that roll, nor what he did on the map afterwards."""
    his = (each for each in draft.spoils.values() if (each.battle, each.player) == (battle.id, player))
    return [each for each in his if each.deed is None and not each.follows]


def _presume_paid(draft: Draft, battle: Battle, player: int, was: list[Due]) -> None:
    """For a result that an earlier release entered, which kept no account of what it paid."""
    for effect, source, _ in was:
        earner = "other" if set(RECEIVERS).intersection(effect.words) else "player"
        steps = (each for each in draft.steps.values() if each.battle == battle.id and not each.spoil)
        waiting = next(
            (
                each
                for each in steps
                if getattr(each, earner) == player and each.effect and each.effect.name == effect.name
            ),
            None,
        )
        begun = waiting is None or waiting.effect != effect
        spoil = Spoil(
            draft.new_id(), battle.turn, player, effect, source.name, battle.id, by_hand=begun, presumed=begun
        )
        draft.put(spoil)
        if waiting:
            draft.edit(waiting, spoil=spoil.id)


def _stop_short(draft: Draft, spoil: Spoil) -> None:
    """What has yet to be taken is withdrawn, to be given afresh if it is still due."""
    waiting = [each for each in draft.steps.values() if each.spoil == spoil.id]
    if waiting and (spoil.is_empty or _adds_up(spoil.effect)):
        withdraw(draft, spoil)
        left = sum(each.effect.amount for each in waiting if each.effect)
        if spoil.is_empty:
            draft.drop(spoil)
        else:
            draft.edit(spoil, effect=structs.replace(spoil.effect, amount=spoil.effect.amount - left))


def _adds_up(effect: Effect) -> bool:
    return VOCABULARY[effect.name].adds_up and not effect.rolled


def _kind(effect: Effect) -> Effect:
    return structs.replace(effect, amount=1 if effect.amount > 0 else -1) if _adds_up(effect) else effect


def _units(effect: Effect) -> int:
    return abs(effect.amount) if _adds_up(effect) else 1


def _beyond(draft: Draft, spoil: Spoil, owed: Counter[Effect]) -> Iterator[Spoil]:
    """Sets a spoil against what is owed, and gives what is over: each hex apart, as one may have moved on."""
    kept = min(_units(spoil.effect), owed[_kind(spoil.effect)])
    owed[_kind(spoil.effect)] -= kept
    if kept == _units(spoil.effect):
        return
    withdraw(draft, spoil)
    if kept:
        first, spoil = split(spoil, kept, draft.new_id())
        draft.put(first)
    while _adds_up(spoil.effect) and sum(each.to_owner is not None for each in spoil.hexes) > 1:
        first, spoil = split(spoil, 1, draft.new_id())
        yield draft.put(first)
    draft.put(spoil)
    if spoil.is_empty:
        draft.drop(spoil)
    else:
        yield spoil


def _lacking(now: list[Due], owed: Counter[Effect]) -> Iterator[Due]:
    for due in now:
        if units := min(_units(due.effect), owed[kind := _kind(due.effect)]):
            owed[kind] -= units
            amount = kind.amount * units if _adds_up(due.effect) else due.effect.amount
            yield due._replace(effect=structs.replace(due.effect, amount=amount))


def _too_much(name: str | Message, surplus: list[Spoil]) -> Message:
    unsaid = [each for each in surplus if each.by_hand or each.made or each.presumed]
    key = "presumed" if any(each.presumed for each in surplus) else "too_much_of" if unsaid else "too_much"
    totals: Counter[Effect] = Counter()
    for each in unsaid:
        totals[_kind(each.effect)] += _units(each.effect)
    summed = (
        structs.replace(kind, amount=kind.amount * n) if _adds_up(kind) else kind
        for kind, n in totals.items()
    )
    what = tuple(map(effect_label, summed))
    return message(f"consequence.{key}", player=name, what=what)


def rolls_for(state: State, battle: Battle, player: int, kind: str) -> list[Deed]:
    """His rolls on the "victor" or "loser" table for this battle, but not those that another roll gave."""
    given = {key for each in state.spoils.values() if each.battle == battle.id for key in each.made}
    his = (each for each in state.deeds.values() if (each.battle, each.player) == (battle.id, player))
    return [each for each in his if each.kind == kind and each.id not in given]


def is_open(state: State, battle: Battle, what: Message) -> bool:
    return any((task.battle, task.what) == (battle.id, what) for task in state.tasks.values())
