"""A chart as an SVG document, drawn from the same shape as its HTML."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from campaign_kit.drawing.lettering import fitted, paint, plain, text, width
from campaign_kit.looks import USUAL
from campaign_kit.words import say

WIDTH = 820
_EDGE = 24
_ROW = 28
_TYPE, _SMALL = 14, 12
# Of the look's stylesheet. They are filled in at the end, since resvg knows no variables.
_PAPER, _INK, _RULE, _FAINT, _RED, _GOLD = (
    f"var(--{name})" for name in ("paper", "ink", "line", "muted", "blood", "second")
)
_MUTED, _MIDDLE, _END = f'fill="{_FAINT}"', 'text-anchor="middle"', 'text-anchor="end"'

Drawn = tuple[str, float]  # from y = 0, and its height


def picture(
    kind: str,
    title: str,
    finding: str,
    note: str,
    language: str,
    screen: Mapping[str, str],
    shape: Mapping[str, Any],
) -> str:
    across = max(WIDTH, _matrix_width(shape["colours"])) if kind == "matrix" else WIDTH
    room = across - 2 * _EDGE
    parts = [_paragraph(title, 22, room), _paragraph(finding, 15, room)]
    if kind == "empty":
        parts.append(_paragraph(say("chart.nothing", language), _TYPE, room, _MUTED))
    else:
        if kind == "lines":
            shape = {**shape, "unit": say("chart.turn", language)}
        parts += [_KINDS[kind](room, **shape), _paragraph(note, _SMALL, room, _MUTED)]
    art, down = "", _EDGE - 8.0
    for drawn, height in (part for part in parts if part[0]):
        art += f'<g transform="translate({_EDGE} {down:g})">{drawn}</g>'
        down += height + 12
    size = f'width="{across}" height="{round(down) + 8}"'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {across} {round(down) + 8}" role="img">'
        f'<title>{plain(title)}</title><rect {size} fill="{_PAPER}"/>'
        f'<g {USUAL.lettering} fill="{_INK}">{art}</g></svg>'
    )
    return re.sub(r'(?<==")var\((--\w+)\)', lambda found: screen[found[1]], svg)


def _paragraph(words: str, size: float, room: float, attributes: str = "") -> Drawn:
    lines: list[str] = []
    for word in words.split():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    drawn = (_fit(line, 0, 1.35 * size * n + size, size, room, attributes) for n, line in enumerate(lines))
    return "".join(drawn), 1.35 * size * len(lines)


def _fit(words: str, x: float, y: float, size: float, room: float, attributes: str = "") -> str:
    words, size = fitted(words, size, room)
    return text(words, round(x, 1), round(y, 1), size, attributes)


def _box(x: float, y: float, across: float, down: float, fill: str, more: str = f'stroke="{_INK}"') -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{across:.1f}" height="{down:.1f}" fill="{fill}" {more}/>'


def _path(points: Sequence[tuple[float, float]], colour: str, more: str = "") -> str:
    route = " ".join(f"{x:.1f} {y:.1f}" for x, y in points)
    return f'<path d="M{route}h0" fill="none" stroke="{colour}" {more}/>'


def _name(name: str, colour: str, x: float, middle: float, room: float) -> str:
    fill = colour if colour in (_RED, _GOLD) else paint(colour)
    swatch, indent = (_box(x, middle - 5.5, 11, 11, fill), 17) if colour else ("", 0)
    return swatch + _fit(name, x + indent, middle + 5, _TYPE, room - indent)


def _beside(rows: Sequence[Any], room: float, top: float) -> tuple[str, Callable[[float], float]]:
    """Each row's name and figures, and where a percentage falls in the room between them."""
    left = min(0.32 * room, max(width(row.label, _TYPE) + 18 * bool(row.colour) for row in rows))
    figure = max(width(row.figure, _TYPE) for row in rows) + 12
    detail = min(0.25 * room, max(width(row.detail, _SMALL) for row in rows))
    right, drawn = room - figure - detail, ""
    for n, row in enumerate(rows):
        middle = top + _ROW * (n + 0.5)
        drawn += _name(row.label, row.colour, 0, middle, left)
        drawn += _fit(row.figure, right, middle + 5, _TYPE, figure)
        drawn += _fit(row.detail, right + figure, middle + 5, _SMALL, detail + 1, _MUTED)
    return drawn, lambda percent: left + 16 + percent / 100 * (right - left - 36)


def _bars(room: float, rows: Sequence[Any], key: Sequence[str], at: Callable[[float], float]) -> Drawn:
    top = _ROW * bool(key)
    drawn, x = _beside(rows, room, top)
    for n, (name, colour) in enumerate(zip(key, (_RED, _GOLD), strict=False)):
        drawn += _name(name, colour, n * (width(key[0], _TYPE) + 36), 10, room / 2)
    for n, row in enumerate(rows):
        start = 0
        for value, colour in zip(row.values, (_RED, _GOLD), strict=False):
            if value > 0:
                fill = paint(row.colour) if row.colour else colour
                drawn += _box(x(at(start)), top + _ROW * n + 6, x(at(value)) - x(0), 16, fill)
                start += value
    return drawn, top + _ROW * len(rows)


def _ranges(
    room: float,
    rows: Sequence[Any],
    at: Callable[[float], float],
    mark: float | None,
    axis: Sequence[tuple[float, str]],
) -> Drawn:
    (drawn, x), bottom = _beside(rows, room, 0), _ROW * len(rows)
    for n, (middle, low, high) in enumerate(row.values for row in rows):
        y = _ROW * (n + 0.5)
        if low is not None:
            drawn += _box(x(at(low)), y - 5, x(at(high)) - x(at(low)), 10, _GOLD, 'rx="5"')
        drawn += f'<circle cx="{x(at(middle)):.1f}" cy="{y:g}" r="6" fill="{_RED}"/>'
    if mark is not None:
        drawn += _path([(x(at(mark)), 0), (x(at(mark)), bottom)], _INK, 'stroke-dasharray="4 3"')
    return drawn + _axis(axis, x, bottom), bottom + 20


def _axis(ticks: Sequence[tuple[float, object]], x: Callable[[float], float], y: float) -> str:
    labels = (_fit(str(label), x(spot), y + 16, _SMALL, 80, f"{_MUTED} {_MIDDLE}") for spot, label in ticks)
    return _path([(x(0), y), (x(100), y)], _FAINT) + "".join(labels)


def _lines(
    room: float,
    height: float,
    lines: Sequence[tuple[str, Sequence[tuple[float, float]], float]],
    across: Sequence[tuple[float, int]],
    up: Sequence[tuple[float, int]],
    colours: Mapping[str, str],
    figures: Mapping[str, str],
    unit: str,
) -> Drawn:
    figure = max(width(each, _TYPE) for each in figures.values()) + 6
    names = min(0.25 * room, max(width(name, _TYPE) for name in figures) + 18)
    ends = room - names - figure

    def x(percent: float) -> float:
        return 34 + percent / 100 * (ends - 80)

    def y(percent: float) -> float:
        return 10 + percent / 100 * height

    drawn = ""
    for spot, value in up:
        drawn += _path([(x(0), y(spot)), (x(100), y(spot))], _RULE)
        drawn += _fit(str(value), 26, y(spot) + 4, _SMALL, 40, f"{_MUTED} {_END}")
    for name, points, spot in reversed(lines):
        route, thick = [(x(a), y(b)) for a, b in points], 2.6 if points[1:] else 8
        leader = [route[-1], (x(100), route[-1][1]), (ends - 4, y(spot))]
        drawn += _path(leader, _FAINT, 'stroke-dasharray="2 3"')
        for colour, stroke in ((_INK, thick + 1.4), (paint(colours[name]), thick)):
            drawn += _path(
                route, colour, f'stroke-width="{stroke:g}" stroke-linecap="round" stroke-linejoin="round"'
            )
        drawn += _name(name, colours[name], ends, y(spot), names)
        drawn += _fit(figures[name], room, y(spot) + 5, _TYPE, figure, _END)
    drawn += _axis(across, x, height + 22) + _fit(unit, ends, height + 38, _SMALL, names, _MUTED)
    return drawn, height + 42


_NAMES, _CELL = 130, 62


def _matrix_width(colours: Mapping[str, str]) -> int:
    return 2 * _EDGE + _NAMES + _CELL * len(colours)


def _matrix(
    room: float, colours: Mapping[str, str], records: Mapping[tuple[str, str], tuple[int, int, int]]
) -> Drawn:
    cell = (room - _NAMES) / len(colours)

    def cells() -> Iterator[str]:
        for n, (name, colour) in enumerate(colours.items()):
            top = _ROW * (n + 1)
            yield _fit(name, _NAMES + cell * (n + 0.5), 19, 13, cell - 4, _MIDDLE)
            yield _name(name, colour, 0, top + _ROW / 2, _NAMES - 6)
            for column, other in enumerate(colours):
                left, record = _NAMES + cell * column, records.get((name, other))
                words = "–".join(map(str, record)) if record else "·" * (name != other)
                yield _box(left, top, cell, _ROW, _shade(record), f'stroke="{_RULE}"')
                yield _fit(words, left + cell / 2, top + 19, 13, cell - 4, _MIDDLE)

    return "".join(cells()), _ROW * (len(colours) + 1)


def _shade(record: tuple[int, int, int] | None) -> str:
    if record is None:
        return _PAPER
    return f"var(--{'ahead' if record[0] > record[2] else 'behind' if record[0] < record[2] else 'shade'})"


_KINDS: dict[str, Callable[..., Drawn]] = {
    "bars": _bars,
    "ranges": _ranges,
    "lines": _lines,
    "matrix": _matrix,
}
