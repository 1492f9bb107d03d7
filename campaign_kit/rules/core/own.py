"""What a club adds to its game. The rows of its own tables are with the game's, in `state.tables`.

A thing's name is its key, so that a line of the log or a table's file can be read without the campaign.
"""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from .tables import plain_name

Sign = Literal["obelisk", "shield", "flame", "star", "flag", "cross", "crown", "gem"]
# For each battle, each turn by every player, once a turn for all, or only when the organiser asks.
When = Literal["battle", "player", "turn", "asked"]

SIGNS: tuple[Sign, ...] = get_args(Sign)
WHENS: tuple[When, ...] = get_args(When)
# The parts that a club may rename, with how many forms a name has in English and in Russian.
NAMED = {"relics": (2, 4), "citadel": (1, 1)}


class Feature(Struct, frozen=True, omit_defaults=True):
    """A building, of which a hex has one, or a mark, of which it may have several."""

    name: str
    sign: Sign
    worth: int | None = None
    buildable: bool = False  # by players, where the game's own buildings are


class OwnTable(Struct, frozen=True):
    name: str  # its id in `state.tables`
    when: When


class Naming(Struct, frozen=True, omit_defaults=True):
    """What the club calls one of the game's things, in the forms that each language needs."""

    term: str
    en: tuple[str, ...] = ()
    ru: tuple[str, ...] = ()


class Own(Struct, frozen=True, omit_defaults=True):
    counters: tuple[str, ...] = ()
    buildings: tuple[Feature, ...] = ()
    marks: tuple[Feature, ...] = ()
    tables: tuple[OwnTable, ...] = ()
    names: tuple[Naming, ...] = ()
    sizes: tuple[tuple[int, int], ...] = ()  # (from this turn on, so many points), earliest first
    renamed: tuple[tuple[str, str], ...] = ()  # (what a counter was called, what it is called now)

    @property
    def buildable(self) -> list[str]:
        """The names of the buildings that an army may put up."""
        return [each.name for each in self.buildings if each.buildable]

    def names_of(self, counter: str) -> tuple[str, ...]:
        """All under which an earlier turn may have counted it."""
        return (counter, *(was for was, now in self.renamed if now == counter))

    def building(self, name: str | None) -> Feature | None:
        return next((each for each in self.buildings if each.name == name), None)

    def rolled(self, when: When) -> list[str]:
        return [each.name for each in self.tables if each.when == when]

    def size(self, turn: int) -> int | None:
        return next((points for first, points in reversed(self.sizes) if first <= turn), None)


def among(typed: str, names: Iterable[str]) -> str | None:
    """The name that is meant, in any letter case."""
    wanted = plain_name(typed.replace("_", " "))
    return next((name for name in names if plain_name(name.replace("_", " ")) == wanted), None)
