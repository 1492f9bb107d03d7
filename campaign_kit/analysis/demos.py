"""A demo in each look. The parchment's is the Badlands war of demo.py, and the others are conquests."""

import tomllib
from contextlib import closing
from importlib.resources import files
from random import Random
from typing import Any

from msgspec import structs

from campaign_kit.cartography.networks import network
from campaign_kit.keeper import Actor, Keeper, OpenDecision
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.core.actions import Report
from campaign_kit.rules.core.agenda import takes
from campaign_kit.rules.core.boards import squares
from campaign_kit.rules.core.bots import choose
from campaign_kit.rules.core.edits.calendar import SetAbout
from campaign_kit.rules.core.edits.land import SetHexes
from campaign_kit.rules.core.layouts import Layout
from campaign_kit.rules.core.records import DEFAULT_LOOK, Terrain
from campaign_kit.rules.core.subjects import battle_of
from campaign_kit.storage.folder import Folder
from campaign_kit.storage.map_files import MapFile

from .demo import make_demo

_ROUND = 4
_GROUND: dict[str, Terrain] = {
    ".": "plains", "h": "hills", "M": "mountains", "f": "forest",
    "m": "marsh", "d": "wastes", "r": "ruins", "W": "water",
}  # fmt: skip


def demo_in(look: str, folder: Folder, language: str) -> Keeper:
    """In a new or empty folder. It stops amid a round's battles, and the caller closes it."""
    if look == DEFAULT_LOOK:
        return make_demo(folder, language)
    script = tomllib.loads((files(__package__) / "demos.toml").read_text(encoding="utf-8"))[look]
    side, seed = int(language == "ru"), script["seed"]
    players = {each["name"][side]: each["race"][side] for each in script["players"]}
    layout = (
        _board(script["ground"]) if "ground" in script else network(len(players), seed, "stars", language)
    )
    store = create_store(
        folder, players, seed=seed, name=script["name"][side], map=MapFile(layout, b""), system="conquest",
        durable=False,
    )  # fmt: skip
    with closing(Keeper(store)) as keeper:
        Actor(keeper, organiser="").do(SetAbout(look=look))
        _play(keeper, script, side)
    return Keeper.open(folder)  # with a durable journal, since people play on


def _board(rows: list[str]) -> Layout:
    board = squares(len(rows[0]), len(rows))
    letters = (letter for column in zip(*rows, strict=True) for letter in column)
    plots = (
        structs.replace(plot, terrain=_GROUND[letter], impassable=letter == "W")
        for plot, letter in zip(board.plots, letters, strict=True)
    )
    return structs.replace(board, plots=tuple(plots))


def _play(keeper: Keeper, script: dict[str, Any], side: int) -> None:
    organiser, random = Actor(keeper, organiser=""), Random(f"demo {script['seed']}")
    reports = [pair[side] for pair in script["reports"]]

    def answer(decision: OpenDecision) -> None:
        state = decision.state
        action = choose(state, decision.step, random)
        if isinstance(action, Report) and action.winner is not None and reports:
            sides = battle_of(state, decision.step).sides
            names = {
                "winner" if each.player == action.winner else "loser": state.name(each.player)
                for each in sides
            }
            action = structs.replace(action, story=reports.pop().format(**names))
        organiser.do(decision.address(action))

    while keeper.state.setting_up:
        answer(keeper.pending[0])
    bare = [each.id for each in keeper.state.hexes.values() if not (each.building or each.impassable)]
    for building, place in zip(script["buildings"], random.sample(bare, len(bare)), strict=False):
        organiser.do(SetHexes((place,), building=building))
    while keeper.state.turn < _ROUND or not takes(keeper.pending[0].step, Report):
        answer(keeper.pending[0])
