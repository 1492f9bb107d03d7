"""A game's tables as data."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from .dice import D3, D6, D66, Die
from .messages import Text
from .vocabulary import Effect

Origin = Literal["rules", "reported", "original", "confirmed", "single", "ruling", "club"]

MARGINS = "margins"  # the table that turns a result into rewards
OWN_DICE = {die.name: die for die in (D6, D3, D6.twice(), D66)}
_OWN_ID = re.compile(rf"(.+) \(({'|'.join(OWN_DICE)})\)")
_ALIKE = 0.8  # a word with another ending, or one wrong letter in five


def own_id(title: str, die: Die) -> str:
    """Of a club's table, such as "Scenarios (D6)". It names the die, so its file can be read alone."""
    return f"{title} ({die.name})"


def own_die(table: str) -> Die | None:
    return OWN_DICE[found[2]] if (found := _OWN_ID.fullmatch(table)) else None


def own_title(table: str) -> str:
    return found[1] if (found := _OWN_ID.fullmatch(table)) else table


class _Rolls(dict[str, tuple[int, ...]]):
    """The totals of each rolled table: every game's are registered, and a club's follow from its id."""

    def __contains__(self, table: object) -> bool:
        return super().__contains__(table) or own_die(str(table)) is not None

    def __missing__(self, table: str) -> tuple[int, ...]:
        if die := own_die(table):
            return die.totals
        raise KeyError(table)


ROLLS = _Rolls()


class Note(Struct, frozen=True, omit_defaults=True):
    """A row's words, copied to whatever it caused so that a later change to the table leaves them be."""

    name: Text
    text: Text = Text()
    table: str = ""


class Row(Struct, frozen=True, omit_defaults=True):
    name: Text
    text: Text = Text()
    effects: tuple[Effect, ...] = ()
    origin: Origin = "club"
    rolls: tuple[int, ...] = ()  # empty for races and seasons
    aliases: tuple[str, ...] = ()  # other names of a race
    margin: int = 0  # in the table of margins


class Table(Struct, frozen=True):
    """Rolled tables cover each roll once. Seasons stand in the calendar's order."""

    id: str
    rows: tuple[Row, ...]

    def rolled(self, total: int) -> Row:
        return next(row for row in self.rows if total in row.rolls)

    def named(self, name: str) -> Row | None:
        wanted = plain_name(name)
        for row in self.rows:
            if any(
                plain_name(known) == wanted for known in (row.name.en, row.name.ru, *row.aliases) if known
            ):
                return row
        return None

    def titled(self, name: str) -> Row | None:
        """Like `named`, but not by an alias."""
        row = self.named(name)
        return row if row and plain_name(name) in map(plain_name, (row.name.en, row.name.ru)) else None

    def resembling(self, name: str) -> list[Row]:
        """What an unlisted name may stand for: "Chaos" is part of several, "Skavn" a slip for one."""
        if not (words := plain_name(name).split()) or self.named(name):
            return []

        def fits(known: str) -> bool:
            return all(get_close_matches(word, plain_name(known).split(), 1, _ALIKE) for word in words)

        return [row for row in self.rows if any(map(fits, (row.name.en, row.name.ru, *row.aliases)))]

    def note(self, row: Row) -> Note:
        return Note(row.name, row.text, self.id)


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    return " ".join(name.casefold().replace("&", " and ").replace("ё", "е").split())
