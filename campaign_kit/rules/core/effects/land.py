"""Effects on hexes and buildings. None of them ever touches a capital."""

from collections.abc import Callable

from ..actions import ChooseHex
from ..agenda import Options, choice, least, who
from ..caution import from_home, goodwill
from ..draft import Draft
from ..messages import Message, message
from ..records import BUILDINGS, Step
from ..state import State
from ..subjects import effect_of
from ..tables import Note
from .rows import rivals

_KINDS = ("bare", *BUILDINGS)
_CHEAPEST_FIRST = (None, "tower", "fortress", "mine", "city", "capital")


def change_owner(draft: Draft, name: str, owner: int | None) -> None:
    """A building changes hands with its hex, and a capital that does becomes a city."""
    place = draft.hexes[name]
    draft.edit(place, owner=owner, building="city" if place.building == "capital" else place.building)
    if place.owner is not None and not draft.empire(place.owner):
        for army in draft.in_field(place.owner):
            draft.edit(army, hex=None)
        draft.log("knocked_out", player=draft.name(place.owner))


def _own(state: State, step: Step) -> list[int]:
    return [who(step)]


def _hexes_of(whose: Callable[[State, Step], list[int]], or_bare: bool) -> Options:
    def matching(state: State, step: Step) -> list[ChooseHex]:
        named = [None if each == "bare" else each for each in effect_of(step).words if each in _KINDS]
        wanted = named or [*state.buildings[1:], *([None] if or_bare else [])]
        found = (name for owner in whose(state, step) for name in state.built(owner, *wanted))
        return [ChooseHex(name) for name in state.atlas.ordered(found)]

    return matching


def _unfit(state: State, step: Step, wish: ChooseHex) -> Message | None:
    """A rival's hex is what it asks for, so that is not the reason."""
    place = state.hexes.get(wish.hex)
    if place is None or place.owner not in rivals(state, step):
        return None
    has = message(f"building.{place.building}" if place.building else "change.no_building")
    return message("wish.unfit", hex=place.id, building=has)


def _damage(state: State, step: Step, option: ChooseHex) -> tuple[float, ...]:
    """A rival's loss falls nearest to the player, and the player's own furthest from the capital."""
    place = state.hexes[option.hex]
    foreign, away = from_home(state, step, option)
    return (
        goodwill(state, who(step), place.owner),
        _CHEAPEST_FIRST.index(place.building) if place.building in _CHEAPEST_FIRST else len(_CHEAPEST_FIRST),
        len(state.armies_at(place.id)),
        away if foreign else -away,
    )


def _bare_hexes(state: State, step: Step) -> list[ChooseHex]:
    return [ChooseHex(name) for name in state.built(who(step), None)]


@choice(
    "gain_mine",
    among=_bare_hexes,
    sensible=least(from_home),
    otherwise=lambda draft, step: draft.log("mine_lapses"),
)
def gain_mine(draft: Draft, step: Step, action: ChooseHex) -> None:
    draft.edit(draft.hexes[action.hex], building="mine")
    draft.log("gained_mine", player=draft.name(step.player), hex=action.hex)


def raze(draft: Draft, name: str, cause: Note | None) -> None:
    place = draft.hexes[name]
    draft.edit(place, building=None)
    building, why = message(f"building.{place.building}"), cause.name if cause else ""
    draft.log("razed", player=draft.name(place.owner), building=building, hex=name, why=why)


@choice("lose_building", among=_hexes_of(_own, or_bare=False), sensible=least(_damage), series=True)
@choice(
    "destroy_building",
    among=_hexes_of(rivals, or_bare=False),
    sensible=least(_damage),
    ranked=True,
    denies=_unfit,
)
def destroy_building(draft: Draft, step: Step, action: ChooseHex) -> None:
    raze(draft, action.hex, step.source)


def _frontier(state: State, step: Step) -> list[ChooseHex]:
    near = {place for name in state.empire(who(step)) for place in state.around(name) if place.owner is None}
    free = (place.id for place in near if not place.impassable)
    return [ChooseHex(name) for name in state.atlas.ordered(free)]


@choice("gain_hex", among=_frontier, sensible=least(from_home), ranked=True)
def gain_hex(draft: Draft, step: Step, action: ChooseHex) -> None:
    change_owner(draft, action.hex, step.player)
    draft.log("claimed", player=draft.name(step.player), hex=action.hex)


@choice("lose_hex", among=_hexes_of(_own, or_bare=True), sensible=least(_damage))
@choice(
    "free_hex", among=_hexes_of(rivals, or_bare=True), sensible=least(_damage), ranked=True, denies=_unfit
)
def free_hex(draft: Draft, step: Step, action: ChooseHex) -> None:
    why = step.source.name if step.source else ""
    draft.log("lost_hex", player=draft.name(draft.hexes[action.hex].owner), hex=action.hex, why=why)
    change_owner(draft, action.hex, None)


@choice(
    "take_hex", among=_hexes_of(rivals, or_bare=True), sensible=least(_damage), ranked=True, denies=_unfit
)
def take_hex(draft: Draft, step: Step, action: ChooseHex) -> None:
    draft.log(
        "seized",
        player=draft.name(step.player),
        other=draft.name(draft.hexes[action.hex].owner),
        hex=action.hex,
    )
    change_owner(draft, action.hex, step.player)
