"""From a unit's lines to its name, models and kit."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.listings import Listing

from ..army_list import is_character, kit
from ..names import is_plural
from . import hints, ranks
from .counts import Count, count_first, count_of, has_a_count
from .labels import RETINUES, SHORT_ROLE, is_role
from .lines import Line
from .prices import IN_BRACKETS, LEAST_ARMY, MODELS, TIMES, Price, depth, kit_prices, split
from .ranks import Ranks, Row

_TAG = re.compile(r" \[([^\[\]]+)\]$")
_SLOT = re.compile(r"(?P<role>[^\W\d][^\d:]{0,24}?)(?P<number> ?\d{1,2})? ?: ?(?=\S)")
_SIZE = re.compile(rf"(?:unit size:? ?(\d{{1,4}})|(\d{{1,4}}) {MODELS})", re.IGNORECASE)
_NUMBER_AFTER = re.compile(r"(.+) (\d{1,3})")
_COUNT_WITHIN = re.compile(rf"(.+?(?: \((\d{{1,3}})\)| {TIMES} ?(\d{{1,3}}))) ([^\W\d].+)")
_KIT_BESIDE = re.compile(r"([^()]+?) (?:\(([^()]+)\)|w/ ?(.+))")
_COMMANDER = ("general", "warlord", "hero")
_MOST_COPIES = 4  # "2x Cannon" may be two units, and "10x Pikeman" is one


class Habits(NamedTuple):
    """How the list as a whole gives its models, which tells what one unit's rows mean."""

    nests: bool  # models are rows with kit below them, so a unit with no such row is one model
    runs_on: bool  # only the first of a model's weapons has a bullet


class Head(NamedTuple):
    """A unit's own line, in its parts."""

    role: str
    counted: Count
    gear: str


class Reading(NamedTuple):
    listing: Listing
    sure: bool  # of its models


@dataclass
class Entry:
    """A priced line and the lines that belong to it."""

    line: Line
    price: Price
    role: str = ""
    leads: bool = False  # it is a hero, though no section says so
    sized: bool = True  # its list would give its models if it had several
    setting: bool = False  # it is paid for, like a spell lore, but is no troops
    extras: float = 0  # the price of its kit, where that is not in its own
    parts: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        """It ends in a colon, so its models follow."""
        return self.price.after == ":"

    @property
    def is_bare(self) -> bool:
        """No count and no kit, like a title. Words after a price in brackets may be a mere remark."""
        gear = self.head.gear if self.price.style != "brackets" or self._has_colon else ""
        return self.is_one_line and not gear

    @property
    def is_one_line(self) -> bool:
        """No count and nothing below. What looks like its kit may be the rest of a title: "Ann, Skaven"."""
        return not (self.parts or self.is_open or self.line.bullet or self.is_counted)

    @property
    def is_counted(self) -> bool:
        return bool(self.head.counted.number or self.price.models)

    @property
    def has_counts(self) -> bool:
        """Of models or of kit."""
        below = any(count_of(line.text).number for line in self.parts)
        return self.is_counted or below or bool(re.search(r"\dx ", self.head.gear))

    @property
    def is_repeated(self) -> bool:
        """Several units on a line that does not say whether its points are for each or for all."""
        count = self.head.counted
        if self.price.copies > 1 or not count.times or count.number < 2:
            return False
        if count_of(count.rest).number:
            return True
        if not self.is_open:
            return False
        rows = self.rows
        below = (ranks.in_tree(rows, [], count.rest).models, sum(row.number for row in rows))
        return bool(below[0]) and count.number not in below

    @property
    def may_repeat(self) -> bool:
        """ "2x Cannon", which is two units or two models."""
        count = self.head.counted
        if self.price.copies > 1 or not count.times or count.number < 2:
            return False
        if self.price.style == "first":
            return count.number <= _MOST_COPIES and not is_plural(count.rest)
        return self._has_colon and self.line.text[len(self.price.label) :].lstrip().startswith("[")

    @property
    def is_typed_pair(self) -> bool:
        """ "2 Warlord - 140", where the price may be one's."""
        count, price = self.head.counted, self.price
        few = count.number == 2 or (count.times and 2 < count.number <= _MOST_COPIES)
        return (
            few and price.copies == 1 and (price.bare or price.style == "last") and not is_plural(count.rest)
        )

    @property
    def is_priced_singly(self) -> bool:
        """Whether its "each" has something to count: "20 Pikemen (100) each" has lost its number of units."""
        count = self.head.counted
        if self.price.copies > 1:
            return True
        return count.number > 1 and (count.times or count.number * self.line.points < LEAST_ARMY)

    @property
    def kit_points(self) -> float:
        """The prices of its kit, beside it and below it."""
        return sum(kit_prices(self.price)) + sum(line.points for line in self.parts)

    @property
    def rows(self) -> list[Row]:
        return ranks.rows_of(self.parts, self.head.counted.rest)

    @cached_property
    def head(self) -> Head:
        role, label = self._slot()
        if self.price.style in ("first", "last"):
            name, *gear = split(label, ",:;")
        else:
            name, *gear = split(label, ",")
            # A comma may be part of a name: "Odo, Lord of the Fen".
            if gear and count_of(count_first(name)).number < 2 and not gear[0][:1].islower():
                name, gear = label, []
            gear.append(self.price.after.lstrip(":,-• "))
        name = name.strip(" -:,|")
        if self.price.style == "last" or self.price.bare:
            name, *more = _name_and_kit(name)
            gear = more + gear
        if (tag := _TAG.search(name)) and is_role(tag[1]):
            name, role = name[: tag.start()], tag[1]
        return Head(role, count_of(count_first(name)), ", ".join(filter(None, gear)))

    def cost(self, priced_each: bool) -> tuple[int, float]:
        """The units on the line, and the points of each. With `priced_each`, "2x Eagle [60 pts]" is 120."""
        copies, points = self.price.copies, self.line.points + self.extras
        if self.price.each and copies == 1 and self.is_priced_singly:
            count = self.head.counted
            are_units = self.is_repeated or (count.number <= _MOST_COPIES and not is_plural(count.rest))
            return (count.number, points) if count.times and are_units else (1, count.number * points)
        if self.is_repeated or (priced_each and self.may_repeat):
            copies = self.head.counted.number
            return copies, points if priced_each else points / copies
        return copies, points

    def reading(self, priced_each: bool, habits: Habits) -> Reading:
        """One of the units on the line."""
        (copies, points), count = self.cost(priced_each), self.head.counted
        if copies > 1 and count.times and count.number == copies:
            count = count_of(count.rest)
        elif copies > 1 and count.times and count_of(count.rest).number:
            raise self.line.refused("unclear")
        name, role = count.rest, self.head.role or self.role
        things = split(self.head.gear, ",")
        character = self.leads or is_character(role) or (self.price.style == "profile" and "Hero" in things)
        rows = self.rows
        inline = [ranks.row_of(thing, name) for thing in things if thing]
        lone = character and not is_plural(name)  # a Command Squad is a character too
        found = self._ranks(name, rows, inline, lone, habits)
        models = count.number or self.price.models or _size_among([*inline, *rows])
        typed = self.price.style == "last" or self.price.bare
        beside = [row for row in inline if typed and not _SIZE.fullmatch(row.text)]
        sure = not (has_a_count(name) or hints.of_others(count._replace(number=models), beside, rows))
        if not models and (after := _NUMBER_AFTER.fullmatch(name)) and is_plural(after[1]):
            name, models, sure = after[1], int(after[2]), False
        elif not models and found.rows:
            models, sure = found.models, found.sure
        elif not models:
            commands = any(row.name.casefold() in _COMMANDER for row in (*inline, *rows))
            alone = found.sure and self.sized and not is_plural(name)
            alone = alone and not (typed and hints.of_several(name, role, [*inline, *rows]))
            models, sure = 1, (lone and found.sure) or commands or self.setting or alone
        if not copies or not any(map(str.isalnum, name)) or self.price.label.startswith(("0 ", "0x")):
            raise self.line.refused("unclear")
        if models > limits.MODELS or points > limits.POINTS:
            raise self.line.refused("too_large", models=limits.MODELS, points=limits.POINTS)
        equipment, notes = self._kit(name, inline, found, models), "\n".join(self.notes)
        return Reading(Listing(name, models, points, role, equipment, notes, character=character), sure)

    @property
    def _has_colon(self) -> bool:
        return self.price.style == "brackets" and self.price.after.startswith(":")

    def _slot(self) -> tuple[str, str]:
        """The role and the rest of "Char1: Hag" or "Core: 10 Newts"."""
        label = self.price.label
        if found := _SLOT.match(label):
            role, number, rest = found["role"], found["number"] or "", label[found.end() :]
            if role.casefold() == "char":
                return "Character", rest
            if SHORT_ROLE.fullmatch(role):
                return "", rest
            # "Lord: Sword - 90" is a unit and its kit.
            if is_role(role) and (
                role[-1] in "sQ" or not is_character(role) or self.price.style == "brackets"
            ):
                return role, rest
            if number.isdigit() or (number and self.price.style == "brackets"):
                return "", rest
        return "", label

    def _ranks(self, name: str, rows: list[Row], inline: list[Row], character: bool, habits: Habits) -> Ranks:
        cost = sum(row.number * row.points for row in rows if row.times)
        dotted = any(line.bullet.startswith(".") for line in self.parts)  # BattleScribe's tree has no colon
        if self._has_colon or dotted or self.line.points / 2 < cost <= self.line.points:
            found = ranks.in_tree(rows, inline, name)
            if not character:
                return found
            rides = not RETINUES.fullmatch(self.head.role or self.role)
            return ranks.with_retinue(found, name, rides) or Ranks(found.rows[: self.is_open])
        if ranks.are_nested(rows):
            return ranks.in_nest(rows, name)
        listed = any(row.times and row.name == name for row in rows)  # below itself, so models are rows
        if habits.nests and not is_plural(name) and not listed:
            return Ranks([])
        if habits.runs_on and not habits.nests and (paired := ranks.in_pairs(rows, name)):
            return paired
        return Ranks([]) if character and not listed else ranks.among_kit([*inline, *rows], name)

    def _kit(self, name: str, inline: list[Row], found: Ranks, models: int) -> str:
        """A row of the unit's own models gives only its kit."""
        own = [
            row
            for row in found.rows
            if row.is_named_after(name) and (self.is_open or row.has_kit or models / 2 < row.number <= models)
        ]
        kits = {row.text: ", ".join(row.kit) for row in own}
        texts = (*(row.text for row in inline), *(line.text for line in self.parts))
        pieces = (kits.get(text, _unwrapped(text)) for text in texts if not _SIZE.fullmatch(text))
        # Old World Builder breaks its lines at every comma, even inside brackets.
        things = split(IN_BRACKETS.sub("", ", ".join(pieces)), ",:")
        return kit(_as_kit(thing) for thing in things)


def habits_of(entries: list[Entry]) -> Habits:
    counted = [[line for line in entry.parts if count_of(line.text).times] for entry in entries]
    return Habits(
        nests=any(ranks.are_nested(entry.rows) for entry in entries),
        runs_on=any(lines[0].bullet and not all(line.bullet for line in lines) for lines in counted if lines),
    )


def _name_and_kit(text: str) -> list[str]:
    """Typed with no comma between them: "Hag - Broom", "Hag (Broom)", "Newts (10) with spears"."""
    name, dash, gear = text.partition(" - ")
    if dash and not depth(name) and not is_role(name) and not count_of(count_first(f"_ - {gear}")).number:
        return [name, gear]
    found = None if count_of(text).number else _COUNT_WITHIN.fullmatch(text)
    if found and re.fullmatch(rf"{TIMES} ?\d+", found[4]):
        return [text]
    if found and not depth(found[1]) and int(found[2] or found[3]) > _MOST_COPIES:
        return [found[1], found[4]]
    beside = _KIT_BESIDE.fullmatch(text) if count_first(text) == text else None
    return [beside[1], beside[2] or beside[3]] if beside else [text]


def _size_among(rows: list[Row]) -> int:
    """ "20 models", written as if it were kit."""
    return next((int(found[1] or found[2]) for row in rows if (found := _SIZE.fullmatch(row.text))), 0)


def _as_kit(thing: str) -> str:
    thing = re.sub(r"^(\d+) with ", r"\1x ", re.sub(r" ?\(\+\d+ ?\w+\)$|^Enhancements?$", "", thing))
    return thing.removeprefix("1x ").rstrip("*")


def _unwrapped(text: str) -> str:
    wrapped = text.startswith("(") and text.endswith(")") and len(split(text, " ")) == 1
    return text[1:-1] if wrapped and depth(text[:-1]) else text
