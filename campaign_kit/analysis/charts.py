"""Charts as plain HTML and SVG. They need no script, and their text keeps its size on a phone."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, floor, log10
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from campaign_kit.drawing.sheet import rastered
from campaign_kit.errors import CampaignError
from campaign_kit.markup import render_page
from campaign_kit.paths import as_path
from campaign_kit.storage.exports import save_as
from campaign_kit.words import Voice

from .pictures import WIDTH, picture

_FOLDER = Path(__file__).parent
_LABEL_HEIGHT = 20  # pixels


@dataclass(frozen=True, eq=False, repr=False)
class Chart:
    """A chart as a cell's value. `frame` holds its numbers."""

    title: str
    frame: pl.DataFrame
    _figure: str
    _picture: Callable[[], str]
    _colours: str

    @property
    def html(self) -> str:
        """The chart with its styles, for any page."""
        return f"<style>{self._colours}{style()}</style>{self._figure}"

    def save(self, path: str | os.PathLike[str]) -> Path:
        """As a picture, by the path's ending: .svg or .png."""
        target = as_path(path)
        if (ending := target.suffix.lower()) not in (".svg", ".png"):
            raise CampaignError("chart.unknown_ending", name=target.name)
        svg = self._picture()
        save_as(target, svg.encode if ending == ".svg" else partial(rastered, svg, 2 * WIDTH))
        return target

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"{self.title}\n{self.frame}"


class Row(NamedTuple):
    """Stacked bars' lengths, or an estimate with its low and high ends."""

    label: str
    values: Sequence[float | None]
    figure: str
    detail: str = ""
    colour: str = ""


def style() -> str:
    return (_FOLDER / "charts.css").read_text(encoding="utf-8")


def figure_of(chart: Chart) -> str:
    """Without its styles, for a page that holds `style()` once, and the look's colours."""
    return chart._figure  # noqa: SLF001  (private only to keep it out of the public API)


def draw(
    kind: str, title: str, note: str, frame: pl.DataFrame, voice: Voice, finding: str = "", **shape: object
) -> Chart:
    words = {"title": title, "note": note, "finding": finding}
    kind = kind if frame.height else "empty"
    figure = render_page(_FOLDER / "charts.html", voice, kind=kind, **words, **shape)
    drawn = partial(picture, kind, title, finding, note, voice.language, voice.look.screen, shape)
    return Chart(title, frame, figure, drawn, voice.look.style(f".ck-in-{voice.look.name}"))


def number(value: float, language: str, form: str = "g") -> str:
    written = format(value + 0.0, form).replace("-", "−")
    return written.replace(".", ",") if language == "ru" else written


def ticks(low: float, high: float, whole: bool = False) -> list[float]:
    """A few round numbers that cover a range."""
    if high - low < 1e-9:
        low, high = low - (low != 0), high + 1
    rough = max((high - low) / 4, whole)
    unit = 10.0 ** floor(log10(rough))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough)
    return [round(n * step, 12) for n in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]


def _scale(low: float, high: float) -> Callable[[float], float]:
    return partial(_percent, low, high)  # no lambda, so that a chart can be pickled


def _percent(low: float, high: float, value: float) -> float:
    return round(100 * (value - low) / ((high - low) or 1), 2)


def bars(rows: Sequence[Row], key: Sequence[str] = ()) -> dict[str, Any]:
    longest = max((sum(filter(None, row.values)) for row in rows), default=0)
    return {"rows": rows, "key": key, "at": _scale(0, longest)}


def ranges(rows: Sequence[Row], mark: float | None, write: Callable[[float], str]) -> dict[str, Any]:
    """`mark` is the value that chance alone would give."""
    values = [each for each in (mark, *(v for row in rows for v in row.values)) if each is not None] or [0]
    axis = ticks(min(values), max(values))
    at = _scale(axis[0], axis[-1])
    return {"rows": rows, "at": at, "mark": mark, "axis": [(at(each), write(each)) for each in axis]}


def lines(points: Mapping[str, Sequence[tuple[int, int]]]) -> dict[str, Any]:
    """Whole numbers by turn. Each line leads to its own name, so colour is not the only way to tell it."""
    turns = sorted({turn for line in points.values() for turn, _ in line}) or [1]
    values = [value for line in points.values() for _, value in line] or [0]
    axis = ticks(min(values), max(values), whole=True)
    x, y = _scale(turns[0], turns[-1]), _scale(axis[-1], axis[0])
    height = max(240, _LABEL_HEIGHT * len(points))
    names = sorted(points, key=lambda name: -points[name][-1][1])
    gap = 100 * _LABEL_HEIGHT / height
    spots = [y(points[name][-1][1]) for name in names]
    for index in range(1, len(spots)):
        spots[index] = max(spots[index], spots[index - 1] + gap)
    spots = [round(min(spot, 100 - gap * (len(spots) - 1 - n)), 2) for n, spot in enumerate(spots)]
    return {
        "height": height,
        "lines": [
            (name, [(x(turn), y(value)) for turn, value in points[name]], spot)
            for name, spot in zip(names, spots, strict=True)
        ],
        "across": [(x(turn), turn) for turn in turns[:: -ceil(len(turns) / 6)]],
        "up": [(y(value), int(value)) for value in axis],
    }
