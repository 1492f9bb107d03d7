"""From the grid's fields to the cells of a paper, and back."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import UNSET

from campaign_kit.rules.badlands.edits.paper_sheet import Paper, PaperResult, PaperRow
from campaign_kit.rules.badlands.tasks import tasks_in
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit import FieldError, Form

from ..battles.verdicts import verdicts

COLUMNS: tuple[str, ...] = (
    "events", "movement", "challenges", "mines", "battles", "aftermath", "expeditions",
)  # fmt: skip
OWN_RESULTS = ("win", "loss", "draw", "not_played")


def row_in(form: Form, state: State, player: int) -> PaperRow:
    armies = [army.id for army in state.armies_of(player)]

    def hexes_in(column: str) -> dict[int, str] | None:
        typed = {army: form.optional_hex(f"{column}-{army}", state) for army in armies}
        return {army: name for army, name in typed.items() if name} or None

    field = f"challenge-{player}"
    opponent = form.choice(field, (None, "pass", *state.players))
    tasks = {army: form.choice(f"task-{army}", tasks_in(state)) for army in armies if f"task-{army}" in form}
    where = form.optional_hex(f"at-{player}", state)
    if not isinstance(opponent, int) and (where or f"result-{player}" in form or f"points-{player}" in form):
        raise FieldError(field, "grid.whom")
    return PaperRow(
        player,
        dice={phase: form.dice(f"dice-{phase}-{player}") for phase in COLUMNS},
        places=hexes_in("place"),
        moves=hexes_in("move"),
        challenge=opponent if isinstance(opponent, int) else None if opponent else UNSET,
        hex=where,
        army=form.optional_number(f"with-{player}"),
        expeditions=tasks or None,
        tunnel=form.optional_number(f"tunnel-{player}"),
    )


def results_in(form: Form, state: State, rows: list[PaperRow]) -> Iterator[tuple[str, PaperResult]]:
    """Each with the field that stands for its row of the grid."""
    for row in rows:
        points = form.optional_number(f"points-{row.player}", 1, limits.POINTS)
        result: Any = form.choice(f"result-{row.player}", (None, *OWN_RESULTS))
        if row.player and isinstance(row.challenge, int) and (points or result):
            scores = _scores_in(form, f"score-{row.player}", [row.player, row.challenge])
            yield f"row-{row.player}", PaperResult(row.player, row.challenge, points, result, scores=scores)
    for battle in state.battles_of_turn():
        if found := _result_of(form, state, battle):
            yield f"battle-{battle.id}", found


def _result_of(form: Form, state: State, battle: Battle) -> PaperResult | None:
    field, offered = f"verdict-{battle.id}", verdicts(state, battle)
    verdict = offered[form.choice(field, offered)] if field in form else None
    points = form.optional_number(f"size-{battle.id}", 1, limits.POINTS)
    lost, duels = (tuple(form.numbers(f"{name}-{battle.id}")) for name in ("lost", "duel"))
    storm = form.flag(f"storm-{battle.id}")
    scores = _scores_in(form, f"scores-{battle.id}", [team[0] for team in battle.teams])
    if verdict is None and (lost or duels or scores):
        raise FieldError(field, "grid.result_needed")
    if verdict is None and points in (None, battle.agreed) and storm <= battle.storm:
        return None
    player = (verdict and verdict.winner) or battle.players[0]
    opponent = next(team[0] for team in battle.teams if player not in team)
    kind = verdict.kind if verdict else ""
    result: Any = {"won": "win", "forfeit": "win", "drawn": "draw", "not_played": "not_played"}.get(kind)
    return PaperResult(
        player, opponent, points, result, kind == "forfeit", storm, lost, duels, battle.id, scores
    )


def _scores_in(form: Form, field: str, players: list[int]) -> tuple[tuple[int, int], ...]:
    """From a cell such as 15-5."""
    if field not in form:
        return ()
    typed = re.split(r"\s*[-–—:/ ]\s*", form.text(field))
    if len(typed) != len(players) or not all(re.fullmatch("[0-9]{1,7}", each) for each in typed):
        raise FieldError(field, "teams.bad_score_cell")
    return tuple(zip(players, map(int, typed), strict=True))


def _score_cell(result: PaperResult, players: Iterable[int]) -> str:
    scores = dict(result.scores)
    return "-".join(str(scores[player]) for player in players if player in scores)


def fields_of(state: State, paper: Paper) -> dict[str, object]:
    """The cells that wait, by the names of their fields."""
    fields: dict[str, object] = {"fill_in": paper.fill_in}
    for row in paper.rows:
        for phase, faces in (row.dice or {}).items():
            fields[f"dice-{phase}-{row.player}" if row.player else f"dice-{phase}"] = "".join(map(str, faces))
        moves = row.moves
        if moves == {}:  # they all stay, which the grid says by naming the hex of one
            moves = {army.id: army.post for army in state.in_field(row.player or 0)[:1]}
        tasks: Any = row.expeditions
        if tasks == {}:
            tasks = {army.id: "nothing" for army in state.armies_of(row.player or 0)}
        for column, cell in (("place", row.places), ("move", moves)):
            fields |= {f"{column}-{army}": state.atlas.called(name) for army, name in (cell or {}).items()}
        fields |= {f"task-{army}": task for army, task in (tasks or {}).items()}
        fields |= {f"with-{row.player}": row.army, f"tunnel-{row.player}": row.tunnel}
        if row.challenge is not UNSET:
            fields |= {
                f"challenge-{row.player}": row.challenge or "pass",
                f"at-{row.player}": row.hex and state.atlas.called(row.hex),
            }
    for result in paper.results:
        battle = next(
            (each for each in state.battles_of_turn() if not each.settled and result.is_of(each)), None
        )
        if battle:
            fields |= _battle_fields(battle, result)
        else:
            fields |= {f"points-{result.player}": result.points, f"result-{result.player}": result.result}
            fields[f"score-{result.player}"] = _score_cell(result, (result.player, result.opponent))
    return {name: value for name, value in fields.items() if value}


def _battle_fields(battle: Battle, result: PaperResult) -> dict[str, object]:
    winner = {"win": result.player, "loss": result.opponent}.get(result.result or "")
    verdict: str | None = "drawn" if result.result == "draw" else result.result
    if winner:
        captain = next(team[0] for team in battle.teams if winner in team)
        verdict = f"{'forfeit' if result.forfeit else 'won'}-{captain}"
    cells = {
        "size": result.points,
        "verdict": verdict,
        "storm": result.storm,
        "scores": _score_cell(result, battle.players),
    }
    heroes = {"lost": result.heroes_lost, "duel": result.duels_lost}
    return {f"{name}-{battle.id}": value for name, value in (cells | heroes).items()}
