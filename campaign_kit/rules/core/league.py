"""The standings as every screen and export shows them: empires, their members, and alliances."""

from collections.abc import Callable
from typing import NamedTuple

from .members import race_of
from .messages import Message, Text, message
from .players import standings
from .ranking import Tally, games, member_tally, own_tally
from .records import Member, Score
from .state import State


class Column(NamedTuple):
    """A figure that each empire has. `phrase` says it in a sentence, as "7 hexes"."""

    name: str
    heading: Message
    of: Callable[[Score], int]
    phrase: Callable[[int], Message]


class Person(NamedTuple):
    member: Member
    race: Text
    record: Tally


class Alliance(NamedTuple):
    name: str
    scores: tuple[Score, ...]

    @property
    def score(self) -> int:
        return sum(each.score for each in self.scores)

    def total(self, column: Column) -> int:
        return sum(map(column.of, self.scores))


class League:
    def __init__(self, state: State) -> None:
        self._state = state
        self.scores = standings(state)
        self.by_worth = any(each.score != each.hexes for each in self.scores)

    @property
    def columns(self) -> list[Column]:
        """Only those that mean something in this campaign."""
        found = [_column("score", "teams.score", "teams.with_score")] if self.by_worth else []
        found.append(_column("hexes", "dashboard.hexes", "game.hexes"))
        if self._state.has("relics"):
            found.append(_column("relics", "dashboard.relics", "game.relics"))
        return [*found, *(_counter_column(*self._state.own.names_of(each)) for each in self._state.counters)]

    def holdings(self, score: Score) -> tuple[Message, ...]:
        return tuple(column.phrase(column.of(score)) for column in self.columns)

    def record(self, player: int, holder: str = "") -> Tally:
        """Of whoever has the empire now, or of a former `holder`."""
        sides = (side for _, side in games(self._state, player))
        return own_tally(self._state.players[player], sides, holder)

    def members(self, player: int | None = None) -> list[Person]:
        """Best record first. One who has left is listed if he played."""
        state = self._state
        people = (
            Person(each, race_of(state, each), member_tally(state, each.player, each.name))
            for each in state.members.values()
            if player in (None, each.player)
        )
        listed = (each for each in people if each.record.played or not each.member.left)
        return sorted(listed, key=lambda each: (-each.record.won, -each.record.drawn, each.record.lost))

    @property
    def alliances(self) -> list[Alliance]:
        """The highest total first."""
        found: dict[str, tuple[Score, ...]] = {}
        for score in self.scores:
            if name := self._state.players[score.player].alliance:
                found[name] = (*found.get(name, ()), score)
        return sorted(map(Alliance._make, found.items()), key=lambda each: -each.score)


def record_words(record: Tally) -> Message:
    return message("teams.record", **record._asdict())


def _counter_column(counter: str, *former: str) -> Column:
    name = message(f"counter.{counter}")
    return Column(
        counter,
        name,
        lambda score: sum(count for held, count in score.counters if held in (counter, *former)),
        lambda count: message("own_things.count", counter=name, count=count),
    )


def _column(name: str, heading: str, phrase: str) -> Column:
    return Column(
        name, message(heading), lambda score: getattr(score, name), lambda count: message(phrase, count=count)
    )
