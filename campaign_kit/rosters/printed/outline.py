"""Which line is what: a heading, a unit, a part of the unit above, a total, or none of these."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ..army_list import check_length, is_character
from ..headings import is_budget, is_section, is_total, kind_of
from .lines import Line
from .prices import NUMBER, POINTS
from .units import Entry, count_of

_SIGNATURE = re.compile(
    r"old.world.builder|new ?recruit|battle ?scribe|battle ?builder|^\W*(https?://|www\.)"
    r"|^\W*((created|made|generated|exported) (with|by|using)|(data|app) version)\b",
    re.IGNORECASE,
)
GAME = re.compile(r"(warhammer|the old world)[^,]*(?:, (?P<race>[^,]+))?", re.IGNORECASE)
_PROFILE = re.compile(r"(\w{1,3}\([^ ]{0,8} ?\) ?){5}")
_RULES = re.compile(
    r"(special rules|sonderregeln|règles spéciales|reglas especiales|regole speciali|categories|rules)"
    r"( \(.*\))? ?:",
    re.IGNORECASE,
)
_NOTE = re.compile(r"(?:(?:custom )?notes?|заметка|примечание) ?: ?(.*)", re.IGNORECASE)
_SUM = re.compile(
    rf"(?P<label>\D{{0,40}}?)[ :=-]*[\[(]?(?P<points>{NUMBER})(?: ?{POINTS})?"
    rf"(?: ?(?:/|of|из) ?{NUMBER})?(?: ?{POINTS})?[\])]?(?P<after>[ -]+\D{{1,20}})?",
    re.IGNORECASE,
)
_TALLY = re.compile(r"models|units|drops|моделей|отрядов", re.IGNORECASE)
_SIZE = re.compile(r"(army|battle|game) size|points? level|формат", re.IGNORECASE)


@dataclass
class Stated:
    """A title, a section or a total, with the points that it claims for some of the units."""

    line: Line
    label: str
    points: float | None
    start: int  # how many units stand above it

    @property
    def is_section(self) -> bool:
        return _names_section(self.line)


@dataclass
class Outline:
    entries: list[Entry] = field(default_factory=list)
    titles: list[Stated] = field(default_factory=list)
    headings: list[Stated] = field(default_factory=list)
    totals: list[Stated] = field(default_factory=list)
    above: list[Line] = field(default_factory=list)  # a player's name, the game, the faction
    strays: list[tuple[Line, Entry | None]] = field(default_factory=list)  # with the unit right above
    race: str = ""


def outline(lines: list[Line]) -> Outline:
    reader = _Reader(lines)
    for place, line in enumerate(lines):
        reader.take(line, place)
    return reader.found


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.found = Outline()
        self.entry: Entry | None = None  # the unit whose lines may go on
        self.signed = False
        self.in_section = False
        self.opening = next((line for line in lines if line.text), None)
        priced = [line for line in lines if line.price and not line.heading and not _stated_sum(line)]
        styles = Counter(line.price.style for line in reversed(priced) if line.price and not line.bullet)
        self.style = styles.most_common(1)[0][0] if styles.total() > 1 else None

    def take(self, line: Line, place: int) -> None:
        found, entry = self.found, self.entry
        if not line.text:
            self.entry = None
        elif _PROFILE.search(line.text) or _RULES.match(line.text):
            pass
        elif entry and (note := _NOTE.match(line.text)):
            entry.notes.append(note[1].strip("*"))
        elif stated := _stated_sum(line):
            self._sum(line, *stated)
        elif entry and not line.heading and self._is_part(line, entry, place):
            entry.parts.append(line)
        elif not line.price and _SIGNATURE.search(line.text):
            self.signed, self.entry = bool(found.entries), None
        elif not found.entries and not self.in_section and self._is_title(line, place):
            found.titles.append(self._stated(line))
        elif line.heading or _names_section(line) or self._heads_bullets(line, place):
            found.headings.append(self._stated(line))
            check_length(len(found.headings))
            self.entry, self.in_section = None, self.in_section or _names_section(line)
        elif line.price:
            self._unit(line)
        elif found.entries or self.in_section:
            found.strays.append((line, None if line.apart else entry))
            self.entry = None if line.apart else entry
        else:
            found.above.append(line)
            if game := GAME.match(line.text):
                found.race = game["race"] or ""

    def _unit(self, line: Line) -> None:
        assert line.price
        if self.signed:
            raise line.refused("second_list")
        if line.price.rival or line.price.of_limit or self.style not in (None, line.price.style):
            raise line.refused("unclear")
        self.entry = Entry(line, line.price)
        self.found.entries.append(self.entry)
        check_length(len(self.found.entries))

    def _sum(self, line: Line, label: str, points: str) -> None:
        if not (is_budget(label) or _SIZE.fullmatch(label) or _TALLY.search(label)):
            self.found.totals.append(Stated(line, label, line.value(points), len(self.found.entries)))
        self.entry = None

    def _stated(self, line: Line) -> Stated:
        label = (line.price.label if line.price else line.text).strip(" -:")
        return Stated(line, label, line.points if line.price else None, len(self.found.entries))

    def _is_part(self, line: Line, entry: Entry, place: int) -> bool:
        head, count = entry.line, count_of(line.text)
        # A chat strips the indent of a message's first line, and leaves the others.
        deeper = line.indent > head.indent and not (line.price and head is self.opening and not line.bullet)
        if _names_section(line) and not line.bullet:
            return False
        if line.bullet == "-#" or deeper or (line.text.startswith("(") and not line.price):
            return True
        if line.bullet and line.bullet != head.bullet:
            return True
        opens_another = line.text.endswith(":")
        follows = not line.apart and self.lines[place - 1].bullet == line.bullet if entry.parts else True
        return entry.is_open and count.times and follows and not opens_another

    def _is_title(self, line: Line, place: int) -> bool:
        """By its looks alone. A title that looks like a unit is found later, by its points."""
        if _names_section(line):
            return False
        before, after = self.lines[max(place - 1, 0)], self.lines[min(place + 1, len(self.lines) - 1)]
        ruled = not before.text and before.bullet == "=" and not self.found.titles and not self.found.above
        closed = any(not each.text and each.bullet == "=" for each in self.lines[place + 1 : place + 4])
        if (ruled and closed) or (after is not line and GAME.match(after.text) and line.price):
            return True
        price = line.price
        if not price or line.heading:
            return False
        if price.of_limit or GAME.match(line.text) or not price.label.strip(" -"):
            return True
        if price.style == "brackets" and price.label.endswith(" -") and not count_of(line.text).number:
            below = (each.price for each in self.lines[place + 1 :] if each.price)
            return not price.after and not any(each.label.endswith(" -") for each in below)
        return self.style not in (None, price.style) and self._outweighs(line, place)

    def _outweighs(self, line: Line, place: int) -> bool:
        below = (each for each in self.lines[place + 1 :] if each.price and each.price.style == self.style)
        return all(line.points >= each.points for each in below if not _stated_sum(each) and not each.heading)

    def _heads_bullets(self, line: Line, place: int) -> bool:
        """A heading that lost its marks: the bulleted units below it add up to its points."""
        if not line.price or line.bullet or line.price.after or count_of(line.text).number:
            return False
        points = 0.0
        for each in self.lines[place + 1 :]:
            if each.price and (each.heading or not each.bullet):
                break
            points += 0 if count_of(each.text).times else each.points
        return line.price.style == "brackets" and points == line.points > 0


def _names_section(line: Line) -> bool:
    label = (line.price.label if line.price else line.text).strip(" -:")
    if line.price and line.price.after.strip(":"):
        return False
    # "Lord" and "Hero" are units' names too.
    return is_section(label) or (is_character(label) and (line.heading or label.casefold().endswith("s")))


def _stated_sum(line: Line) -> tuple[str, str] | None:
    """The label and the figure of a line that gives only a sum, a limit or a tally."""
    found = _SUM.fullmatch(line.text)
    if not found or (found["label"] and found["after"]):
        return None
    label = (found["label"] or found["after"] or "").strip(" -:=")
    tally = _TALLY.fullmatch(label) or (_TALLY.search(label) and kind_of(label) == "models")
    known = is_total(label) or is_budget(label) or _SIZE.fullmatch(label) or tally
    if known or (not line.bullet and (not label or re.fullmatch(POINTS, label, re.IGNORECASE))):
        return label, found["points"]
    return None
