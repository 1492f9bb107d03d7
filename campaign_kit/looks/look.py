"""What every look provides. Its art is SVG in map units, of which a hex is 100 across."""

import re
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import msgspec

from campaign_kit.rules.core.records import DEFAULT_LOOK, MapKind, Terrain

VARIATIONS = 4  # of each terrain's art
_FONT = "'PT Serif',Cambria,'Noto Serif','Times New Roman',serif"
_HERE = Path(__file__).parent


class Palette(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A look's palette.toml."""

    paper: str
    aged: str  # the paper at its corners
    ink: str  # titles and lines
    faded: str  # lesser words and rules
    accent: str  # headings
    label: str  # a place's name
    plaque: str  # behind a name that must stand out
    site: str  # a special site's name
    edge: str  # round emblems, banners and empires
    piping: str  # inside a banner's edge
    nobodys: str  # in place of an owner's colour
    sample: str  # the owner's colour in a legend
    shore: str  # round the whole map
    grid: str  # between places
    route: str
    barred: str  # the hatching of impassable ground
    glow: str  # a place on offer
    glow_ring: str
    river: tuple[str, str, str, str]  # meadows, banks, water, midstream
    ground: dict[Terrain, str]


class Terms(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A look's terms.toml."""

    places: dict[MapKind, str] = {}
    phrases: dict[str, tuple[str, str]] = {}


class Look(ABC):
    name: ClassVar[str]
    folder: ClassVar[str]
    # Three pairs of paths: an emblem's field, and the marker of its armies.
    fields: ClassVar[tuple[tuple[str, str], ...]]
    dark: ClassVar[bool] = False  # its map needs its own paper under it
    in_space: ClassVar[bool] = False  # a place is one world, and lines are of light
    printed_as: ClassVar[str] = ""  # another look, if this one would waste ink
    palette_file: ClassVar[str] = "palette.toml"
    screen_file: ClassVar[str] = "screen.css"

    @cached_property
    def palette(self) -> Palette:
        return msgspec.toml.decode(self._read(self.palette_file), type=Palette)

    @cached_property
    def terms(self) -> Terms:
        return msgspec.toml.decode(self._read("terms.toml"), type=Terms)

    @cached_property
    def screen(self) -> dict[str, str]:
        """The properties of screen.css."""
        rules = re.sub(r"/\*.*?\*/", "", self._read(self.screen_file))
        return {name: " ".join(value.split()) for name, value in re.findall(r"([\w-]+):\s([^;]+);", rules)}

    def style(self, selector: str = ":root") -> str:
        return f"{selector} {{ {' '.join(f'{name}: {value};' for name, value in self.screen.items())} }}\n"

    def _read(self, file: str) -> str:
        return (_HERE / self.folder / file).read_text(encoding="utf-8")

    @property
    def lettering(self) -> str:
        """The attributes of a group that holds text."""
        return f'font-family="{_FONT}" font-weight="700"'

    def id(self, name: str) -> str:
        """No two looks share an id, since a notebook's page may show several."""
        return f"ck-{name}" if self.name == DEFAULT_LOOK else f"ck-{self.name}-{name}"

    def sign(self, name: str, attributes: str = "") -> str:
        """One of the things that `drawing.definitions` defines."""
        return f'<use href="#{self.id(name)}" {attributes}/>'

    def signs(self) -> str:
        """The look's signs.svg, and the signs for a club's own things, which all looks share."""
        files = (self._read("signs.svg"), (_HERE / "own_signs.svg").read_text(encoding="utf-8"))
        lines = "".join(file.partition("<defs>")[2].partition("</defs>")[0] for file in files).splitlines()
        return self.with_own_ids("".join(map(str.strip, lines)))

    def with_own_ids(self, art: str) -> str:
        """Art is written with ids such as `ck-capital`, whatever its look."""
        return re.sub(r'(?<=["#])ck-', self.id(""), art)

    def colour(self, colour: str) -> str:
        """A player's colour, as it shows on this look's ground."""
        return colour

    def ground(self, terrain: Terrain, variation: int) -> str:
        return self.palette.ground[terrain]

    @abstractmethod
    def motifs(self, terrain: Terrain, variation: int) -> str:
        """What stands on a terrain's ground, round the origin and within a hex."""

    @abstractmethod
    def paper(self, width: float, height: float) -> str:
        """What a sheet is drawn on."""

    @abstractmethod
    def frame(self, width: float, height: float) -> str:
        """A sheet's frame, and the ornaments on each side of its title."""


def luminance(colour: str) -> float:
    """Of a colour written as #rrggbb, from 0 to 1."""
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
