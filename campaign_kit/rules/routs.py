"""Retreats and removals, whatever their cause."""

from .actions import ChooseHex
from .agenda import automatic, choice
from .game import Game
from .hexes import distance
from .records import Step
from .state import State
from .subjects import army_of


def _held_against(state: State, player: int) -> set[str | None]:
    return {army.hex for army in state.armies.values() if army.player != player}


@automatic("removal")
def remove(game: Game, step: Step) -> None:
    army = army_of(game, step)
    if army.hex:
        game.edit(army, hex=None, removed=True)
        game.then("refuge", player=army.player, army=army.id)


def _refuges(state: State, step: Step) -> list[ChooseHex]:
    army = army_of(state, step)
    if army.hex:
        return []
    if state.traits(army.player, "regroup"):
        taken = _held_against(state, army.player)
    elif state.traits(army.player, "shelter"):
        taken = {other.hex for other in state.armies.values()}
    else:
        return []
    return [
        ChooseHex(name) for name in state.empire(army.player) if name not in taken and state.passable(name)
    ]


def _stays_removed(game: Game, step: Step) -> None:
    if army_of(game, step).removed:
        game.log("removed", army=game.army_name(army_of(game, step).id))


@choice("refuge", among=_refuges, otherwise=_stays_removed, skipped=_stays_removed)
def take_refuge(game: Game, step: Step, action: ChooseHex) -> None:
    army = game.edit(army_of(game, step), hex=action.hex, removed=False, retreated=True)
    game.log("took_refuge", army=game.army_name(army.id), hex=action.hex)


def _retreats(state: State, step: Step) -> list[ChooseHex]:
    army = army_of(state, step)
    if not army.hex:
        return []
    taken = _held_against(state, army.player)
    free = [name for name in state.within(army.hex, 1) if name not in taken]
    capital = state.capital(army.player)
    home = (capital,) if capital else state.empire(army.player) or (army.hex,)
    away = {name: min(distance(name, own) for own in home) for name in free}
    return [ChooseHex(name) for name in free if away[name] == min(away.values())]


@choice("retreat", among=_retreats, otherwise=remove)
def retreat(game: Game, step: Step, action: ChooseHex) -> None:
    army = game.edit(army_of(game, step), hex=action.hex, retreated=True)
    game.log("retreated", army=game.army_name(army.id), hex=action.hex)
