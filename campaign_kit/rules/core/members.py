"""The people of an empire that is a team: who they are, whose game a battle is, and what they bring."""

from collections.abc import Iterable

from msgspec import structs

from .messages import Refusal, Text
from .parts import row_in_play
from .records import Army, Battle, Member, Side, Step
from .state import State, Trait
from .tables import Note, Row, plain_name


def members_of(state: State, player: int) -> list[Member]:
    """Those who have not left."""
    return [each for each in state.members.values() if each.player == player and not each.left]


def member_in(state: State, side: Side) -> Member | None:
    found = (
        each for each in state.members.values() if (each.player, each.name) == (side.player, side.member)
    )
    return next(found, None)


def answering_for(state: State, side: Side) -> Member | None:
    """The member whose game it is. If he has left, it is the whole team's again."""
    member = member_in(state, side)
    return member if member and not member.left else None


def race_of(state: State, member: Member) -> Text:
    return state.race_named(member.race or state.players[member.player].race)


def race_row_in(state: State, side: Side) -> Row | None:
    """The race whose bonus a side has at the table. A member's own must be the row's name, and no alias."""
    member = member_in(state, side)
    if member is None or plain_name(member.race) in ("", plain_name(state.players[side.player].race)):
        return state.race_row(side.player)
    row = state.tables["races"].titled(member.race)
    return row and row_in_play(row, state.off)


def traits_in(state: State, side: Side, name: str) -> list[Trait]:
    """Like `State.traits`, with the race of whoever plays the battle."""
    traits = state.traits(side.player, name)
    if not side.member:
        return traits
    row = race_row_in(state, side)
    own = (
        [(each, Note(row.name, row.text, "races")) for each in row.effects if each.name == name]
        if row
        else []
    )
    return [*own, *(trait for trait in traits if trait[1].table != "races")]


def side_at(state: State, step: Step, player: int) -> Side:
    """His side in the battle that a step is about, or else one that stands for the empire."""
    battle = state.battles.get(step.battle or 0)
    return battle.side(player) if battle and player in battle.players else Side(player, 0)


def rosters_of(state: State, member: int) -> list[Army]:
    return [army for army in state.armies.values() if army.member == member]


def roster_army(state: State, side: Side) -> int | None:
    """Whose list a side fields: its member's for that army, or his first, or with none the army's own."""
    member, army = member_in(state, side), state.armies.get(side.army or 0)
    written = [each for each in (rosters_of(state, member.id) if member else ()) if state.roster(each.id)]
    matching = [each for each in written if army and each.number == army.number]
    return next((each.id for each in (*matching, *written)), side.army)


def with_members(state: State, battle: Battle, named: Iterable[int]) -> Battle:
    """The battle as these members play it. An empire's only member needs no naming."""
    names: dict[int, str] = {}
    for member in (state.find("members", key) for key in named):
        if member.player not in battle.players:
            raise Refusal("not_in_battle", player=member.name)
        if member.left and not battle.settled:
            raise Refusal("player_has_left", player=member.name)
        if names.setdefault(member.player, member.name) != member.name:
            raise Refusal("one_member_a_side", player=state.name(member.player))
    for side in battle.sides:
        if not side.member and len(team := members_of(state, side.player)) == 1:
            names.setdefault(side.player, team[0].name)
    sides = (structs.replace(side, member=names.get(side.player, side.member)) for side in battle.sides)
    return structs.replace(battle, sides=tuple(sides)) if names else battle
