"""How well a side did: the row of the table "margins" that its result earns.

A row's `margin` is the least lead that earns it: 26 is a win by 26 or more, 0 a draw, and -26 a loss by 26
or more.
"""

from .records import Battle, Side
from .state import State
from .tables import MARGINS, Row

_SIGNS = {"win": 1, "draw": 0, "loss": -1}


def grades(state: State, result: str = "win") -> list[Row]:
    """The rows for this result, the narrowest first."""
    rows = state.tables[MARGINS].rows if MARGINS in state.tables else ()
    fitting = (row for row in rows if (row.margin > 0) - (row.margin < 0) == _SIGNS[result])
    return sorted(fitting, key=lambda row: abs(row.margin))


def grade_of(state: State, battle: Battle, side: Side) -> Row | None:
    """A win that is narrower than any row, or has no margin, is the narrowest win."""
    rows = grades(state, side.result) if side.result else []
    reached = [row for row in rows if abs(row.margin) <= battle.margin]
    if reached:
        return reached[-1]
    return rows[0] if rows and (side.result == "win" or abs(rows[0].margin) == 1) else None


def beaten_by(battle: Battle, player: int) -> tuple[int, ...]:
    won = battle.side(player).result == "win"
    return tuple(side.player for side in battle.sides if won and side.result == "loss")
