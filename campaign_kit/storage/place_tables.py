"""A map from a table with a row for each place."""

import math
import re
from collections.abc import Sequence
from difflib import get_close_matches

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.graph import codes, folded
from campaign_kit.rules.core.layouts import Layout, Plot
from campaign_kit.sheets import Row, Sheet, read_sheet
from campaign_kit.sheets.frames import as_frame

from .place_fields import FIELDS, Gazetteer, blaming, decimal_mark, field_of, is_blank, number_in, plot_of

_ROW = "place_table.row"
_MISSED = ("borders", "worth", "owner", "terrain")  # if their headings are misspelt
_TOTALS = ("total", "totals", "sum", "итого", "всего")
Cells = dict[str, str]


def read_table(data: bytes) -> Layout:
    sheet = _sheet(data)
    if sheet.others:
        raise CampaignError("place_table.several_sheets", sheets=(sheet.name, *sheet.others))
    rows = [row for row in sheet.rows if row.cells != sheet.header and not row.cells[0].startswith("```")]
    if len(sheet.header) == 1 and sheet.separator:  # then a comma is part of a name
        mark = ", " if sheet.separator == "," else f"{sheet.separator} "
        rows = [Row(number, [mark.join(cells)]) for number, cells in rows]
    return _layout(sheet.header, rows)


def read_frame(given: object) -> Layout:
    frame = as_frame(given)
    _check_count(frame.height)
    if not _names_places(frame.columns):
        raise CampaignError("place_table.no_header")
    rows = [Row(number, list(map(_text, row))) for number, row in enumerate(frame.iter_rows(), 1)]
    return _layout(frame.columns, [row for row in rows if any(row.cells)])


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return "".join(f"{each};" for each in value if each is not None)
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.15g}"
    return "" if value is None else str(value).strip()


def _names_places(cells: Sequence[str]) -> bool:
    return any(field_of(cell) in ("name", "place") for cell in cells)


def _sheet(data: bytes) -> Sheet:
    """A title such as "Places" could pass for a heading, so the surest header is looked for first."""
    for is_header in (
        lambda cells: _names_places(cells) and len({*map(field_of, cells)} - {None}) > 1,
        lambda cells: "name" in map(field_of, cells),
        _names_places,
    ):
        try:
            return read_sheet(data, is_header)
        except CampaignError as error:
            if error.message.key != "sheet.no_header":
                raise
    raise CampaignError("place_table.no_header")


def _columns(header: Sequence[str], rows: Sequence[Row]) -> dict[str, int]:
    """A club's own columns are passed over, unless one may be a misspelling."""
    fields = list(map(field_of, header))
    if "name" not in fields:
        # Of "Planet" and "Territory", the one that groups the other has fewer names.
        like_names = (at for at, field in enumerate(fields) if field == "place")
        fields[max(like_names, key=lambda at: len({row.cells[at] for row in rows} - {""}))] = "name"
    lacking = [word for word, field in FIELDS.items() if field in _MISSED and field not in fields]
    columns: dict[str, int] = {}
    for at, (heading, field) in enumerate(zip(header, fields, strict=True)):
        # Neighbour 1, Neighbour 2; or one heading over several columns
        is_under_borders = not heading.strip() and f"borders {at - 1}" in columns
        if is_under_borders or field == "borders" or field_of(heading.rstrip("0123456789")) == "borders":
            columns[f"borders {at}"] = at
        elif field and field != "place" and columns.setdefault(field, at) != at:
            raise CampaignError("place_table.column_twice", first=header[columns[field]], second=heading)
        elif not field and (near := get_close_matches(folded(heading[:100]), lacking, 1, 0.8)):
            raise CampaignError("place_table.unknown_column", heading=heading[:40], meant=near[0])
    for axes in (("x", "y"), ("longitude", "latitude")):
        if len(missing := [each for each in axes if each not in columns]) == 1:
            raise CampaignError("place_table.no_column", heading=missing[0])
    if not any(field.startswith("borders") for field in columns):
        for at in (each for each, field in enumerate(fields) if not field):
            if _lists_other_places(rows, at, columns["name"]):
                raise CampaignError("place_table.unknown_column", heading=header[at][:40], meant="borders")
    return columns


def _lists_other_places(rows: Sequence[Row], column: int, name_column: int) -> bool:
    """Whatever a club heads them, its routes must not be passed over."""
    names = {folded(row.cells[name_column]) for row in rows}
    filled = [row.cells for row in rows if not is_blank(row.cells[column])]
    firsts = [(folded(re.split("[,;\n]", cells[column])[0]), folded(cells[name_column])) for cells in filled]
    return 2 * sum(first in names and first != own for first, own in firsts) > max(len(filled), 2)


def _check_count(count: int) -> None:
    if not count:
        raise CampaignError("place_table.no_rows")
    if count > limits.PLACES:
        raise CampaignError("refusal.too_many_places", limit=limits.PLACES)


def _layout(header: Sequence[str], rows: Sequence[Row]) -> Layout:
    columns = _columns(header, rows)
    table: dict[int, Cells] = {}
    for number, cells in rows:
        if len(cells) > len(header):
            # Unquoted commas spill into further cells, which is harmless only in a last column of borders.
            if f"borders {len(header) - 1}" not in columns:
                raise CampaignError("place_table.long_row", number=number)
            cells = [*cells[: len(header) - 1], ", ".join(cells[len(header) - 1 :])]
        read = {field: cells[at] for field, at in columns.items()}
        borders = [read.pop(field) for field in columns if field.startswith("borders")]
        read["borders"] = "\n".join(filter(None, borders))
        if any(read.values()) and not (number == rows[-1].number and _is_total(cells[0], read)):
            table[number] = read
    _check_count(len(table))
    plots = _plots(table)
    gazetteer, pairs = Gazetteer([plot.name for plot in plots]), set[tuple[int, int]]()
    for one, (number, read) in enumerate(table.items()):
        with blaming(_ROW, number):
            pairs |= {(min(one, n), max(one, n)) for n in gazetteer.listed(read["borders"]) if n != one}
        if len(pairs) > limits.LINKS:
            raise CampaignError("refusal.too_many_links", limit=limits.LINKS)
    for axes in (("x", "y"), ("longitude", "latitude")):
        if any(not is_blank(read.get(axis, "")) for read in table.values() for axis in axes):
            return placed(plots, pairs, _positions(table, axes), degrees=axes[0] != "x")
    return placed(plots, pairs)


def _is_total(first: str, read: Cells) -> bool:
    return folded(read["name"] or first) in _TOTALS and is_blank(read["borders"])


def _plots(table: dict[int, Cells]) -> list[Plot]:
    plots, seen = [], dict[str, int]()
    for (number, read), code in zip(table.items(), codes(set()), strict=False):
        with blaming(_ROW, number):
            plots.append(plot := plot_of(code, read["name"], read))
        if (first := seen.setdefault(folded(plot.name), number)) != number:
            raise CampaignError("place_table.name_twice", name=plot.name, first=first, second=number)
    return plots


def _positions(table: dict[int, Cells], axes: tuple[str, str]) -> list[tuple[float, float]]:
    degrees = axes[0] != "x"
    cells = [read[axis] for read in table.values() for axis in axes]
    mark = decimal_mark(cells) or ("," if degrees and "," in "".join(cells) else "." * degrees)
    points = []
    for number, read in table.items():
        with blaming(_ROW, number):
            if missing := [axis for axis in axes if is_blank(read[axis])]:
                raise CampaignError("place_table.no_position", heading=missing[0])
            x, y = (number_in(read[axis], mark) for axis in axes)
            if degrees and (abs(x) > 360 or abs(y) > 90):
                raise CampaignError("place_table.off_the_globe")
            points.append((x, y))
    return points


def placed(
    plots: Sequence[Plot],
    pairs: set[tuple[int, int]],
    positions: Sequence[tuple[float, float]] = (),
    degrees: bool = False,
) -> Layout:
    """With neither borders nor positions there is no map."""
    if not pairs and not positions:
        return Layout(tuple(plots), kind="territories")
    # Slow to import, and a club on hexes never needs them.
    import numpy as np
    import shapely

    from campaign_kit.cartography.arranging import arranged
    from campaign_kit.cartography.projection import on_a_sheet
    from campaign_kit.cartography.routes import routes

    points = np.array(positions) if positions else arranged(len(plots), pairs)
    if degrees:
        points = shapely.get_coordinates(on_a_sheet(list(shapely.MultiPoint(points).geoms)))
    return routes(plots, points, pairs or None)
