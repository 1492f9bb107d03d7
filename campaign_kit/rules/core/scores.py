"""The score of a battle. Those who fight together have one between them."""

from collections.abc import Iterable

from msgspec import structs

from . import limits
from .messages import Message, Refusal, message
from .records import Battle, Side
from .state import State
from .tables import MARGINS


def with_scores(state: State, battle: Battle, scores: Iterable[tuple[int, int]]) -> Battle:
    """A battle that has its result, with these (player, score) and the margin that they make."""
    by_team: dict[int, int] = {}
    for player, score in scores:
        if player not in battle.players:
            raise Refusal("not_in_battle", player=state.find("players", player).name)
        if (
            by_team.setdefault(battle.side(player).team, limits.whole_number(score, 0, limits.POINTS))
            != score
        ):
            raise Refusal("one_score_a_team")
    if not by_team:
        return battle
    if not battle.played:
        raise Refusal("score_without_result")
    if missing := tuple(state.name(side.player) for side in battle.sides if side.team not in by_team):
        raise Refusal("score_missing", players=missing)
    sides = tuple(structs.replace(side, score=by_team[side.team]) for side in battle.sides)
    battle = structs.replace(battle, sides=sides)
    winner = next((side for side in sides if side.result == "win"), None)
    if winner and lead_of(battle, winner) < 0:
        raise Refusal("winner_scored_less", player=state.name(winner.player), score=score_line(battle))
    return structs.replace(battle, margin=lead_of(battle, winner) if winner else 0)


def odd_score(state: State, winner: int | None, scores: Iterable[tuple[int, int]]) -> Message | None:
    """A win with level scores, or a draw by a lead that the club counts as a win. Either may be meant."""
    figures = [score for _, score in scores]
    if len(figures) < 2:
        return None
    second, best = sorted(figures)[-2:]
    rows = state.tables[MARGINS].rows if MARGINS in state.tables and state.rules.rewards_by != "score" else ()
    narrowest = min((row.margin for row in rows if row.margin > 0), default=1)
    score = "–".join(map(str, figures))
    if winner is None and best - second >= narrowest:
        return message("doubt.uneven_draw", score=score)
    is_level = winner is not None and best == second
    return message("doubt.level_win", score=score, player=state.name(winner)) if is_level else None


def without_scores(battle: Battle) -> Battle:
    sides = tuple(structs.replace(side, score=None) for side in battle.sides)
    return structs.replace(battle, sides=sides, margin=0)


def lead_of(battle: Battle, side: Side) -> int:
    """Over the best of its opponents, and negative if it is behind."""
    if side.score is None:
        return {"win": battle.margin, "loss": -battle.margin}.get(side.result or "", 0)
    return side.score - max(other.score or 0 for other in battle.sides if other.team != side.team)


def score_line(battle: Battle) -> str:
    """Such as "15–5", with the winner's first. Empty if there is no score."""
    scores = sorted(team_scores(battle), key=lambda each: battle.side(each[0]).result != "win")
    return "–".join(str(score) for _, score in scores)


def team_scores(battle: Battle) -> list[tuple[int, int]]:
    """(player, score), one for each team."""
    return list(
        {side.team: (side.player, side.score) for side in battle.sides if side.score is not None}.values()
    )


def odd_result(state: State, battle: Battle) -> Message | None:
    winner = next(iter(battle.winners), None)
    return odd_score(state, winner, team_scores(battle)) if battle.status == "fought" else None
