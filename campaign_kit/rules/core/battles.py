"""A battle's decisions: each is agreed, fought and reported in its own time."""

from typing import Any

from . import limits
from .actions import Agree, Report, battle_label
from .agenda import automatic, choice, first, sensibly, worded
from .draft import Draft
from .fighting import call_off, conclude_battle, open_battle, outdate_sizes, warn_of_size
from .members import with_members
from .messages import Message, Refusal
from .own_tables import still_to_roll
from .records import Step
from .state import State
from .subjects import battle_of, out_of_battle

_AT_TABLE: dict[str, Any] = {"asked": "always", "shared": True, "orphaned": out_of_battle}


def open_battles(draft: Draft) -> None:
    for battle in draft.battles_of_turn():
        if not battle.settled and battle.kind != "finale":
            open_battle(draft, battle)


def open_finales(draft: Draft) -> None:
    for battle in draft.battles_of_turn():
        if not battle.settled and battle.kind == "finale":
            open_battle(draft, battle)


def _sizes(state: State, step: Step) -> list[Agree]:
    points = battle_of(state, step).agreed or state.battle_points()
    return [Agree(points), Agree(points, True)] if state.system.storms(state, state.turn) else [Agree(points)]


def _needless(state: State, step: Step) -> bool:
    """The club has taken a usual size meanwhile, so `repair` opens the battle afresh."""
    return out_of_battle(state, step) or state.usual_size() is not None


def _size_rule(state: State) -> Message:
    return worded(state, "rule.agree", percent=state.rules.cap_percent)


@choice(
    "agree",
    rule=_size_rule,
    among=_sizes,
    sensible=first,
    free=(Agree,),
    form="agree",
    skipped=sensibly,
    **_AT_TABLE | {"orphaned": _needless},
)
def agree(draft: Draft, step: Step, action: Agree) -> None:
    if action.storm and not draft.system.storms(draft, draft.turn):
        raise Refusal("no_storm")
    points = limits.whole_number(action.points, 1, limits.POINTS)
    battle = draft.put(with_members(draft, battle_of(draft, step), action.members))
    battle = draft.edit(battle, agreed=points, storm=bool(action.storm), status="agreed")
    draft.log(
        "agreed_storm" if action.storm else "agreed", battle=battle_label(draft, battle.id), count=points
    )
    warn_of_size(draft, battle)
    outdate_sizes(draft, battle)
    draft.then("await_result", player=step.player, battle=battle.id)


@automatic("await_result", orphaned=out_of_battle)
def await_result(draft: Draft, step: Step) -> None:
    queue_preliminaries(draft, step)
    draft.then("report", player=step.player, battle=step.battle)


def queue_preliminaries(draft: Draft, step: Step) -> None:
    """What is rolled before a battle, such as its scenario and weather. None of it is rolled twice."""
    for table in still_to_roll(draft, battle_of(draft, step)):
        draft.then("battle_table", player=step.player, battle=step.battle, word=table)
    for kind in draft.system.before_result:
        draft.then(kind, player=step.player, battle=step.battle)


def _results(state: State, step: Step) -> list[Report]:
    captains = {side.team: side.player for side in reversed(battle_of(state, step).sides)}
    return [*(Report(captains[team]) for team in sorted(captains)), Report(None)]


def _not_played(draft: Draft, step: Step) -> None:
    call_off(draft, battle_of(draft, step))


@choice("report", among=_results, free=(Report,), form="report", skipped=_not_played, **_AT_TABLE)
def report(draft: Draft, step: Step, action: Report) -> None:
    conclude_battle(draft, battle_of(draft, step), action)
