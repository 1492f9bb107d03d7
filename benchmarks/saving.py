"""Saving an action, and opening a campaign."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

import polars as pl

from campaign_kit.keeper import Keeper
from campaign_kit.rules.core.bots import choose
from campaign_kit.storage.store import Author

from .figures import Figure, milliseconds

ROUNDS, ACTIONS = 5, 60


def figures(usual: Path, large: Path, scratch: Path) -> Iterator[Figure]:
    rounds = [_round(usual, large, scratch / f"saving-{number}") for number in range(ROUNDS)]
    parquet, save_usual, save_large, open_usual, open_large = zip(*rounds, strict=True)
    yield Figure(
        "one saved action, usual", "polars writing a small Parquet file", save_usual, parquet, "ms", 1.5
    )
    yield Figure("one saved action, large", "usual", save_large, save_usual, "ms", 1.5)
    yield Figure("opening a campaign, large", "usual", open_large, open_usual, "ms", 15)


def _round(usual: Path, large: Path, scratch: Path) -> tuple[float, ...]:
    copies = [
        shutil.copytree(each, scratch / each.name, ignore=shutil.ignore_patterns("backups"))
        for each in (usual, large)
    ]
    frame = pl.read_parquet(usual / "players.parquet")
    parquet = median(milliseconds(lambda: _write(frame, scratch)) for _ in range(ACTIONS))
    (open_usual, save_usual), (open_large, save_large) = map(_open_and_play, copies)
    return parquet, save_usual, save_large, open_usual, open_large


def _write(frame: pl.DataFrame, folder: Path) -> None:
    with (folder / "small.new").open("wb") as file:
        frame.write_parquet(file)
        file.flush()
        os.fsync(file.fileno())
    (folder / "small.new").replace(folder / "small.parquet")


def _open_and_play(folder: Path) -> tuple[float, float]:
    """A saved action is the whole of `do`: rights, rules and the journal, with the flat tables kept up."""
    opening = milliseconds(lambda: Keeper.open(folder).close())
    random, saves = Random(1), []
    with closing(Keeper.open(folder)) as keeper:
        for _ in range(ACTIONS):
            decision = keeper.pending[0]
            action = decision.address(choose(decision.state, decision.step, random))
            saves.append(milliseconds(lambda action=action: keeper.act(Author(), action)))  # type: ignore[misc]
    return opening, median(saves)
