"""The rolls that the program makes after a press, so that nobody has to press for each."""

from collections.abc import Callable

from campaign_kit.keeper import Actor, OpenDecision
from campaign_kit.rules.core.actions import RollDice
from campaign_kit.rules.core.agenda import KINDS

_MOST = 200  # a club's table may send a roll back to itself for ever


def roll_on(actor: Actor, turn: int, wanted: Callable[[OpenDecision], bool]) -> None:
    """Each roll is an action of its own, to be undone alone. The next turn waits for a person."""
    for _ in range(_MOST):
        due = (each for each in actor.pending if KINDS[each.step.kind].roll and each.state.turn == turn)
        if (roll := next(filter(wanted, due), None)) is None:
            return
        actor.do(roll.address(RollDice()))
