"""A game as one value. The engine, the edits and every layer above know a game only through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from .dice import Die
from .house_rules import HouseRules
from .ledger import Task
from .maps import ROOMY, Country
from .messages import Message, Refusal
from .records import BUILDINGS, SETUP, Army, Battle, Hero, Player, Side, Step
from .tables import ROLLS, Row
from .vocabulary import VOCABULARY, Term

if TYPE_CHECKING:
    from .actions import Action, Edit
    from .draft import Draft
    from .orders import OrderRules
    from .questions import Choice
    from .state import State

ExtraRoll = Callable[["State", list[int], Hero | None, str | None], list[tuple[str, dict[str, Any]]]]
Bot = Callable[["State", Step, Sequence[Any], Random], "Action"]


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Phase:
    """`begin` adds its steps, and it ends when none are left. `told_in` is a part of a turn's chronicle."""

    name: str
    begin: Callable[[Draft], None]
    told_in: str = "opening"


@dataclass(frozen=True, kw_only=True)
class System:
    """Names of steps, phases, tables and effects are keys of words, so each means the same in every game."""

    name: str
    setup: Callable[[Draft], None]
    phases: tuple[Phase, ...]
    battle_phase: str
    bonus_phase: str  # from which on lumps of points are given to battles
    options: type[HouseRules]
    tables: Mapping[str, Die | None]  # with the die of those that are rolled on; all games have "races"
    effects: Mapping[str, Term]
    parts: frozenset[str] = frozenset()  # see `State.has`
    counters: tuple[str, ...] = ()  # each is the key of its words, `counter.NAME`
    buildings: tuple[str, ...] = BUILDINGS[:-1]  # a wizard's tower is of use only with events
    country: Country = ROOMY
    check_map: Callable[[State], object] = _nothing  # refuses a kind of map on which it cannot be played
    needs_race: bool = True
    # The house rules that follow from each answer to "how many games a month?". The usual answer has none.
    paces: Mapping[str, Mapping[str, object]] = field(default_factory=dict)

    # Winning: a player's merit, highest best, and whether a turn's end ends the campaign before its time.
    merit: Callable[[State, Player], tuple[int, ...]]
    is_won: Callable[[State], object] = _nothing
    # Before the clock goes to a turn and phase: the next turn's first, or any that the organiser names.
    pass_time: Callable[[Draft, int, str], object] = _nothing
    adapt: Callable[[Draft, Any], object] = _nothing  # the position to new house rules, given the old

    # A player gets what he starts with; is asked for a whole new empire; is asked for what stands on his
    # land, which is new or was his before.
    equip: Callable[[Draft, int], object] = _nothing
    settle: Callable[[Draft, int], object]
    resettle: Callable[[Draft, int, bool], object] = _nothing
    on_joining: tuple[str, ...] = ()  # kinds of step for a late joiner

    # Battles. `toll` is what a result does at once, `aftermath` adds its rolls, and `reward` what it earns.
    free_armies: Callable[[State, int], Sequence[Army]] = _nothing
    storms: Callable[[State, int], object] = _nothing  # whether this turn's may be fought as a storm
    before_result: tuple[str, ...] = ()  # kinds of step
    toll: Callable[[Draft, Battle], object] = _nothing
    aftermath: Callable[[Draft, Battle], object] = _nothing
    reward: Callable[[Draft, Battle], object]
    is_graded: Callable[[Battle], bool] = lambda battle: battle.kind != "recorded"
    # Pays or claims back the difference in what is tallied by the round, given the position before.
    retally: Callable[[Draft, State, Battle], object] = _nothing
    after_return: Callable[[Draft, State, Task], object] = _nothing  # or a tick, given the position before
    # What is left to settle when a side's result is corrected, given whether the aftermath is made again.
    to_settle: Callable[[State, Battle, Side, Side, bool], Iterable[Message]] = _nothing

    orders: OrderRules | None = None
    # By post: the dice to throw before their turn, by player the rows that those gave, the choices that can
    # be seen to come, and the lines of the log that the news passes on.
    roll_ahead: Callable[[Draft], object] = _nothing
    rolled_ahead: Callable[[State], Mapping[int, Row]] = lambda state: {}
    foresee: Callable[[State], Sequence[Choice]] = _nothing
    news: frozenset[str] = frozenset()
    news_of_one_turn: frozenset[str] = frozenset()  # which would mislead in the next, if it were not dated

    story: Mapping[str, str] = field(default_factory=dict)  # see telling.py

    # From what was played on paper: answers one open decision and says whether it did; enters all it can.
    follow_paper: Callable[[Draft], object] = _nothing
    go_on_with_paper: Edit | None = None
    rename_on_paper: Callable[[Draft, str, str], object] = _nothing  # a building, in the cells that wait

    # By name, the rolls that the organiser may award: their steps for these players, hero and hex.
    extra_rolls: Mapping[str, ExtraRoll] = field(default_factory=dict)
    # By kind of step, where a bot should do better than any option at random.
    bots: Mapping[str, Bot] = field(default_factory=dict)

    @cached_property
    def phase_names(self) -> tuple[str, ...]:
        """The set-up, and then a turn's."""
        return (SETUP, *(phase.name for phase in self.phases))

    def order(self, phase: str) -> int:
        if phase not in self.phase_names:
            raise Refusal("unknown_phase", name=str(phase)[:40], known=self.phase_names)
        return self.phase_names.index(phase)

    def phase(self, name: str) -> Phase:
        return (Phase(SETUP, self.setup), *self.phases)[self.order(name)]

    def told_in(self, part: str) -> str:
        """The phase whose name heads this part of a turn's chronicle."""
        return next(phase.name for phase in self.phases if phase.told_in == part)

    def phase_of(self, battle: Battle) -> str:
        """The one in which it is fought. A finale closes its turn."""
        return self.phase_names[-1] if battle.kind == "finale" else self.battle_phase


SYSTEMS: dict[str, System] = {}


def register(system: System) -> None:
    """A table's file is read with no campaign at hand, so its rolls and effects are known by name."""
    rolls = {name: die.totals for name, die in system.tables.items() if die}
    for known, own in ((ROLLS, rolls), (VOCABULARY, system.effects)):
        if clashes := [name for name in own if known.get(name, own[name]) != own[name]]:
            raise ValueError(f"Two games mean different things by {clashes}")
    ROLLS.update(rolls)
    VOCABULARY.update(system.effects)
    SYSTEMS[system.name] = system


def system_named(name: str) -> System:
    if name not in SYSTEMS:
        raise Refusal("unknown_system", name=str(name)[:40], known=tuple(SYSTEMS))
    return SYSTEMS[name]
