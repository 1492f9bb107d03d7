"""Laying a new army list over a roster: what would change."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from .listings import Listing
from .records import Unit
from .state import State
from .tables import plain_name

Cell = str | int | float
LISTED = ("name", "models", "points", "role", "equipment", "notes", "title", "story")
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

    @property
    def allowed(self) -> tuple[Change, ...]:
        """The changes that are made although nobody overrules a flag."""
        return tuple(each for each in self.changes if not (self.flagged and each.field in LOCKED_FIELDS))

    @property
    def takes_effect(self) -> bool:
        return self.fate in ("added", "removed") or bool(self.allowed)


def own_name(state: State, unit: Unit) -> str:
    return unit.title if unit.hero is None else state.heroes[unit.hero].name


def unit_name(state: State, unit: Unit) -> str:
    """What the players call it."""
    return own_name(state, unit) or unit.name


def with_stories(state: State, army: int) -> set[int]:
    honoured = {deed.unit for deed in state.deeds.values() if deed.kind == "honour"}
    return {unit.id for unit in state.roster(army) if unit.named or unit.id in honoured}


def compare(state: State, army: int, listings: Sequence[Listing], *, exact: bool = False) -> list[Pairing]:
    """The list's lines in its own order, then the units that it does not have.

    `exact` lines give every field to the letter, so a blank one clears what the unit has.
    """
    rest: dict[int | None, Unit] = {unit.id: unit for unit in state.roster(army)}
    storied, has_kit = with_stories(state, army), any(listing.equipment for listing in listings)
    pairings = []
    for each in listings:
        if unit := rest.pop(each.unit, None):
            pairings.append(
                _pair(unit, each, _given(unit, each) if exact else _meant(state, unit, each, has_kit))
            )
        else:
            pairings.append(Pairing("added", None, each))
    return pairings + [Pairing("missing" if key in storied else "removed", rest[key], None) for key in rest]


def is_reordered(state: State, army: int, pairings: Sequence[Pairing]) -> bool:
    """Among the units that the list has."""
    listed = [each.unit.id for each in pairings if each.unit and each.listing]
    return listed != [unit.id for unit in state.roster(army) if unit.id in listed]


def _given(unit: Unit, listing: Listing) -> dict[str, Cell]:
    wanted = {field: getattr(listing, field) for field in LISTED}
    if unit.named and unit.hero is None:
        wanted["title"] = listing.title or unit.title  # a Named Regiment cannot do without one
    return wanted


def _meant(state: State, unit: Unit, listing: Listing, has_kit: bool) -> dict[str, Cell]:
    """What a list does not speak of, such as kit in a table of three columns, stays as it is."""
    wanted: dict[str, Cell] = {}
    if plain_name(listing.name) not in (plain_name(unit.name), plain_name(own_name(state, unit))):
        wanted["name"] = listing.name
    wanted |= {"models": listing.models, "points": listing.points}
    if has_kit and kit_of(listing.equipment) != kit_of(unit.equipment):
        wanted["equipment"] = listing.equipment
    optional = ("role", "notes") if unit.named else ("role", "notes", "title")
    return wanted | {field: getattr(listing, field) for field in optional if getattr(listing, field)}


def _pair(unit: Unit, listing: Listing, wanted: dict[str, Cell]) -> Pairing:
    changes = tuple(
        Change(field, getattr(unit, field), new)
        for field, new in wanted.items()
        if new != getattr(unit, field)
    )
    if unit.locked and any(change.field in LOCKED_FIELDS for change in changes):
        return Pairing("locked", unit, listing, changes)
    return Pairing("changed" if changes else "same", unit, listing, changes)


def kit_of(equipment: str) -> frozenset[str]:
    """The same things in another order are the same kit."""
    return frozenset(_pieces(equipment))


def kit_beyond(equipment: str, other: str) -> list[str]:
    """The pieces of one kit that another lacks, as they were typed."""
    shared = kit_of(other)
    return [piece for key, piece in _pieces(equipment).items() if key not in shared]


def _pieces(equipment: str) -> dict[str, str]:
    return {key: piece.strip() for piece in re.split(r"[,;\n]", equipment) if (key := plain_name(piece))}
