"""The roll of a table's row, as people write it and as spreadsheets spoil it."""

import re
import unicodedata
from itertools import groupby

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.table_checks import impossible_roll
from campaign_kit.rules.core.tables import ROLLS

_LONGEST = 300
_MONTH = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
    "|mär|mrz|mai|okt|dez|fév|avr|juin|déc|ene|abr|dic"
)
_DATE = re.compile(
    rf"(?=.*\d).*(?<![^\W\d])(?:{_MONTH}).*"  # 04-Feb, 02.апр
    r"|\d{4}[-./]\d\d?[-./]\d\d?.*|\d\d?[-./]\d\d?[-./]\d{2,4}.*"  # 2026-02-04, 2/4/26
    r"|\d\d?/\d\d?|\d\d?\.(?:0[1-9]|1[0-2])\.?"  # 2/4, 02.04
    r"|[1-6]\d{4}(?:[.,]0+)?"  # days since 1900
)
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?e\+0?[0-9]")
_ZEROS = re.compile(r"(?<=\d)[.,]0+(?!\d)")
_THROUGH = re.compile(r" ?(?:[-‐-―−]{1,2}|\.{2,3}|to|до|по) ?")
_BETWEEN = re.compile(r"(?:[,; ]|or|and|или|и)+")
_PART = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4})|(\+))?")


def read_rolls(cell: str, table: str) -> tuple[int, ...]:
    """`3`, `2 to 4`, `2-4`, `5+` or `1, 2`. A D66 range skips the numbers that two dice cannot make."""
    unreadable = CampaignError("table_problem.bad_roll", value=cell[:40])
    if len(cell) > _LONGEST:
        raise unreadable
    # The quotes and the equals sign are how people keep Excel from making a date.
    plain = " ".join(unicodedata.normalize("NFKC", cell).lower().split()).strip("='\"").removeprefix("от ")
    if _SCIENTIFIC.fullmatch(plain):
        plain = str(float(plain.replace(",", ".")))
    if _DATE.fullmatch(plain):
        raise CampaignError("table_problem.date", value=cell[:40])
    plain = _THROUGH.sub("-", _ZEROS.sub("", plain)).replace(" +", "+")
    possible = ROLLS[table]
    rolls: set[int] = set()
    for part in filter(None, _BETWEEN.split(plain)):
        if not (found := _PART.fullmatch(part)):
            raise unreadable
        low = int(found[1])
        high = possible[-1] if found[3] else int(found[2] or low)
        for end in (low, high):
            if not possible[0] <= end <= possible[-1]:
                raise CampaignError(impossible_roll(end, table))
        if low > high:
            raise unreadable
        if not (covered := [roll for roll in possible if low <= roll <= high]):
            raise CampaignError(impossible_roll(low, table))
        rolls.update(covered)
    return tuple(sorted(rolls))


def write_rolls(rolls: tuple[int, ...], table: str) -> str:
    """With words, since Excel takes `2-4` for a date and `1,3` for a number."""
    runs = [list(run) for taken, run in groupby(ROLLS[table], key=lambda roll: roll in rolls) if taken]
    return " or ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def short_rolls(rolls: tuple[int, ...], table: str) -> str:
    """Such as 2–4, which needs no translating, and which no spreadsheet is here to spoil."""
    return write_rolls(rolls, table).replace(" to ", "–").replace(" or ", ", ") if table in ROLLS else ""
