"""Battles: each is agreed, fought and reported in its own time."""

from math import ceil

from .. import limits
from ..actions import Agree, Report, battle_label
from ..agenda import automatic, choice, first_option, roll
from ..dice import Roll, Rolled
from ..fighting import call_off, conclude_battle, open_battle
from ..forces import must_take_part
from ..game import Game
from ..messages import Refusal
from ..records import Step
from ..state import State
from ..subjects import battle_of
from ..vocabulary import Effect


def begin(game: Game) -> None:
    for battle in game.battles_of_turn():
        if not battle.settled and battle.kind != "finale":
            open_battle(game, battle)


def season_effect(state: State, name: str, turn: int | None = None) -> Effect | None:
    return next((effect for effect in state.season(turn).effects if effect.name == name), None)


def _sizes(state: State, step: Step) -> list[Agree]:
    points = battle_of(state, step).agreed or state.rules.battle_points
    return [Agree(points), Agree(points, True)] if season_effect(state, "storm_of_magic") else [Agree(points)]


@choice("agree", among=_sizes, free=(Agree,), asked="always", shared=True, skipped=first_option)
def agree(game: Game, step: Step, action: Agree) -> None:
    if action.storm and not season_effect(game, "storm_of_magic"):
        raise Refusal("no_storm")
    points = limits.whole_number(action.points, 1, limits.POINTS)
    battle = game.edit(battle_of(game, step), agreed=points, storm=bool(action.storm), status="agreed")
    game.log("agreed_storm" if action.storm else "agreed", battle=battle_label(game, battle.id), count=points)
    for side in battle.sides:
        cost, size = ceil(sum(unit.points for unit in must_take_part(game, side))), side.agreed or points
        if side.army is not None and cost > size:
            game.warn("named_over_size", army=game.army_name(side.army), cost=cost, points=size)
    game.then("await_result", player=step.player, battle=battle.id)


@automatic("await_result")
def await_result(game: Game, step: Step) -> None:
    game.then("weather_roll", player=step.player, battle=step.battle)
    game.then("report", player=step.player, battle=step.battle)


def _weather(state: State, step: Step) -> Roll | None:
    weather = season_effect(state, "weather")
    if weather is None or battle_of(state, step).weather:
        return None
    return Roll(bands=(("foul_weather", 1), ("fair_weather", weather.amount + 1)))


@roll("weather_roll", of=_weather, shared=True)
def roll_weather(game: Game, step: Step, rolled: Rolled) -> None:
    battle = game.edit(battle_of(game, step), weather=rolled.total)
    game.log(rolled.outcome, battle=battle_label(game, battle.id), text=game.season().text)


def _results(state: State, step: Step) -> list[Report]:
    captains = {side.team: side.player for side in reversed(battle_of(state, step).sides)}
    return [*(Report(captains[team]) for team in sorted(captains)), Report(None)]


def _not_played(game: Game, step: Step) -> None:
    call_off(game, battle_of(game, step))


@choice("report", among=_results, free=(Report,), asked="always", shared=True, skipped=_not_played)
def report(game: Game, step: Step, action: Report) -> None:
    conclude_battle(game, battle_of(game, step), action)
