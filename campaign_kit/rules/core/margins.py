"""How well a side did: the row of the table "margins" that its result earns.

A row's `margin` is the least lead that earns it: 26 is a win by 26 or more, 0 a draw, and -26 a loss by 26
or more. Where the club rewards by score, it is the least score of the side's own, whatever the result.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from .draft import Draft
from .effects.rows import queue_effects
from .messages import Refusal, Text
from .records import Battle, Grade, Side
from .scores import lead_of, score_line
from .state import State
from .tables import MARGINS, Note, Row, Table
from .vocabulary import Effect

_SIGNS = {"win": 1, "draw": 0, "loss": -1}
_PRIZE = Note(Text("Spoils of the battle", "Награда за битву"))
_BARE = Table(MARGINS, (Row(Text("Victory", "Победа"), margin=1),))


def grades(state: State, result: str = "win") -> list[Row]:
    """The rows for this result, the narrowest first."""
    rows = state.tables[MARGINS].rows if MARGINS in state.tables else ()
    fitting = (row for row in rows if (row.margin > 0) - (row.margin < 0) == _SIGNS[result])
    return sorted(fitting, key=lambda row: abs(row.margin))


def _row_today(state: State, battle: Battle, side: Side) -> Row | None:
    """A win that is narrower than any row, or has no margin, is the narrowest win."""
    if state.rules.rewards_by == "score" and side.score is not None and MARGINS in state.tables:
        reached = [row for row in state.tables[MARGINS].rows if row.margin <= side.score]
        return max(reached, key=lambda row: row.margin, default=None)
    if state.rules.rewards_by == "score":
        return None
    rows = grades(state, side.result) if side.result else []
    reached = [row for row in rows if abs(row.margin) <= abs(lead_of(battle, side))]
    if reached:
        return reached[-1]
    return rows[0] if rows and (side.result == "win" or abs(rows[0].margin) == 1) else None


def check_grade(state: State, battle: Battle, margin: int) -> None:
    """Refuses a win's grade, given by its margin, that the result or the score leaves no room for."""
    if not battle.winners:
        raise Refusal("grade_without_win")
    row = _row_today(state, battle, battle.side(battle.winners[0]))
    if (score := score_line(battle)) and not (row and row.margin == margin):
        raise Refusal("grade_against_score", score=score, name=row.name if row else "—")


def named_grades(state: State) -> list[Row]:
    """The wins among which a report picks, where there is no score to tell them apart."""
    rows = [] if state.rules.scored else grades(state)
    return rows if rows[1:] else []


def _grade_today(state: State, battle: Battle, side: Side) -> Grade:
    if not side.result or not (row := _row_today(state, battle, side)):
        return Grade()
    if battle.kind == "recorded":
        return Grade(row)
    return Grade(row, told=bool(grades(state)[1:] or row.effects), picked=bool(named_grades(state)))


def _grade(state: State, battle: Battle, side: Side) -> Grade:
    return side.grade or _grade_today(state, battle, side)


def with_grades(state: State, battle: Battle) -> Battle:
    """By today's table, for a result that is new."""
    sides = (
        structs.replace(side, grade=_grade_today(state, battle, side) if side.result else None)
        for side in battle.sides
    )
    return structs.replace(battle, sides=tuple(sides))


def keep_grades(draft: Draft) -> None:
    """Before the table or a rule changes, an earlier release's results get the record that they lack."""
    for battle in list(draft.battles.values()):
        if any(side.result and not side.grade for side in battle.sides):
            draft.put(with_grades(draft, battle))


def grade_of(state: State, battle: Battle, side: Side) -> Row | None:
    """The row that its result got, as that row then stood."""
    return _grade(state, battle, side).row


def grade_name(state: State, battle: Battle) -> Text | None:
    """Of a win that was reported by its grade."""
    winner = next((side for side in battle.sides if side.result == "win" and side.score is None), None)
    grade = _grade(state, battle, winner) if winner else Grade()
    return grade.row.name if grade.row and grade.picked else None


def offered_margin(state: State, battle: Battle) -> int:
    """Of the grade that a form starts with: the battle's own, or else the nearest in today's table."""
    rows, name = grades(state), grade_name(state, battle)
    own = [row for row in rows if row.name == name]
    return (own or [row for row in rows if row.margin <= battle.margin] or rows[:1])[-1].margin


def side_grade(state: State, battle: Battle, side: Side) -> Text | None:
    """Its row's name, where the club told one kind of win from another."""
    grade = _grade(state, battle, side)
    return grade.row.name if grade.row and grade.told else None


def reward_of(state: State, battle: Battle, side: Side) -> Row | None:
    """Its row, if that gives anything."""
    row = grade_of(state, battle, side)
    return row if row and row.effects else None


class Due(NamedTuple):
    effect: Effect
    source: Note
    graded: bool  # by the margin, and not as the battle's own prize


def dues(state: State, battle: Battle, side: Side) -> list[Due]:
    """All that a side's result earns it without a roll."""
    row = reward_of(state, battle, side) if state.system.is_graded(battle) else None
    graded = [Due(each, Note(row.name, row.text, MARGINS), True) for each in row.effects] if row else []
    return graded + [Due(each, _PRIZE, False) for each in battle.rewards if side.result == "win"]


def queue_dues(draft: Draft, battle: Battle, side: Side, owed: Iterable[Due]) -> None:
    other = next(each.player for each in battle.sides if each.team != side.team)
    for effect, source, _ in owed:
        queue_effects(
            draft, (effect,), source, player=side.player, other=other, army=side.army, battle=battle.id
        )


def queue_rewards(draft: Draft, battle: Battle) -> None:
    is_graded = draft.system.is_graded(battle)
    unscored = any(side.result and side.score is None for side in battle.sides)
    if is_graded and unscored and draft.rules.rewards_by == "score":
        draft.warn("no_score_no_reward")
    for side in battle.sides:
        if is_graded and (row := reward_of(draft, battle, side)):
            draft.log("graded", player=draft.name(side.player), name=row.name)
        queue_dues(draft, battle, side, dues(draft, battle, side))


def provide_table(draft: Draft) -> None:
    """A game that has no such table gets one, with no rewards in it, when the club asks for scores."""
    if draft.rules.scored and MARGINS not in draft.tables:
        draft.put(_BARE)
