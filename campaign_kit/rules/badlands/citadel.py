"""The Flying Citadel appears, and moves at the start of each turn."""

from fractions import Fraction
from functools import reduce

from ..core.agenda import Odds, automatic, roll, worded
from ..core.dice import D6, Die, Roll, Rolled
from ..core.draft import Draft
from ..core.hexes import toward
from ..core.messages import message
from ..core.odds import chances
from ..core.records import Step
from ..core.state import State
from .house_rules import rules_of

FLIGHT = Roll((D6, D6))  # direction, then distance


def begin(draft: Draft) -> None:
    draft.phase = draft.phases[0]
    draft.tell(worded(draft, "log.turn_begins", turn=draft.turn, season=draft.season().name))
    draft.then(next_roll(draft))


def next_roll(state: State) -> str:
    return "citadel_flight" if state.clock.citadel else "citadel_appears"


def _perches(state: State) -> list[str]:
    return [name for name, place in state.hexes.items() if place.owner is None] or list(state.hexes)


def _lottery(state: State, step: Step) -> Roll | None:
    """Dice read as one number in base six: enough that fewer than one throw in ten must be made again."""
    if state.clock.citadel or not state.hexes:
        return None
    hexes, count = len(_perches(state)), 1
    while 6**count % hexes * 10 >= 6**count:
        count += 1
    return Roll((Die(f"{count}D6", count, lambda faces: reduce(lambda n, face: n * 6 + face - 1, faces, 0)),))


@roll("citadel_appears", of=_lottery, odds=lambda *_: [], together=False, part="citadel")
def appear(draft: Draft, step: Step, rolled: Rolled) -> None:
    perches, throws = _perches(draft), 6 ** len(rolled.faces)
    if rolled.total >= throws - throws % len(perches):  # these would favour the first hexes
        draft.log("roll_again")
        draft.then("citadel_appears")
        return
    where = perches[rolled.total % len(perches)]
    draft.amend("clock", citadel=where)
    draft.log("citadel_appears", hex=where)


def landing(state: State, start: str, direction: int, hexes: int) -> str:
    """It flies over gaps in the map, and stops at or wraps round from the last hex in its line."""
    ahead = _line(state, start, direction - 1)
    if rules_of(state).citadel_edge == "wrap":
        ring = [*ahead, *reversed(_line(state, start, (direction + 2) % 6)[1:])]
        flown = [ring[step % len(ring)] for step in range(hexes + 1)]
    else:
        flown = ahead[: hexes + 1]
    return next(name for name in reversed(flown) if name in state.hexes)


_WIDEST_GAP = 12


def _line(state: State, start: str, direction: int) -> list[str]:
    line, length = [start], 1
    while len(line) - length < _WIDEST_GAP and (name := toward(line[-1], direction)):
        line.append(name)
        if name in state.hexes:
            length = len(line)
    return line[:length]


def _flight(state: State, step: Step) -> Roll | None:
    return FLIGHT if state.clock.citadel else None


def citadel_landings(state: State) -> dict[str, Fraction]:
    start = state.clock.citadel
    return chances(FLIGHT, lambda rolled: landing(state, start, *rolled.totals)) if start else {}


def _landing_odds(state: State, *_: object) -> Odds:
    likeliest = sorted(citadel_landings(state).items(), key=lambda each: -each[1])
    return [(message("outcome.lands", hex=name), chance) for name, chance in likeliest]


@roll("citadel_flight", of=_flight, odds=_landing_odds, together=False, part="citadel")
def fly(draft: Draft, step: Step, rolled: Rolled) -> None:
    start = draft.clock.citadel
    assert start
    direction, hexes = rolled.totals
    where = landing(draft, start, direction, hexes)
    draft.amend("clock", citadel=where)
    draft.log(
        "citadel_stays" if where == start else "citadel_flies",
        direction=message(f"direction.{direction}"),
        hex=where,
    )


@automatic("move_citadel")
def move_citadel(draft: Draft, step: Step) -> None:
    draft.then("citadel_flight", player=step.player)
