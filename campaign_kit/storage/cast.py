"""Whom a line of the log is about. A line has only the names of its day, and no ids."""

from campaign_kit.rules.core.messages import Line, Message, Value
from campaign_kit.rules.core.records import Hero, Member, Player

from .entries import Entry

# The values of a message that may be its subject, the surest first. The last two hold another message.
_SUBJECTS = ("player", "who", "army", "hero", "member", "new", "armies", "winners", "players", "why", "what")


class Cast:
    """The players, members and heroes, as far as the entries have been read."""

    def __init__(self) -> None:
        self._players: dict[int, Player] = {}
        self._members: dict[int, Member] = {}
        self._heroes: dict[int, Hero] = {}
        self._stirred: set[int] = set()  # the players with whose heroes the last entry had to do

    def read(self, entry: Entry) -> None:
        kept: dict[str, dict] = {"players": self._players, "members": self._members, "heroes": self._heroes}
        self._stirred = set()
        for change in entry.changes:
            record = change.after or change.before
            if change.collection in kept and change.after:
                kept[change.collection][change.id] = change.after
            elif change.collection in kept:
                kept[change.collection].pop(change.id, None)
            if change.collection == "heroes" or (change.collection == "deeds" and record.hero):
                self._stirred.add(record.player)

    def name(self, player: int | None) -> str | None:
        return self._players[player].name if player in self._players else None

    def subject(self, line: Line) -> int | None:
        """Of a line of the entry that was read last. None unless it is one player's alone."""
        if line.throw:
            return line.throw.player
        players = self._behind("", line.message)
        return players.pop() if len(players) == 1 else None

    def _behind(self, role: str, value: Value) -> set[int]:
        match value:
            case Message(values=values):
                found = (self._behind(each, values[each]) for each in _SUBJECTS if each in values)
                return next(filter(None, found), set())
            case tuple():
                return {player for each in value for player in self._behind(role, each)}
            case str() if role in ("army", "armies"):
                return self._people(value.rpartition(" ")[0])  # "Ann II" is Ann's
            case str() if role == "hero":
                return self._masters(value)
            case str() if role in ("who", "new"):
                return self._people(value) or self._masters(value)
            case str() if role not in ("why", "what"):
                return self._people(value)
        return set()

    def _people(self, name: str) -> set[int]:
        players = {key for key, each in self._players.items() if each.name == name}
        return players or {
            each.player for each in self._members.values() if each.name == name and not each.left
        }

    def _masters(self, hero: str) -> set[int]:
        """Two players may each have a hero of this name."""
        players = {each.player for each in self._heroes.values() if each.name == hero}
        return players & self._stirred or players
