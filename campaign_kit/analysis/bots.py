"""Players that expand, build and fight. Their battles are coin tosses, whatever the points."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from campaign_kit.rules.core import actions
from campaign_kit.rules.core.actions import Action, Challenge, ChooseHex, Move, Report
from campaign_kit.rules.core.agenda import KINDS, options, who
from campaign_kit.rules.core.hexes import distance, neighbours
from campaign_kit.rules.core.records import Step
from campaign_kit.rules.core.state import State

DRAWS, HEROES_LOST, DUELS_LOST = 0.1, 0.3, 0.1
OPEN_CHALLENGES, TUNNELS = 0.6, 0.3
_ROLL = (actions.RollDice(),)

Policy = Callable[[State, Step, Sequence[Any], Random], Action]


def choose(state: State, step: Step, random: Random) -> Action:
    offered = _ROLL if KINDS[step.kind].roll else options(state, step)
    if policy := _POLICIES.get(step.kind):
        return policy(state, step, offered, random)
    return offered[int(random.random() * len(offered))]


def _worth(state: State, player: int, name: str, empire: set[str]) -> float:
    """How much a player wants an army on this hex."""
    place = state.hexes[name]
    if place.owner == player:
        return 0 if place.building else 1
    if place.building == "capital" or (place.owner is not None and place.owner == state.players[player].ally):
        return -1
    joined = not empire.isdisjoint(neighbours(name))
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


def _capital(state: State, step: Step, offered: Sequence[ChooseHex], random: Random) -> Action:
    """Some elbow room, but near enough to the others for a war."""
    capitals = [place.id for place in state.hexes.values() if place.building == "capital"]
    some = random.sample(offered, min(len(offered), 12))
    return max(
        some, key=lambda spot: min((min(distance(spot.hex, other), 5) for other in capitals), default=0)
    )


def _challenge(state: State, step: Step, offered: Sequence[Action], random: Random) -> Action:
    if isinstance(offered[-1], Challenge):
        return random.choice(offered)
    ally = state.players[who(step)].ally
    foes = [each for each in offered if isinstance(each, Challenge) and each.opponent != ally]
    return random.choice(foes) if foes and random.random() < OPEN_CHALLENGES else offered[-1]


def _report(state: State, step: Step, offered: Sequence[Report], random: Random) -> Action:
    winner = None if random.random() < DRAWS else random.choice(offered[:-1]).winner
    sides = state.battles[step.battle or 0].sides
    risks = [(hero, 0.5 if side.player == winner else 1.5) for side in sides for hero in side.heroes]
    lost = tuple(hero for hero, risk in risks if random.random() < HEROES_LOST * risk)
    duels = tuple(hero for hero in lost if random.random() < DUELS_LOST / HEROES_LOST)
    return Report(winner, heroes_lost=lost, duels_lost=duels)


def _expedition(state: State, step: Step, offered: Sequence[Action], random: Random) -> Action:
    return offered[0] if isinstance(offered[0], actions.AcceptSuggestions) else random.choice(offered)


def _ransom(state: State, step: Step, offered: Sequence[Action], random: Random) -> Action:
    return random.choice(offered[:3]) if state.hexes[step.hex or ""].building else offered[0]


_POLICIES: dict[str, Policy] = {
    "place_capital": _capital,
    "move_armies": _move,
    "challenge": _challenge,
    "report": _report,
    "expedition": _expedition,
    "ransom": _ransom,
    "give_item": lambda state, step, offered, random: random.choice(offered[:-1] or offered),
}
