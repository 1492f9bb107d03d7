"""The flat tables as the sheets of one workbook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date

import polars as pl

from campaign_kit.rules.core.state import State
from campaign_kit.sheets import write_xlsx
from campaign_kit.words import Voice, catalogue, say, voice_of

# For a column of the game's own words, the sections of the catalogue that have them.
_TERMS = {
    "terrain": ("terrain",), "building": ("building",), "result": ("result",), "rank": ("rank",),
    "phase": ("phase",), "table": ("table",), "kind": ("workbook_kind",),
    "status": ("hero_status", "battle_status"), "reason": ("workbook_reason",),
}  # fmt: skip
# Sheets that are left out while they are empty, if the campaign is without their part.
_PART_OF = {"items": "heroes", **{name: name for name in ("events", "mines", "heroes", "injuries")}}


def workbook(state: State, frames: Mapping[str, pl.DataFrame], language: str) -> bytes:
    """In English, the names and values are those of the Parquet files, but places go by their names."""
    frames = {
        name: frame.drop("relics", strict=False) if not state.has("relics") else frame
        for name, frame in frames.items()
        if frame.height or (name != "members" and (name not in _PART_OF or state.has(_PART_OF[name])))
    }
    voice = voice_of(state, language)
    frames = _for_its_map(state, frames, voice)
    return write_xlsx(
        {_term(name, ("workbook_sheet",), voice): _rows(frame, voice) for name, frame in frames.items()}
    )


def _for_its_map(state: State, frames: Mapping[str, pl.DataFrame], voice: Voice) -> dict[str, pl.DataFrame]:
    """A reader needs no codes to join sheets by, nor the borders that a grid makes plain."""
    has_cells = frames["hexes"]["column"].count()
    places = frames["hexes"].drop("name", *(() if has_cells else ("column", "row")))
    return {
        name: frame.with_columns(pl.col("^(hex|other)$").replace(dict(voice.place_names)))
        for name, frame in {**frames, "hexes": places}.items()
        if name != "links" or state.links
    }


def _rows(frame: pl.DataFrame, voice: Voice) -> Iterator[Sequence[object]]:
    columns = frame.columns
    # Beside "won", "lost" counts defeats and is no lost item.
    headings = {"lost": "defeats"} if "won" in columns and voice.language != "en" else {}
    yield [_term(headings.get(column, column), ("workbook_column",), voice) for column in columns]
    yield from zip(*(_cells(column, voice) for column in frame), strict=True)


def _cells(column: pl.Series, voice: Voice) -> Iterable[object]:
    if column.dtype == pl.List:
        return (None if each is None else ", ".join(map(str, each)) for each in column.to_list())
    if column.dtype == pl.String and (column.name == "date" or column.name in _TERMS):
        cells = {word: _cell(column.name, word, voice) for word in column.drop_nulls().unique()}
        return map(cells.get, column)
    return column


def _cell(column: str, value: str, voice: Voice) -> object:
    if column == "date":
        with suppress(ValueError):
            return date.fromisoformat(value)
    return _term(value, _TERMS.get(column, ()), voice)


def _term(word: str, sections: Sequence[str], voice: Voice) -> str:
    is_worded = voice.language != "en" or word in ("hex", "hexes")
    keys = (f"{section}.{word}" for section in sections if is_worded)
    return next((say(key, voice) for key in keys if key in catalogue()), word)
