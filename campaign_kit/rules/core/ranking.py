"""Who is ahead: by the game's way of winning, and then by the club's tie-breaks in their order."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from .holders import name_in, side_name
from .records import Battle, Player, Side
from .scores import lead_of
from .state import State


class Tally(NamedTuple):
    """A forfeit counts as played."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0


def tally(sides: Iterable[Side]) -> Tally:
    results = [side.result for side in sides if side.result]
    return Tally(len(results), results.count("win"), results.count("draw"), results.count("loss"))


def own_tally(player: Player, sides: Iterable[Side], holder: str = "") -> Tally:
    """Games stay with whoever played them, here as in the tie-breaks."""
    return tally(
        side for side in sides if (side.member == holder if holder else name_in(player, side) == player.name)
    )


def games(state: State, player: int) -> list[tuple[Battle, Side]]:
    """Those of an empire that have a result."""
    played = (battle for battle in state.battles.values() if battle.played)
    return [(battle, side) for battle in played for side in battle.sides if side.player == player]


def member_tally(state: State, player: int, member: str) -> Tally:
    return tally(side for _, side in games(state, player) if side.member == member)


def _is_own(state: State, side: Side) -> bool:
    """Whether it was played by whoever has the empire now."""
    return side_name(state, side) == state.name(side.player)


def _own_games(state: State, player: int) -> list[tuple[Battle, Side]]:
    return [(battle, side) for battle, side in games(state, player) if _is_own(state, side)]


def _record(state: State, player: int) -> Tally:
    return tally(side for _, side in _own_games(state, player))


def _between(state: State, player: int, level: list[int]) -> int:
    """Wins less losses against those who are level with him."""
    return sum(
        (other.player in battle.beaten_by(player)) - (player in battle.beaten_by(other.player))
        for battle, _ in _own_games(state, player)
        for other in battle.sides
        if other.player in level and _is_own(state, other)
    )


_TIE_BREAKS: dict[str, Callable[[State, int, list[int]], int]] = {
    "relics": lambda state, player, _: state.players[player].relics,
    "wins": lambda state, player, _: _record(state, player).won,
    "between": _between,
    "margin": lambda state, player, _: sum(lead_of(*game) for game in _own_games(state, player)),
    "scored": lambda state, player, _: sum(side.score or 0 for _, side in _own_games(state, player)),
    "losses": lambda state, player, _: -_record(state, player).lost,
    "hexes": lambda state, player, _: len(state.empire(player)),
    "cities": lambda state, player, _: len(state.built(player, "city", "capital")),
    "fortresses": lambda state, player, _: len(state.built(player, "fortress")),
}


def ranked(state: State) -> list[list[int]]:
    """Groups of equals, best first. The landless are last, and those who have left are not ranked."""
    present = (each for each in state.players.values() if not each.left)
    merits = {each.id: state.system.merit(state, each) if state.empire(each.id) else () for each in present}
    groups = _grouped(merits)
    landless = [groups.pop()] if groups and not merits[groups[-1][0]] else []
    return [*(equals for group in groups for equals in _parted(state, group)), *landless]


def _parted(state: State, level: list[int]) -> Iterator[list[int]]:
    """Whoever is still level after one tie-break has parted them starts again from the first."""
    for name in state.rules.tie_breaks if len(level) > 1 else ():
        groups = _grouped({player: _TIE_BREAKS[name](state, player, level) for player in level})
        if len(groups) > 1:
            for group in groups:
                yield from _parted(state, group)
            return
    yield level


def _grouped(values: Mapping[int, Any]) -> list[list[int]]:
    best_first = sorted(values, key=values.__getitem__, reverse=True)
    return [list(group) for _, group in groupby(best_first, key=values.__getitem__)]
