"""The phases in the rules' order. Each one's `begin` adds its steps; it ends when none are left."""

from ..core.draft import Draft
from ..core.records import PHASES, Phase
from . import (  # noqa: F401  (importing them registers their steps)
    aftermath,
    battles,
    challenges,
    citadel,
    end_of_turn,
    events,
    expeditions,
    mines,
    movement,
    routs,
    seizing,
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


def begin(draft: Draft, phase: Phase) -> None:
    """The agenda must be empty."""
    draft.amend("clock", phase=phase)
    draft.phase = phase
    _BEGIN[phase](draft)
    draft.queue_next(_MAIN_LANE)


def begin_next(draft: Draft) -> None:
    if draft.clock.phase != "end_of_turn":
        begin(draft, PHASES[PHASES.index(draft.clock.phase) + 1])
    elif not end_of_turn.finish(draft):
        draft.amend("clock", turn=draft.turn + 1)
        begin(draft, "citadel")
