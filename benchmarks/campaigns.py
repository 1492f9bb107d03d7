"""The campaigns that are measured, each played by bots up to a move in its last turn."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

from campaign_kit.analysis.simulation import bot_move, bot_players
from campaign_kit.keeper import Keeper
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.badlands.house_rules import BadlandsRules
from campaign_kit.rules.core.founding import found
from campaign_kit.rules.core.maps import generate_map
from campaign_kit.storage.store import Store
from campaign_kit.storage.table_files import shipped_tables

from .regions import traced

SEED = 1


def usual(folder: Path) -> Path:
    return _on_hexes(folder, players=8, columns=None, rows=None, seasons=4)


def copy_of(campaign: Path, place: Path) -> Path:
    """To play on in, so that a kept campaign stays as it is."""
    return shutil.copytree(campaign, place / campaign.name)


def large(folder: Path) -> Path:
    """Thirty players need ten seasons to make ten times the usual campaign's actions."""
    return _on_hexes(folder, players=30, columns=50, rows=30, seasons=10)


def regions(folder: Path) -> Path:
    """The usual players and turns, on 300 traced regions."""

    def start(place: Path) -> Store:
        entrants, rules = bot_players(8, SEED), {"seasons": 4, "citadel": False}
        return create_store(place, entrants, seed=SEED, house_rules=rules, map=traced(SEED), durable=False)

    return _played(folder, start)


def _on_hexes(folder: Path, players: int, columns: int | None, rows: int | None, seasons: int) -> Path:
    def start(place: Path) -> Store:
        rules, hexes = BadlandsRules(seasons=seasons), generate_map(players, SEED, columns, rows)
        entrants = bot_players(players, SEED).items()
        first = found(folder.name, entrants, shipped_tables(), rules=rules, seed=SEED, hexes=hexes)
        return Store.create(place, first.state, first.lines, durable=False)

    return _played(folder, start)


def _played(folder: Path, start: Callable[[Path], Store]) -> Path:
    if folder.exists():
        return folder
    unfinished = folder.with_suffix(".unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    random = Random(SEED)
    with closing(Keeper(start(unfinished))) as keeper:
        while keeper.state.turn < keeper.state.rules.turns or keeper.pending[0].step.kind != "move_armies":
            bot_move(keeper, random)
        size = f"{len(keeper.state.players)} players, {len(keeper.state.hexes)} places"
        print(f"{folder.name}: {size}, {keeper.revision} actions", flush=True)
    return unfinished.rename(folder)
