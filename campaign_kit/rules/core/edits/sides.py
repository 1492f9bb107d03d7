"""From the players that an organiser names for a battle to its sides."""

from msgspec import UNSET, UnsetType, structs

from .. import limits
from ..members import member_in
from ..messages import Refusal
from ..records import Battle, Record, Side
from ..state import State


class Entrant(Record, frozen=True):
    """One player's part in a battle. Those with the same `team` fight together; with none, he is alone.

    An army that is not given is chosen for him, and None is a garrison. `points` is his own agreed size.
    """

    player: int
    team: int | None = None
    army: int | UnsetType | None = UNSET
    points: int | None = None
    bonus: int = 0
    stand_in: str = ""
    member: int | None = None


def size(points: int | None) -> int | None:
    return None if points is None else limits.whole_number(points, 1, limits.POINTS)


def sides_of(state: State, entrants: tuple[Entrant, ...], where: str | None) -> tuple[Side, ...]:
    teams: dict[object, int] = {}
    sides: dict[int, Side] = {}
    for each in entrants:
        player = state.find("players", each.player)
        if player.id in sides:
            raise Refusal("twice_in_battle", player=player.name)
        team = teams.setdefault(("alone", player.id) if each.team is None else each.team, len(teams))
        army = _likeliest_army(state, player.id, where) if each.army is UNSET else each.army
        if army is not None and state.find("armies", army) not in state.armies_of(player.id):
            raise Refusal("not_own_army", player=player.name)
        bonus = limits.whole_number(each.bonus, 0, limits.POINTS)
        sides[player.id] = Side(
            player.id,
            team,
            army,
            state.heroes_in(army),
            size(each.points),
            bonus,
            limits.optional_name(each.stand_in),
            "" if each.member is None else _member_name(state, each.member, player.id),
        )
    if len(teams) < 2:
        raise Refusal("one_sided")
    return tuple(sides.values())


def _member_name(state: State, key: int, player: int) -> str:
    member = state.find("members", key)
    if member.player != player:
        raise Refusal("unknown_members", name=member.name)
    return member.name


def _likeliest_army(state: State, player: int, where: str | None) -> int | None:
    there = [army for army in state.armies_at(where) if army.player == player]
    return next((army.id for army in (*there, *state.system.free_armies(state, player))), None)


def check_present(state: State, sides: tuple[Side, ...]) -> None:
    for side in sides:
        if state.players[side.player].left:
            raise Refusal("player_has_left", player=state.name(side.player))
        if (member := member_in(state, side)) and member.left:
            raise Refusal("player_has_left", player=member.name)


def resided(state: State, old: Battle, entrants: tuple[Entrant, ...], where: str | None) -> tuple[Side, ...]:
    """Whoever was in the battle keeps his army, and with it the heroes who mustered."""
    was = {side.player: side for side in old.sides}
    kept = (
        structs.replace(each, army=was[each.player].army)
        if each.army is UNSET and each.player in was
        else each
        for each in entrants
    )
    sides = sides_of(state, tuple(kept), where)
    check_present(state, sides)
    sides = tuple(
        structs.replace(side, member=side.member or was.get(side.player, side).member) for side in sides
    )
    return tuple(
        structs.replace(side, heroes=was[side.player].heroes)
        if side.player in was and was[side.player].army == side.army
        else side
        for side in sides
    )


def entrants_of(battle: Battle) -> tuple[Entrant, ...]:
    """A battle's sides as `ChangeBattle` takes them."""
    return tuple(Entrant(s.player, s.team, s.army, s.agreed, s.bonus, s.stand_in) for s in battle.sides)
