"""What makes a table fit to play, whether it came from a file or was edited on screen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from . import limits
from .dice import D6, D66
from .messages import Message, Refusal, Value, message
from .tables import MARGINS, ROLLS, Origin, Row, Table, plain_name
from .vocabulary import VOCABULARY, parse_effects, write_effects

MAX_ROWS = 200
MAX_TEXT = 2_000
MAX_EFFECTS = 12
MAX_ALIASES = 30
ALIAS_SEPARATORS = ";,\n"

_SHOWN = 10


class Problem(NamedTuple):
    """`row` is None where the whole table is at fault, and `column` is empty where no one column is."""

    why: Message
    row: int | None = None
    column: str = ""


def problem(key: str, row: int | None = None, column: str = "", /, **values: Value) -> Problem:
    return Problem(message(f"table_problem.{key}", **values), row, column)


def check_table(table: Table) -> None:
    """Refuses a table that has problems, and says where they are."""
    title = message(f"table.{table.id}")
    found = [
        located(each, title, message(f"table_column.{each.column}") if each.column else "")
        for each in table_problems(table)
    ]
    if found:
        raise Refusal("bad_table", problems=listed(found))


def table_problems(table: Table, numbers: Sequence[int] = ()) -> list[Problem]:
    """Everything wrong with a table. Rows count from 1, unless `numbers` gives their places in a file."""
    if not table.rows and table.id != "races":
        return [problem("no_seasons" if table.id == "seasons" else "no_rows")]
    if len(table.rows) > MAX_ROWS:
        return [problem("too_many_rows", limit=MAX_ROWS)]
    rows = dict(zip(numbers or range(1, len(table.rows) + 1), table.rows, strict=True))
    found = [each for number, row in rows.items() for each in _row_problems(row, number, table.id)]
    found += _roll_problems(rows, table.id)
    if table.id == "races":
        found += _shared_names(rows)
    if table.id == MARGINS:
        found += _shared_margins(rows)
    if again := next((name for name, term in VOCABULARY.items() if term.rolls_on == table.id), None):
        # A chain dies out only if a roll leads, on average, to fewer than one more.
        further = sum(len(row.rolls) for row in table.rows for each in row.effects if each.name == again)
        if further >= len(ROLLS[table.id]):
            found.append(problem("endless", effect=again, count=further, most=len(ROLLS[table.id]) - 1))
    return found


def located(found: Problem, table: Value, column: Value) -> Message:
    if found.row is None:
        return message("table_problem.in_table", table=table, why=found.why)
    key = "table_problem.in_cell" if column else "table_problem.in_row"
    return message(key, table=table, row=found.row, column=column, why=found.why)


def listed(problems: Sequence[Message]) -> Message:
    """One problem to a line, and no more lines than anyone would read."""
    lines = list(problems[:_SHOWN])
    if len(problems) > _SHOWN:
        lines.append(message("table_problem.more", count=len(problems) - _SHOWN))
    whole = lines.pop()
    for line in reversed(lines):
        whole = message("table_problem.lines", first=line, rest=whole)
    return whole


def impossible_roll(roll: int, table: str) -> Message:
    totals = ROLLS[table]
    key = {D66.totals: "not_d66", D6.totals: "not_d6"}.get(totals, "not_on_die")
    return message(f"table_problem.{key}", roll=roll, low=totals[0], high=totals[-1])


def _row_problems(row: Row, number: int, table: str) -> Iterator[Problem]:
    if not (row.name.en.strip() or row.name.ru.strip()):
        yield problem("no_name", number, "name")
    for column, words, limit in (
        ("name", row.name.en, limits.NAME),
        ("name_ru", row.name.ru, limits.NAME),
        ("text", row.text.en, MAX_TEXT),
        ("text_ru", row.text.ru, MAX_TEXT),
        *(("aliases", alias, limits.NAME) for alias in row.aliases[:MAX_ALIASES]),
    ):
        if len(words) > limit:
            yield problem("too_long", number, column, limit=limit)
        elif limits.clean_text(words).split() != words.split():
            yield problem("unprintable", number, column)
    if len(row.aliases) > MAX_ALIASES:
        yield problem("too_many", number, "aliases", limit=MAX_ALIASES)
    elif row.aliases and table != "races":
        yield problem("needless_aliases", number, "aliases")
    elif any(not alias.strip() or set(alias) & set(ALIAS_SEPARATORS) for alias in row.aliases):
        yield problem("bad_alias", number, "aliases")
    if row.origin not in get_args(Origin):
        yield problem("bad_origin", number, "origin", value=row.origin[:40], known=get_args(Origin))
    yield from _effect_problems(row, number, table)


def _effect_problems(row: Row, number: int, table: str) -> Iterator[Problem]:
    if len(row.effects) > MAX_EFFECTS:
        yield problem("too_many", number, "effects", limit=MAX_EFFECTS)
        return
    for effect in row.effects:
        try:
            parse_effects(write_effects((effect,)) if effect.name in VOCABULARY else effect.name, table)
        except Refusal as refusal:
            yield Problem(refusal.message, number, "effects")


def _roll_problems(rows: dict[int, Row], table: str) -> Iterator[Problem]:
    if table not in ROLLS:
        yield from (problem("needless_roll", number, "roll") for number, row in rows.items() if row.rolls)
        return
    first_row: dict[int, int] = {}
    for number, row in rows.items():
        if not row.rolls:
            yield problem("no_roll", number, "roll")
        shared: dict[int, list[int]] = {}
        for roll in row.rolls:
            if roll not in ROLLS[table]:
                yield Problem(impossible_roll(roll, table), number, "roll")
            elif first_row.setdefault(roll, number) != number:
                shared.setdefault(first_row[roll], []).append(roll)
        for other, rolls in shared.items():
            yield problem("overlap", number, "roll", rolls=tuple(rolls), other=other)
    if missing := tuple(roll for roll in ROLLS[table] if roll not in first_row):
        yield problem("gap" if len(missing) == 1 else "gaps", rolls=missing)


def _shared_margins(rows: dict[int, Row]) -> Iterator[Problem]:
    first_row: dict[int, int] = {}
    for number, row in rows.items():
        if abs(row.margin) > limits.POINTS:
            yield problem("bad_margin", number, "margin", value=str(row.margin)[:40])
        elif (other := first_row.setdefault(row.margin, number)) != number:
            yield problem("same_margin", number, "margin", other=other)


def _shared_names(rows: dict[int, Row]) -> Iterator[Problem]:
    first_row: dict[str, int] = {}
    for number, row in rows.items():
        aliases = (("aliases", alias) for alias in row.aliases[:MAX_ALIASES])
        for column, name in (("name", row.name.en), ("name_ru", row.name.ru), *aliases):
            if name.strip() and (other := first_row.setdefault(plain_name(name), number)) != number:
                yield problem("same_race", number, column, name=name[: limits.NAME], other=other)
