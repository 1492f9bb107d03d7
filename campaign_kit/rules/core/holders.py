"""Who played an empire when. Land and heroes go with the empire; games and dice stay with the person."""

from .records import Battle, Deed, Holder, Player, Side
from .state import State


def former_holder(player: Player, side: Side) -> Holder | None:
    return next((each for each in reversed(player.former) if each.name == side.member), None)


def side_name(state: State, side: Side) -> str:
    """What the empire was called when it fought."""
    player = state.players[side.player]
    return (former_holder(player, side) or player).name


def winner_names(state: State, battle: Battle) -> tuple[str, ...]:
    return tuple(side_name(state, side) for side in battle.sides if side.result == "win")


def name_at(player: Player, deed: Deed) -> str:
    """Who held the empire when this happened."""
    return next((each.name for each in player.former if deed.id <= each.last_id), player.name)


def holder_in(player: Player, turn: int) -> Holder | None:
    """The former player who saw this turn out, if one did."""
    return next((each for each in player.former if turn < each.turn), None)
