"""The three places where a line gives its points."""

import re
from typing import Literal, NamedTuple

Style = Literal["brackets", "first", "last"]

POINTS = r"(?:pts?|points?|pkte?|punkte|ptos|puntos|pti|punti|punkt\w+|очк\w*|оч|птс|分)\.?"
NUMBER = r"\d{1,9}(?:[ ,.']\d{3}){0,2}(?:[.,]\d{1,2})?"
TIMES = "[x×х]"

_OF_LIMIT = rf"(?: ?(?:{POINTS} ?)?/ ?(?P<limit>{NUMBER}))"
# BattleScribe lists other costs before the points: [2 Dice, 90pts].
IN_BRACKETS = re.compile(
    rf" ?[\[(](?:-?\d+ [\w ]{{1,20}}, ){{0,3}}(?P<points>{NUMBER}){_OF_LIMIT}? ?(?P<word>{POINTS})?"
    r"(?(word)|(?(limit)|(?!)))[\])]",
    re.IGNORECASE,
)
_FIRST = re.compile(
    rf"(?:(?P<copies>\d{{1,3}}) ?{TIMES} ?)?(?P<points>{NUMBER})(?: ?{POINTS})?"
    rf"(?: - ?|- |-(?=\d+{TIMES}? )|(?<=[^\d ]): )(?P<label>.*[^\W\d_].*)",
    re.IGNORECASE,
)
_LAST = re.compile(
    rf"(?: - |- | ?= ?)(?P<points>{NUMBER}){_OF_LIMIT}?(?: ?{POINTS})?$"
    rf"|(?:: |(?<![,;-])(?<! \d) )(?P<worded>[1-9][\d,.]{{0,9}}) ?{POINTS}$",
    re.IGNORECASE,
)
_RUN_TOGETHER = re.compile(r" \d{2,} - | - \d{2,} | - \d+$")


class Price(NamedTuple):
    style: Style
    points: str  # as written
    label: str  # what is priced
    after: str = ""  # what follows a price in brackets
    copies: int = 1  # the 2 of "2x 80 - "
    of_limit: bool = False  # "330/500"
    rival: bool = False  # another number on the line could be a unit's points


def price_of(text: str) -> Price | None:
    """Kit may have prices in brackets, so a price at either end of the line is the line's own."""
    first, last = _FIRST.fullmatch(text), _LAST.search(text)
    if first:
        rival = bool((last and last["points"]) or _RUN_TOGETHER.search(first["label"]))
        return Price("first", first["points"], first["label"], copies=int(first["copies"] or 1), rival=rival)
    inner = next((each for each in IN_BRACKETS.finditer(text) if not depth(text[: each.start()])), None)
    if last and last.start() and not (inner and text[inner.end() :].startswith(":")):
        label, points = text[: last.start()], last["points"] or last["worded"]
        rival = bool(_RUN_TOGETHER.search(label))
        return Price("last", points, label, of_limit=bool(last["limit"]), rival=rival)
    if inner:
        label, after = text[: inner.start()], text[inner.end() :].strip()
        rival = after[:1] not in ":,(-" and bool(IN_BRACKETS.search(after))
        return Price("brackets", inner["points"], label, after, of_limit=bool(inner["limit"]), rival=rival)
    return None


def depth(text: str) -> int:
    """How many brackets the text leaves open."""
    return max(0, text.count("(") + text.count("[") - text.count(")") - text.count("]"))
