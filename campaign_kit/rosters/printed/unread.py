"""With no total to bear a list out, each figure in it is used, or is plainly no price, or is told of."""

import re
from collections.abc import Iterator

from campaign_kit.rules.core.messages import Message

from ..army_list import plain
from ..names import is_plural
from .counts import CALIBRE, could_count, count_of
from .lines import Line
from .outline import Outline, is_game_size
from .prices import EACH, IN_BRACKETS, LEAST_BARE, POINTS, TIMES, UNITS, kit_prices
from .units import Entry

_PRICING = rf"(?:{POINTS}|p|{UNITS}|{EACH}|times|раза?)(?!\w)"
_WORD = rf"(?!{_PRICING}|{TIMES}\b|{TIMES}\d)[^\W\d]"
_NO_PRICE = re.compile(
    "|".join(
        (
            # A date or a time.
            r"\d{1,4}([./-])\d\d?\1\d{1,4}|\d\d?:\d\d|\b(?:199|20[1-3])\d\b(?! ?p| ?оч)",
            r"\b\d\d? (?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w*"
            r"|\b(?:january|february|march|april|may|june|july|august"
            r"|(?:septem|octo|novem|decem)ber) \d\d?\b",
            r"\b(?:level|lvl?|turn|round|week|game|table|season|edition|mk|mark|v|уровень|ур|ход|тур)"
            rf"\.? ?\d\d?\b(?! ?{_PRICING})",
            r"\b40[ ,.]?000\b|\b[34]0k\b|\d+(?:st|nd|rd|th|-?[йя])\b",
            rf"\d+ ?(?:[\"%]|{CALIBRE})|\b\d\+(?! ?\d)|\b\d?d\d+(?:\+\d)?",  # a range, a save or dice
            r"(?-i:\b(?![XХ]\d)[A-Z]{1,3}-?)\d+\b",  # XV-88
            # A count of kit begins a clause, or has a sign of times and a word beside it.
            rf"(?:^|[,;:(\[+&/•]|\b(?:with|and|of|и|с) ) ?(?:[1-5]?\d|60)"
            rf"[- ](?!(?:for|on|more|extra|за|на) ){_WORD}",
            rf"\b\d+ ?{TIMES} ?(?:\d+ )?{_WORD}|(?:^|, ){TIMES}\d+ {_WORD}",
            rf"\b{_WORD}+ \(?{TIMES} ?\d+\b(?! ?{_PRICING})",
        )
    ),
    re.IGNORECASE,
)
_FIGURE = re.compile(
    rf"(?P<sign>(?<![^\W\d]){TIMES} ?|\* ?)?(?P<digits>\d{{1,9}})(?P<word> ?(?:{_PRICING}|{TIMES}\b))?"
    rf"|\b(?:twice|дважды|(?:two|three|four|два|три) {UNITS})\b|(?:^|, |(?<=[\d)\]]) )\(?{EACH}(?=$|[,.)])",
    re.IGNORECASE,
)
_ALONE = re.compile(r"(?:^|, )[-+=( ]*\d\)?(?=$|,)")
# Its price, which is within the unit's, or a rule's value: "Terror (12)".
_PRINTED_KIT = re.compile(rf"{IN_BRACKETS.pattern}|\((?:\d|1[0-2])\)|\(\+\d+ ?{POINTS}\)", re.IGNORECASE)
_AT_A_PRICE = re.compile(
    rf"(?:@| at| \d\d? {TIMES}) ?\d+(?: ?{POINTS})?$", re.IGNORECASE
)  # which may be each model's
_SIZE_AFTER = re.compile(r"(\D+) (\d+)")


def unread_figures(found: Outline) -> Iterator[Message]:
    for line in sorted((*found.above, *found.passed, *(each.line for each in found.headings))):
        is_checked = any(each.line == line and each.points is not None for each in found.headings)
        if not is_checked and _figure_in(line.text, of_army=True):
            yield line.says("figure_unread")
    for entry in found.entries:
        for line, figure in _left_over(entry):
            if figure:
                yield line.says("figure_unused", figure=figure, points=str(plain(entry.cost(False)[1])))
        if entry.head.counted.number > 1 and _AT_A_PRICE.search(entry.line.text):
            yield entry.line.says("taken_for_all", points=str(plain(entry.line.points)))
    # Builders count the kit in, and people who type a list may not.
    if unclear := next((each for each in found.entries if each.kit_points and not _is_printed(each)), None):
        yield unclear.line.says("kit_within", points=str(plain(unclear.line.points)))


def _is_printed(entry: Entry) -> bool:
    """By a builder or an app, to judge by its brackets and bullets."""
    price = entry.price
    if price.bare or price.style == "last" or kit_prices(price):
        return False
    bullets = {line.bullet for line in entry.parts if line.price}
    in_round = price.style == "brackets" and entry.line.text[len(price.label) :].lstrip().startswith("(")
    return "+" not in bullets and not (in_round and bullets & {"-", "*"})


def _left_over(entry: Entry) -> Iterator[tuple[Line, str]]:
    """Each of a unit's lines, with a figure that is not its count, its price or a price of its kit."""
    count, gear = entry.head.counted, entry.head.gear
    name, sized = count.rest, _SIZE_AFTER.fullmatch(count.rest)
    if sized and not (count.number or gear) and is_plural(sized[1]) and could_count(int(sized[2]), sized[1]):
        name = sized[1]
    for points in kit_prices(entry.price):
        gear = re.sub(rf"[\[(]{points}\D{{0,9}}?[\])]", "", gear, count=1)
    text = f"{name}, {gear}"
    figure = _figure_in(IN_BRACKETS.sub("", text) if _is_printed(entry) else text)
    if not count_of(entry.price.label).number and not could_count(count.number, name):
        figure = figure or str(count.number)
    yield entry.line, figure
    for line in entry.parts:
        text = f"{line.price.label}, {line.price.after}" if line.price else line.text
        yield line, _figure_in(_PRINTED_KIT.sub("", text) if _is_printed(entry) else text)


def _figure_in(text: str, of_army: bool = False) -> str:
    """The first that could be points or a multiplier. A line `of_army` may give the game's size."""
    text = _NO_PRICE.sub("_", text)
    for found in _FIGURE.finditer(text):
        size = int(found["digits"] or 0)
        is_large = size >= LEAST_BARE and not (of_army and is_game_size(size))
        if is_large or found["sign"] or found["word"] or not found["digits"]:
            return found[0].strip(", ")
    alone = _ALONE.search(text)
    return alone[0].strip(", ") if alone else ""
