"""Limits well above real use. Past them, input is refused at once."""

from .messages import Refusal

PLAYERS = 60
MEMBERS = 30  # of one empire
HEXES = 5_000
PLACES = 1_000  # of a drawn map
LINKS = 10_000
OUTLINE_POINTS = 100_000  # of all its shapes
FURTHEST = 100_000  # map units from the origin
UNITS_IN_ARMY = 500
NAME = 100
TEXT = 10_000
POINTS = 1_000_000
PHOTOS = 12  # of one battle
MODELS = 100_000
RELICS = 1_000
WORTH = 1_000  # of one hex
TURNS = 1_000
OWN_NAME = 40
OWN_THINGS = 30  # of one kind


def clean_name(typed: object) -> str:
    """A name on one line, with single spaces."""
    name = one_line(clean_text(typed))
    if not name:
        raise Refusal("empty_name")
    if len(name) > NAME:
        raise Refusal("name_too_long", limit=NAME)
    return name


def optional_name(typed: object) -> str:
    return clean_name(typed) if clean_text(typed) else ""


def one_line(words: str) -> str:
    return " ".join(words.split())


def clean_text(typed: object) -> str:
    """Free text, without the control characters that XML and spreadsheets cannot hold."""
    if not isinstance(typed, str):
        raise Refusal("not_text", value=str(typed)[:40])
    if len(typed) > TEXT:
        raise Refusal("text_too_long", limit=TEXT)
    text = typed.replace("\r\n", "\n")
    return "".join(c for c in text if c in "\n\t" or _printable(c)).strip()


def _printable(character: str) -> bool:
    return character >= " " and not "\ud800" <= character <= "\udfff" and character not in "\x7f\ufffe\uffff"


def whole_number(value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise Refusal("bad_number", value=str(value)[:40], low=low, high=high)
    return value
