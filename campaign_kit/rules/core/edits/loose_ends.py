"""What followed from a battle's old result by a roll or on the map, and is the organiser's to settle."""

from collections.abc import Iterator

from ..draft import Draft
from ..holders import then_and_now
from ..ledger import Task
from ..messages import Message, Text, message
from ..records import Battle, Deed
from ..repaying import is_open, rolls_for
from ..spoils import withdraw
from ..state import State
from ..tables import MARGINS

_ROLLS = {"win": "victor", "loss": "loser"}
_WORTH = {"loss": 0, None: 1, "draw": 1, "win": 2}


def results(battle: Battle) -> list[str | None]:
    return [side.result for side in battle.sides]


def lost(battle: Battle) -> set[int]:
    return {hero for side in battle.sides for hero in side.heroes_lost}


def injured(state: State, battle: Battle) -> set[int | None]:
    return {each.hero for each in state.deeds.values() if (each.battle, each.kind) == (battle.id, "injury")}


def leave_tasks(draft: Draft, before: State, old: Battle, new: Battle, rolls_again: bool) -> None:
    """A correction of a correction takes away the tasks that it makes needless."""
    for deed in [each for each in draft.deeds.values() if each.battle == old.id and each.source]:
        if deed.source and deed.source.table == MARGINS:  # an earlier release's mark of spoils taken
            draft.drop(deed)
    standing = {deed.id for deed in _rolls(draft, new)}
    reverse = [(what.key, _about(player, what)) for player, what in _gaps(draft, new, old, False)]
    open_tasks = [each for each in draft.tasks.values() if each.battle == old.id]
    needless = [
        each
        for each in open_tasks
        if each.deed in standing or (each.what.key, _about(each.player, each.what)) in reverse
    ]
    for task in needless:
        draft.drop(task)
    for deed in _rolls(draft, old):
        if deed.id not in standing:
            _call_in(draft, new, deed)
    undone = [_about(each.player, each.what) for each in needless]
    fresh = [each for each in _gaps(before, old, new, rolls_again) if _about(*each) not in undone]
    if results(old) != results(new) and before.clock.decreed:
        fresh.append((None, message("consequence.over")))
    if _is_land_unnoted(before, old, new):
        fresh.append((None, message("consequence.land", hex=old.hex or "")))
    _review_land(draft, new)
    for player, what in fresh:
        if not is_open(draft, new, what):
            draft.put(Task(draft.new_id(), new.id, what, player))


def _is_land_unnoted(state: State, old: Battle, new: Battle) -> bool:
    """Whether its owner may owe the hex to the old result. An earlier release kept no note of that."""
    owner = state.hexes[old.hex].owner if old.hex in state.hexes else None
    if owner not in old.players or old.turn >= state.turn or not state.has("armies"):
        return False
    is_noted = any(side.routed for side in old.sides) or any(
        each.follows for each in state.spoils.values() if each.battle == old.id
    )
    return not is_noted and _WORTH[new.side(owner).result] < _WORTH[old.side(owner).result]


def _review_land(draft: Draft, battle: Battle) -> None:
    """What a side did at the hex afterwards is in question while its result is worse than it was then."""
    for spoil in [each for each in draft.spoils.values() if each.battle == battle.id and each.follows]:
        task = next((each for each in draft.tasks.values() if spoil.id in each.spoils), None)
        if _WORTH[battle.side(spoil.player).result] >= _WORTH[spoil.follows]:
            if task:
                draft.drop(task)
        elif not task:
            withdraw(draft, spoil)
            if spoil.is_empty:
                draft.drop(spoil)
            else:
                what = message("consequence.followed", player=then_and_now(draft, battle, spoil.player))
                draft.put(Task(draft.new_id(), battle.id, what, spoil.player, (spoil.id,)))


def _about(player: int | None, what: Message) -> object:
    """Without names, which a hand-over may have changed since."""
    return player, {key: None if key in ("player", "army") else each for key, each in what.values.items()}


def _rolls(state: State, battle: Battle) -> Iterator[Deed]:
    """Those that were made, and that this result gives."""
    for side in battle.sides:
        yield from rolls_for(state, battle, side.player, _ROLLS.get(side.result or "", ""))
    for deed in state.deeds.values():
        if (deed.battle, deed.kind) == (battle.id, "injury") and deed.hero in lost(battle):
            yield deed


def _call_in(draft: Draft, battle: Battle, deed: Deed) -> None:
    spoils = [each for each in draft.spoils.values() if each.deed == deed.id]
    for spoil in spoils:
        withdraw(draft, spoil)
        if spoil.is_empty:
            draft.drop(spoil)
    name, text = (deed.source.name, deed.source.text) if deed.source else (Text(), Text())
    if deed.kind == "injury":
        hero = draft.heroes[deed.hero or 0]
        what = message("consequence.injury", hero=hero.name, name=name)
        if hero.status != "active":
            what = message("taken.hero_now", what=what, status=message(f"hero_status.{hero.status}"))
    else:
        table, player = message(f"table.{deed.kind}"), then_and_now(draft, battle, deed.player)
        what = message("consequence.rolled", player=player, table=table, name=name, text=text)
    paid = tuple(each.id for each in spoils if not each.is_empty)
    if spoils and not paid:
        draft.drop(deed)
    else:
        draft.put(Task(draft.new_id(), battle.id, what, deed.player, paid, deed.id))


def _gaps(state: State, old: Battle, new: Battle, rolls_again: bool) -> Iterator[tuple[int | None, Message]]:
    """Each has an opposite with the same values, which the reverse correction gives."""
    for before, after in zip(old.sides, new.sides, strict=True):
        if before.result != after.result:
            for what in state.system.to_settle(state, old, before, after, rolls_again):
                yield after.player, what
    if old.storm and (old.status == "fought") != (new.status == "fought"):
        yield None, message("consequence.storm_paid" if old.status == "fought" else "consequence.storm_owed")
