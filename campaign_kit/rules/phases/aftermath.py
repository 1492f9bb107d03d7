"""Aftermath: a battle's rolls follow its result, but beaten armies move only when all results are in."""

from ..agenda import roll
from ..dice import Roll, Rolled
from ..fighting import edit_side
from ..game import Game
from ..records import Step
from ..state import State
from ..subjects import army_of

ROUT = Roll(bands=(("retreat", 1), ("removal", 4)))


def begin(game: Game) -> None:
    fates: dict[int, str] = {}
    for battle in game.battles_of_turn():
        for side in battle.sides:
            if side.rout and side.army is not None:
                if fates.get(side.army) != "removal":
                    fates[side.army] = side.rout
                edit_side(game, battle.id, side.player, rout=None)
    for army, fate in fates.items():
        game.then(fate, player=game.armies[army].player, army=army)


def _rout(state: State, step: Step) -> Roll | None:
    return ROUT if step.army is not None and army_of(state, step).hex else None


@roll("rout", of=_rout)
def rout(game: Game, step: Step, rolled: Rolled) -> None:
    army = army_of(game, step)
    game.log(f"will_{rolled.outcome}", army=game.army_name(army.id))
    if game.clock.phase == "battles" and step.battle is not None:
        edit_side(game, step.battle, army.player, rout=rolled.outcome)
    else:  # a battle that the organiser added out of its phase has no others to wait for
        game.then(rolled.outcome, player=army.player, army=army.id)
