"""Bots in memory: on one core beside another engine, and on two workers beside one."""

from collections.abc import Iterator
from statistics import median
from time import process_time

import catanatron

from campaign_kit.analysis.simulation import bot_players, play_out
from campaign_kit.analysis.trials import play_trials
from campaign_kit.rules.founding import found
from campaign_kit.storage.table_files import shipped_tables

from .figures import Figure, milliseconds

ROUNDS, GAMES = 5, 8
FEW, MANY = 4, 64


def figures() -> Iterator[Figure]:
    rounds = [(*_ours(number), _catanatron(number)) for number in range(ROUNDS)]
    actions, campaigns, theirs = zip(*rounds, strict=True)
    note = f"; {median(campaigns):,.0f} campaigns a minute"
    yield Figure(
        "bot play in memory, usual",
        "catanatron's random players",
        actions,
        theirs,
        "actions/s",
        1,
        True,
        note,
    )
    two, one = zip(*((_rate(2), _rate(1)) for _ in range(3)), strict=True)
    yield Figure("simulation on two workers", "one", two, one, "campaigns/s", 1.7, True)


def _seeds(number: int) -> range:
    return range(1 + number * GAMES, 1 + (number + 1) * GAMES)


def _ours(number: int) -> tuple[float, float]:
    tables, actions, start = shipped_tables(), 0, process_time()
    for seed in _seeds(number):
        state = found("usual", bot_players(8, seed).items(), tables, hexes=seed).state
        actions += sum(1 for _ in play_out(state, seed))
    seconds = process_time() - start
    return actions / seconds, 60 * GAMES / seconds


def _catanatron(number: int) -> float:
    actions, start = 0, process_time()
    for seed in _seeds(number):
        game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions / (process_time() - start)


def _rate(workers: int) -> float:
    """A short run is taken from a long one, which leaves the workers' start-up out."""
    few, many = (
        milliseconds(lambda count=count: play_trials(8, count, workers=workers, progress=False))  # type: ignore[misc]
        for count in (FEW, MANY)
    )
    return 1000 * (MANY - FEW) / (many - few)
