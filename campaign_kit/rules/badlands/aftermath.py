"""Aftermath: a battle's rolls follow its result, but beaten armies move only when all results are in."""

from ..core.agenda import roll
from ..core.dice import Roll, Rolled
from ..core.draft import Draft
from ..core.fighting import edit_side
from ..core.records import Step
from ..core.state import State
from ..core.subjects import army_of

ROUT = Roll(bands=(("retreat", 1), ("removal", 4)))


def begin(draft: Draft) -> None:
    fates: dict[int, str] = {}
    for battle in draft.battles_of_turn():
        for side in battle.sides:
            if side.rout and side.army is not None:
                if fates.get(side.army) != "removal":
                    fates[side.army] = side.rout
                edit_side(draft, battle.id, side.player, rout=None)
    for army, fate in fates.items():
        draft.then(fate, player=draft.armies[army].player, army=army)


def _rout(state: State, step: Step) -> Roll | None:
    return ROUT if step.army is not None and army_of(state, step).hex else None


@roll("rout", of=_rout, owed=True)
def rout(draft: Draft, step: Step, rolled: Rolled) -> None:
    army = army_of(draft, step)
    draft.log(f"will_{rolled.outcome}", army=draft.army_name(army.id))
    if draft.clock.phase == "battles" and step.battle is not None:
        edit_side(draft, step.battle, army.player, rout=rolled.outcome)
    else:  # a battle that the organiser added out of its phase has no others to wait for
        draft.then(rolled.outcome, player=army.player, army=army.id)
