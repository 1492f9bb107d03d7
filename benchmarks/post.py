"""A whole dispatch but for its PNG, beside the chronicle."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from campaign_kit.analysis.simulation import bot_move
from campaign_kit.keeper import Actor, Keeper
from campaign_kit.publish.chronicle import chronicle
from campaign_kit.publish.dispatch import Dispatch, send_out

from .campaigns import SEED, copy_of
from .figures import Figure, milliseconds

ROUNDS = 5


def figures(usual: Path, scratch: Path) -> Iterator[Figure]:
    folder, random = copy_of(usual, scratch / "post"), Random(SEED)
    with closing(Keeper.open(folder)) as keeper:
        while keeper.state.before(keeper.state.system.battle_phase):
            bot_move(keeper, random)
        send_out(Actor(keeper, organiser=""))

    def timed(make: Callable[[Keeper], object]) -> float:
        """Opened afresh, so that neither side finds the map already drawn."""
        with closing(Keeper.open(folder, read_only=True)) as keeper:
            return milliseconds(lambda: make(keeper))

    rounds = [(timed(_dispatch), timed(_chronicle)) for _ in range(ROUNDS + 1)]
    ours, theirs = zip(*rounds[1:], strict=True)  # the first compiles both sides' templates
    yield Figure(
        "a whole dispatch for eight players, without its PNG", "the chronicle", ours, theirs, "ms", 2
    )


def _dispatch(keeper: Keeper) -> object:
    return list(Dispatch(keeper, "en").texts())


def _chronicle(keeper: Keeper) -> object:
    return chronicle(keeper, "en")
