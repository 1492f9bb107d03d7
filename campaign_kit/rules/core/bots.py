"""What a bot answers, in any game. Its battles are coin tosses, whatever the points."""

from collections.abc import Sequence
from random import Random

from .actions import Action, ChooseHex, Report, RollDice
from .agenda import KINDS, options
from .records import Step
from .state import State
from .system import Bot

DRAWS, HEROES_LOST, DUELS_LOST = 0.1, 0.3, 0.1
_ROLL = (RollDice(),)


def choose(state: State, step: Step, random: Random) -> Action:
    offered = _ROLL if KINDS[step.kind].roll else options(state, step)
    if policy := state.system.bots.get(step.kind):
        return policy(state, step, offered, random)
    return offered[int(random.random() * len(offered))]


def _capital(state: State, step: Step, offered: Sequence[ChooseHex], random: Random) -> Action:
    """Some elbow room, but near enough to the others for a war."""
    capitals = [place.id for place in state.hexes.values() if place.building == "capital"]
    some, distance = random.sample(offered, min(len(offered), 12)), state.atlas.distance
    return max(
        some, key=lambda spot: min((min(distance(spot.hex, other), 5) for other in capitals), default=0)
    )


def _report(state: State, step: Step, offered: Sequence[Report], random: Random) -> Action:
    winner = None if random.random() < DRAWS else random.choice(offered[:-1]).winner
    sides = state.battles[step.battle or 0].sides
    risks = [(hero, 0.5 if side.player == winner else 1.5) for side in sides for hero in side.heroes]
    lost = tuple(hero for hero, risk in risks if random.random() < HEROES_LOST * risk)
    duels = tuple(hero for hero in lost if random.random() < DUELS_LOST / HEROES_LOST)
    return Report(winner, heroes_lost=lost, duels_lost=duels)


COMMON_BOTS: dict[str, Bot] = {"place_capital": _capital, "report": _report}
