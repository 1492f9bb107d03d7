"""Laying a new army list over a roster: which line is which unit, and what would change."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from .listings import Listing
from .records import Unit
from .state import State
from .tables import plain_name

Cell = str | int | float
# What a named unit keeps once it has fought.
LOCKED_FIELDS = ("name", "models", "points", "equipment")


class Change(Struct, frozen=True):
    field: str
    old: Cell
    new: Cell


class Pairing(Struct, frozen=True):
    """`locked`: the list would change a locked unit. `missing`: it leaves out a unit that has a story."""

    fate: Literal["same", "added", "changed", "removed", "locked", "missing"]
    unit: Unit | None
    listing: Listing | None
    changes: tuple[Change, ...] = ()

    @property
    def flagged(self) -> bool:
        return self.fate in ("locked", "missing")


def own_name(state: State, unit: Unit) -> str:
    return unit.title if unit.hero is None else state.heroes[unit.hero].name


def unit_name(state: State, unit: Unit) -> str:
    """What the players call it."""
    return own_name(state, unit) or unit.name


def compare(state: State, army: int, listings: Sequence[Listing]) -> list[Pairing]:
    """The list's lines in its own order, then the units that it does not have."""
    roster = state.roster(army)
    honoured = {deed.unit for deed in state.deeds.values() if deed.kind == "honour"}
    storied = {unit.id for unit in roster if unit.named or unit.id in honoured}
    has_kit = any(listing.equipment for listing in listings)
    matches = _match(state, roster, listings, storied)
    pairings = [
        _pair(state, matches[index], listing, has_kit)
        if index in matches
        else Pairing("added", None, listing)
        for index, listing in enumerate(listings)
    ]
    matched = {unit.id for unit in matches.values()}
    gone = (unit for unit in roster if unit.id not in matched)
    return pairings + [Pairing("missing" if unit.id in storied else "removed", unit, None) for unit in gone]


def _match(
    state: State, roster: list[Unit], listings: Sequence[Listing], storied: set[int]
) -> dict[int, Unit]:
    """Names repeat, so the best pairs are taken first: by own name, then by likeness, then by story."""
    by_name: defaultdict[str, list[int]] = defaultdict(list)
    by_title: defaultdict[str, list[int]] = defaultdict(list)
    for index, listing in enumerate(listings):
        by_name[plain_name(listing.name)].append(index)
        by_title[plain_name(listing.title or listing.name)].append(index)
    kits = [_kit(listing.equipment) for listing in listings]
    ranked = []
    for place, unit in enumerate(roster):
        titled = set(by_title.get(plain_name(own_name(state, unit)), ()))
        kit = _kit(unit.equipment)
        for index in titled.union(by_name.get(plain_name(unit.name), ())):
            listing = listings[index]
            unlikeness = (
                abs(unit.models - listing.models),
                len(kit ^ kits[index]),
                abs(unit.points - listing.points),
            )
            ranked.append(
                (index not in titled, unlikeness, unit.id not in storied, abs(place - index), place, index)
            )
    matches: dict[int, Unit] = {}
    taken = set()
    for *_, place, index in sorted(ranked):
        if index not in matches and place not in taken:
            matches[index] = roster[place]
            taken.add(place)
    return matches


def _pair(state: State, unit: Unit, listing: Listing, has_kit: bool) -> Pairing:
    """What a list does not speak of, such as kit in a table of three columns, stays as it is."""
    wanted: dict[str, Cell] = {}
    if plain_name(listing.name) not in (plain_name(unit.name), plain_name(own_name(state, unit))):
        wanted["name"] = listing.name
    wanted |= {"models": listing.models, "points": listing.points}
    if has_kit and _kit(listing.equipment) != _kit(unit.equipment):
        wanted["equipment"] = listing.equipment
    optional = ("role", "notes") if unit.named else ("role", "notes", "title")
    wanted |= {field: getattr(listing, field) for field in optional if getattr(listing, field)}
    changes = tuple(
        Change(field, getattr(unit, field), new)
        for field, new in wanted.items()
        if new != getattr(unit, field)
    )
    if unit.locked and any(change.field in LOCKED_FIELDS for change in changes):
        return Pairing("locked", unit, listing, changes)
    return Pairing("changed" if changes else "same", unit, listing, changes)


def _kit(equipment: str) -> frozenset[str]:
    """The same things in another order are the same kit."""
    return frozenset(_pieces(equipment))


def kit_beyond(equipment: str, other: str) -> list[str]:
    """The pieces of one kit that another lacks, as they were typed."""
    shared = _kit(other)
    return [piece for key, piece in _pieces(equipment).items() if key not in shared]


def _pieces(equipment: str) -> dict[str, str]:
    return {key: piece.strip() for piece in re.split(r"[,;\n]", equipment) if (key := plain_name(piece))}
