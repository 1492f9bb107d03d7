"""When it is, in the words of every screen and export."""

from . import limits
from .messages import Message, message
from .state import State


def when(state: State) -> Message:
    """Such as "Turn 2 of 12 · Spring"."""
    if state.setting_up:
        return message("phase.setup")
    if (turns := last_turn(state)) is None:
        return turn_title(state, state.turn)
    return _in_season(state, state.turn, message("dashboard.turn", turn=state.turn, turns=turns))


def last_turn(state: State) -> int | None:
    """None for a campaign that goes on until somebody wins."""
    return state.rules.turns if state.rules.turns < limits.TURNS else None


def turn_title(state: State, turn: int) -> Message:
    return _in_season(state, turn, message("game.turn", turn=turn))


def _in_season(state: State, turn: int, date: Message) -> Message:
    season = state.season(turn).name
    return message("parts.in_season", date=date, season=season) if season else date
