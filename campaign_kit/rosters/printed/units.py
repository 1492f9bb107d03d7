"""From a unit's lines to its name, models and kit."""

import re
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.listings import Listing

from ..army_list import check_length, is_character, kit, stems
from ..headings import is_section
from .lines import Line
from .prices import IN_BRACKETS, TIMES, Price, depth
from .ranks import Row, are_models

_COUNT = re.compile(rf"(\d{{1,9}})(?:( ?{TIMES} |x(?=[A-Z])|× ?)| )(?=\S)")
_COUNT_AFTER = re.compile(rf" (?:{TIMES} ?(\d{{1,4}})|[\[(]{TIMES}?(\d{{1,4}})(?: models?)?[\])])$")
_TAG = re.compile(r" \[([^\[\]]+)\]$")


class Count(NamedTuple):
    number: int  # 0 where there is none
    times: bool  # "20x", not "20"
    rest: str


def count_of(text: str) -> Count:
    found = _COUNT.match(text)
    return Count(int(found[1]), bool(found[2]), text[found.end() :]) if found else Count(0, False, text)


@dataclass
class Entry:
    """A priced line and the lines that belong to it."""

    line: Line
    price: Price
    parts: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        """It ends in a colon, so its models follow."""
        return self.price.after == ":"

    @property
    def is_bare(self) -> bool:
        """No count and no kit, like a title. Words after a price in brackets may be a mere remark."""
        name, gear = self._name_and_kit()
        if self.price.style == "brackets" and not self._is_tree():
            gear = ""
        return not (gear or self.parts or self.is_open or self.line.bullet or count_of(name).number)

    @property
    def is_repeated(self) -> bool:
        """Several units on a line that does not say whether its points are for each or for all."""
        count = count_of(self.price.label)
        rows = self._models_below(count.rest)
        twice_counted = count_of(count.rest).number or rows not in (0, count.number)
        return self.price.copies == 1 and count.times and count.number > 1 and bool(twice_counted)

    def listings(self, role: str, priced_each: bool) -> list[Listing]:
        """With `priced_each`, "2x Eagle [60 pts]" is two units of 60, and otherwise 60 in all."""
        name, gear = self._name_and_kit()
        copies, points, count = self.price.copies, self.line.points, count_of(name)
        if copies > 1 and count.times and count.number == copies:
            count = count_of(count.rest)
        elif copies > 1 and count.times and count_of(count.rest).number:
            raise self.line.refused("unclear")
        elif self.is_repeated or (priced_each and count.times and self._is_tree()):
            copies, count = count.number, count_of(count.rest)
            points = points if priced_each else points / copies
        name, models = count.rest, count.number
        if (tag := _TAG.search(name)) and (is_section(tag[1]) or is_character(tag[1])):
            name, role = name[: tag.start()], tag[1]
        if not models and (after := _COUNT_AFTER.search(name)):
            name, models = name[: after.start()], int(after[1] or after[2])
        if not models and not is_character(role):
            models = self._models_below(name)
        elif not models and self.is_open:  # whatever else is counted below a character, he rides or leads
            models = next((count_of(row.text).number for row in self._model_rows(name)), 0)
        models = models or 1
        if not copies or not any(map(str.isalnum, name)) or name.startswith("0 "):
            raise self.line.refused("unclear")
        if models > limits.MODELS or points > limits.POINTS:
            raise self.line.refused("too_large", models=limits.MODELS, points=limits.POINTS)
        check_length(copies)
        equipment, notes = self._kit(name, gear, models), "\n".join(self.notes)
        return [Listing(name, models, points, role, equipment, notes, character=is_character(role))] * copies

    def _is_tree(self) -> bool:
        return self.price.style == "brackets" and self.price.after.startswith(":")

    def _name_and_kit(self) -> tuple[str, str]:
        if self.price.style == "brackets":
            return self.price.label.strip(" -:,"), self.price.after.lstrip(":,- ")
        name, *gear = _split(self.price.label, ",:")
        return name.strip(" -"), ", ".join(gear)

    def _counted_rows(self) -> list[Line]:
        outer = min(((part.indent, len(part.bullet)) for part in self.parts), default=None)
        rows = (part for part in self.parts if (part.indent, len(part.bullet)) == outer)
        return [part for part in rows if count_of(part.text).times]

    def _model_rows(self, name: str) -> list[Line]:
        rows = self._counted_rows()
        return list(compress(rows, are_models(list(map(_row, rows)), name)))

    def _models_below(self, name: str) -> int:
        """Counts below a unit are models in a tree, and elsewhere may be kit: "2x Scroll"."""
        rows = self._counted_rows()
        cost = sum(count_of(row.text).number * row.points for row in rows)
        pays_for_them = self.line.points / 2 < cost <= self.line.points
        dotted = any(row.bullet == "." for row in rows)  # BattleScribe's tree has no colon
        if self._is_tree() or dotted or pays_for_them or any(_is_model(row.text, name) for row in rows):
            return sum(count_of(row.text).number for row in self._model_rows(name))
        return 0

    def _kit(self, name: str, gear: str, models: int) -> str:
        pieces, rows = [_unwrapped(gear)], set(self._model_rows(name))
        for part in self.parts:
            of_its_models = self.is_open or models / 2 < count_of(part.text).number <= models
            if part in rows and of_its_models and _is_model(part.text, name):
                pieces += _split(part.text, ",:")[1:]
            else:
                pieces.append(_unwrapped(part.text))
        # Old World Builder breaks its lines at every comma, even inside brackets.
        things = _split(IN_BRACKETS.sub("", ", ".join(pieces)), ",:")
        return kit(thing.removeprefix("1x ").rstrip("*") for thing in things)


def _row(line: Line) -> Row:
    count = count_of(line.text)
    return Row(count.number, _name_in(count.rest), line.points, any(_split(line.text, ",:")[1:]))


def _name_in(row: str) -> str:
    return IN_BRACKETS.sub("", _split(row, ",:")[0]).partition(" [")[0].strip()


def _is_model(row: str, unit: str) -> bool:
    """Whether the row is named after the unit, as "20x Pikeman" is after "Pikemen"."""
    return bool(set(stems(_name_in(row))[-1:]) & set(stems(unit)))


def _unwrapped(text: str) -> str:
    wrapped = text.startswith("(") and text.endswith(")") and len(_split(text, " ")) == 1
    return text[1:-1] if wrapped and depth(text[:-1]) else text


def _split(text: str, marks: str) -> list[str]:
    """At each of these marks that is outside all brackets."""
    pieces, start, inside = [], 0, 0
    for place, letter in enumerate(text):
        inside = max(0, inside + (letter in "([") - (letter in ")]"))
        if letter in marks and not inside:
            pieces.append(text[start:place].strip())
            start = place + 1
    return [*pieces, text[start:].strip()]
