"""Effects that wait for a later phase."""

from ...core.agenda import automatic
from ...core.draft import Draft
from ...core.records import Lasting, Step
from ...core.state import State
from ...core.subjects import effect_of, source_of

# Carried out at the start of the movement phase, once armies are on the map.
ARMY_EVENTS = ("remove_army", "extra_army", "forced_march", "control_army")

_LAST_PHASE: dict[str, str] = {
    **dict.fromkeys(ARMY_EVENTS, "events"),
    "slow_march": "movement",
    "swift_march": "movement",
    "move": "movement",
    "challenge_anyone": "challenges",
    "defence": "expeditions",
    "attack": "expeditions",
}


def turn_for(state: State, last_phase: str) -> int:
    """This turn, or the next if it is too late."""
    return state.turn + state.after(last_phase)


@automatic(*_LAST_PHASE)
def hold_for_turn(draft: Draft, step: Step) -> None:
    turn = turn_for(draft, _LAST_PHASE[effect_of(step).name])
    draft.put(Lasting(draft.new_id(), effect_of(step), source_of(step), "turn", turn, step.player))
