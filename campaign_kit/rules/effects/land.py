"""Effects on hexes and buildings. None of them ever touches a capital."""

from collections.abc import Iterable

from ..actions import ChooseHex
from ..agenda import automatic, choice, who
from ..game import Game
from ..hexes import ordered
from ..messages import message
from ..records import BUILDINGS, Step
from ..state import State
from ..subjects import effect_of
from .rows import rivals


def change_owner(game: Game, name: str, owner: int | None) -> None:
    """A building changes hands with its hex, and a capital that does becomes a city."""
    place = game.hexes[name]
    game.edit(place, owner=owner, building="city" if place.building == "capital" else place.building)
    if place.owner is not None and not game.empire(place.owner):
        for army in game.in_field(place.owner):
            game.edit(army, hex=None)
        game.log("knocked_out", player=game.name(place.owner))


def _matching(state: State, step: Step, owners: Iterable[int], or_bare: bool) -> list[ChooseHex]:
    named = [
        None if word == "bare" else word for word in effect_of(step).words if word in ("bare", *BUILDINGS)
    ]
    wanted = named or [*BUILDINGS[1:], *([None] if or_bare else [])]
    return [ChooseHex(name) for name in ordered(n for owner in owners for n in state.built(owner, *wanted))]


def _bare_hexes(state: State, step: Step) -> list[ChooseHex]:
    return [ChooseHex(name) for name in state.built(who(step), None)]


@choice("gain_mine", among=_bare_hexes, otherwise=lambda game, step: game.log("mine_lapses"))
def gain_mine(game: Game, step: Step, action: ChooseHex) -> None:
    game.edit(game.hexes[action.hex], building="mine")
    game.log("gained_mine", player=game.name(step.player), hex=action.hex)


def _raze(game: Game, name: str) -> None:
    place = game.hexes[name]
    game.edit(place, building=None)
    game.log("razed", player=game.name(place.owner), building=message(f"building.{place.building}"), hex=name)


@automatic("destroy_this_mine")
def destroy_this_mine(game: Game, step: Step) -> None:
    if step.hex and game.hexes[step.hex].building == "mine":
        _raze(game, step.hex)


def _buildings(state: State, step: Step) -> list[ChooseHex]:
    owners = [who(step)] if step.kind == "lose_building" else rivals(state, step)
    return _matching(state, step, owners, or_bare=False)


@choice("lose_building", "destroy_building", among=_buildings)
def destroy_building(game: Game, step: Step, action: ChooseHex) -> None:
    _raze(game, action.hex)


def _frontier(state: State, step: Step) -> list[ChooseHex]:
    near = {place for name in state.empire(who(step)) for place in state.around(name) if place.owner is None}
    return [ChooseHex(name) for name in ordered(place.id for place in near if not place.impassable)]


@choice("gain_hex", among=_frontier)
def gain_hex(game: Game, step: Step, action: ChooseHex) -> None:
    change_owner(game, action.hex, step.player)
    game.log("claimed", player=game.name(step.player), hex=action.hex)


def _owned_hexes(state: State, step: Step) -> list[ChooseHex]:
    owners = [who(step)] if step.kind == "lose_hex" else rivals(state, step)
    return _matching(state, step, owners, or_bare=True)


@choice("lose_hex", "free_hex", among=_owned_hexes)
def free_hex(game: Game, step: Step, action: ChooseHex) -> None:
    game.log("lost_hex", player=game.name(game.hexes[action.hex].owner), hex=action.hex)
    change_owner(game, action.hex, None)


@choice("take_hex", among=_owned_hexes)
def take_hex(game: Game, step: Step, action: ChooseHex) -> None:
    game.log(
        "seized", player=game.name(step.player), other=game.name(game.hexes[action.hex].owner), hex=action.hex
    )
    change_owner(game, action.hex, step.player)


@automatic("move_citadel")
def move_citadel(game: Game, step: Step) -> None:
    game.then("citadel_flight", player=step.player)
