"""Which column of a table holds what: from its headings, or without any, from its cells."""

from collections import defaultdict
from itertools import accumulate

from msgspec import Struct

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.sheets import Row, Sheet

from .army_list import plain, short
from .figures import figure
from .headings import Kind, answer, is_section, kind_of, mentions_total


class Columns(Struct, frozen=True):
    name: int
    points: int
    models: int | None = None
    per_model: bool = False  # the points are one model's
    role: int | None = None
    title: int | None = None
    character: int | None = None
    equipment: tuple[int, ...] = ()
    notes: tuple[int, ...] = ()
    warnings: tuple[Message, ...] = ()


def is_header(cells: list[str]) -> bool:
    kinds = [kind_of(cell) for cell in cells]
    # "Name: | Ann | Points: | 2000" is a title, not a header.
    figures = any(
        kind in ("points", "total", "each", "models") and not figure(after)
        for kind, after in zip(kinds, [*cells[1:], ""], strict=True)
    )
    return figures and ("unit" in kinds or "name" in kinds)


def lacks_only_names(cells: list[str]) -> bool:
    return {"models", "points"} <= set(map(kind_of, cells))


def from_header(sheet: Sheet) -> Columns:
    found: defaultdict[Kind | None, list[int]] = defaultdict(list)
    for column, heading in enumerate(sheet.header):
        found[kind_of(heading)].append(column)
    # Beside a column of names, "Units" or "Model" over figures is a count.
    numeric = [each for each in found["unit"] + found["name"] if _is_numeric(sheet.rows, each)]
    if len(numeric) < len(found["unit"] + found["name"]):
        found["number"] += numeric
        found["unit"] = [each for each in found["unit"] if each not in numeric]
        found["name"] = [each for each in found["name"] if each not in numeric]
    name = _only(sheet, found["unit"] or found["name"])
    assert name is not None
    rows = [row for row in sheet.rows if row.cells[name] and not any(map(mentions_total, row.cells))]
    numbering = [column for column in found["number"] + found[None] if _is_numbering(rows, column, name)]
    counts = [
        column
        for column in found["number"]
        if column not in numbering and any(figure(row.cells[column]) for row in rows)
    ]
    models = _only(sheet, found["models"] or counts)
    priced = found["points"] + found["total"]
    if not priced and (not found["each"] or models is None):
        raise CampaignError("army_table.no_points_column", row=sheet.header_row)
    flags = [
        each for each in found["character"] if any(answer(row.cells[each]) is not None for row in sheet.rows)
    ]
    titles = found["title"] + (found["name"] if found["unit"] else [])
    role, title, character = (next(iter(each), None) for each in (found["role"], titles, flags))
    points = _points_column(sheet, rows, priced or found["each"], models)

    used = {name, models, role, title, character, *priced, *numbering}
    used.update(found["each"], found["equipment"], found["notes"])
    warnings = [
        message("army_table.column_unread", column=_label(sheet, column))
        for column in range(len(sheet.header))
        if column not in used and any(row.cells[column] for row in rows)
    ]
    if models is None:
        warnings.append(message("army_table.no_models_column"))
    if not priced:
        warnings.append(message("army_table.per_model", column=_label(sheet, points)))
    return Columns(
        name,
        points,
        models,
        per_model=not priced,
        role=role,
        title=title,
        character=character,
        equipment=tuple(found["equipment"]),
        notes=tuple(found["notes"]),
        warnings=tuple(warnings),
    )


def from_cells(rows: list[Row]) -> Columns:
    """With no headings, only a layout that can be read one way: a name, then the models and the points."""
    units = [
        row
        for row in rows
        if any(map(figure, row.cells))
        and not any(map(mentions_total, row.cells))
        and not all(figure(cell) for cell in row.cells if cell)
    ]
    filled = [each for each in range(len(rows[0].cells)) if any(row.cells[each] for row in units)]
    numbers = [
        each for each in filled if 2 * sum(bool(figure(row.cells[each])) for row in units) > len(units)
    ]
    texts = [each for each in filled if each not in numbers]
    roles = [each for each in texts if all(is_section(row.cells[each]) for row in units)]
    texts = [each for each in texts if each not in roles]
    if len(numbers) == 3 and texts and _is_numbering(units, numbers[0], texts[0]):
        del numbers[0]
    unclear = CampaignError("army_table.unclear_columns", row=rows[0].number)
    if not texts or len(numbers) not in (1, 2) or sum(each < numbers[-1] for each in texts) > 1:
        raise unclear
    points = [
        each for each in numbers if any((it := figure(row.cells[each])) and it.says_points for row in units)
    ]
    if not points and len(numbers) == 2:
        # A unit costs more points than it has models.
        pairs = _values(units, numbers)
        points = [numbers[side] for side in (0, 1) if all(pair[side] > pair[1 - side] for pair in pairs)]
    if len(points) != 1:
        raise unclear
    models = next((each for each in numbers if each not in points), None)
    warnings = [message("army_table.no_header", name=_letter(texts[0]), points=_letter(points[0]))]
    if models is None:
        warnings.append(message("army_table.no_models_column"))
    role = next(iter(roles), None)
    return Columns(texts[0], points[0], models, role=role, notes=tuple(texts[1:]), warnings=tuple(warnings))


def _only(sheet: Sheet, columns: list[int]) -> int | None:
    for other in columns[1:]:
        if any(row.cells[other] not in ("", row.cells[columns[0]]) for row in sheet.rows):
            raise _rivals(sheet, columns[0], other)
    return next(iter(columns), None)


def _points_column(sheet: Sheet, rows: list[Row], columns: list[int], models: int | None) -> int:
    """Of "Points" and "Total", the one that is the whole unit's cost, where the figures show which."""
    best, *others = [each for each in columns if any(row.cells[each] for row in rows)] or columns[:1]
    for other in others:
        pairs = _values(rows, [best, other])
        sized = [] if models is None else _values(rows, [best, other, models])
        if pairs and [b for _, b in pairs] == [plain(each) for each in accumulate(a for a, _ in pairs)]:
            continue  # a running total
        if pairs and all(a == b for a, b in pairs):
            continue
        if sized and all(plain(each * count) <= whole for each, whole, count in sized):
            best = other
        elif not (sized and all(plain(each * count) <= whole for whole, each, count in sized)):
            raise _rivals(sheet, best, other)
    return best


def _values(rows: list[Row], columns: list[int]) -> list[list[float]]:
    """The figures of each row that has one in all of these columns."""
    values = ([found.value for column in columns if (found := figure(row.cells[column]))] for row in rows)
    return [each for each in values if len(each) == len(columns)]


def _is_numeric(rows: list[Row], column: int) -> bool:
    return 2 * len(_values(rows, [column])) > sum(bool(row.cells[column]) for row in rows)


def _is_numbering(rows: list[Row], column: int, name: int) -> bool:
    values = [each for (each,) in _values(rows, [column])]
    return (
        column < name
        and bool(values)
        and values[0] <= 1
        and values == sorted(set(values))
        and (values[-1] <= 2 * len(values))
    )


def _rivals(sheet: Sheet, first: int, second: int) -> CampaignError:
    return CampaignError(
        "army_table.rival_columns",
        row=sheet.header_row,
        first=_label(sheet, first),
        second=_label(sheet, second),
    )


def _label(sheet: Sheet, column: int) -> str:
    return short(sheet.header[column]) or _letter(column)


def _letter(column: int) -> str:
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
