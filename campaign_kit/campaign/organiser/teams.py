"""The members of teams, and alliances."""

from collections.abc import Iterable

from campaign_kit.keeper.lookup import battle_id, member_id, several
from campaign_kit.rules.core.edits import members

from .battles import BattleRef
from .powers import KEEP, Powers, Warnings


class TeamPowers(Powers):
    def add_member(self, player: str, name: str, *, race: str = "", reason: str = "") -> Warnings:
        """Somebody joins an empire, or comes back to it. He has his own link, rosters and record."""
        return self._do(members.AddMember(self._player(player), name, race), reason)

    def set_member(self, member: str, *, name: str = KEEP, race: str = KEEP, reason: str = "") -> Warnings:
        """Rename a member, or change his race. With "" he has the empire's."""
        return self._do(members.SetMember(member_id(self._state, member), name, race), reason)

    def remove_member(self, member: str, *, reason: str = "") -> Warnings:
        """A member leaves. His link stops working, and his record stays."""
        return self._do(members.RemoveMember(member_id(self._state, member)), reason)

    def assign_member(self, battle: BattleRef, member: str, *, reason: str = "") -> Warnings:
        """Say who plays, or played, this battle for his empire."""
        state = self._state
        return self._do(members.AssignMember(battle_id(state, battle), member_id(state, member)), reason)

    def set_alliance(self, name: str, players: Iterable[str], *, reason: str = "") -> Warnings:
        """These empires have a total in the standings. With none, the alliance ends."""
        return self._do(members.SetAlliance(name, tuple(map(self._player, several(players)))), reason)
