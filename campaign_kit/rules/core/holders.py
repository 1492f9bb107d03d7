"""Who played an empire when. Land and heroes go with the empire; games and dice stay with the person."""

from .members import member_in, race_of
from .messages import Message, Text, message
from .records import Battle, Deed, Holder, Player, Side
from .state import State, numeral


def name_in(player: Player, side: Side) -> str:
    """What the empire was called when it fought."""
    return side.member if any(each.name == side.member for each in player.former) else player.name


def side_name(state: State, side: Side) -> str:
    return name_in(state.players[side.player], side)


def then_and_now(state: State, battle: Battle, player: int) -> str | Message:
    """Such as "Boris (now Zoe)": the game was his, and what it left to settle is his heir's."""
    now = state.name(player)
    then = side_name(state, battle.side(player)) if player in battle.players else now
    return now if then == now else message("taken.then_and_now", then=then, now=now)


def side_title(state: State, side: Side) -> str:
    """Such as "Ann", or "Ann (Red)" for a member of a team."""
    name = side_name(state, side)
    return f"{side.member} ({name})" if side.member not in ("", name) else name


def side_race(state: State, side: Side) -> Text:
    if member := member_in(state, side):
        return race_of(state, member)
    player = state.players[side.player]
    races = (each.race for each in reversed(player.former) if each.name == side.member)
    return state.race_named(next(races, player.race))


def side_army(state: State, side: Side) -> str:
    """Such as "Ann II". A garrison has no name."""
    return "" if side.army is None else f"{side_name(state, side)} {numeral(state.armies[side.army].number)}"


def team_in(state: State, battle: Battle, team: list[int]) -> str:
    return " + ".join(side_title(state, battle.side(player)) for player in team)


def winner_names(state: State, battle: Battle) -> tuple[str, ...]:
    return tuple(side_title(state, side) for side in battle.sides if side.result == "win")


def name_at(player: Player, deed: Deed) -> str:
    """Who held the empire when this happened."""
    return next((each.name for each in player.former if deed.id <= each.last_id), player.name)


def holder_now(state: State, player: int | None) -> int:
    """For `holder_name`, which then follows a renaming but not a hand-over."""
    return len(state.players[player].former) if player else 0


def holder_name(state: State, player: int | None, holder: int) -> str:
    former = state.players[player].former[holder:] if player else ()
    return former[0].name if former else state.name(player)


def holder_in(player: Player, turn: int) -> Holder | None:
    """The former player who saw this turn out, if one did."""
    return next((each for each in player.former if turn < each.turn), None)
