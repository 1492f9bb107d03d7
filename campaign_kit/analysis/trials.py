"""Trying a house rule before the club does: many bot campaigns, in memory, side by side."""

import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import product
from random import Random
from types import ModuleType
from typing import Any

import polars as pl

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.engine import conclude
from campaign_kit.rules.core.founding import found
from campaign_kit.rules.core.house_rules import HouseRules
from campaign_kit.rules.core.players import standings
from campaign_kit.rules.core.records import DEFAULT_SYSTEM, About
from campaign_kit.rules.core.repair import repair
from campaign_kit.rules.core.state import State
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.words import say

from .played import Played
from .simulation import bot_players, play_out

MOST_CAMPAIGNS = 100_000
_MOST_WORKERS = 61  # Windows allows no more
_SCHEMA = {
    "campaign": int, "player": str, "race": str, "won": bool, "place": int, "hexes": int, "relics": int,
    "battles": int, "turns": int,
}  # fmt: skip
Setting = dict[str, Any]


@dataclass(frozen=True)
class _Plan:
    """A position to play on from, or with `players` just the tables and rules of a new campaign."""

    parts: dict[str, Any]
    players: int | dict[str, str] | None
    seed: int

    def start(self, number: int, setting: Setting) -> State:
        state, seed = State(**self.parts), Random(f"trial {self.seed} {number}").randrange(10**9)
        if self.players is None:
            draft = Draft(state, TableDice(()))
            draft.amend("rules", **setting)
            repair(draft)
            return conclude(draft).state
        players = bot_players(self.players, seed) if isinstance(self.players, int) else self.players
        rules = state.rules.changed(**setting)
        return found(
            "Trial", players.items(), state.tables, system=state.about.system, rules=rules, hexes=seed
        ).state

    def play(self, number: int, setting: Setting) -> list[tuple]:
        state = self.start(number, setting)
        for outcome in play_out(state, f"{self.seed} {number}"):
            state = outcome.state
        fought = Counter(p for b in state.battles.values() if b.status == "fought" for p in b.players)
        return [
            (
                number, state.name(each.player), say(state.race(each.player)),
                each.player in state.clock.winners, each.place, each.hexes, each.relics,
                fought[each.player], state.turn, *setting.values(),
            )
            for each in standings(state)
        ]  # fmt: skip


def play_trials(
    start: Played | Mapping[str, str] | int,
    campaigns: int = 100,
    *,
    house_rules: Mapping[str, object] | None = None,
    from_start: bool = False,
    seed: int = 1,
    workers: int | None = None,
    progress: bool = True,
    system: str = DEFAULT_SYSTEM,
) -> pl.DataFrame:
    """Bots play so many campaigns to their end. A row is one player of one; nothing is saved.

    `start` is a campaign, played on from today's position (with `from_start`, its players, tables and rules
    on new maps); or names with races; or a number of players, whose races are drawn for each campaign.
    Those two play the game `system`.
    A house rule given as a list is tried at each setting, on the same maps, and every rule gets a column.
    The result depends on `seed`, and never on `workers`.
    """
    with refusals_as_errors():
        plan = _plan(start, from_start, limits.whole_number(seed, 0, 10**18), system)
        settings = _settings(State(**plan.parts).rules, house_rules or {})
        limits.whole_number(campaigns, 1, MOST_CAMPAIGNS // len(settings))
        workers = min(os.cpu_count() or 1, 8) if workers is None else workers
        limits.whole_number(workers, 1, _MOST_WORKERS)
        plan.start(1, settings[0])  # bad players are refused here, not in a worker
    jobs = list(product(range(1, campaigns + 1), settings))
    from rich.console import Console
    from rich.progress import track

    with closing(_played(plan, jobs, min(workers, len(jobs)))) as played:
        words = say("trials.progress", start.language if isinstance(start, Played) else "en")
        shown = track(
            played, words, len(jobs), auto_refresh=False, console=Console(stderr=True), disable=not progress
        )
        rows = [row for result in shown for row in result]
    schema = {**_SCHEMA, **{name: type(value) for name, value in settings[0].items()}}
    return pl.DataFrame(rows, schema=schema, orient="row")


def _settings(rules: HouseRules, house_rules: Mapping[str, object]) -> list[Setting]:
    options = {}
    for name, given in house_rules.items():
        values = given if isinstance(given, list | tuple | range) else [given]
        if not values:
            raise CampaignError("trials.no_settings", option=name)
        options[name] = dict.fromkeys(getattr(rules.changed(**{name: each}), name) for each in values)
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]


def _plan(start: Played | Mapping[str, str] | int, from_start: bool, seed: int, system: str) -> _Plan:
    if not isinstance(start, Played):
        players = dict(start) if isinstance(start, Mapping) else limits.whole_number(start, 2, limits.PLAYERS)
        return _Plan({"tables": shipped_tables(system), "about": About(system=system)}, players, seed)
    state = start.state
    if from_start:
        entrants = {player.name: player.race for player in state.players.values() if not player.left}
        return _Plan({"tables": state.tables, "rules": state.rules, "about": state.about}, entrants, seed)
    if state.clock.over:
        raise CampaignError("trials.over")
    return _Plan(state.parts(), None, seed)


def _played(
    plan: _Plan, jobs: Sequence[tuple[int, Setting]], workers: int
) -> Generator[list[tuple], None, None]:
    if workers == 1:
        yield from (plan.play(*job) for job in jobs)
        return
    # A forked process hangs once polars has run.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _begin_work, (plan,))
    try:
        with _without_main():
            results = pool.map(_work, jobs)
        yield from results
    except BrokenProcessPool as error:
        raise CampaignError("trials.worker_died") from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _without_main() -> Iterator[None]:
    """A spawned worker would run the user's script again, and needs nothing from it."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


_workers_plan: _Plan


def _begin_work(plan: _Plan) -> None:
    global _workers_plan
    _workers_plan = plan
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and cancels the rest


def _work(job: tuple[int, Setting]) -> list[tuple]:
    return _workers_plan.play(*job)
