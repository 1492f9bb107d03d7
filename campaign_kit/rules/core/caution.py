"""Measures of harm that several kinds of choice share, for their sensible answers. Lower is better."""

from .actions import ChooseHex, ChoosePlayer
from .agenda import who
from .records import Step
from .state import State


def from_home(state: State, step: Step, option: ChooseHex) -> tuple[bool, float]:
    """The player's own land first, and then the nearest to the capital."""
    capital = state.capital(who(step))
    away = state.atlas.distance(option.hex, capital or option.hex)
    return state.hexes[option.hex].owner != step.player, away


def goodwill(state: State, player: int, other: int | None) -> int:
    """Harm goes to the enemy before a stranger, to the ally after them, and last of all to oneself."""
    record = state.players[player]
    return {record.enemy: -1, record.ally: 1, player: 2}.get(other, 0)


def by_goodwill(state: State, step: Step, option: ChoosePlayer) -> int:
    return goodwill(state, who(step), option.player)
