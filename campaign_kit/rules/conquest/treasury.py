"""Gold and empire points."""

from fractions import Fraction
from functools import cache

from ..core.actions import Action
from ..core.agenda import Odds, automatic, roll, who
from ..core.counters import change_counter, count_of
from ..core.dice import Die, Roll, Rolled
from ..core.draft import Draft
from ..core.messages import message
from ..core.odds import chances
from ..core.records import Step
from ..core.state import State
from ..core.subjects import effect_of, source_of
from ..core.tables import MARGINS

GOLD, EMPIRE_POINTS = "gold", "empire_points"
GOLD_A_PIP = 10


def pay_gold(draft: Draft, player: int, amount: int) -> None:
    paid = change_counter(draft, player, GOLD, amount)
    draft.log("gained_gold", player=draft.name(player), count=paid, total=count_of(draft, player, GOLD))


def pay_points(draft: Draft, player: int, amount: int) -> None:
    draft.log("earned", player=draft.name(player), count=change_counter(draft, player, EMPIRE_POINTS, amount))


@automatic("empire_points")
def empire_points(draft: Draft, step: Step) -> None:
    if source_of(step).table != MARGINS:  # a result's are tallied with the round's others
        pay_points(draft, who(step), effect_of(step).amount)


@cache
def gold_roll(dice: int) -> Roll:
    return Roll((Die(f"{dice}D6", dice, sum),), times=GOLD_A_PIP)


def gold_odds(state: State, step: Step, action: Action) -> Odds:
    """Three bands of about the same width."""
    dice = effect_of(step).amount
    totals = chances(gold_roll(dice), lambda rolled: rolled.total)
    third = (len(totals) + 1) // 3
    sums = sorted(totals)
    return [
        (message("outcome.gold", low=band[0], high=band[-1]), sum(map(totals.__getitem__, band), Fraction(0)))
        for band in (sums[:third], sums[third:-third], sums[-third:])
    ]


@roll("gold_dice", of=lambda state, step: gold_roll(effect_of(step).amount), odds=gold_odds)
def gold_dice(draft: Draft, step: Step, rolled: Rolled) -> None:
    pay_gold(draft, who(step), rolled.total)
