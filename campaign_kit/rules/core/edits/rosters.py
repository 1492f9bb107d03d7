"""Keeping up a roster. A player does so for their own armies, and an organiser for anyone's."""

from collections.abc import Iterator
from typing import Any, Literal

from .. import limits
from ..actions import Edit
from ..agenda import is_battle
from ..comparison import LISTED, LOCKED_FIELDS, Cell, Pairing, compare, is_reordered, kit_beyond, unit_name
from ..differences import differing, quoted
from ..draft import Draft
from ..fighting import attach_effects, edit_side
from ..listings import Listing
from ..messages import Message, Refusal, message
from ..players import next_place
from ..records import Army, Hero, Unit
from ..state import State

Field = Literal["name", "role", "models", "points", "equipment", "notes", "title", "story"]


class ArmyEdit(Edit, frozen=True):
    army: int

    def open_to(self, state: State, player: int) -> bool:
        return state.find("armies", self.army).player == player

    def members_of(self, state: State) -> set[int | None]:
        return {state.find("armies", self.army).member}


class UnitEdit(Edit, frozen=True):
    unit: int

    @property
    def breaks_lock(self) -> bool:
        return True

    def open_to(self, state: State, player: int) -> bool:
        """The owner of a locked unit is told which rule stands in the way."""
        unit = state.find("units", self.unit)
        own = state.armies[unit.army].player == player
        if own and unit.locked and self.breaks_lock:
            raise Refusal("unit_locked", unit=unit_name(state, unit))
        return own

    def members_of(self, state: State) -> set[int | None]:
        return {state.armies[state.find("units", self.unit).army].member}


class AddUnit(ArmyEdit, frozen=True):
    listing: Listing

    def apply(self, draft: Draft) -> None:
        unit = _add(draft, standing_army(draft, self.army), self.listing, next_place(draft, self.army))
        _check_size(len(draft.roster(self.army)))
        draft.log("roster_added", **about(draft, unit))


class EditUnit(UnitEdit, frozen=True):
    """`seen` is what the cell held when its editor began."""

    field: Field
    value: Cell
    seen: Cell | None = None

    @property
    def breaks_lock(self) -> bool:
        return self.field in LOCKED_FIELDS

    def apply(self, draft: Draft) -> None:
        # The story of a disbanded regiment can still be told.
        unit = draft.find("units", self.unit) if self.field == "story" else listed_unit(draft, self.unit)
        old, new = getattr(unit, self.field), clean_cell(self.field, self.value)
        if self.field == "title" and unit.named and unit.hero is None:
            new = limits.clean_name(new)
        check_unchanged(old, new, self.seen)
        draft.edit(unit, **{self.field: new})
        if self.field == "story":
            draft.log("roster_story", name=unit_name(draft, unit))
        else:
            note = draft.warn if unit.locked and self.breaks_lock else draft.log
            note("roster_edited", change=change_words(self.field, old, new), **about(draft, unit))


class RemoveUnit(UnitEdit, frozen=True):
    def apply(self, draft: Draft) -> None:
        unit = listed_unit(draft, self.unit)
        (draft.warn if unit.locked else draft.log)("roster_removed", **about(draft, unit))
        _remove(draft, unit)


class ShiftUnit(UnitEdit, frozen=True):
    """Down the roster by so many places, or up if they are negative."""

    places: int

    @property
    def breaks_lock(self) -> bool:
        return False

    def apply(self, draft: Draft) -> None:
        unit = listed_unit(draft, self.unit)
        roster = draft.roster(unit.army)
        index = roster.index(unit)
        roster.insert(min(max(index + self.places, 0), len(roster)), roster.pop(index))
        for place, each in enumerate(roster, 1):
            _update(draft, each, place=place)
        draft.log(
            "roster_shifted", place=[each.id for each in roster].index(unit.id) + 1, **about(draft, unit)
        )


class TransferUnit(UnitEdit, frozen=True):
    """To another army of the same player. A hero goes with their line."""

    army: int

    def apply(self, draft: Draft) -> None:
        unit, army = listed_unit(draft, self.unit), standing_army(draft, self.army)
        old = draft.armies[unit.army]
        if (army.player, army.member) != (old.player, old.member) or army.id == old.id:
            raise Refusal("not_another_own_army")
        if unit.hero is not None and draft.armies[unit.army].hero == unit.hero:
            raise Refusal("leader_stays", hero=unit_name(draft, unit))
        _check_size(len(draft.roster(army.id)) + 1)
        note = draft.warn if unit.locked else draft.log
        note("roster_transferred", to=draft.army_name(army.id), **about(draft, unit))
        draft.edit(unit, army=army.id, place=next_place(draft, army.id))
        if unit.hero is not None:
            muster(draft, draft.edit(draft.heroes[unit.hero], army=army.id))
        _bring_effects(draft, unit, army)


class ImportRoster(ArmyEdit, frozen=True):
    """Flagged units stay as they are, but for those in `overrule`, which takes an organiser."""

    listings: tuple[Listing, ...]
    overrule: tuple[int, ...] = ()
    exact: bool = False  # see `compare`

    def open_to(self, state: State, player: int) -> bool:
        locked = any(state.find("units", unit).locked for unit in self.overrule)
        return not locked and super().open_to(state, player)

    def apply(self, draft: Draft) -> None:
        army = standing_army(draft, self.army)
        _check_size(len(self.listings))
        listings = [Listing(**_cleaned(each), unit=each.unit) for each in self.listings]
        pairings = compare(draft, army.id, listings, exact=self.exact)
        counts = self._counts(pairings)
        if not any(counts.values()) and is_reordered(draft, army.id, pairings):
            draft.log("roster_reordered", army=draft.army_name(army.id))
        else:
            draft.log("roster_imported", army=draft.army_name(army.id), **counts)
        for place, pairing in enumerate(pairings, 1):
            if pairing.unit is not None:
                self._carry_over(draft, pairing, pairing.unit, place)
            elif pairing.listing is not None:
                _add(draft, army, pairing.listing, place)
        _check_size(len(draft.roster(army.id)))

    def _counts(self, pairings: list[Pairing]) -> dict[str, int]:
        counts = dict.fromkeys(("added", "changed", "removed"), 0)
        for each in pairings:
            if each.unit is None:
                counts["added"] += 1
            elif each.takes_effect or (each.flagged and each.unit.id in self.overrule):
                counts["changed" if each.listing else "removed"] += 1
        return counts

    def _carry_over(self, draft: Draft, pairing: Pairing, unit: Unit, place: int) -> None:
        changes = pairing.changes
        if pairing.flagged and unit.id not in self.overrule:
            draft.warn(f"roster_{pairing.fate}", **flag_values(draft, pairing))
            changes = pairing.allowed
        elif pairing.listing is None:
            if pairing.flagged:
                draft.warn("roster_removed", **about(draft, unit))
            _remove(draft, unit)
            return
        elif pairing.flagged:
            draft.warn("roster_edited", **flag_values(draft, pairing))
        _update(draft, unit, place=place, **{change.field: change.new for change in changes})


class ImportRosters(Edit, frozen=True):
    """One action, so that a player can take it back. The units in `moves` change armies first."""

    imports: tuple[ImportRoster, ...] = ()
    moves: tuple[TransferUnit, ...] = ()

    def open_to(self, state: State, player: int) -> bool:
        return {each.open_to(state, player) for each in self._parts()} == {True}

    def members_of(self, state: State) -> set[int | None]:
        return {member for each in self._parts() for member in each.members_of(state)}

    def apply(self, draft: Draft) -> None:
        left = (listed_unit(draft, each.unit).army for each in self.moves)
        armies = sorted({*left, *(each.army for each in self.moves), *(each.army for each in self.imports)})
        if len(armies) > 1:  # an undo is told by the first line
            names = tuple(draft.army_name(draft.find("armies", key).id) for key in armies)
            draft.log("rosters_imported", armies=names)
        for each in self._parts():
            each.apply(draft)

    def _parts(self) -> tuple[Edit, ...]:
        return (*self.moves, *self.imports)


def listed_unit(state: State, key: int) -> Unit:
    unit: Unit = state.find("units", key)
    if unit.retired:
        raise Refusal("unknown_units")
    return unit


def standing_army(state: State, key: int) -> Army:
    army: Army = state.find("armies", key)
    if army.disbanded:
        raise Refusal("roster_disbanded", army=state.army_name(key))
    return army


def check_unchanged(stored: Cell, wanted: Cell, seen: Cell | None) -> None:
    """Two edits of one cell never overwrite each other unseen."""
    if seen is not None and str(seen) != str(stored) and wanted != stored:
        raise Refusal("cell_changed", value=quoted(stored))


def muster(draft: Draft, hero: Hero) -> None:
    """The hero takes part in their army's unfought battles, and in no others."""
    for battle in draft.battles_of_turn():
        if not battle.settled and hero.player in battle.players:
            side = battle.side(hero.player)
            others = tuple(each for each in side.heroes if each != hero.id)
            present = (hero.id,) if hero.id in draft.heroes_in(side.army) else ()
            edit_side(draft, battle.id, hero.player, heroes=others + present)


def about(state: State, unit: Unit) -> dict[str, str]:
    return {"unit": unit_name(state, unit), "army": state.army_name(unit.army)}


def change_words(field: str, old: Cell, new: Cell) -> Message:
    name = message(f"roster_field.{field}")
    if field == "equipment" and (pieces := tuple(_kit_changes(str(old), str(new)))):
        return message("roster.kit_change", field=name, pieces=pieces)
    shown = differing(old, int(new) if isinstance(new, float) and new.is_integer() else new)
    return message("roster.change", field=name, old=shown["was"], new=shown["now"])


def _kit_changes(old: str, new: str) -> Iterator[Message]:
    for key, kit, other in (("roster.kit_dropped", old, new), ("roster.kit_added", new, old)):
        yield from (message(key, piece=piece) for piece in kit_beyond(kit, other))


def flag_words(state: State, pairings: list[Pairing]) -> list[Message]:
    flagged = (each for each in pairings if each.flagged)
    return [message(f"warning.roster_{each.fate}", **flag_values(state, each)) for each in flagged]


def flag_values(state: State, pairing: Pairing) -> dict[str, Any]:
    """For the words of `warning.roster_locked` and `warning.roster_missing`."""
    assert pairing.unit is not None
    locked = (each for each in pairing.changes if each.field in LOCKED_FIELDS)
    return {
        "change": tuple(change_words(c.field, c.old, c.new) for c in locked),
        **about(state, pairing.unit),
    }


def clean_cell(field: str, value: Cell) -> Cell:
    if field == "models":
        return limits.whole_number(value, 0, limits.MODELS)
    if field == "points":
        if isinstance(value, str) or not 0 <= value <= limits.POINTS:
            raise Refusal("bad_unit_points", value=quoted(value), limit=limits.POINTS)
        return int(value) if value == int(value) else round(value, 6)
    text = limits.clean_text(value)
    return limits.clean_name(text) if field == "name" or (text and field in ("role", "title")) else text


def _cleaned(listing: Listing) -> dict[str, Any]:
    return {field: clean_cell(field, getattr(listing, field)) for field in LISTED}


def _check_size(count: int) -> None:
    if count > limits.UNITS_IN_ARMY:
        raise Refusal("roster_full", limit=limits.UNITS_IN_ARMY)


def _add(draft: Draft, army: Army, listing: Listing, place: int) -> Unit:
    return draft.put(Unit(draft.new_id(), army.id, place=place, **_cleaned(listing)))


def _update(draft: Draft, unit: Unit, **values: Cell) -> None:
    if any(getattr(unit, field) != value for field, value in values.items()):
        draft.edit(unit, **values)


def _remove(draft: Draft, unit: Unit) -> None:
    """A setback that the unit was to suffer stays with its army."""
    for lasting in [each for each in draft.lasting.values() if each.unit == unit.id]:
        draft.edit(lasting, unit=None)
    sides = [side for battle in draft.battles.values() for side in battle.sides]
    pointers = [deed.unit for deed in draft.deeds.values()] + [e.unit for side in sides for e in side.spent]
    if any(unit.id in side.units for side in sides) or unit.id in pointers:
        draft.edit(unit, retired=True, hero=None, named=unit.named and unit.hero is None)
    else:
        draft.drop(unit)


def _bring_effects(draft: Draft, unit: Unit, army: Army) -> None:
    """What awaits a unit or its hero in their next battle follows them to the new army."""
    for lasting in list(draft.lasting.values()):
        if lasting.unit == unit.id or (unit.hero is not None and lasting.hero == unit.hero):
            draft.edit(lasting, army=lasting.army and army.id, battle=None)
    opened = {step.battle for step in draft.to_come.values() if is_battle(step)}
    for battle in draft.battles_of_turn():
        if battle.id in opened:
            attach_effects(draft, battle)
