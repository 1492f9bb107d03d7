"""How a bot expands, builds and fights."""

from collections.abc import Sequence
from random import Random

from ..core.actions import Action
from ..core.agenda import who
from ..core.bots import COMMON_BOTS
from ..core.records import Step
from ..core.state import State
from ..core.system import Bot
from .actions import AcceptSuggestions, Challenge, Move

OPEN_CHALLENGES, TUNNELS = 0.6, 0.3


def _worth(state: State, player: int, name: str, empire: set[str]) -> float:
    """How much a player wants an army on this hex."""
    place = state.hexes[name]
    if place.owner == player:
        return 0 if place.building else 1
    if place.building == "capital" or (place.owner is not None and place.owner == state.players[player].ally):
        return -1
    joined = not empire.isdisjoint(state.atlas.neighbours(name))
    return 1.5 + 2 * joined + bool(place.building) - 0.3 * (place.owner is not None)


def _move(state: State, step: Step, offered: Sequence[Action], random: Random) -> Action:
    player, first = who(step), offered[0]
    assert isinstance(first, Move)
    tunnel = random.random() < TUNNELS
    taken = {army.hex for army in state.in_field(player)}
    moves = [
        each
        for each in offered
        if type(each) is Move
        and each.army == first.army
        and each.to not in taken
        and (tunnel or not each.tunnel)
    ]
    if not moves:
        return offered[-1]
    empire = set(state.empire(player))
    return max(moves, key=lambda move: _worth(state, player, move.to, empire) + random.random())


def _challenge(state: State, step: Step, offered: Sequence[Action], random: Random) -> Action:
    if isinstance(offered[-1], Challenge):
        return random.choice(offered)
    ally = state.players[who(step)].ally
    foes = [each for each in offered if isinstance(each, Challenge) and each.opponent != ally]
    return random.choice(foes) if foes and random.random() < OPEN_CHALLENGES else offered[-1]


def _expedition(state: State, step: Step, offered: Sequence[Action], random: Random) -> Action:
    return offered[0] if isinstance(offered[0], AcceptSuggestions) else random.choice(offered)


def _ransom(state: State, step: Step, offered: Sequence[Action], random: Random) -> Action:
    return random.choice(offered[:3]) if state.hexes[step.hex or ""].building else offered[0]


BOTS: dict[str, Bot] = COMMON_BOTS | {
    "move_armies": _move,
    "challenge": _challenge,
    "expedition": _expedition,
    "ransom": _ransom,
    "give_item": lambda state, step, offered, random: random.choice(offered[:-1] or offered),
}
