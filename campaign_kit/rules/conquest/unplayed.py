"""Dice in place of a battle that was not played, for a club that wants a result all the same."""

from ..core.actions import Report
from ..core.agenda import roll
from ..core.dice import Die, Modifier, Roll, Rolled
from ..core.draft import Draft
from ..core.fighting import conclude_battle
from ..core.margins import grades
from ..core.messages import message
from ..core.records import Battle, Step
from ..core.state import State
from .battles import HIRED
from .house_rules import rules_of

_TWO_DICE = Die("2D6", 2, sum)
_BANDS = (("second_routs", -99), ("second_wins", 3), ("stalemate", 6), ("first_wins", 9), ("first_routs", 12))
_GOLD_A_POINT, _MOST_FOR_GOLD = 100, 2


def offer_dice(draft: Draft) -> None:
    """A step that named a battle which is off would be dropped, so these keep its id as a number."""
    for battle in draft.battles_of_turn() if rules_of(draft).unplayed == "dice" else ():
        if battle.kind == "challenge" and len(battle.teams) == 2 and battle.status == "not_played":
            one, other = (team[0] for team in battle.teams)
            draft.then("dice_battle", player=one, other=other, numbers=(battle.id,))


def _edge(state: State, player: int) -> int:
    """One for each rule or bonus that the round gave, and for each hundred gold."""
    own = [each for each in state.lasting.values() if each.player == player]
    gold = max((each.effect.amount for each in own if each.source == HIRED), default=0)
    helps = ("battle_note", "points_each_battle")
    favours = sum(each.until == "turn" and each.effect.name in helps for each in own)
    return favours + min(gold // _GOLD_A_POINT, _MOST_FOR_GOLD)


def _unplayed(state: State, step: Step) -> Battle | None:
    battle = state.battles[step.numbers[0]]
    return battle if battle.status == "not_played" and all(map(state.plays, battle.players)) else None


def _clash(state: State, step: Step) -> Roll | None:
    if not (battle := _unplayed(state, step)):
        return None
    modifiers = tuple(
        Modifier(message("modifier.edge", player=state.name(player)), sign * _edge(state, player))
        for sign, team in zip((1, -1), battle.teams, strict=True)
        for player in team
    )
    return Roll((_TWO_DICE,), modifiers, _BANDS)


@roll("dice_battle", of=_clash)
def dice_battle(draft: Draft, step: Step, rolled: Rolled) -> None:
    side, _, verdict = rolled.outcome.partition("_")
    winner = {"first": step.player, "second": step.other}.get(side)
    better = grades(draft)[1:2] if verdict == "routs" else []
    conclude_battle(
        draft, draft.battles[step.numbers[0]], Report(winner, margin=better[0].margin if better else 0)
    )
