"""Numbers as people type them: `1 250`, `1,250 pts`, `12,5`, `x20`."""

import re
from typing import NamedTuple

_POINTS = r"pts?|points?|p|очк(?:о|а|ов|и)|оч|о|птс|поинт\w*|балл\w*"
_MODELS = r"[x×х]|models?|minis?|figures?|модел\w+|мод|шт|чел"
_FIGURE = re.compile(
    rf"[\[(]?(?:(?P<points>{_POINTS})|[x×х])?[.:]? ?\+?(?P<digits>[.,]?\d[\d ,.'’]*?)[.]? ?"
    rf"(?:(?P<points_after>{_POINTS})|{_MODELS})?\.?[\])]?",
    re.IGNORECASE,
)
_SPELLINGS = (
    # the digits, what separates their thousands, and their decimal mark
    (re.compile(r"\d*(\.\d+)?"), "", "."),
    (re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?"), ",", "."),
    (re.compile(r"\d*,\d+"), "", ","),
    (re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?"), ".", ","),
    (re.compile(r"[1-9]\d{0,2}([ '’]\d{3})+([.,]\d+)?"), " '’", ","),
)
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_SCIENTIFIC = re.compile(r"\d([.,]\d{1,15})?[eE][+-]?\d\d?")
_LONGEST = 40


class Figure(NamedTuple):
    value: float
    says_points: bool  # "200 pts"
    decimal_mark: str  # where the spelling leaves no doubt of it
    doubtful_mark: str  # the mark in "1,250" or "1.250"; the value takes it for a thousands separator

    def is_ambiguous(self, decimal_marks: set[str]) -> bool:
        """Nothing costs a point and a quarter, so "1,250" is doubted only beside decimal commas.

        "1.250" is how a program writes a fraction, so it is trusted only beside them.
        """
        if self.doubtful_mark == ".":
            return decimal_marks != {","}
        return self.doubtful_mark in decimal_marks


def figure(cell: str) -> Figure | None:
    if _SCIENTIFIC.fullmatch(cell):
        return Figure(float(cell.replace(",", ".")), False, "", "")
    found = _FIGURE.fullmatch(" ".join(cell.split())) if len(cell) <= _LONGEST else None
    if not found:
        return None
    digits, says_points = found["digits"], bool(found["points"] or found["points_after"])
    if doubt := _TWO_WAYS.fullmatch(digits):
        return Figure(float(digits.replace(doubt[1], "")), says_points, "", doubt[1])
    for spelling, thousands, mark in _SPELLINGS:
        if spelling.fullmatch(digits):
            bare = "".join(each for each in digits if each not in thousands)
            return Figure(float(bare.replace(mark, ".")), says_points, "".join(set(bare) & set(".,")), "")
    return None


def unmistakable(points: float) -> float | str:
    """Points for a cell: 1.125 gets a fourth decimal, so that nobody reads it as 1125."""
    text = f"{points:f}".rstrip("0")
    return f"{text}0" if _TWO_WAYS.fullmatch(text) else points
