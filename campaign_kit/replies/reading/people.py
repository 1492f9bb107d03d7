"""Whom a name in a reply stands for: a player, or a member of an empire who writes under his own name."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from campaign_kit.errors import CampaignError
from campaign_kit.keeper.lookup import folded
from campaign_kit.rules.core.edits.members import SetMember
from campaign_kit.rules.core.edits.people import SetPlayer
from campaign_kit.rules.core.state import State
from campaign_kit.storage.history import History

from ..lexicon import Scanner, nearest, stems_of, words_of
from .chats import tidy

_LONGEST = 300


class Person(NamedTuple):
    name: str
    player: int
    member: int | None = None


def everybody(state: State) -> list[Person]:
    players = [Person(each.name, each.id) for each in state.players.values() if not each.left]
    members = (each for each in state.members.values() if not (each.left or state.players[each.player].left))
    return players + [Person(each.name, each.player, each.id) for each in members]


def renamed(history: History) -> dict[str, Person]:
    """By the names that they have had, since a reply to fill in may have gone out under one."""
    now = {(each.player, each.member): each for each in everybody(history.state)}
    found: dict[str, Person] = {}
    for entry in history.undoable:
        if entry.action not in (SetPlayer.__name__, SetMember.__name__):
            continue
        for change in (each for each in entry.changes if each.collection in ("players", "members")):
            old, is_member = change.before, change.collection == "members"
            person = now.get((old.player, old.id) if is_member else (old.id, None))
            # An heir does not answer to the names of the one before him.
            if person and (is_member or old.hand_overs == history.state.players[old.id].hand_overs):
                found.setdefault(old.name, person)
    return found


def _key(name: str) -> str:
    return folded(unicodedata.normalize("NFKC", tidy(name)))


def _plain(name: str) -> tuple[str, ...]:
    return tuple(each for each in words_of(name[:_LONGEST]) if each[0].isalnum())


class People:
    def __init__(self, state: State, renamed: Mapping[str, Person] | None = None) -> None:
        self.state, self._all = state, everybody(state)
        self._spellings = [(each, each.name) for each in self._all]
        in_use = {_key(each.name) for each in self._all}
        self._spellings += [(each, old) for old, each in (renamed or {}).items() if _key(old) not in in_use]
        self._spellings += [
            (each, f"{each.name} ({state.name(each.player)})") for each in self._all if each.member
        ]
        self._by_key = {_key(name): each for each, name in self._spellings} | {
            n: e for e, n in self._spellings
        }
        self._words = {each: _plain(each.name) for each in self._all}
        self._found: dict[str, Person | CampaignError] = {}

    def exactly(self, typed: str) -> Person | None:
        return self._by_key.get(typed) or self._by_key.get(_key(typed))

    def named(self, typed: str) -> Person:
        """A greeting or a mention may come before the name. A first name will do if only one has it."""
        if typed not in self._found:
            self._found[typed] = self._looked_up(typed)
        if isinstance(found := self._found[typed], CampaignError):
            raise CampaignError(found.message)
        return found

    def knows(self, typed: str) -> bool:
        try:
            return bool(self.named(typed))
        except CampaignError:
            return False

    def _looked_up(self, typed: str) -> Person | CampaignError:
        for name in (typed, re.split(r"[:!.?,] |@\w+ ", typed)[-1]):
            if exact := self.exactly(name):
                return exact
            words, plain = words_of(name), _plain(name)
            for found in (
                {each for each, known in self._spellings if words and words_of(known) in (words, plain)},
                {each for each in self._all if plain and self._words[each][: len(plain)] == plain},
            ):
                if len(found) > 1:
                    return CampaignError("command.which_option", options=tuple(sorted(p.name for p in found)))
                if found:
                    return found.pop()
        if self.has_left(typed):
            return CampaignError("refusal.player_has_left", player=typed)
        return CampaignError("replies.unknown_name", name=typed[:100])

    def has_left(self, typed: str) -> bool:
        state = self.state
        gone = [each.name for each in (*state.players.values(), *state.members.values()) if each.left]  # type: ignore[attr-defined]
        gone += [each.name for player in state.players.values() for each in player.former]
        return _key(typed) in map(_key, gone)

    def near(self, typed: str) -> Person | None:
        name = nearest(typed, (each.name for each in self._all))
        return self.exactly(name) if name else None

    def like(self, chat_name: str) -> list[Person]:
        """Those whose whole name is in it, or failing them those whose first name begins it."""
        words = _plain(chat_name)
        whole = [each for each, own in self._words.items() if own and set(own) <= set(words)]
        return whole or [each for each, own in self._words.items() if own and own[:1] == words[:1]]

    def mentioned(self, text: str) -> set[Person]:
        """By a first name, in any case that Russian gives it."""
        stems = set(stems_of(re.sub("['’]s\\b", "", text)))
        return {each for each in self._all if stems.intersection(stems_of(each.name)[:1])}

    def is_only_a_name(self, text: str) -> bool:
        """Such as "Ann" or "Ann Tolliver", and not "Ann won"."""
        return bool(self.like(text)) and not any(word[0].islower() for word in text.split())


def player_in(state: State, words: Scanner) -> int:
    """The player who is named next. A member's name stands for his empire."""
    found = words.name((each.name, each.player) for each in everybody(state))
    if found is None:
        raise CampaignError("replies.unknown_name", name=words.next[:40] or "…")
    return found
