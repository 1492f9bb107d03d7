"""Text and colours as they go into SVG. Whatever a user typed passes through here."""

import re
from html import escape
from pathlib import Path
from unicodedata import east_asian_width

from campaign_kit.looks.look import luminance

FONT_FILE = Path(__file__).parent / "font" / "PTSerif-Bold.ttf"

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_RGB = re.compile(r"#[0-9a-fA-F]{6}")


def plain(words: str) -> str:
    return escape(_NOT_XML.sub(" ", words))


def text(words: str, x: float, y: float, size: float, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:.3g}" {attributes}>{plain(words)}</text>'


def width(words: str, size: float) -> float:
    """An estimate on the generous side, since a browser may set the text in another serif."""
    return size * sum(map(_ems, words))


def _ems(letter: str) -> float:
    if letter in "MWЖМШЩЮЫ" or east_asian_width(letter) in "WF":
        return 1.05
    if letter in " .,:;'’!Iijlt":
        return 0.36
    return 0.8 if letter.isupper() or letter in "mwжмшщюыф" else 0.57


def fitted(words: str, size: float, room: float) -> tuple[str, float]:
    """The words and a size for them that fit: a little smaller if need be, and then cut short."""
    size = max(size * 0.75, min(size, room / (width(words, 1) or 1)))
    if width(words, size) <= room + 0.01:
        return words, size
    words = words[: int(room / size / 0.36)]
    while words and width(f"{words}…", size) > room:
        words = words[:-1]
    return f"{words.rstrip()}…", size


def paint(colour: str) -> str:
    """A player's colour, or grey in place of anything that is not one."""
    return colour if _RGB.fullmatch(colour) else "#808080"


def ink_on(colour: str) -> str:
    """Dark or light, whichever reads better on this colour."""
    return "#1d160f" if luminance(paint(colour)) > 0.22 else "#fffdf5"
