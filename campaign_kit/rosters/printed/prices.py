"""The places where a line gives its points."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..names import is_plural

Style = Literal["brackets", "first", "last", "profile"]

POINTS = r"(?:pts?|points?|pkte?|punkte|ptos|puntos|p\.?ti|punti|punkt\w+|очк\w*|оч|птс|分)\.?"
NUMBER = r"\d{1,9}(?:[ ,.']\d{3}){0,2}(?:[.,]\d{1,2})?"
TIMES = "[xX×хХ]"
MODELS = r"(?:#|models?|minis|figurines?|modelle|модел\w+|шт\.?)"
UNITS = r"(?:units?|regiments?|blocks?|отряда?|отрядов)"
EACH = r"(?:each|ea\.?|apiece|per (?:model|unit)|кажд\w+|за (?:модель|штуку))"

_TIGHT_DASH = r"(?-i:(?<=[a-zа-яё)]))-"  # "Hag-90", but not the name "XV-88"
_OF_LIMIT = rf"(?: ?(?:{POINTS} ?)?/ ?(?P<limit>{NUMBER}))"
# Other figures may stand beside the points: [5 PL, 90pts, -1CP], (20 models, 90 pts), [AOF 90pts].
_OTHER_COST = rf"-?\d{{1,4}} ?(?!{POINTS}(?!\w))[^\W\d][\w ]{{0,20}}"
IN_BRACKETS = re.compile(
    rf" ?[\[(] ?(?:(?:(?P<models>\d{{1,4}}) ?{MODELS}|{_OTHER_COST}), ){{0,3}}(?-i:[A-Z]{{2,5}} )?"
    rf"(?P<points>{NUMBER}){_OF_LIMIT}? ?(?P<word>{POINTS})?"
    rf"(?(word)(?:, {_OTHER_COST}){{0,3}}|(?(limit)|(?!))) ?[\])]",
    re.IGNORECASE,
)
_FIRST = re.compile(
    rf"(?:(?P<copies>\d{{1,3}}) ?{TIMES} ?)?(?P<points>{NUMBER})(?P<word> ?{POINTS})?"
    rf"(?: - ?|- |-(?=\d+(?:{TIMES}\d*)? )|(?(word):? |(?!)))(?P<label>(?=.*[^\W\d_]).*)",
    re.IGNORECASE,
)
_LAST = re.compile(
    rf"(?: - |- | [-=]?> | ~ | ?[=@] ?| at |(?<!\.)\.{{3,}} ?|… ?)"
    rf"(?P<points>{NUMBER}){_OF_LIMIT}?(?: ?{POINTS})?\.?$"
    rf"|(?:: |(?<![,;-])(?<! \d) |(?<=[^\d\s]), |{_TIGHT_DASH})(?P<worded>[1-9][\d,.]{{0,9}})"
    rf"(?P<worded_limit> ?/ ?{NUMBER})? ?{POINTS}$",
    re.IGNORECASE,
)
_WITHIN = re.compile(
    rf"(?: - |: |, | @ | )(?P<points>[1-9]\d{{0,3}}) ?{POINTS}(?=[:,] | - | \()", re.IGNORECASE
)
_AFTER_KIT = re.compile(
    rf"(?P<label>[^()]+) \((?P<kit>[^()]+)(?:[,;:]| -) (?P<points>\d{{1,4}}) ?{POINTS}\)", re.IGNORECASE
)
# Army Forge: 2x Pikemen [10] Q4+ D5+ | 90pts | Furious
_PROFILE = re.compile(
    rf"(?:(?P<copies>\d{{1,3}})x )?(?P<label>[^|]+?) \[(?P<models>\d{{1,4}})\] Q\d\+? D\d\+? ?\| ?"
    rf"(?P<points>{NUMBER}) ?{POINTS}(?: ?\| ?(?P<rules>.*))?"
)
_BARE_NUMBER = r"(?P<points>\d{1,2},\d{3}|\d{1,4}(?:[.,]5)?)"
_BARE_IN_BRACKETS = re.compile(rf" ?[\[(]{_BARE_NUMBER}p?[\])]")
# With four digits it is a title: "[2000] Marsh Folk".
_BARE_FIRST = re.compile(r"[\[(](?P<points>\d{1,3})[\])](?: -|:)? (?P<label>(?=.*[^\W\d]).*)")
_BARE_LAST = re.compile(
    rf"(?:(?:(?<=[^\d\s]),|:|(?<![,;:/+-])) |{_TIGHT_DASH}){_BARE_NUMBER}(?P<limit> ?/ ?\d{{3,5}})?p?\.?$"
)
_BEFORE_KIT = re.compile(rf" (?P<points>\d{{2,4}})(?: ?{POINTS})?(?=, | \+ | with | w/)", re.IGNORECASE)
_COPIES_LAST = re.compile(
    rf"(?<=[\d\])sв]) ?(?P<open>[\[(])?(?:{TIMES}|\*) ?(?P<copies>[2-9])(?: {UNITS})?(?(open)[\])])$"
)
_EACH_LAST = re.compile(rf" {EACH}(?=[\])]?$)", re.IGNORECASE)
_EACH_BEFORE = re.compile(rf"(?: -)? по (?={NUMBER}(?: ?{POINTS})?$)", re.IGNORECASE)  # "3 огра по 40"
_PER_MODEL = re.compile(rf" @ ?{NUMBER}(?: ?{POINTS})?(?: each| ea\.?)?$", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r" \d{2,} - | - \d{2,} | - \d+$")

# Below this, a number with no word beside it is a level, a mark or a count.
LEAST_BARE = 10
LEAST_ARMY = 750  # hardly any unit costs so much


class Price(NamedTuple):
    style: Style
    points: str  # as written
    label: str  # what is priced
    after: str = ""  # what follows a price in brackets
    copies: int = 1  # the 2 of "2x 80 - "
    of_limit: bool = False  # "330/500"
    rival: bool = False  # another number on the line could be a unit's points
    models: int = 0  # where they are given with the points
    bare: bool = False  # nothing but its place says that the number is points: "Hag (90)", "Hag 90"
    each: bool = False  # "3 Ogres (40) each"


def price_of(text: str) -> Price | None:
    price = _profile(text) or _each(text) or _repeated(text) or _marked(text) or _bare(text)
    return price._replace(rival=True) if price and _is_of_kit(price) else price


def bare_prices(text: str) -> list[int]:
    """The numbers in "Broom (15), Cat (5)"."""
    return [_size(found) for found in _outside_brackets(_BARE_IN_BRACKETS, text)]


def kit_prices(price: Price) -> list[int]:
    """Of the kit that is typed after a unit's own price. A builder would put a colon there."""
    if price.bare:
        return bare_prices(price.after)
    typed = price.after if price.after.startswith(",") else ""
    return [_size(found) for found in _outside_brackets(IN_BRACKETS, typed)]


def depth(text: str) -> int:
    """How many brackets the text leaves open."""
    return max(0, text.count("(") + text.count("[") - text.count(")") - text.count("]"))


def split(text: str, marks: str) -> list[str]:
    """At each of these marks that is outside all brackets."""
    pieces, start, inside = [], 0, 0
    for place, letter in enumerate(text):
        inside = max(0, inside + (letter in "([") - (letter in ")]"))
        if letter in marks and not inside:
            pieces.append(text[start:place].strip())
            start = place + 1
    return [*pieces, text[start:].strip()]


def _is_of_kit(price: Price) -> bool:
    """The last number in "Hag 90, Broom 15" is not the unit's."""
    if price.style != "last" or not price.points.isdigit():
        return False
    return any(_size(found) > int(price.points) for found in _outside_brackets(_BEFORE_KIT, price.label))


def _profile(text: str) -> Price | None:
    if found := _PROFILE.fullmatch(text):
        copies, models = int(found["copies"] or 1), int(found["models"])
        return Price("profile", found["points"], found["label"], found["rules"] or "", copies, models=models)
    return None


def _each(text: str) -> Price | None:
    rest = _EACH_BEFORE.sub(" - ", _EACH_LAST.sub("", text))
    price = None if rest == text else _repeated(rest) or _marked(rest) or _bare(rest)
    return price._replace(each=True) if price and not price.after and price.style != "first" else None


def _repeated(text: str) -> Price | None:
    """ "Cannon (90) x2" is two units of 90, but "Knights (90) x3" may be one of three models."""
    found = _COPIES_LAST.search(text)
    price = found and (_marked(text[: found.start()]) or _bare(text[: found.start()]))
    if not found or not price or price.after or price.style == "first":
        return None
    if is_plural(price.label) and not any(map(str.isdigit, price.label)):
        return None
    return price._replace(copies=int(found["copies"]))


def _without_working(label: str, points: str) -> str:
    """The name and kit of "Hag (75) + Broom (15) = 90" or "10 Newts @ 6 = 60"."""
    parts = bare_prices(label)
    if len(parts) > 1 and str(sum(parts)) == points:
        return _BARE_IN_BRACKETS.sub("", label).replace(" + ", ", ")
    return _PER_MODEL.sub("", label)


def _marked(text: str) -> Price | None:
    """Kit may have prices in brackets, so a price at either end of the line is the line's own."""
    first, last = _FIRST.fullmatch(text), _LAST.search(text)
    inner = next(_outside_brackets(IN_BRACKETS, text), None)
    if first and not (inner and _begins_a_name(first)):
        rival = bool((last and last["points"]) or _RUN_TOGETHER.search(first["label"]))
        points, copies = first["points"], first["copies"] or "1"
        if points.isdigit() and 0 < int(points) < int(copies):  # "140x3" for "3x140"
            points, copies = copies, points
        return Price("first", points, first["label"], copies=int(copies), rival=rival)
    if last and last.start() and not (inner and text[inner.end() :].startswith(":")):
        label, points = text[: last.start()], last["points"] or last["worded"]
        of_limit, rival = bool(last["limit"] or last["worded_limit"]), bool(_RUN_TOGETHER.search(label))
        return Price("last", points, _without_working(label, points), of_limit=of_limit, rival=rival)
    if inner:
        label, after = text[: inner.start()], text[inner.end() :].strip()
        rival = after[:1] not in ":,(-•" and bool(IN_BRACKETS.search(after))
        of_limit, models = bool(inner["limit"]), int(inner["models"] or 0)
        return Price("brackets", inner["points"], label, after, 1, of_limit, rival, models)
    if after_kit := _AFTER_KIT.fullmatch(text):
        return Price("brackets", after_kit["points"], after_kit["label"], after_kit["kit"])
    if within := next(_outside_brackets(_WITHIN, text), None):
        rest = text[within.end() :].lstrip(":,- ")
        return Price("last", within["points"], f"{text[: within.start()]}, {rest}")
    return None


def _begins_a_name(first: re.Match[str]) -> bool:
    """ "2000 pts Host (1995 points)" has the game's size in its name."""
    return bool(first["word"]) and first.string[first.end("word") : first.start("label")] == " "


def _bare(text: str) -> Price | None:
    """Of several numbers the points are the largest: "Newts (10) 60", "Hag (90), Broom (15)"."""
    last = _BARE_LAST.search(text)
    found = [*_outside_brackets(_BARE_IN_BRACKETS, text)]
    if last and _size(last) >= LEAST_BARE and not depth(text[: last.start()]):
        found.append(last)
    best = max(found, key=_size, default=None)
    if best and (first := _BARE_FIRST.fullmatch(text)) and not best.start():
        return Price("first", first["points"], first["label"], bare=True)
    if not best or not any(map(str.isalpha, label := text[: best.start()])):
        return None
    if best is last:
        label = _without_working(label, best["points"])
        return Price("last", best["points"], label, of_limit=bool(best["limit"]), bare=True)
    return Price("brackets", best["points"], label, text[best.end() :].strip(), bare=True)


def _size(found: re.Match[str]) -> int:
    return int(re.sub(r"[.,]\d\d?$|\D", "", found["points"]))


def _outside_brackets(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    inside = start = 0
    for found in pattern.finditer(text):
        between, start = text[start : found.start()], found.start()
        inside += sum(map(between.count, "([")) - sum(map(between.count, ")]"))
        if inside <= 0:
            yield found
