"""Which line is what: a heading, a unit, a part of the unit above, a total, or none of these."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..army_list import check_length
from ..figures import figure
from ..headings import is_subtotal
from . import labels
from .counts import count_of
from .labels import GAME, Sum, field_in, names_section, sum_in
from .lines import Line
from .prices import LEAST_ARMY, LEAST_BARE
from .units import Entry

# A first line that costs this share of all the others may be a title with a stale total.
TITLE_SHARE = 0.8
_UNIT_COSTS = range(25, LEAST_ARMY)  # unlike a level, a year or a game's size
_TITLE_WITHIN = 30  # lines from the top
_SIZE_STEP = 250  # games are played at round sizes


@dataclass
class Stated:
    """A title, a section or a total, with the points that it claims for some of the units."""

    line: Line
    label: str
    points: float | None
    start: int  # how many units stand above it

    @property
    def is_section(self) -> bool:
        return names_section(self.line)

    @property
    def is_subtotal(self) -> bool:
        return is_subtotal(self.label)


@dataclass
class Outline:
    entries: list[Entry] = field(default_factory=list)
    titles: list[Stated] = field(default_factory=list)
    headings: list[Stated] = field(default_factory=list)
    totals: list[Stated] = field(default_factory=list)
    tallies: list[tuple[Line, Sum]] = field(default_factory=list)  # of models and of units
    above: list[Line] = field(default_factory=list)  # a player's name, the game, the faction
    passed: list[Line] = field(default_factory=list)  # labelled as the army's, or among its settings
    strays: list[tuple[Line, Entry | None]] = field(default_factory=list)  # with the unit right above
    name: str = ""  # where a line is labelled so
    race: str = ""

    def count_again(self) -> None:
        """The units above each heading and total, once a line has turned out to be a unit, or none."""
        numbers = [entry.line.number for entry in self.entries]
        for each in self.headings + self.totals:
            each.start = bisect(numbers, each.line.number)


def outline(lines: list[Line]) -> Outline:
    lines = _without_chance_numbers(lines)
    reader = _Reader(lines)
    for place, line in enumerate(lines):
        reader.take(line, place)
    return reader.found


def is_game_size(points: float) -> bool:
    return points >= LEAST_ARMY and not points % _SIZE_STEP


def _may_be_unit(line: Line) -> bool:
    return bool(line.price) and not (line.heading or sum_in(line) or field_in(line) or names_section(line))


def _without_chance_numbers(lines: list[Line]) -> list[Line]:
    """A bare number is a price in a list that is written so. Elsewhere "Impact Hits (2)" is kit."""
    priced = [line for line in lines if _may_be_unit(line) and not labels.SIGNATURE.search(line.text)]
    bare = [line for line in priced if not line.is_marked and _size_of(line) >= LEAST_BARE]
    marked = [line for line in priced[1:] if line.is_marked]  # the first may be a title
    outer = [sum(not line.bullet and not line.indent for line in each) for each in (bare, marked)]
    ayes, noes = outer if any(outer) else (len(bare), len(marked))
    if ayes and ayes >= noes:
        return lines
    # Someone who types by hand may leave the word out here and there.
    by_hand = not any(line.price and line.price.style in ("first", "profile") for line in marked)
    kept = {line for line in bare if by_hand and not line.bullet and _size_of(line) in _UNIT_COSTS}
    return [
        line if line.is_marked or line in kept or names_section(line) else line._replace(price=None)
        for line in lines
    ]


def _size_of(line: Line) -> float:
    found = figure(line.price.points) if line.price else None
    return found.value if found else 0


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.found = Outline()
        self.entry: Entry | None = None  # the unit whose lines may go on
        self.signed = False
        self.in_section = False
        self.section = ""
        self.opening = next((line for line in lines if line.text), None)
        self.priced = [line for line in lines if _may_be_unit(line)]
        styles = Counter(line.price.style for line in reversed(self.priced) if line.price and not line.bullet)
        self.style = styles.most_common(1)[0][0] if styles.total() > 1 else None
        self.shouts = any(line.label.isupper() for line in self.priced[1:])

    def take(self, line: Line, place: int) -> None:
        entry = self.entry
        if not line.text:
            self.entry = None
        elif labels.PROFILE.search(line.text) or (labels.RULES.match(line.text) and not self._is_unit(line)):
            pass
        elif entry and (note := labels.NOTE.match(line.text)):
            entry.notes.append(note[1].strip("*"))
        elif entry and (attached := labels.ATTACHED_AS.fullmatch(line.text)):
            entry.role = attached["role"] or entry.role
        elif (stated := sum_in(line)) and not (entry and stated.of == "models" and line.bullet):
            self._sum(line, stated)
        elif entry and not line.heading and self._is_part(line, entry, place):
            entry.parts.append(line)
        elif not line.is_marked and labels.SIGNATURE.search(line.text):
            self.signed, self.entry = bool(self.found.entries), None
        elif not self._take_as_preamble(line, place):
            self._take_as_body(line, place)

    def _take_as_preamble(self, line: Line, place: int) -> bool:
        found = self.found
        if said := field_in(line):
            found.race = found.race or (said.value if said.of == "race" else "")
            found.name = found.name or (said.value if said.of == "name" else "")
            found.passed += [line] if said.of != "size" else []
            self.entry = None
            return True
        if found.entries or self.in_section or place > _TITLE_WITHIN:
            return False
        if self._is_size(line, place):
            below_title = (each for each in found.above if found.titles and each > found.titles[0].line)
            found.race = found.race or next((each.text for each in below_title), "")
            return True
        if self._is_title(line, place):
            found.titles.append(self._stated(line))
            return True
        if found.titles and line.price and line.price.bare and self._stands_above_preamble(line, place):
            found.above.append(line)  # a name that ends in a number
            return True
        return False

    def _take_as_body(self, line: Line, place: int) -> None:
        found, entry = self.found, self.entry
        if line.heading or names_section(line) or self._is_heading(line, place):
            found.headings.append(self._stated(line))
            check_length(len(found.headings))
            self.entry, self.section = None, found.headings[-1].label
            self.in_section = self.in_section or names_section(line)
        elif labels.SETTINGS.fullmatch(self.section) and not line.price:
            found.passed.append(line)
            self.entry = None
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
        found = self.found
        if self.signed or (line.price.of_limit and found.entries and line.apart):
            raise line.refused("second_list")
        if line.price.rival or line.price.of_limit:
            raise line.refused("unclear")
        self.entry = Entry(line, line.price)
        found.entries.append(self.entry)
        check_length(len(found.entries))

    def _sum(self, line: Line, stated: Sum) -> None:
        if stated.of == "points":
            points = line.value(stated.figure, of_many=True)
            self.found.totals.append(Stated(line, stated.label, points, len(self.found.entries)))
        elif stated.of != "other":
            self.found.tallies.append((line, stated))
        self.entry = None

    def _stated(self, line: Line) -> Stated:
        points = line.value(line.price.points, of_many=True) if line.price else None
        return Stated(line, line.label, points, len(self.found.entries))

    def _below(self, place: int) -> Iterator[Line]:
        return (self.lines[each] for each in range(place + 1, len(self.lines)))

    def _is_unit(self, line: Line) -> bool:
        return bool(line.price and not line.bullet and ":" not in line.price.label)

    def _is_part(self, line: Line, entry: Entry, place: int) -> bool:
        head, count, before = entry.line, count_of(line.text), self.lines[place - 1]
        deeper = line.indent > head.indent
        if names_section(line) and not line.bullet and not (deeper and not line.apart and entry.parts):
            return False
        in_brackets = line.text.startswith("(") and not line.price and not count.number
        if line.bullet == "-#" or deeper or in_brackets:
            return True
        if (line.bullet and line.bullet != head.bullet) or labels.ENHANCEMENT.match(line.text):
            return True
        if not line.price and entry.price.style == "profile" and before is head:
            return True  # its weapons
        if not line.price and labels.RENOWN.fullmatch(self.section) and not field_in(line):
            return not labels.SIGNATURE.search(line.text)  # those who come with it
        if not line.price and count.times and not line.apart and entry.parts and count_of(before.text).times:
            return True
        opens_another = line.text.endswith(":")
        follows = not line.apart and before.bullet == line.bullet if entry.parts else True
        return entry.is_open and count.times and follows and not opens_another

    def _is_size(self, line: Line, place: int) -> bool:
        """The game's size, which the 40,000 app prints like a unit below the title."""
        if not line.price or line is self.opening or line.price.after or names_section(line):
            return False
        if labels.GAME_SIZE.fullmatch(line.label):
            return True
        if not self.priced or line is self.priced[0] or not is_game_size(_size_of(line)) or line.bullet:
            return False
        after = next((each for each in self._below(place) if each.price or _opens(each)), None)
        return after is not None and _opens(after) and not after.bullet and not count_of(line.text).number

    def _is_title(self, line: Line, place: int) -> bool:
        """By its looks alone. A title that looks like a unit is found later, by its points."""
        if names_section(line):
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
        if not self.found.titles and line.is_marked and self._stands_above_preamble(line, place):
            return True
        if price.style == "brackets" and price.label.endswith(" -") and not count_of(line.text).number:
            below = (each.price for each in self._below(place) if each.price)
            return not price.after and not any(each.label.endswith(" -") for each in below)
        return not price.bare and self.style not in (None, price.style) and self._outweighs(line)

    def _stands_above_preamble(self, line: Line, place: int) -> bool:
        """What is said of the whole army, such as its size or its drops, comes before any unit."""
        unit_between = False
        for number, each in enumerate(self.lines[place + 1 : _TITLE_WITHIN], place + 1):
            of_army = not unit_between and (field_in(each) or labels.REGIMENT.fullmatch(each.text))
            if of_army or self._is_size(each, number):
                return not each.bullet and each.indent <= line.indent
            if each.is_marked or _opens(each):
                break
            unit_between = unit_between or bool(each.price)
        return False

    def _outweighs(self, line: Line) -> bool:
        """Among units that end in their points, a mere change of style is too little to make a title."""
        assert line.price
        points = _size_of(line)
        below = [_size_of(each) for each in self.priced if each.number > line.number and not each.bullet]
        if "first" in (self.style, line.price.style) or is_game_size(points):
            return points >= max(below, default=0)
        return points == sum(below) or (len(below) > 1 and points >= TITLE_SHARE * sum(below))

    def _is_heading(self, line: Line, place: int) -> bool:
        """With no marks and no known name, it is in capitals, or the bulleted units below add up to it."""
        if line.bullet or count_of(line.text).number:
            return False
        if not line.price:
            after = next(self._below(place), None)
            stands_out = line.text.isupper() and line.apart and not self.shouts
            return stands_out and after is not None and _may_be_unit(after) and ":" not in line.text
        points = 0.0
        for each in self._below(place):
            if each.price and (each.heading or not each.bullet):
                break
            points += 0 if count_of(each.text).times else each.points
        return not line.price.after and line.price.style == "brackets" and points == _size_of(line) > 0


def _opens(line: Line) -> bool:
    """Whether it begins a section or a unit's kit."""
    return bool(line.text and (line.bullet or line.heading or names_section(line) or line.text.isupper()))
