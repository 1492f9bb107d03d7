"""The sums that a list states. They check its units, and settle the lines that could be read two ways."""

import re
from collections.abc import Iterator
from itertools import chain

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.listings import Listing
from campaign_kit.rules.core.messages import Message

from ..army_list import ArmyList, check_length, plain, total
from .lines import Line
from .outline import GAME, Outline, Stated
from .prices import POINTS
from .units import Entry, count_of

# A first line that costs this share of all the others may be a title with a stale total.
_TITLE_SHARE = 0.8
_SPOILT_PRICE = re.compile(
    rf"[\[(][^\[\]()]{{0,9}}\d ?{POINTS}(?!\w)|\b{POINTS}\]|(^|: )-?\d\S* - | - -?\d\S*$| - \d\d\d? | -$",
    re.IGNORECASE,
)

Units = list[list[Listing]]  # for each entry, its copies


def settle(found: Outline) -> ArmyList:
    if not found.entries:
        lines = [line for line, _ in found.strays] or found.above
        raise lines[0].refused("no_points") if lines else CampaignError("army_list.no_units")
    warnings = list(_take_title(found))
    _check_above(found)
    priced_each = not _agrees(found, _units(found, False)) and _agrees(found, _units(found, True))
    if _agrees(found, _units(found, priced_each)):
        warnings += _place_strays(found)
    else:
        warnings += _refuse_doubts(found)
    units = _units(found, priced_each)
    warnings += _disagreements(found, units)
    return ArmyList(_name(found), tuple(chain.from_iterable(units)), tuple(warnings), found.race)


def _units(found: Outline, priced_each: bool) -> Units:
    roles = {each.start: each.label.removesuffix(" Units") for each in found.headings}
    if _heads_all(found):
        roles = {}
    units, role, count = [], "", 0
    for place, entry in enumerate(found.entries):
        role = roles.get(place, role)
        units.append(entry.listings(role, priced_each))
        count += len(units[-1])
        check_length(count)
    return units


def _heads_all(found: Outline) -> bool:
    """Whether the only heading is the list's name."""
    return len(found.headings) == 1 and not found.headings[0].start and not found.headings[0].is_section


def _name(found: Outline) -> str:
    outer = [each for each in found.headings[:1] if not each.is_section and not each.start]
    names = chain((each.label for each in found.titles + outer), (line.text for line in found.above))
    return next(filter(None, names), "")


def _sum(units: Units) -> float:
    return total(chain.from_iterable(units))


def _take_title(found: Outline) -> Iterator[Message]:
    """A title and a unit can look alike, but a title costs as much as all that follows it."""
    first, *others = found.entries
    if not others or any(each.start == 0 and each.is_section for each in found.headings):
        return
    units = _units(found, False)
    points, rest = _sum(units[:1]), _sum(units[1:])
    stated = {each.points for each in found.totals + found.titles}
    if points < _TITLE_SHARE * rest or plain(points + rest) in stated:
        return
    headed = any(each.start == 1 and (each.line.heading or points == rest) for each in found.headings)
    apart = others[0].line.apart and not all(each.line.apart for each in others[1:])
    if not first.is_bare and not (headed and points == rest and len(others) > 1):
        if headed or (points == rest and apart and not first.parts):
            raise first.line.refused("title_or_unit")
        return
    if first.price.style == "first" and points != rest and not (points > rest and (apart or headed)):
        return  # titles seldom begin with their points
    if not (rest in stated or (points >= rest and headed) or (points == rest and len(others) > 1)):
        if len(others) == 1 and (first.price.style == "first" or first.price.label == others[0].price.label):
            return
        raise first.line.refused("title_or_unit")
    if not (rest in stated or headed or others[0].line.apart):
        if first.price.style != "brackets":
            raise first.line.refused("title_or_unit")
        yield first.line.says("taken_for_title")
    del found.entries[0]
    for each in found.headings + found.totals:
        each.start = max(0, each.start - 1)
    found.titles.append(Stated(first.line, first.price.label, points, 0))
    below = [each.line for each in found.headings if each.line > first.line]
    start = min([others[0].line, *below])
    found.above += [line for line, _ in found.strays if line < start]
    found.strays = [(line, entry) for line, entry in found.strays if line > start]


def _agrees(found: Outline, units: Units) -> bool:
    """Whether stated sums cover every unit, and bear them out."""
    if _sum(units) in (each.points for each in found.titles + found.totals + found.headings[:1]):
        return True
    covered = bool(found.headings) and not found.headings[0].start
    sections = [each for each in found.headings if _section(found, each, units)]
    return covered and all(each.points == _sum(_section(found, each, units)) for each in sections)


def _section(found: Outline, heading: Stated, units: Units) -> Units:
    later = (each.start for each in found.headings if each.line.number > heading.line.number)
    return units[heading.start : next(later, None)]


def _disagreements(found: Outline, units: Units) -> Iterator[Message]:
    whole = _sum(units)
    for each in found.headings:
        section = _section(found, each, units)
        if section or each.is_section:
            sums = [_sum(section)]
        else:  # a force, with sections inside it
            ends = [other.start for other in found.headings if other.start > each.start]
            sums = [whole, *(_sum(units[each.start : end]) for end in (*ends, None))]
        yield from _compare(each, sums)
    # Beside a total that agrees, another figure at the top is the game's size.
    borne_out = whole in (each.points for each in found.titles + found.totals)
    for each in found.titles + found.totals:
        if each.start or not borne_out or (each.points or 0) < whole:
            starts = [other.start for other in found.headings + found.totals if other.start < each.start]
            yield from _compare(each, [whole, *(_sum(units[start : each.start]) for start in starts[::-1])])


def _compare(stated: Stated, sums: list[float]) -> Iterator[Message]:
    if stated.points is not None and stated.points not in sums:
        yield stated.line.says("other_total", stated=str(plain(stated.points)), points=str(sums[0]))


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
            raise line.refused("no_points")


def _place_strays(found: Outline) -> Iterator[Message]:
    """The sums agree, so these lines cost nothing: they are kit that lost its bullets, or talk."""
    for line, entry in found.strays:
        count = count_of(line.text)
        if count.number and not count.times and line.number < found.entries[-1].line.number:
            raise line.refused("no_points")
        if entry and entry.price.style == "brackets":
            entry.parts = sorted([*entry.parts, line])
        else:
            yield line.says("left_out")


def _refuse_doubts(found: Outline) -> Iterator[Message]:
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
            raise line.refused("unclear" if _SPOILT_PRICE.search(line.text) else "no_points")
        yield line.says("left_out")
    for each in found.totals:
        if not each.label and 0 < each.start < len(found.entries):
            raise each.line.refused("unclear")
    for entry in found.entries:
        if entry.is_repeated:
            raise entry.line.refused("each_or_all")
        for line in _units_among_kit(entry, alone=len(found.entries) == 1):
            raise line.refused("unit_or_kit")


def _units_among_kit(entry: Entry, alone: bool) -> list[Line]:
    priced = [line for line in entry.parts if line.price and not count_of(line.text).times]
    counted = any(count_of(line.price.label).number > 2 for line in priced if line.price)
    points = sum(line.points for line in priced)
    dearer, most = points > entry.line.points, 2 * points > entry.line.points and not entry.is_open
    return priced if counted or dearer or (alone and len(priced) > 1 and most) else []
