"""Whom a name in a reply stands for: a player, or a member of an empire who writes under his own name."""

import re
from typing import NamedTuple

from campaign_kit.errors import CampaignError
from campaign_kit.keeper.lookup import folded
from campaign_kit.rules.core.state import State

from ..lexicon import Scanner, words_of


class Person(NamedTuple):
    name: str
    player: int
    member: int | None = None


def _everybody(state: State) -> list[Person]:
    players = [Person(each.name, each.id) for each in state.players.values() if not each.left]
    members = (each for each in state.members.values() if not (each.left or state.players[each.player].left))
    return players + [Person(each.name, each.player, each.id) for each in members]


def writer_of(state: State, typed: str) -> Person:
    """A greeting, sender or mention may come before the name. A first name will do if only one has it."""
    people = _everybody(state)
    spellings = [(each, each.name) for each in people]
    spellings += [(each, f"{each.name} ({state.name(each.player)})") for each in people if each.member]
    for name in (typed, re.split(r"[:!.?,] |@\w+ ", typed)[-1]):
        words = words_of(name)
        plain = tuple(each for each in words if each[0].isalnum())
        for found in (
            {each for each, known in spellings if folded(known) == folded(name)},
            {each for each, known in spellings if words and words_of(known) in (words, plain)},
            {each for each in people if plain and words_of(each.name)[: len(plain)] == plain},
        ):
            if len(found) > 1:
                raise CampaignError("command.which_option", options=tuple(sorted(p.name for p in found)))
            if found:
                return found.pop()
    gone = [each.name for each in state.players.values() if each.left]
    gone += [each.name for each in state.members.values() if each.left]
    if folded(typed) in map(folded, gone):
        raise CampaignError("refusal.player_has_left", player=typed)
    raise CampaignError("replies.unknown_name", name=typed[:100])


def player_in(state: State, words: Scanner) -> int:
    """The player who is named next. A member's name stands for his empire."""
    found = words.name((each.name, each.player) for each in _everybody(state))
    if found is None:
        raise CampaignError("replies.unknown_name", name=words.next[:40] or "…")
    return found
