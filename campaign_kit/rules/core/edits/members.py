"""Teams: the members of an empire, whose game a battle is, and alliances of empires."""

from typing import ClassVar

from msgspec import UNSET, UnsetType

from .. import limits
from ..accounts import is_provisional
from ..actions import Edit, battle_label
from ..draft import Draft
from ..fighting import edit_side
from ..members import members_of, race_of, with_members
from ..messages import Refusal
from ..records import Army, Member
from ..state import State
from .post import settle_reported


def _unused_name(state: State, typed: object, player: int, but: int | None = None) -> str:
    """One who has left a team may join another under the same name."""
    name = limits.clean_name(typed)
    rivals = (each for each in state.members.values() if each.id != but)
    taken = [each.name for each in rivals if each.player == player or not each.left]
    if name.casefold() in map(str.casefold, (*taken, *map(state.name, state.players))):
        raise Refusal("name_in_use", name=name)
    return name


class AddMember(Edit, frozen=True):
    """He gets a roster for each of the empire's armies. One who had left this team has his own back."""

    player: int
    name: str
    race: str = ""

    def apply(self, draft: Draft) -> None:
        player, race = draft.find("players", self.player), limits.optional_name(self.race)
        if player.left:
            raise Refusal("player_has_left", player=player.name)
        if len(members_of(draft, player.id)) >= limits.MEMBERS:
            raise Refusal("too_many_members", limit=limits.MEMBERS)
        wanted = limits.clean_name(self.name).casefold()
        gone = (each for each in draft.members.values() if each.left and each.player == player.id)
        if old := next((each for each in gone if each.name.casefold() == wanted), None):
            _unused_name(draft, old.name, player.id, but=old.id)
            member = draft.edit(old, left=False, race=race or old.race)
        else:
            name = _unused_name(draft, self.name, player.id)
            member = draft.put(Member(draft.new_id(), player.id, name, race))
            for number in [army.number for army in draft.armies_of(player.id) if not army.extra] or [1]:
                draft.put(Army(draft.new_id(), player.id, number, removed=True, member=member.id))
        draft.log("member_joined", member=member.name, player=player.name)


class SetMember(Edit, frozen=True):
    """A field that is not given stays as it is. With an empty race he has the empire's."""

    member: int
    name: str | UnsetType = UNSET
    race: str | UnsetType = UNSET

    def apply(self, draft: Draft) -> None:
        old = member = draft.find("members", self.member)
        if self.name is UNSET and self.race is UNSET:
            raise Refusal("nothing_to_change")
        if self.name is not UNSET:
            member = draft.edit(old, name=_unused_name(draft, self.name, old.player, but=old.id))
            _rename_in_battles(draft, old, member.name, settled_too=True)
            draft.log("player_renamed", old=old.name, player=member.name)
        if self.race is not UNSET:
            member = draft.edit(member, race=limits.optional_name(self.race))
            draft.log("race_changed", player=member.name, race=race_of(draft, member))


def _rename_in_battles(draft: Draft, member: Member, name: str, *, settled_too: bool) -> list[int]:
    """Returns the battles that were his."""
    own = [
        battle.id
        for battle in draft.battles.values()
        if settled_too or not battle.settled
        if any((side.player, side.member) == (member.player, member.name) for side in battle.sides)
    ]
    for battle in own:
        edit_side(draft, battle, member.player, member=name)
    return own


class RemoveMember(Edit, frozen=True):
    """His record and rosters are kept, and his unfought battles go back to the team."""

    member: int

    def apply(self, draft: Draft) -> None:
        member = draft.find("members", self.member)
        if member.left:
            raise Refusal("player_has_left", player=member.name)
        for due in [each for each in draft.battles_of_turn() if member.player in each.players]:
            if due.side(member.player).member == member.name and not is_provisional(draft, due):
                settle_reported(draft, due)
        draft.edit(member, left=True)
        draft.log("member_left", member=member.name, player=draft.name(member.player))
        for battle in _rename_in_battles(draft, member, "", settled_too=False):
            draft.warn(
                "battle_unmanned", player=draft.name(member.player), battle=battle_label(draft, battle)
            )
            if draft.post.revision:  # only he was asked about its spoils
                draft.amend("post", heirs=(*draft.post.heirs, member.player))


class AssignMember(Edit, frozen=True):
    """Whose game a battle is. Until it has a result, that is for his team to say."""

    battle: int
    member: int

    is_ruling: ClassVar[bool] = False

    def open_to(self, state: State, player: int) -> bool:
        own = any(each.id == self.member for each in members_of(state, player))
        return own and not state.find("battles", self.battle).settled

    def apply(self, draft: Draft) -> None:
        battle = draft.put(with_members(draft, draft.find("battles", self.battle), [self.member]))
        draft.log(
            "member_plays", member=draft.members[self.member].name, battle=battle_label(draft, battle.id)
        )


class SetAlliance(Edit, frozen=True):
    """These empires, and no others, make up the alliance of this name. An empire is in one at most."""

    name: str
    players: tuple[int, ...]

    def apply(self, draft: Draft) -> None:
        name = limits.clean_name(self.name)
        joining = [draft.find("players", key) for key in dict.fromkeys(self.players)]
        old = [each for each in draft.players.values() if each.alliance.casefold() == name.casefold()]
        if not joining and not old:
            raise Refusal("empty_alliance")
        for player in old:
            draft.edit(player, alliance="")
        for player in joining:
            draft.edit(player, alliance=name)
        names = tuple(each.name for each in joining)
        draft.log("alliance_set" if names else "alliance_ended", name=name, players=names)
