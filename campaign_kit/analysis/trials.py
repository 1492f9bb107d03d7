"""Trying a house rule before the club does: many bot campaigns, in memory, side by side."""

import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence, Set
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import product
from math import prod
from numbers import Real
from random import Random, SystemRandom
from types import ModuleType
from typing import Any

import polars as pl

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper.arguments import plain_value
from campaign_kit.keeper.lookup import mapping, several
from campaign_kit.keeper.new import (
    Players,
    as_before,
    check_game,
    check_seed,
    entrants,
    founded,
    given_map,
    model_and_map,
)
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.edits.calendar import SetHouseRules
from campaign_kit.rules.core.engine import conclude
from campaign_kit.rules.core.house_rules import HouseRules
from campaign_kit.rules.core.layouts import Layout, layout_of
from campaign_kit.rules.core.players import standings
from campaign_kit.rules.core.repair import repair
from campaign_kit.rules.core.state import State
from campaign_kit.sheets.frames import as_frame, is_frame, require_columns
from campaign_kit.storage.folder import Folder
from campaign_kit.storage.map_files import MapSource
from campaign_kit.words import say

from .played import Played
from .simulation import bot_players, play_out

MOST_CAMPAIGNS = 100_000
_MOST_WORKERS = 61  # Windows allows no more
_SCHEMA = {
    "campaign": int, "player": str, "race": str, "won": bool, "place": int, "hexes": int, "relics": int,
    "battles": int, "turns": int, "score": int, "seed": int,
}  # fmt: skip
Setting = dict[str, Any]


@dataclass(frozen=True)
class _Plan:
    """A position to play on from, or with `players` just the model of a new campaign."""

    parts: dict[str, Any]
    players: int | list[tuple[str, ...]] | None
    seed: int
    layout: Layout | None = None

    def check(self, setting: Setting) -> None:
        """A rule that is read only at set-up would change nothing in a campaign that has begun."""
        state = State(**self.parts)
        if self.players is None and not state.setting_up:
            for name in state.rules.for_set_up:
                if name in setting and setting[name] != getattr(state.rules, name):
                    raise CampaignError("trials.needs_from_start", option=name)

    def start(self, number: int, setting: Setting) -> State:
        state, seed = State(**self.parts), Random(f"trial {self.seed} {number}").randrange(10**9)
        if self.players is None:
            draft = Draft(state, TableDice(()))
            if setting:
                SetHouseRules(setting).apply(draft)  # as the organiser would, so that the position adapts
            repair(draft)
            return conclude(draft).state
        players = bot_players(self.players, seed).items() if isinstance(self.players, int) else self.players
        return as_before(founded("Trial", players, state, setting, self.layout or seed).state, state)

    def play(self, number: int, setting: Setting) -> list[tuple]:
        state = self.start(number, setting)
        for outcome in play_out(state, f"{self.seed} {number}"):
            state = outcome.state
        fought = Counter(p for b in state.battles.values() if b.status == "fought" for p in b.players)
        return [
            (
                number, state.name(each.player), say(state.race(each.player)),
                each.player in state.clock.winners, each.place, each.hexes, each.relics,
                fought[each.player], state.turn, each.score, self.seed, *map(_cell, setting.values()),
            )
            for each in standings(state)
        ]  # fmt: skip


def play_trials(
    start: Played | Players | pl.DataFrame | pl.LazyFrame | int | None = None,
    campaigns: int = 100,
    *,
    house_rules: Mapping[str, object] | None = None,
    from_start: bool = False,
    seed: int | None = 1,
    workers: int | None = None,
    progress: bool = True,
    system: str | None = None,
    map: MapSource | None = None,
    like: Played | Folder | bytes | None = None,
    players: Players | None = None,
) -> pl.DataFrame:
    """Bots play so many campaigns to their end. A row is one player of one; nothing is saved.

    `start` is a campaign, played on from today's position (with `from_start`, its players, tables and rules
    on new grids or its own drawn map); or players, as `Campaign.create` takes them or as a frame with
    `player` and `race`; or a number of players, whose races are drawn for each campaign. The last four are
    as in `create`.
    A house rule given as a list is tried at each setting, on the same maps, and every rule gets a column.
    The result depends on `seed`, and never on `workers`.
    """
    if players is not None and start is not None:
        raise CampaignError("trials.players_twice")
    with refusals_as_errors():
        plan = _plan(start if players is None else players, from_start, _seed(seed), system, map, like)
        settings = _settings(State(**plan.parts).rules, {} if house_rules is None else house_rules)
        campaigns = limits.whole_number(plain_value(campaigns), 1, MOST_CAMPAIGNS // len(settings))
        workers = min(os.cpu_count() or 1, 8) if workers is None else workers
        workers = limits.whole_number(plain_value(workers), 1, _MOST_WORKERS)
        for setting in settings:
            plan.check(setting)
            plan.start(1, setting)  # bad players are refused here, not in a worker
    jobs = list(product(range(1, campaigns + 1), settings))
    from rich.console import Console
    from rich.progress import track

    with closing(_played(plan, jobs, min(workers, len(jobs)))) as played:
        words = say("trials.progress", start.language if isinstance(start, Played) else "en")
        shown = track(
            played, words, len(jobs), auto_refresh=False, console=Console(stderr=True), disable=not progress
        )
        rows = [row for result in shown for row in result]
    schema = {**_SCHEMA, **{name: type(_cell(value)) for name, value in settings[0].items()}}
    return pl.DataFrame(rows, schema=schema, orient="row")


def _cell(setting: object) -> object:
    return ", ".join(setting) if isinstance(setting, tuple) else setting


def _seed(given: object) -> int:
    seed: Any = SystemRandom().randrange(10**9) if given is None else plain_value(given)
    check_seed(seed)
    return seed


def _settings(rules: HouseRules, house_rules: Mapping[str, object]) -> list[Setting]:
    options = {}
    for key, given in mapping(house_rules).items():
        name, values = str(key), several(given)
        # Such a rule's one setting is itself a list of words.
        if name in rules.lists() and not isinstance(given, str) and all(isinstance(v, str) for v in values):
            values = [values]
        if not values:
            raise CampaignError("trials.no_settings", option=name)
        checked = (getattr(rules.changed(**{name: plain_value(each)}), name) for each in values)
        options[name] = sorted(set(checked)) if isinstance(given, Set) else list(dict.fromkeys(checked))
    if prod(len(each) for each in options.values()) > MOST_CAMPAIGNS:
        raise CampaignError("argument.too_many", limit=MOST_CAMPAIGNS)
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]


def _plan(start: Any, from_start: bool, seed: int, system: str | None, ground: Any, like: Any) -> _Plan:
    if not isinstance(start, Played):
        model, own = model_and_map(system, like.folder if isinstance(like, Played) else like)
        players = _players(start, model)
        count = players if isinstance(players, int) else len(players)
        own = own if ground is None else given_map(ground, model, count, seed)
        return _Plan(_as_model(model), players, seed, own.layout if own else None)
    state = start.state
    check_game(state, system)
    if like is not None or (ground is not None and not from_start):
        raise CampaignError("trials.only_new", option="map" if like is None else "like")
    if from_start:
        players = entrants(None, state)
        layout = layout_of(state) if state.is_drawn else None
        layout = layout if ground is None else given_map(ground, state, len(players), seed).layout
        return _Plan(_as_model(state), players, seed, layout)
    if state.clock.over:
        raise CampaignError("trials.over")
    return _Plan(state.parts(), None, seed)


def _as_model(state: State) -> dict[str, Any]:
    return {name: getattr(state, name) for name in ("tables", "rules", "about", "own", "players", "members")}


def _players(start: Any, model: State) -> int | list[tuple[str, ...]]:
    if isinstance(start, Real):
        return limits.whole_number(plain_value(start), 2, limits.PLAYERS)
    if isinstance(start, str | os.PathLike) or (start is None and not model.players):
        raise CampaignError("trials.start", value=repr(start)[:60])
    if is_frame(start):
        frame = as_frame(start)
        require_columns(frame, "player", *["race"] * model.system.needs_race)
        present = (row for row in frame.iter_rows(named=True) if not row.get("left"))
        start = [(row["player"], row.get("race") or "") for row in present]
    return entrants(start, model)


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
