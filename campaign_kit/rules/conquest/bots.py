"""How a bot settles, meets, fights and spends."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import structs

from ..core.actions import Action
from ..core.bots import COMMON_BOTS
from ..core.margins import grades
from ..core.records import Battle, Step
from ..core.state import State
from ..core.system import Bot
from .purchases import regret
from .setup import roomiest

HALF_SCORE = 10  # games are scored out of 20
WHIMS = 0.15  # of purchases, which are otherwise the sensible one


def _report(state: State, step: Step, offered: Sequence[Any], random: Random) -> Action:
    report = COMMON_BOTS["report"](state, step, offered, random)
    if state.rules.scores:
        return _scored(state.battles[step.battle or 0], report, random)
    margins = [row.margin for row in grades(state)]
    return structs.replace(report, margin=random.choice(margins or [0]))


def _scored(battle: Battle, report: Any, random: Random) -> Action:
    lead = 0 if report.winner is None else random.randint(1, HALF_SCORE)
    won = {side.team for side in battle.sides if side.player == report.winner}
    scores = tuple((side.player, HALF_SCORE + (lead if side.team in won else -lead)) for side in battle.sides)
    return structs.replace(report, scores=scores)


def _meet(state: State, step: Step, offered: Sequence[Any], random: Random) -> Action:
    """About a game each in a round."""
    *games, done = offered
    busy = {player for battle in state.battles_of_turn() for player in battle.players}
    return random.choice([game for game in games if busy.isdisjoint((game.player, game.opponent))] or [done])


def _buy(state: State, step: Step, offered: Sequence[Any], random: Random) -> Action:
    if random.random() < WHIMS:
        return random.choice(offered)
    return min(random.sample(offered, len(offered)), key=lambda option: regret(state, step, option)[:3])


BOTS: dict[str, Bot] = COMMON_BOTS | {
    "place_capital": lambda state, step, offered, random: roomiest(
        state, random.sample(offered, len(offered))
    ),
    "report": _report,
    "meet": _meet,
    "open_round": _meet,
    "buy": _buy,
    "free_building": _buy,
}
