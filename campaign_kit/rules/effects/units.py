"""Honours and setbacks for a unit. A club that keeps no rosters gets them on the army."""

from ..actions import ChooseUnit, NameRegiment
from ..agenda import choice, who
from ..game import Game
from ..limits import clean_name
from ..messages import Refusal
from ..names import regiment_name
from ..players import next_place
from ..records import Lasting, Step, Unit
from ..state import State
from ..subjects import effect_of, source_of


def _regiments(state: State, step: Step) -> list[Unit]:
    """The units of the army that fought, or with no such army all of the player's."""
    armies = [step.army] if step.army is not None else [army.id for army in state.armies_of(who(step))]
    return [unit for army in armies for unit in state.roster(army) if unit.hero is None]


def _units(state: State, step: Step) -> list[ChooseUnit]:
    return [ChooseUnit(unit.id) for unit in _regiments(state, step)]


def _mark(game: Game, step: Step, unit: Unit | None = None) -> None:
    source, player = source_of(step), who(step)
    army, key = (unit.army, unit.id) if unit else (step.army, None)
    if step.kind == "unit_setback":
        game.put(
            Lasting(game.new_id(), effect_of(step), source, "battle", player=player, army=army, unit=key)
        )
    else:
        game.remember("honour", player, source=source, army=army, unit=key, battle=step.battle)
    if unit:
        game.log(
            "unit_marked", unit=unit.title or unit.name, army=game.army_name(unit.army), source=source.name
        )
    else:
        game.log("any_unit_marked", player=game.name(player), source=source.name)


@choice("unit_honour", "unit_setback", among=_units, otherwise=_mark)
def choose_unit(game: Game, step: Step, action: ChooseUnit) -> None:
    _mark(game, step, game.units[action.unit])


def _candidates(state: State, step: Step) -> list[NameRegiment]:
    title = regiment_name(state, who(step))
    listed = [NameRegiment(unit.id, unit.title or title) for unit in _regiments(state, step)]
    return listed or ([NameRegiment(None, title)] if state.armies_of(who(step)) else [])


@choice("name_regiment", among=_candidates, free=(NameRegiment,), asked="if_any")
def name_regiment(game: Game, step: Step, action: NameRegiment) -> None:
    title = clean_name(action.title)
    if action.unit is None:
        army = game.armies_of(who(step))[0].id if step.army is None else step.army
        place = next_place(game, army)
        unit = game.put(Unit(game.new_id(), army, title, place=place))
    elif action.unit in [unit.id for unit in _regiments(game, step)]:
        unit = game.units[action.unit]
    else:
        raise Refusal("not_your_unit")
    if not unit.named:
        game.remember("named", who(step), army=unit.army, unit=unit.id, battle=step.battle)
    _mark(game, step, game.edit(unit, named=True, title=title))
