"""Battles: each is agreed, fought and reported in its own time."""

from math import ceil

from ..core import limits
from ..core.actions import Agree, Report, battle_label
from ..core.agenda import automatic, choice, first, roll, sensibly
from ..core.dice import Roll, Rolled
from ..core.draft import Draft
from ..core.fighting import call_off, conclude_battle, open_battle
from ..core.forces import must_take_part
from ..core.messages import Refusal
from ..core.records import Step
from ..core.state import State
from ..core.subjects import battle_of
from ..core.vocabulary import Effect


def begin(draft: Draft) -> None:
    for battle in draft.battles_of_turn():
        if not battle.settled and battle.kind != "finale":
            open_battle(draft, battle)


def season_effect(state: State, name: str, turn: int | None = None) -> Effect | None:
    return next((effect for effect in state.season(turn).effects if effect.name == name), None)


def _sizes(state: State, step: Step) -> list[Agree]:
    points = battle_of(state, step).agreed or state.rules.battle_points
    return [Agree(points), Agree(points, True)] if season_effect(state, "storm_of_magic") else [Agree(points)]


@choice("agree", among=_sizes, sensible=first, free=(Agree,), asked="always", shared=True, skipped=sensibly)
def agree(draft: Draft, step: Step, action: Agree) -> None:
    if action.storm and not season_effect(draft, "storm_of_magic"):
        raise Refusal("no_storm")
    points = limits.whole_number(action.points, 1, limits.POINTS)
    battle = draft.edit(battle_of(draft, step), agreed=points, storm=bool(action.storm), status="agreed")
    draft.log(
        "agreed_storm" if action.storm else "agreed", battle=battle_label(draft, battle.id), count=points
    )
    for side in battle.sides:
        cost, size = ceil(sum(unit.points for unit in must_take_part(draft, side))), side.agreed or points
        if side.army is not None and cost > size:
            draft.warn("named_over_size", army=draft.army_name(side.army), cost=cost, points=size)
    draft.then("await_result", player=step.player, battle=battle.id)


@automatic("await_result")
def await_result(draft: Draft, step: Step) -> None:
    draft.then("weather_roll", player=step.player, battle=step.battle)
    draft.then("report", player=step.player, battle=step.battle)


def _weather(state: State, step: Step) -> Roll | None:
    weather = season_effect(state, "weather")
    if weather is None or battle_of(state, step).weather:
        return None
    return Roll(bands=(("foul_weather", 1), ("fair_weather", weather.amount + 1)))


@roll("weather_roll", of=_weather, shared=True)
def roll_weather(draft: Draft, step: Step, rolled: Rolled) -> None:
    battle = draft.edit(battle_of(draft, step), weather=rolled.total)
    draft.log(rolled.outcome, battle=battle_label(draft, battle.id), text=draft.season().text)


def _results(state: State, step: Step) -> list[Report]:
    captains = {side.team: side.player for side in reversed(battle_of(state, step).sides)}
    return [*(Report(captains[team]) for team in sorted(captains)), Report(None)]


def _not_played(draft: Draft, step: Step) -> None:
    call_off(draft, battle_of(draft, step))


@choice("report", among=_results, free=(Report,), asked="always", shared=True, skipped=_not_played)
def report(draft: Draft, step: Step, action: Report) -> None:
    conclude_battle(draft, battle_of(draft, step), action)
