"""The phases in the rules' order. Each one's `begin` adds its steps; it ends when none are left."""

from .. import routs, seizing  # noqa: F401  (importing them registers their steps)
from ..game import Game
from ..records import PHASES, Phase
from . import (
    aftermath,
    battles,
    challenges,
    citadel,
    end_of_turn,
    events,
    expeditions,
    mines,
    movement,
    setup,
)

_BEGIN = {
    "setup": setup.begin,
    "citadel": citadel.begin,
    "events": events.begin,
    "movement": movement.begin,
    "challenges": challenges.begin,
    "mines": mines.begin,
    "battles": battles.begin,
    "aftermath": aftermath.begin,
    "expeditions": expeditions.begin,
    "end_of_turn": end_of_turn.begin,
}
_MAIN_LANE = 0


def begin(game: Game, phase: Phase) -> None:
    """The agenda must be empty."""
    game.amend("clock", phase=phase)
    game.phase = phase
    _BEGIN[phase](game)
    game.queue_next(_MAIN_LANE)


def begin_next(game: Game) -> None:
    if game.clock.phase != "end_of_turn":
        begin(game, PHASES[PHASES.index(game.clock.phase) + 1])
    elif not end_of_turn.finish(game):
        game.amend("clock", turn=game.turn + 1)
        begin(game, "citadel")
