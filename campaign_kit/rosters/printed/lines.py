"""The lines of a pasted list, without what chats and word processors add to them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, Value, message

from ..army_list import one_line, short
from ..figures import figure
from ..headings import is_total
from ..names import is_plural
from .counts import count_of
from .prices import Price, price_of

LONGEST = 2_000
MAX_LINES = 5_000
MAX_LETTERS = 200_000

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−─", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\xad`", "")
)
_MARKUP = re.compile(
    r"\x1b\[[\d;]*m|\*\*|__|\\(?=[-+*#\[\]().])"
    r"|(?i:\[/?(?:b|i|u|code|quote|spoiler|size|color|font|list)(?:=[^\[\]]{1,40})?\])"
)
_QUOTED = re.compile(r"^(?:> ?)+|^```\w*$")
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[AaPp]\.?[Mm]\.?)?"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_STAMP = rf"(?:{_DATE},? )?{_TIME}(?:,? {_DATE})?"
_SENDER = re.compile(
    rf"^(?:[\[(]{_STAMP}[\])]|{_STAMP})(?: -)? ?(?:<[^>]{{1,40}}>|[^:\[\]]{{1,40}}:(?= |$))? ?"
    rf"|^[^:\[\]]{{1,40}} [\[(]{_STAMP}[\])]:? ?"
    rf"|^[^:\[\]]{{1,60}} {_STAMP}$"
)
_BULLET = re.compile(r"(?:-# ?|[•◦▪▫●○■‣⁃∙·]\ufe0f? ?|[-*+.] |[-*](?=[^\W\d]|\d+x ))+")
_NUMBERING = re.compile(r"^\d{1,2}[.)] (?=\w)")
_HEADING = re.compile(r"(?:#+ |#{2,})(?:\++ )?|\+{2,} ?|\+ (?=.* \+(?: |$))|(?:={2,}|-{2,}) ?(?=\w)")
_OTHER_COSTS = re.compile(r" \[-?\d[^\[\]]{0,30}\]$")
_HEADING_END = re.compile(r" ?(?:\+{2,}|={2,}|-{2,}| \+| #+)(?= [\[(]|$)")


class Line(NamedTuple):
    number: int
    text: str  # without its bullet or a heading's marks; empty for a ruled line
    indent: int
    bullet: str
    heading: bool
    apart: bool  # an empty line is above it
    price: Price | None

    def says(self, key: str, **values: Value) -> Message:
        return message(f"army_text.{key}", line=self.number, text=short(self.text), **values)

    def refused(self, key: str, **values: Value) -> CampaignError:
        return CampaignError(self.says(key, **values))

    def value(self, written: str, *, of_many: bool = False) -> float:
        """No army costs two points, so in a sum `of_many` units "2.000" is beyond doubt."""
        found = figure(written)
        if not found or (found.is_ambiguous(set()) and not of_many):
            raise self.refused("bad_points", value=written)
        return found.value

    @property
    def points(self) -> float:
        return self.value(self.price.points) if self.price else 0

    @property
    def label(self) -> str:
        """The line without its price."""
        return (self.price.label if self.price else _OTHER_COSTS.sub("", self.text)).strip(" -:")

    @property
    def is_marked(self) -> bool:
        """It has a price that says that it is one."""
        return bool(self.price and not self.price.bare)


def lines_of(text: str) -> list[Line]:
    """A line that ends in a comma was wrapped, and is joined to the next. So is "Total" to its figure."""
    lines: list[Line] = []
    wrapped = set()
    for line in _tidy_lines(text):
        if lines and _runs_on(lines[-1], line):
            above = lines[-1]
            price = above.price if above.is_marked else line.price
            lines[-1] = above._replace(text=f"{above.text} {line.text}", price=price)
            wrapped.add(above.number)
        else:
            lines.append(line)
    lines = [line._replace(price=price_of(line.text)) if line.number in wrapped else line for line in lines]
    return _without_margin(_without_numbering(lines))


def _without_numbering(lines: list[Line]) -> list[Line]:
    """Units numbered 1, 2, 3 with no dots. "1 Hag, 2 Eagles, 3 Ogres" may be counts, and stay so."""
    counted = [line for line in lines if line.price and not line.bullet and count_of(line.text).number]
    rests = {line: line.text.removeprefix(f"{place} ") for place, line in enumerate(counted, 1)}
    if len(counted) < 3 or any(rest == line.text for line, rest in rests.items()):
        return lines
    if all(is_plural(count_of(line.label).rest) and not count_of(rests[line]).number for line in counted[1:]):
        return lines
    return [
        line._replace(text=rests[line], price=price_of(rests[line])) if line in rests else line
        for line in lines
    ]


def _without_margin(lines: list[Line]) -> list[Line]:
    """A chat strips the indent of a message's first line, and leaves the others."""
    margin = min((line.indent for line in lines[1:]), default=0)
    if not any(line.price and not line.bullet and line.indent == margin for line in lines[1:]):
        return lines
    return [line._replace(indent=max(0, line.indent - margin)) for line in lines]


def _runs_on(above: Line, line: Line) -> bool:
    if figure(line.text) and is_total(above.text) and not any(map(str.isdigit, above.text)):
        return True
    starts_anew = line.apart or line.bullet or line.heading or line.text[:1].isdigit()
    wrapped = above.text.endswith(",") and len(above.text) < LONGEST
    return wrapped and not starts_anew and not (above.is_marked and line.price)


def _tidy_lines(text: str) -> Iterator[Line]:
    apart, filled, letters = False, 0, 0
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw.strip():
            apart = True
            continue
        filled, letters = filled + 1, letters + len(raw)
        if len(raw) > LONGEST or filled > MAX_LINES or letters > MAX_LETTERS:
            raise CampaignError(
                "army_text.too_long", line=number, lines=MAX_LINES, letters=MAX_LETTERS, longest=LONGEST
            )
        raw = _MARKUP.sub("", _QUOTED.sub("", raw).translate(_PLAIN)).expandtabs(4)
        words = _SENDER.sub("", one_line(raw)).replace(" -- ", " - ")
        if words:
            yield _line(number, words, len(raw) - len(raw.lstrip()), apart)
        apart = not words


def _line(number: int, text: str, indent: int, apart: bool) -> Line:
    if not any(map(str.isalnum, text)):
        return Line(number, "", indent, text[0], False, apart, None)
    bullet = ""
    if heading := _HEADING.match(text):
        text = _HEADING_END.sub("", text[heading.end() :])
    elif marks := _BULLET.match(text):
        bullet, text = marks[0].replace(" ", ""), text[marks.end() :]
    text = _NUMBERING.sub("", text)
    if text[:1] in ("*", "_") and text.endswith(text[0]):
        text = text.strip("*_")
    return Line(number, text, indent, bullet, bool(heading), apart, price_of(text))
