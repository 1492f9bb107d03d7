"""Retreats and removals, whatever their cause."""

from ..core.actions import ChooseHex
from ..core.agenda import automatic, choice, least, worded
from ..core.caution import from_home
from ..core.draft import Draft
from ..core.fighting import edit_side
from ..core.records import Step
from ..core.state import State
from ..core.subjects import army_of


def _held_against(state: State, player: int) -> set[str | None]:
    return {army.hex for army in state.armies.values() if army.player != player}


@automatic("removal", by_result=True)
def remove(draft: Draft, step: Step) -> None:
    army = army_of(draft, step)
    if army.hex:
        draft.edit(army, hex=None, removed=True)
        if step.battle is not None and army.player in draft.battles[step.battle].players:
            edit_side(draft, step.battle, army.player, routed="removal")  # it may have had nowhere to retreat
        draft.then("refuge", player=army.player, army=army.id)


def _refuges(state: State, step: Step) -> list[ChooseHex]:
    army = army_of(state, step)
    if army.hex:
        return []
    if state.traits(army.player, "regroup"):
        taken = _held_against(state, army.player)
    elif state.traits(army.player, "shelter"):
        taken = {other.hex for other in state.armies.values()}
    else:
        return []
    return [
        ChooseHex(name) for name in state.empire(army.player) if name not in taken and state.passable(name)
    ]


def _stays_removed(draft: Draft, step: Step) -> None:
    if army_of(draft, step).removed:
        draft.tell(worded(draft, "log.removed", army=draft.army_name(army_of(draft, step).id)))


@choice("refuge", among=_refuges, sensible=least(from_home), otherwise=_stays_removed, skipped=_stays_removed)
def take_refuge(draft: Draft, step: Step, action: ChooseHex) -> None:
    army = draft.edit(army_of(draft, step), hex=action.hex, removed=False, retreated=True)
    draft.log("took_refuge", army=draft.army_name(army.id), hex=action.hex)


def _retreats(state: State, step: Step) -> list[ChooseHex]:
    army = army_of(state, step)
    if not army.hex:
        return []
    taken = _held_against(state, army.player)
    free = [name for name in state.within(army.hex, 1) if name not in taken]
    capital = state.capital(army.player)
    home = (capital,) if capital else state.empire(army.player) or (army.hex,)
    away = {name: min(state.atlas.distance(name, own) for own in home) for name in free}
    return [ChooseHex(name) for name in free if away[name] == min(away.values())]


@choice("retreat", among=_retreats, sensible=least(from_home), otherwise=remove, by_result=True)
def retreat(draft: Draft, step: Step, action: ChooseHex) -> None:
    army = draft.edit(army_of(draft, step), hex=action.hex, retreated=True)
    draft.log("retreated", army=draft.army_name(army.id), hex=action.hex)
