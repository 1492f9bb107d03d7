"""A club's own tables. A change holds from now on: what a row has caused keeps the row's old words."""

from collections.abc import Iterable
from typing import Literal

from msgspec import structs

from .. import limits
from ..actions import Edit
from ..draft import Draft
from ..limits import one_line
from ..margins import keep_grades
from ..messages import Refusal, Text, message
from ..table_checks import check_table
from ..tables import MARGINS, ROLLS, Row, Table
from .fields import checked_effects

_NAMED_IN_LOG = 12


class ReplaceTable(Edit, frozen=True):
    table: Table
    source: Literal["edit", "file", "shipped"] = "edit"

    def apply(self, draft: Draft) -> None:
        old, new = draft.find("tables", self.table.id), self.table
        check_table(new)
        for row in new.rows:
            checked_effects(draft, row.effects, new.id)
        if new.id == MARGINS:
            keep_grades(draft)
        draft.put(new)
        changed = [row for row in new.rows if row not in old.rows] or [
            r for r in old.rows if r not in new.rows
        ]
        names = tuple(row.name for row in changed)
        rows = names if 0 < len(names) <= _NAMED_IN_LOG else message("change.rows", count=len(names))
        draft.log(f"table_from_{self.source}", table=message(f"table.{new.id}"), rows=rows)
        races = {player.race if player.bonus is None else player.bonus for player in draft.players.values()}
        for race in sorted(races) if new.id == "races" else ():
            if old.named(race) and not new.named(race):
                draft.warn("race_not_listed", race=race)


def _tidied(row: Row) -> Row:
    """As it would read back from the table's file."""
    return structs.replace(
        row,
        name=Text(one_line(row.name.en), one_line(row.name.ru)),
        text=Text(limits.clean_text(row.text.en), limits.clean_text(row.text.ru)),
        rolls=tuple(sorted(set(row.rolls))),
        aliases=tuple(map(one_line, row.aliases)),
    )


def _replace(draft: Draft, name: str, rows: Iterable[Row]) -> None:
    ordered = sorted(rows, key=lambda row: row.rolls[:1]) if name in ROLLS else rows
    if name == MARGINS:
        ordered = sorted(rows, key=lambda row: -row.margin)
    ReplaceTable(Table(name, tuple(ordered))).apply(draft)


def _index(table: Table, index: int) -> int:
    if not 0 <= index < len(table.rows):
        raise Refusal("no_such_row", table=message(f"table.{table.id}"))
    return index


class SetRow(Edit, frozen=True):
    """Replace the row at `index` (from 0), or with none add one.

    The row takes its rolls from the rows that had them, and a row that is left with none goes.
    """

    table: str
    row: Row
    index: int | None = None

    def apply(self, draft: Draft) -> None:
        table, new = draft.find("tables", self.table), _tidied(self.row)
        at = len(table.rows) if self.index is None else _index(table, self.index)

        def yielding(rows: tuple[Row, ...]) -> Iterable[Row]:
            for row in rows:
                rolls = tuple(roll for roll in row.rolls if roll not in new.rolls)
                if rolls or not row.rolls:
                    yield structs.replace(row, rolls=rolls)
                else:
                    draft.warn("row_displaced", name=row.name)

        _replace(draft, table.id, [*yielding(table.rows[:at]), new, *yielding(table.rows[at + 1 :])])


class RemoveRow(Edit, frozen=True):
    """Its rolls go to the row above, or for the first row to the one below."""

    table: str
    index: int

    def apply(self, draft: Draft) -> None:
        table = draft.find("tables", self.table)
        rows = list(table.rows)
        gone = rows.pop(_index(table, self.index))
        draft.log("row_removed", table=message(f"table.{table.id}"), name=gone.name)
        if rows and gone.rolls:
            heir = rows[at := max(self.index - 1, 0)]
            rows[at] = structs.replace(heir, rolls=tuple(sorted((*heir.rolls, *gone.rolls))))
            draft.warn("rolls_handed_on", rolls=gone.rolls, name=heir.name)
        _replace(draft, table.id, rows)
