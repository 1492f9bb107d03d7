"""What each result has paid, so that a correction can pay the difference and hand back the rest."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import structs

from .counters import change_counter, count_of
from .draft import Draft
from .holders import holder_name, holder_now, then_and_now
from .ledger import Spoil, Turnover
from .messages import Message, Refusal, message
from .records import Battle, Hex, Player
from .state import State

RELICS = "relics"
_HERS_TO_MEND = ("armies", "heroes", "items", "units")


@contextmanager
def noting(draft: Draft, key: int) -> Iterator[None]:
    """What is done inside is written on this spoil, and so is what the steps that it adds will do."""
    before, outer, draft.spoil = draft.snapshot(), draft.spoil, key
    try:
        yield
    finally:
        draft.spoil = outer
    spoil = draft.spoils[key]
    places = _changed(before.hexes, draft.hexes)
    players = _changed(before.players, draft.players)
    turned = [
        _turnover(draft, old, new)
        for old, new in sorted(places, key=lambda pair: pair[1].owner is None)
        if (old.owner, old.building) != (new.owner, new.building)
    ]
    made = range(before.last_id + 1, draft.last_id + 1)
    noted = structs.replace(
        spoil,
        hexes=(*spoil.hexes, *turned),
        counts=(*spoil.counts, *(each for old, new in players for each in _counted(old, new))),
        made=(*spoil.made, *(each for each in made if each in draft.lasting or each in draft.deeds)),
        by_hand=spoil.by_hand
        or len(turned) < len(places)
        or any(getattr(before, name) is not getattr(draft, name) for name in _HERS_TO_MEND)
        or any(structs.replace(new, relics=old.relics, counters=old.counters) != old for old, new in players),
    )
    if noted != spoil:
        draft.put(noted)


def _turnover(state: State, old: Hex, new: Hex) -> Turnover:
    holders = holder_now(state, old.owner), holder_now(state, new.owner)
    return Turnover(old.id, old.owner, old.building, new.owner, new.building, holders)


def _changed(old: dict, new: dict) -> list[tuple]:
    return [] if old is new else [(old[key], each) for key, each in new.items() if old[key] is not each]


def _counted(old: Player, new: Player) -> Iterator[tuple[int, str, int]]:
    was, now = ({RELICS: each.relics, **dict(each.counters)} for each in (old, new))
    for name in was | now:
        if change := now.get(name, 0) - was.get(name, 0):
            yield old.id, name, change


def split(spoil: Spoil, kept: int, key: int) -> tuple[Spoil, Spoil]:
    """One whose amount is a number of hexes or a count, as its first `kept` and, under `key`, the rest."""
    sign = 1 if spoil.effect.amount > 0 else -1
    taken = [index for index, each in enumerate(spoil.hexes) if each.to_owner is not None]
    cut = taken[kept] if kept < len(taken) else len(spoil.hexes)
    held = [(player, name, sign * min(abs(change), kept)) for player, name, change in spoil.counts]
    over = [(*part[:2], whole[2] - part[2]) for whole, part in zip(spoil.counts, held, strict=True)]
    first = structs.replace(
        spoil,
        effect=structs.replace(spoil.effect, amount=sign * kept),
        hexes=spoil.hexes[:cut],
        counts=tuple(held),
    )
    rest = structs.replace(
        spoil,
        id=key,
        effect=structs.replace(spoil.effect, amount=spoil.effect.amount - sign * kept),
        hexes=spoil.hexes[cut:],
        counts=tuple(each for each in over if each[2]),
    )
    return first, rest


def with_renamed(spoil: Spoil, kind: str, old: str, new: str) -> Spoil:
    """For one of the club's "counters" or "buildings"."""

    def now(name: str | None, of: str) -> Any:
        return new if (name, of) == (old, kind) else name

    hexes = (
        structs.replace(
            each, building=now(each.building, "buildings"), to_building=now(each.to_building, "buildings")
        )
        for each in spoil.hexes
    )
    counts = ((player, now(name, "counters"), change) for player, name, change in spoil.counts)
    return structs.replace(spoil, hexes=tuple(hexes), counts=tuple(counts))


def withdraw(draft: Draft, spoil: Spoil) -> None:
    for step in [each for each in draft.steps.values() if each.spoil == spoil.id]:
        draft.drop(step)


def give_back(draft: Draft, spoil: Spoil) -> None:
    """Puts everything as it was, or refuses because play has moved it on."""
    if spoil.by_hand:
        raise Refusal("settle_by_hand")
    for turn in reversed(spoil.hexes):
        place = draft.hexes.get(turn.hex)
        if place is None or (place.owner, place.building) != (turn.to_owner, turn.to_building):
            raise Refusal("hex_moved_on", hex=turn.hex)
        if _is_gone(draft, turn.owner):
            turn = structs.replace(turn, owner=None)
        is_doubled = turn.building == "capital" and draft.capital(turn.owner or 0) not in (None, turn.hex)
        building = turn.building if turn.building in (None, *draft.buildings) else place.building
        _log_return(
            draft, place, draft.edit(place, owner=turn.owner, building="city" if is_doubled else building)
        )
    for player, name, change in _gains(spoil):
        _take_back(draft, player, name, change)
    for key in spoil.made:
        if not (record := draft.lasting.get(key) or draft.deeds.get(key)):
            raise Refusal("spoil_used_up", name=spoil.name)
        draft.drop(record)
    if spoil.made:
        draft.log("effect_removed", who=draft.name(spoil.player), name=spoil.name)
    withdraw(draft, spoil)
    draft.drop(spoil)


def _is_gone(state: State, player: int | None) -> bool:
    """He has left and has no land, so none goes back to him."""
    return player is not None and bool(state.players[player].left) and not state.empire(player)


def _log_return(draft: Draft, old: Hex, new: Hex) -> None:
    if new.owner != old.owner:
        draft.log("hex_returned" if new.owner else "hex_freed", hex=new.id, player=draft.name(new.owner))
    if new.building != old.building:
        was = message(f"building.{new.building}" if new.building else "change.no_building")
        draft.log("building_returned", hex=new.id, building=was)


def _take_back(draft: Draft, player: int, name: str, change: int) -> None:
    held = draft.players[player].relics if name == RELICS else count_of(draft, player, name)
    if held < change:
        raise Refusal("count_spent", player=draft.name(player), counter=_counter(name), count=held)
    if name == RELICS:
        draft.edit(draft.players[player], relics=held - change)
    else:
        change_counter(draft, player, name, -change)
    draft.log("count_returned", what=_count(draft.name(player), name, -change), total=held - change)


def due_back(state: State) -> set[str]:
    """The hexes that wait to be returned."""
    spoils = (state.spoils[key] for task in state.tasks.values() for key in task.spoils)
    return {turn.hex for spoil in spoils for turn in spoil.hexes}


def told(state: State, battle: Battle, spoils: Iterable[Spoil]) -> Iterator[Message]:
    """What was taken, and from whom, in the names of those who held the empires at the time."""
    for spoil in spoils:
        for turn in spoil.hexes:
            loser = holder_name(state, turn.owner, turn.holders[0])
            names = {
                "player": holder_name(state, turn.to_owner, turn.holders[1]),
                "other": loser,
                "hex": turn.hex,
            }
            if turn.owner != turn.to_owner:
                key = "lost" if turn.to_owner is None else "seized" if turn.owner else "claimed"
                yield message(f"taken.{key}", **names)
                if _is_gone(state, turn.owner):
                    yield message("taken.ownerless", **names)
            if turn.owner == turn.to_owner or (turn.building and not turn.to_building):
                building = message(f"building.{turn.to_building or turn.building}")
                yield message(
                    "taken.built" if turn.to_building else "taken.razed", building=building, **names
                )
        for player, name, change in _gains(spoil):
            yield message("taken.count", what=_count(then_and_now(state, battle, player), name, change))


def _gains(spoil: Spoil) -> list[tuple[int, str, int]]:
    """Without a purchase's price, which its game refunds in `System.after_return`."""
    price = None if spoil.battle else (spoil.player, spoil.effect.name, spoil.effect.amount)
    return [each for each in spoil.counts if each != price]


def _counter(name: str) -> Message:
    return message("dashboard.relics" if name == RELICS else f"counter.{name}")


def _count(player: str | Message, name: str, change: int) -> Message:
    signed = f"{change:+}".replace("-", "−")
    return message("taken.change", player=player, counter=_counter(name), change=signed)
