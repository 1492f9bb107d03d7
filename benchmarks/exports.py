"""The PNG beside a plain grid; and what grows with the campaign, large beside usual."""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image

from campaign_kit.drawing.geometry.grid import HEXAGON, bounds, centre
from campaign_kit.drawing.lettering import text
from campaign_kit.drawing.sheet import rastered
from campaign_kit.keeper import Keeper
from campaign_kit.looks import USUAL
from campaign_kit.publish.export import publication
from campaign_kit.rules.core.state import State
from campaign_kit.ui.log.search import Search
from campaign_kit.words import voice_of

from .figures import Figure, milliseconds

ROWS = ("map", "growth")
MAP_ROUNDS, GROWTH_ROUNDS = 5, 3
MAP_TARGET = 2.4  # a quarter of the first release's time, in these grids


def map_figure(usual: Path) -> Figure:
    with closing(Keeper.open(usual, read_only=True)) as keeper:
        width, height = Image.open(io.BytesIO(_png(keeper))).size
        grid = plain_grid(keeper.state, width, height)
    rounds = [(_afresh(usual, _png), milliseconds(lambda: rastered(grid, width))) for _ in range(MAP_ROUNDS)]
    ours, theirs = zip(*rounds, strict=True)
    return Figure("the map as PNG, usual", "a plain hex grid of that size", ours, theirs, "ms", MAP_TARGET)


def plain_grid(state: State, width: int, height: int) -> str:
    hexes = "".join(
        f'<path d="M{x} {y}{HEXAGON}" fill="#eee" stroke="#000"/>{text(name, x, y, 12)}'
        for name, (x, y) in zip(state.hexes, map(centre, state.hexes), strict=True)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{bounds(state.hexes).view}"><g {USUAL.lettering} text-anchor="middle">{hexes}</g></svg>'
    )


def growth_figures(usual: Path, large: Path) -> Iterator[Figure]:
    for what, make in (("the chronicle", _chronicle), ("the workbook", _workbook), ("a Log search", _search)):
        _afresh(usual, make)  # which loads its libraries and templates
        rounds = [(_afresh(large, make), _afresh(usual, make)) for _ in range(GROWTH_ROUNDS)]
        big, small = zip(*rounds, strict=True)
        yield Figure(f"{what}, large", "usual", big, small, "ms", 10)


def _afresh(folder: Path, make: Callable[[Keeper], object]) -> float:
    """Just opened, so that nothing has been drawn, tabled or put into words."""
    with closing(Keeper.open(folder, read_only=True)) as keeper:
        return milliseconds(lambda: make(keeper))


def _png(keeper: Keeper) -> bytes:
    return publication(keeper, "png", "en")


def _chronicle(keeper: Keeper) -> bytes:
    return publication(keeper, "html", "en")


def _workbook(keeper: Keeper) -> bytes:
    return publication(keeper, "xlsx", "en")


def _search(keeper: Keeper) -> None:
    """For a word that is not there, until the whole log has been read."""
    search = Search(keeper, voice_of(keeper.state, "en"), None, "wyvern")
    search.newest(1, keeper.store.history)
    while search.unfinished:
        if keeper.changes:
            search.newest(1, keeper.store.history)
        else:
            time.sleep(0.002)
