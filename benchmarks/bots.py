"""Bots in memory: on one core beside another engine, and on two workers beside one."""

from collections.abc import Callable, Iterator
from statistics import median
from time import process_time

import catanatron

from campaign_kit.analysis.simulation import bot_players, play_out
from campaign_kit.analysis.trials import play_trials
from campaign_kit.rules.core.founding import found
from campaign_kit.storage.table_files import shipped_tables

from .figures import Figure, milliseconds

ROUNDS, GAMES = 5, 10
FEW, MANY = 4, 48


def figures() -> Iterator[Figure]:
    rounds = [_round(number) for number in range(ROUNDS)]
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


def _round(number: int) -> tuple[float, float, float]:
    """Game and game about, so that both engines meet the same moods of the machine."""
    seeds = range(1 + number * GAMES, 1 + (number + 1) * GAMES)
    games = [(*_timed(_ours, seed), *_timed(_catanatron, seed)) for seed in seeds]
    actions, seconds, their_actions, their_seconds = map(sum, zip(*games, strict=True))
    return actions / seconds, 60 * GAMES / seconds, their_actions / their_seconds


def _timed(play: Callable[[int], int], seed: int) -> tuple[int, float]:
    start = process_time()
    return play(seed), process_time() - start


def _ours(seed: int) -> int:
    state = found("usual", bot_players(8, seed).items(), shipped_tables(), hexes=seed).state
    return sum(1 for _ in play_out(state, seed))


def _catanatron(seed: int) -> int:
    game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)
    game.play()
    return len(game.state.actions)


def _rate(workers: int) -> float:
    """A short run is taken from a long one, which leaves the workers' start-up out."""
    few, many = (
        milliseconds(lambda count=count: play_trials(8, count, workers=workers, progress=False))  # type: ignore[misc]
        for count in (FEW, MANY)
    )
    return 1000 * (MANY - FEW) / (many - few)
