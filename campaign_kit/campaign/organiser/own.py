"""The club's own counters, buildings, marks, tables, names and army sizes."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign_kit.keeper.lookup import mapping, several, word
from campaign_kit.rules.core.edits import own, own_tables
from campaign_kit.rules.core.own import NAMED, SIGNS, WHENS, among

from .powers import KEEP, Powers, Warnings, read

_KINDS = ("counter", "building", "mark", "table")


class OwnPowers(Powers):
    def add_counter(self, name: str, *, reason: str = "") -> Warnings:
        """Something that each player keeps a count of, such as "gold". Its effect is "counter 50 gold"."""
        return self._do(own.SetCounter(name), reason)

    def set_count(
        self, player: str, counter: str, amount: int, *, relative: bool = False, reason: str = ""
    ) -> Warnings:
        """How much a player has, or with `relative` how much more."""
        name = word(counter, self._state.counters, "counter")
        return self._do(own.SetCount(self._player(player), name, amount, relative), reason)

    def set_building(
        self,
        name: str,
        *,
        worth: int | None = KEEP,
        sign: str = KEEP,
        buildable: bool = KEEP,
        reason: str = "",
    ) -> Warnings:
        """Add or change a building of the club's own. Armies may put up one that is `buildable`."""
        return self._do(self._feature("buildings", name, sign, worth, buildable), reason)

    def set_mark(self, name: str, *, sign: str = KEEP, reason: str = "") -> Warnings:
        """Add or change a mark for hexes, such as "razed"."""
        return self._do(self._feature("marks", name, sign), reason)

    def mark_hex(self, hex: str | Iterable[str], mark: str, on: bool = True, *, reason: str = "") -> Warnings:
        """Put a mark on one hex or many, or with False take it off."""
        return self._do(own.MarkHexes(self._hexes(hex), mark, on), reason)

    def add_table(
        self, name: str, results: Iterable[str], *, die: str = "D6", when: str = "battle", reason: str = ""
    ) -> Warnings:
        """A table of the club's own, on a "D3", "D6", "2D6" or "D66". `set_row` adds words and effects.

        It is rolled for each "battle", each turn by each "player", once a "turn" for all, or when "asked".
        """
        return self._do(own_tables.AddTable(name, tuple(several(results)), die, word(when, WHENS)), reason)

    def remove_own(self, kind: str, name: str, *, reason: str = "") -> Warnings:
        """Remove a "counter", "building", "mark" or "table" of the club's own."""
        kind = word(kind, _KINDS)
        edit = own_tables.RemoveTable(name) if kind == "table" else own.RemoveThing(f"{kind}s", name)  # type: ignore[arg-type]
        return self._do(edit, reason)

    def set_name(
        self, term: str, name: str | Iterable[str] = (), *, ru: str | Iterable[str] = (), reason: str = ""
    ) -> Warnings:
        """What the club calls the "citadel", or "relics": ("artefact", "artefacts").

        In Russian, relics take four forms: as after 1, 2 and 5, and the plural. No name is the game's.
        """
        return self._do(own.SetNaming(word(term, NAMED), tuple(several(name)), tuple(several(ru))), reason)

    def set_sizes(self, sizes: Mapping[int, int], *, reason: str = "") -> Warnings:
        """The size of battles from each turn on, such as {1: 500, 3: 1000}. They then need no agreeing."""
        return self._do(own.SetSizes(tuple(mapping(sizes).items())), reason)

    def _feature(self, kind: Any, name: str, sign: str, *more: Any) -> own.SetFeature:
        old = among(str(name), (each.name for each in getattr(self._state.own, kind)))
        return own.SetFeature(kind, name, old, read(sign, lambda typed: word(typed, SIGNS, "sign")), *more)
