"""The flat tables in memory: built when asked for, and kept until what they are made of changes."""

import threading
from collections.abc import Iterator, Mapping
from functools import cached_property
from operator import is_not
from typing import Any

import polars as pl

from campaign_kit.rules.core.counters import count_of
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.margins import side_grade
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.players import standings
from campaign_kit.rules.core.records import Force, Player, Standing
from campaign_kit.rules.core.sliding import Slid
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import MARGINS

from .beginning import beginning, late_starts
from .columns import FLAT_TABLES
from .history import History
from .log import Log
from .pairs import Pairs
from .rolls import Rolls


class Frames(Mapping[str, pl.DataFrame]):
    """Polars frames by name, always of the latest revision."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._pairs = Pairs()
        self._sources = _Sources(history, self._pairs)
        self._built: dict[str, tuple[tuple, pl.DataFrame]] = {}
        self._told = {"rolls": Rolls(), "log": Log()}
        self._building = threading.Lock()

    def __getitem__(self, name: str) -> pl.DataFrame:
        # A clone shares the data, and keeps a caller's in-place edit out of the Parquet files.
        return self.built(name, self.history).clone()

    def __iter__(self) -> Iterator[str]:
        return iter((*FLAT_TABLES, *self._told))

    def __len__(self) -> int:
        return len(FLAT_TABLES) + len(self._told)

    def __repr__(self) -> str:
        return f"Frames({', '.join(self)})"

    def built(self, name: str, history: History) -> pl.DataFrame:
        """The same object for as long as its inputs stay the same."""
        with self._building:
            if self._sources.history is not history:
                self._sources = _Sources(history, self._pairs)
            if name in self._told:
                return self._told[name].frame(history, self._sources.holders)
            table = FLAT_TABLES[name]
            inputs = tuple(getattr(self._sources, source) for source in table.reads)
            # Tuples and dicts compare by identity first, so an untouched collection costs nothing.
            if name not in self._built or self._built[name][0] != inputs:
                rows = list(table.rows(*inputs))
                self._built[name] = inputs, pl.DataFrame(rows, schema=table.schema, orient="row")
            return self._built[name][1]

    def in_language(self, history: History, language: str) -> dict[str, pl.DataFrame]:
        """All the tables, with the log's text in this language."""
        frames = {name: self.built(name, history) for name in self}
        if language != "en":
            frames["log"] = Log(language).frame(history, _Sources(history, self._pairs).holders)
        return frames


class StandingsNow:
    """The rows that `standings` would gain if the turn ended here, without the turn and with the counters."""

    def __init__(self) -> None:
        self._read: tuple = ()
        self._rows: tuple = ()

    def frame(self, state: State) -> pl.DataFrame:
        """The same object for as long as it would be equal, since most actions change no standing."""
        read = state.players, state.hexes, state.battles, state.rules, state.own
        if not self._read or any(map(is_not, read, self._read)):
            self._read, table = read, FLAT_TABLES["standings"]
            scores = standings(state)
            rows = table.rows({state.turn: Standing(state.turn, scores)}, state.players, state.battles)
            counts = [[count_of(state, score.player, name) for score in scores] for name in state.counters]
            if (found := ([row[1:] for row in rows], state.counters, counts)) != self._rows:
                self._rows, schema = found, list(table.schema.items())[1:]
                self._frame = pl.DataFrame(found[0], schema=schema, orient="row").hstack(
                    [pl.Series(*column, pl.Int64) for column in zip(state.counters, counts, strict=True)]
                )
        return self._frame


class _Sources:
    """What a flat table can be made of: any part of the state, and these."""

    def __init__(self, history: History, pairs: Pairs) -> None:
        self.history, self.state, self._pairs = history, history.state, pairs

    def __getattr__(self, part: str) -> Any:
        return getattr(self.state, part)

    @cached_property
    def player_names(self) -> dict[int, str]:
        return {player.id: player.name for player in self.state.players.values()}

    @cached_property
    def holders(self) -> dict[int, Player]:
        """Only who has played each empire, so that a relic gained rebuilds no table."""
        players = self.state.players.values()
        return {each.id: Player(each.id, each.name, "", "", 0, former=each.former) for each in players}

    @cached_property
    def army_names(self) -> dict[int, str]:
        return {army: self.state.army_name(army) for army in self.state.armies}

    @cached_property
    def army_players(self) -> dict[int, str]:
        return {army.id: self.state.name(army.player) for army in self.state.armies.values()}

    @cached_property
    def army_members(self) -> dict[int, str]:
        members = self.state.members
        return {army.id: members[army.member].name for army in self.state.armies.values() if army.member}

    @cached_property
    def hero_names(self) -> dict[int, str]:
        return {hero.id: hero.name for hero in self.state.heroes.values()}

    @cached_property
    def battle_numbers(self) -> dict[int, int]:
        return {battle.id: battle.number for battle in self.state.battles.values()}

    @cached_property
    def empire_sizes(self) -> dict[int, int]:
        return {player: len(self.state.empire(player)) for player in self.state.players}

    @cached_property
    def slid(self) -> Slid:
        return self.state.about.slid

    @cached_property
    def past_positions(self) -> dict[int, State]:
        return {turn: self.history.kept_state(at) for turn, at in self.history.closing_revisions().items()}

    @cached_property
    def first_positions(self) -> dict[int | None, tuple[int, State]]:
        """The first turn that was played, and the position that it found; then the same by latecomer."""
        turn, revision = beginning(self.history)
        kept, late = self.history.kept_state, late_starts(self.history, revision)
        return {None: (turn, kept(revision)), **{key: (each.turn, kept(each.revision)) for key, each in late}}

    @cached_property
    def paired(self) -> frozenset[int]:
        return self._pairs.of(self.history.entries)

    @cached_property
    def grades(self) -> dict[tuple[int, int], Text]:
        """By battle and player."""
        battles = self.state.battles.values() if MARGINS in self.state.tables else ()
        sides = ((battle, side) for battle in battles for side in battle.sides)
        return {(b.id, side.player): name for b, side in sides if (name := side_grade(self.state, b, side))}

    @cached_property
    def planned_forces(self) -> dict[int, tuple[Force, ...] | None]:
        """What the sides would field today, in the battles that are still to be fought."""
        waiting = (battle for battle in self.state.battles.values() if not battle.settled)
        return {battle.id: forces(self.state, battle) for battle in waiting}
