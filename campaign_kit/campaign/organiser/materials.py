"""The club's own map and tables."""

from __future__ import annotations

import os
from collections.abc import Iterable
from random import SystemRandom
from typing import get_args

from msgspec import structs

from campaign_kit.cartography.fresh import check_options, companion, fresh_for
from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper.lookup import effects_in, several, word
from campaign_kit.keeper.new import check_seed, given_map
from campaign_kit.rules.core.edits import maps, places, tables
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.records import TERRAINS
from campaign_kit.rules.core.tables import MARGINS, ROLLS, Row, Table
from campaign_kit.storage import pictures
from campaign_kit.storage.files import read_limited, saving, write_atomically
from campaign_kit.storage.folder import located
from campaign_kit.storage.map_files import MapFile, MapSource, beside, map_of, read_map, write_map
from campaign_kit.storage.setup_files import write_setup
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.storage.table_rolls import read_rolls

from .powers import KEEP, Powers, Warnings

File = str | os.PathLike[str]


def _save(file: File, data: bytes) -> None:
    path = located(file)
    with saving(path.parent):
        write_atomically(path, data)


class MaterialPowers(Powers):
    def new_map(
        self,
        columns: int | None = None,
        rows: int | None = None,
        *,
        kind: str = "hexes",
        shape: str = "rectangle",
        corners: bool = False,
        names: str | None = None,
        language: str | None = None,
        seed: int | None = None,
        reason: str = "",
    ) -> Warnings:
        """A fresh map of "hexes", "squares" or "routes". A size that is not given suits the players.

        Hexes make a "rectangle", "hexagon" or "island". With `corners`, squares that meet at one border each
        other. Routes join places with "land" or "stars" for `names`, in the `language` "en" or "ru".
        """
        given: dict[str, object] = {"columns": columns, "rows": rows, "names": names, "language": language}
        given |= {"shape": None if shape == "rectangle" else shape, "corners": corners or None}
        options = {name: value for name, value in given.items() if value is not None}
        with refusals_as_errors():
            check_options(kind, options)
        if kind == "hexes":
            return self._do(maps.NewMap(self._map_seed(seed), columns, rows, shape), reason)
        with refusals_as_errors():
            layout = fresh_for(self._state, kind, self._map_seed(seed), **options)
        return self._do(maps.ReplaceMap(layout, afresh=True), reason)

    def add_map(
        self, file: MapSource | None = None, *, seed: int | None = None, reason: str = ""
    ) -> Warnings:
        """Lay a second map to the east of this one; then `link` them. With no `file`, one is generated.

        `file` is whatever `Campaign.create` takes as its `map`. Names that both maps have get a number.
        """
        state, seed = self._state, self._map_seed(seed)
        with refusals_as_errors():
            second = MapFile(companion(state, seed)) if file is None else given_map(file, state, 2, seed)
        return self._replace_map(beside(map_of(state, self._actor.keeper.folder), second), reason)

    def _map_seed(self, seed: int | None) -> int:
        check_seed(seed)
        if seed is None and (seed := self._state.about.seed) is not None:
            seed += self._actor.keeper.revision + 1
        return SystemRandom().randrange(10**9) if seed is None else seed

    def _replace_map(self, map: MapFile, reason: str) -> Warnings:
        if map.layout.picture:
            self._actor.keep_map_picture(map.layout.picture.file, map.picture)
        return self._do_telling_losses(maps.ReplaceMap(map.layout), reason)

    def resize_map(self, edge: str, by: int, *, reason: str = "") -> Warnings:
        """Add columns or rows at the "north", "south", "west" or "east" edge, or trim them with `by=-1`."""
        return self._do(maps.ResizeMap(word(edge, get_args(maps.Edge)), by), reason)

    def add_hexes(self, hexes: str | Iterable[str], *, terrain: str = "plains", reason: str = "") -> Warnings:
        """Fill holes in the map, or add to its edge."""
        return self._do(maps.AddHexes(self._hexes(hexes), word(terrain, TERRAINS, "terrain")), reason)

    def remove_hexes(self, hexes: str | Iterable[str], *, reason: str = "") -> Warnings:
        """Cut hexes out of the map."""
        return self._do(maps.RemoveHexes(self._hexes(hexes)), reason)

    def link(self, hex: str, other: str, *, reason: str = "") -> Warnings:
        """Make two places border each other, however far apart they lie."""
        return self._do(places.SetLink(self._hex(hex), self._hex(other)), reason)

    def unlink(self, hex: str, other: str, *, reason: str = "") -> Warnings:
        """Make two places no longer border each other, even if they touch."""
        return self._do(places.SetLink(self._hex(hex), self._hex(other), linked=False), reason)

    def add_place(self, name: str, at: tuple[int, int] = (0, 0), *, reason: str = "") -> Warnings:
        """Add a named place to a drawn map. `at` is in map units, of which a hex is 100 across."""
        return self._do(places.AddPlace(name, at), reason)

    def set_place(
        self, hex: str, *, name: str = KEEP, at: tuple[int, int] = KEEP, reason: str = ""
    ) -> Warnings:
        """Rename a place of a drawn map, or move its disc or its signs."""
        return self._do(places.SetPlace(self._hex(hex), name, at), reason)

    def set_picture(
        self,
        file: File | bytes | None = KEEP,
        *,
        x: float = KEEP,
        y: float = KEEP,
        width: float = KEEP,
        height: float = KEEP,
        rotation: float = KEEP,
        opacity: float = KEEP,
        reason: str = "",
    ) -> Warnings:
        """Lay your own picture under the grid, align it, or with None take it away.

        A new one is stretched over the map. Lengths are in hex radii, from the grid's top left corner.
        """
        picture = None if file is None else self._state.about.picture
        if file is not None and file is not KEEP:
            data = file if isinstance(file, bytes) else read_limited(file, pictures.MEGABYTES)
            picture = maps.fitted(self._state, self._actor.keep_map_picture(*pictures.prepared_picture(data)))
        elif file is KEEP and picture is None:
            raise CampaignError("organiser.no_picture")
        placing = {"x": x, "y": y, "width": width, "height": height, "rotation": rotation, "opacity": opacity}
        changes = {name: value for name, value in placing.items() if value is not KEEP}
        return self._do(maps.SetPicture(picture and structs.replace(picture, **changes)), reason)

    def save_map(self, file: File) -> None:
        """Write the map, its sites and its picture to one file, for `load_map` or `Campaign.create`."""
        _save(file, write_map(self._state, self._actor.keeper.folder))

    def save_setup(self, file: File) -> None:
        """Write the game, house rules, tables, own things and map to one file, for `create(like=file)`."""
        _save(file, write_setup(self._state, self._actor.keeper.folder))

    def load_map(self, file: MapSource, *, reason: str = "") -> Warnings:
        """Replace the map with a saved one, GeoJSON, a file or frame of places, or a list of their names.

        Empires and armies stay on the places that both maps have.
        """
        return self._replace_map(read_map(file, self._actor.keeper.language), reason)

    def set_row(
        self,
        table: str,
        row: int | str,
        *,
        name: str = KEEP,
        text: str = KEEP,
        effects: str = KEEP,
        name_ru: str = KEEP,
        text_ru: str = KEEP,
        reason: str = "",
    ) -> Warnings:
        """Change or add a row. `row` is its rolls (12, "11 to 16"), its least margin, or else its name.

        Rolls that are not just one row's make a new row, and are taken from those that had them.
        """
        found = self._table(table)
        index, old = _find_row(found, row)
        new = structs.replace(
            old,
            name=_reworded(old.name, name, name_ru),
            text=_reworded(old.text, text, text_ru),
            effects=old.effects if effects is KEEP else effects_in(effects, found.id),
            origin="club",
        )
        return self._do(tables.SetRow(found.id, new, index), reason)

    def remove_row(self, table: str, row: int | str, *, reason: str = "") -> Warnings:
        """Its rolls go to the row above."""
        found = self._table(table)
        index, wanted = _find_row(found, row)
        if index is None and len(wanted.rolls) == 1:
            index = found.rows.index(found.rolled(wanted.rolls[0]))
        return self._do(tables.RemoveRow(found.id, -1 if index is None else index), reason)

    def reset_table(self, table: str, *, reason: str = "") -> Warnings:
        """Go back to the table that came with the program. A broken file is kept under another name."""
        name = word(self._table(table).id, self._state.system.tables)
        warnings = self._do(
            tables.ReplaceTable(shipped_tables(self._state.about.system)[name], "shipped"), reason
        )
        self._actor.keeper.tables.overwrite(name)
        return warnings

    def sync_tables(self) -> list[str]:
        """Take in the CSV files that have changed, as any action does. Returns what is wrong with them."""
        files = self._actor.keeper.tables
        files.sync()
        return self._said(problem for problems in files.problems.values() for problem in problems)

    def _table(self, name: str) -> Table:
        self._actor.keeper.tables.sync()  # so that a row's place is the one in the file
        return self._state.tables[word(name, self._state.table_names, "table")]


def _find_row(table: Table, row: int | str) -> tuple[int | None, Row]:
    """Its place and itself, or else None and the start of a new one."""
    if table.id == MARGINS and isinstance(row, int):
        found = next((each for each in table.rows if each.margin == row), None)
        return (table.rows.index(found), found) if found else (None, Row(Text(f"{row}+"), margin=row))
    if table.id not in ROLLS:
        found = table.named(str(row))
        return (table.rows.index(found), found) if found else (None, Row(Text(str(row))))
    rolls = read_rolls(", ".join(map(str, several(row))), table.id)
    for index, each in enumerate(table.rows):
        if each.rolls == rolls:
            return index, each
    return None, Row(Text(), rolls=rolls)


def _reworded(old: Text, english: str, russian: str) -> Text:
    """New words in one language leave no old ones in the other to contradict them."""
    if english is KEEP:
        return old if russian is KEEP else Text(old.en, russian)
    return Text(english, "" if russian is KEEP else russian)
