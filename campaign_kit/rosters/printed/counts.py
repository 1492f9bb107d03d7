"""The count beside a name: `20 Pikemen`, `3x20 Pikemen`, `Pikemen (20)`."""

import re
from typing import NamedTuple

from ..names import is_plural
from .prices import MODELS, TIMES

LARGEST_UNIT = 60  # in models: a bare number above it can only be points
_LARGEST_SQUAD = 20  # for a name that is not plural
CALIBRE = r"(?i:pdrs?|pounders?|lbs?|[mc]m|inch|tons?|мм|фунт\w*)\b"  # "25 pdr" is one gun
_BEFORE = re.compile(
    rf"(?:(?P<number>\d{{1,9}})"
    rf"(?:(?P<times> ?{TIMES} | units of |[x×](?=[^\W\d])| ?(?:{TIMES}|\*) ?(?=\d{{1,4}}[ x]))"
    rf"|(?:-man| man(?= [A-Z])|[ -]strong) | (?!{CALIBRE}))"
    rf"|{TIMES} ?(?P<after_times>\d{{1,4}}) |[\[(](?P<bracketed>\d{{1,4}}){TIMES}?[\])] )(?=\S)"
)
_AFTER = re.compile(
    rf"(?: -)? (?:(?P<copies>\d\d?) ?)?{TIMES} ?(?P<number>\d{{1,4}})$"
    rf"|(?: -)? (?P<worded>\d{{1,4}}) ?(?:{MODELS}|{TIMES})$"
    rf"| ?[\[(](?:(?P<blocks>[2-9]) ?{TIMES} ?|{TIMES})?"
    rf"(?P<bracketed>\d{{1,4}})(?: ?{MODELS}|{TIMES})?[\])]$",
    re.IGNORECASE,
)
_OF_KIT = re.compile(" with | and |[+&/]")
_AGAIN = re.compile(rf"((?:(?! with | and )[^\d+&/])+) [\[(]?{TIMES} ?([2-9])[\])]?")  # not of its kit


class Count(NamedTuple):
    number: int  # 0 where there is none
    times: bool  # "20x", not "20"
    rest: str


def count_of(text: str) -> Count:
    """The count before a name."""
    found = _BEFORE.match(text)
    if not found:
        return Count(0, False, text)
    number = int(found["number"] or found["after_times"] or found["bracketed"])
    return Count(number, bool(found["times"] or found["after_times"]), text[found.end() :])


def count_first(name: str) -> str:
    """ "Pikemen x20" as "20 Pikemen", and "Pikemen 3x20" or "20 Pikemen x3" as "3x 20 Pikemen"."""
    found, before = _AFTER.search(name), count_of(name)
    if before.number > 1 and (again := _AGAIN.fullmatch(before.rest)):
        return f"{again[2]}x {before.number} {again[1]}"
    if before.number == 1 and before.times and count_of(before.rest).number:
        return before.rest
    is_one_unit = before.number == 1 and found and is_plural(count_of(name[: found.start()]).rest)
    if not found or (before.number and not (before.times or is_one_unit)) or count_of(before.rest).number:
        return name
    copies = before.number or found["copies"] or found["blocks"]
    number = found["number"] or found["worded"] or found["bracketed"]
    rest = count_of(name[: found.start()]).rest
    if not copies and found["number"] and (each := count_first(rest)) != rest:
        return f"{number}x {each}"
    return f"{copies}x {number} {rest}" if copies not in (None, 1) else f"{number} {rest}"


def has_a_count(name: str) -> bool:
    """Once its count has been taken from it, another leaves the first in doubt."""
    return bool(_AFTER.search(name)) and not _OF_KIT.search(name)


def could_count(number: int, name: str) -> bool:
    """Whether a number after this name is small enough to be its models."""
    return number <= (LARGEST_UNIT if is_plural(name) else _LARGEST_SQUAD)
