"""Saving an action, and opening a campaign."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

import polars as pl

from campaign_kit import Campaign
from campaign_kit.analysis.simulation import bot_players
from campaign_kit.keeper import Keeper
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.bots import choose
from campaign_kit.storage.store import Author

from .campaigns import SEED, copy_of
from .figures import Figure, milliseconds

ROUNDS, WRITES, ACTIONS = 3, 300, 60


def figures(usual: Path, large: Path, scratch: Path) -> Iterator[Figure]:
    frame, scratch = pl.read_parquet(usual / "players.parquet"), scratch / "saving"
    scratch.mkdir()
    rounds = [
        (_writes(frame, scratch), _whole_campaign(scratch / f"new-{n}"), _writes(frame, scratch))
        for n in range(ROUNDS)
    ]
    ours, theirs = [saved for _, saved, _ in rounds], [(before + after) / 2 for before, _, after in rounds]
    yield Figure(
        "one saved action, over a whole campaign", "one small durable Parquet write", ours, theirs, "ms", 1
    )
    rounds_ = [
        (*_open_and_play(copy_of(usual, scratch / str(n))), *_open_and_play(copy_of(large, scratch / str(n))))
        for n in range(ROUNDS)
    ]
    open_usual, save_usual, open_large, save_large = zip(*rounds_, strict=True)
    yield Figure("one saved action, large", "usual", save_large, save_usual, "ms", 1.5)
    yield Figure("opening a campaign, large", "usual", open_large, open_usual, "ms", 15)


def _writes(frame: pl.DataFrame, folder: Path) -> float:
    def write() -> None:
        with (folder / "small.new").open("wb") as file:
            frame.write_parquet(file)
            file.flush()
            os.fsync(file.fileno())
        (folder / "small.new").replace(folder / "small.parquet")

    return mean(milliseconds(write) for _ in range(WRITES))


def _whole_campaign(folder: Path) -> float:
    """From the first action until it is closed, with its flat tables and backups, but not the choosing."""
    campaign, random = Campaign.create(folder, bot_players(8, SEED), seed=SEED), Random(SEED)
    keeper, spent = Keeper.open(folder), 0.0
    while keeper.state.steps:
        spent += milliseconds(partial(campaign.do, _choice(keeper, random)))
    return (spent + milliseconds(campaign.close)) / campaign.revision


def _choice(keeper: Keeper, random: Random) -> Action:
    decision = keeper.pending[0]
    return decision.address(choose(decision.state, decision.step, random))


def _open_and_play(folder: Path) -> tuple[float, float]:
    opening = milliseconds(lambda: Keeper.open(folder).close())
    random, saves = Random(SEED), []
    with closing(Keeper.open(folder)) as keeper:
        for _ in range(ACTIONS):
            saves.append(milliseconds(partial(keeper.act, Author(), _choice(keeper, random))))
    return opening, median(saves)
