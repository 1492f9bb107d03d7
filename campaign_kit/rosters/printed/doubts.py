"""The lines that could be read two ways. A stated sum settles them; without one they are told or refused."""

import re
from bisect import insort
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import prod
from typing import Literal

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message

from ..army_list import plain
from ..figures import figure
from .counts import LARGEST_UNIT, could_count, count_first, count_of
from .labels import GAME
from .lines import Line
from .outline import TITLE_SHARE, Outline, Stated, is_game_size
from .prices import LEAST_ARMY, LEAST_BARE, POINTS, price_of
from .sums import Sums
from .units import Entry
from .unread import unread_figures
from .wrapping import join_wrapped

_BRACKETED = re.compile(r"([^\[\]()]*)[\[(](\d{1,4})[\])]")
_ENDS_IN_BRACKETS = re.compile(r"[\[(]\d{2,4}[\])]$")
_LONGEST_SECTION = 40  # units
_LEAST_GAME = 500
_UNSPENT = 0.05  # the share of a game's size that a list may leave
_SPOILT_PRICE = re.compile(
    rf"[\[(][^\[\]()]{{0,9}}\d ?{POINTS}(?!\w)|\b{POINTS}\]|(^|: )-?\d\S* - | - -?\d\S*$| - \d\d\d? | -$",
    re.IGNORECASE,
)
_SOME_POINTS = re.compile(rf"\d ?{POINTS}(?!\w)", re.IGNORECASE)


def settle(found: Outline) -> tuple[Sums, list[Message]]:
    """Gives the doubtful lines their places in the outline, and says what was assumed."""
    if not found.entries:
        raise _why_no_units(found)
    warnings = [*join_wrapped(found), *_take_title(found), *_take_total(found)]
    _check_above(found)
    _join_blocks(found)
    if not _borne_out(found):
        _add_priced_parts(found)
    if sums := _borne_out(found):
        return sums, [*warnings, *_place_strays(found)]
    # Tournament lists, which begin each line with the points, give them for each unit.
    sums = Sums(found, priced_each=any(entry.is_repeated for entry in found.entries))
    warnings += [
        *_doubt_strays(found),
        *_doubt_styles(found),
        *_doubt_ends(sums),
        *_doubt_headings(found),
        *_doubt_units(sums),
    ]
    _check_brackets(found)
    unread = list(unread_figures(found))
    # A line that is left out with its number needs no second warning.
    told = {each.values["line"] for each in unread}
    kept = (each for each in warnings if each.key != "army_text.left_out" or each.values["line"] not in told)
    return sums, [*kept, *unread]


def _borne_out(found: Outline) -> Sums | None:
    return next((sums for each in (False, True) if (sums := Sums(found, each)).agree), None)


def _why_no_units(found: Outline) -> CampaignError:
    lines = [line for line, _ in found.strays] or found.above
    if lines and len(found.totals) > 1:
        return found.totals[0].line.refused("points_apart")
    return _unpriced(lines[0], found) if lines else CampaignError("army_list.no_units")


def _unpriced(line: Line, found: Outline) -> CampaignError:
    alone = {each.line.number: each.line for each in found.totals if not each.label}
    if len(alone) > 1 and (below := alone.get(line.number + 1)):
        return below.refused("points_apart")
    ends_so = any(entry.price.bare and entry.price.style == "last" for entry in found.entries)
    numbered = re.search(r"\d\d| \d$" if ends_so else r"\d\d", count_of(count_first(line.text)).rest)
    return line.refused("unclear" if numbered or _shows_points(line) else "no_points")


def _shows_points(line: Line) -> bool:
    """Something like them, so that it must not be told that it has none."""
    return bool(price_of(line.text) or _SPOILT_PRICE.search(line.text) or _SOME_POINTS.search(line.text))


def _take_title(found: Outline) -> Iterator[Message]:
    first, *others = found.entries
    verdict = _first_line_is(found)
    if verdict == "unit":
        return
    if verdict == "either":
        raise first.line.refused("title_or_unit")
    if verdict == "likely title":
        yield first.line.says("taken_for_title")
    del found.entries[0]
    found.count_again()
    found.titles.append(
        Stated(first.line, first.price.label, first.line.value(first.price.points, of_many=True), 0)
    )
    below = [each.line for each in found.headings if each.line > first.line]
    start = min([others[0].line, *below])
    found.above += [line for line, _ in found.strays if line < start]
    found.strays = [(line, entry) for line, entry in found.strays if line > start]


def _first_line_is(found: Outline) -> Literal["unit", "title", "likely title", "either"]:
    """A title and a unit can look alike, but a title costs as much as all that follows it."""
    first, *others = found.entries
    if not others or first.is_repeated or any(each.is_section and not each.start for each in found.headings):
        return "unit"
    points = first.line.value(first.price.points, of_many=True)
    rests = [plain(sum(prod(entry.cost(each)) for entry in others)) for each in (False, True)]
    rest = points if points in rests else rests[0]
    stated = {each.points for each in found.totals + found.titles}
    if points < TITLE_SHARE * rest or any(plain(points + each) in stated for each in rests):
        return "unit"
    headed = any(each.start == 1 and (each.line.heading or points == rest) for each in found.headings)
    sums_them = points == rest and len(others) > 1
    spaced = others[0].line.apart
    set_off = spaced and not all(each.line.apart for each in others[1:])
    if not first.is_bare and not (headed and sums_them):
        fits = rest in stated or (points >= rest and is_game_size(points)) or (sums_them and len(others) > 2)
        if first.is_one_line and first.price.style != "first" and points >= rest and fits:
            return "title" if rest in stated else "likely title"
        return "either" if headed or (points == rest and set_off and not first.parts) else "unit"
    if first.price.style == "first" and points != rest and not (points > rest and (set_off or headed)):
        return "unit"  # titles seldom begin with their points
    army_sized = points >= LEAST_ARMY and (points >= rest or len(others) > 3)
    if rest in stated or army_sized or (points >= rest and headed) or (sums_them and spaced):
        return "title"
    if sums_them:
        return "likely title" if first.price.style == "brackets" else "either"
    if len(others) == 1:
        twins = first.price.style == "first" or first.price.label == others[0].price.label
        if twins or not (spaced or headed or points == rest):
            return "unit"
    # Nor is a title often a bare number straight above the units.
    return "unit" if first.price.bare and not set_off else "either"


def _add_priced_parts(found: Outline) -> None:
    """The prices of a unit's kit are part of its own, unless the stated total needs them on top."""
    priced = [(entry, line) for entry in found.entries for line in entry.parts if line.price]
    whole = Sums(found, priced_each=False).whole + sum(entry.kit_points for entry in found.entries)
    if plain(whole) not in (each.points for each in found.titles + found.totals):
        return
    if not any(_is_like_a_unit(entry, line) for entry, line in priced):
        for entry in found.entries:
            entry.extras = entry.kit_points
        return
    entries: list[Entry] = []
    for entry in found.entries:
        parts, entry.parts = entry.parts, []
        entries.append(entry)
        for line in parts:
            if line.price:
                entries.append(Entry(line, line.price))
            else:
                entries[-1].parts.append(line)
    found.entries = entries
    found.count_again()


def _is_like_a_unit(above: Entry, line: Line) -> bool:
    is_astray = not line.bullet and line.indent == above.line.indent + 1  # one space is a slip of the thumb
    return is_astray or count_of(line.text).number > 2 or line.points > above.line.points


def _join_blocks(found: Outline) -> None:
    """Where an empty line parts each unit from the next, the lines straight below a unit are its kit."""
    starts = {each.start for each in found.headings} | {0}
    spaced = [entry.line.apart for place, entry in enumerate(found.entries) if place not in starts]
    if not spaced or not all(spaced):
        return
    strays, found.strays = found.strays, []
    for line, entry in strays:
        count = count_of(line.text)
        if entry and (count.times or count.number < 3) and not _shows_points(line):
            insort(entry.parts, line)
        else:
            found.strays.append((line, entry))


def _take_total(found: Outline) -> Iterator[Message]:
    """A last line that costs as much as all above it is their total, in words that are not known."""
    *others, last = found.entries
    if len(others) < 2 or not (last.is_bare or (last.is_one_line and len(others) > 2)) or _borne_out(found):
        return
    points = last.line.points
    if points == Sums(found, priced_each=False).between(0, len(others)):
        del found.entries[-1]
        found.count_again()
        found.totals.append(Stated(last.line, last.price.label, points, len(others)))
        yield last.line.says("taken_for_total")


def _just_above(found: Outline) -> list[Line]:
    first = found.entries[0].line
    return [
        line for line in found.above[-1:] if line.number == first.number - 1 and not GAME.match(line.text)
    ]


def _check_above(found: Outline) -> None:
    """Talk above the units is passed over, but "20 Pikemen, Pikes" there is a unit that lost its points."""
    for line in _just_above(found):
        if found.entries[0].price.style != "last" or "," not in line.text:
            continue
        if re.search(r" - \d", line.text):
            raise line.refused("unclear")
        if count_of(line.text).number:
            raise _unpriced(line, found)


def _place_strays(found: Outline) -> Iterator[Message]:
    """The sums agree, so these lines cost nothing: they are kit that lost its bullets, or talk."""
    for line, entry in found.strays:
        count = count_of(line.text)
        if count.number and not count.times and line.number < found.entries[-1].line.number:
            raise _unpriced(line, found)
        if entry and entry.price.style == "brackets":
            insort(entry.parts, line)
        else:
            yield line.says("left_out")


def _doubt_strays(found: Outline) -> Iterator[Message]:
    """With no sum to bear the reading out, any line that may hide a unit stops it."""
    for line in found.above:
        if _SPOILT_PRICE.search(line.text):
            raise line.refused("unclear")
    for line in _just_above(found):
        if count_of(line.text).number or "," in line.text:
            yield line.says("left_out")
    last = found.entries[-1]
    for line, entry in found.strays:
        if entry or line.number < last.line.number or line.bullet or any(map(str.isdigit, line.text)):
            raise _unpriced(line, found)
        yield line.says("left_out")
    for each in found.totals:
        if not each.label and figure(each.line.text) and 0 < each.start < len(found.entries):
            raise each.line.refused("unclear")


def _doubt_styles(found: Outline) -> Iterator[Message]:
    """A line that is priced unlike the others may be kit, or have its models where they have their points."""
    style = Counter(entry.price.style for entry in reversed(found.entries)).most_common(1)[0][0]
    bare = [entry for entry in found.entries if entry.price.bare]
    mostly_bare = 2 * len(bare) >= len(found.entries)
    # In "140 - 20 Rats" the count leaves no doubt of the points, if such lines are the exception.
    firsts = [entry for entry in found.entries if entry.price.style == "first"]
    are_sure = 2 * len(firsts) < len(found.entries) and all(entry.is_counted for entry in firsts)
    for entry in found.entries:
        unlike = entry.price.style != style
        if unlike and "first" in (style, entry.price.style) and not are_sure:
            raise entry.line.refused("unclear")
        cheap = unlike and entry.line.points <= LARGEST_UNIT
        if not entry.is_counted and (cheap or (entry.price.bare and not mostly_bare)):
            yield entry.line.says("taken_for_unit", points=str(plain(entry.line.points)))
    prices = [entry.line.points for entry in bare]
    like_models = max(prices, default=0) <= LARGEST_UNIT or any(0 < each < LEAST_BARE for each in prices)
    if mostly_bare and like_models and not any(entry.is_counted for entry in bare):
        yield bare[0].line.says("taken_for_points")


def _check_brackets(found: Outline) -> None:
    """Where points are bare numbers in brackets, another such number on a line may be points too."""
    if not any(_ENDS_IN_BRACKETS.search(entry.line.text) for entry in found.entries):
        return
    for entry in found.entries:
        for name, number in _BRACKETED.findall(entry.price.label):
            if not could_count(int(number), name.strip()):
                raise entry.line.refused("two_prices")


def _doubt_ends(sums: Sums) -> Iterator[Message]:
    """A title or a total that the units do not quite add up to looks like one more unit."""
    entries = sums.found.entries
    if len(entries) < 3:
        return
    for entry in (entries[0], entries[-1]):
        points = entry.line.points
        rest = sums.whole - points
        army_sized = entry.is_one_line and points >= max(_LEAST_GAME, TITLE_SHARE * rest)
        if army_sized or (len(entries) > 3 and abs(points - rest) <= _UNSPENT * rest):
            yield entry.line.says("may_be_sum", points=str(plain(points)))


def _doubt_headings(found: Outline) -> Iterator[Message]:
    """A heading in words that are not known looks like a unit, but costs as much as those below it."""
    for at, entry in enumerate(found.entries):
        below = found.entries[at + 1 : at + 1 + _LONGEST_SECTION]
        sums = list(accumulate(each.line.points for each in below))
        is_set_off = not at or entry.line.apart or entry.line.text.endswith(":")
        if is_set_off and not (entry.is_counted or entry.parts) and entry.line.points in sums[1:]:
            yield entry.line.says("may_be_heading", points=str(plain(entry.line.points)))


def _doubt_units(sums: Sums) -> Iterator[Message]:
    entries = sums.found.entries
    for entry in entries:
        copies, points = entry.cost(sums.priced_each)
        if entry.price.each:
            if not entry.is_priced_singly:
                raise entry.line.refused("each_or_all")
        elif entry.is_repeated and entry.price.style != "first":
            raise entry.line.refused("each_or_all")
        elif copies != entry.price.copies:
            yield entry.line.says("taken_for_each", copies=copies, points=str(plain(points)))
        elif (entry.may_repeat and entry.price.style == "first") or entry.is_typed_pair:
            yield entry.line.says("taken_for_all", points=str(plain(points)))
        for line in _units_among_kit(entry, alone=len(entries) == 1):
            raise line.refused("unit_or_kit")


def _units_among_kit(entry: Entry, alone: bool) -> list[Line]:
    priced = [line for line in entry.parts if line.price and not count_of(line.text).times]
    counted = any(count_of(line.price.label).number > 2 for line in priced if line.price)
    points = sum(line.points for line in priced)
    dearer, most = points > entry.line.points, 2 * points > entry.line.points and not entry.is_open
    return priced if counted or dearer or (alone and len(priced) > 1 and most) else []
