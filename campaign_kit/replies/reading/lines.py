"""The lines of a reply: its heading, and those that open with a word such as "army"."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from msgspec import Struct, structs

from ..lexicon import KINDS, STANDING, Scanner, mentions, nearest, wordings

HEAD = 300  # an opening fits in this many characters
_MOST_CLAUSES = 60
_FIRST_WORDS = (
    "won", "lost", "draw", "not_played", "to", "tunnel", "stay", "challenge", "build", "take", "up_to",
)  # fmt: skip
_NUMBERED = ("battle", "story", "army", "question")
_BLANK = re.compile(r"[\s_.…?*`~\-–—]*")
_BULLET = r"(?:\d\d?[.)] |[\W_]{0,6})"
_NUMBER = r"(?:\d{1,9}|(?<=[ #№])[ivxlіх]{1,5})(?![^\W_])"
_HINT = r"[ *_]{0,3}(?:\((?P<hint>[^()]*)\))?[ *_]{0,3}"
_MISSPELT = re.compile(rf"{_BULLET}(?P<word>[^\W\d_]{{3,12}}) ?[#№]? ?(?:{_NUMBER})?{_HINT}:", re.IGNORECASE)
_BY_NUMERAL = re.compile(r"(?:\w{1,20} )?(?-i:[IVX]{1,4})(?=:| to | на )")  # as in "Ann II: to E5"
_BRACKETED = re.compile(r"([^<>]+: ?)<([^<>]+)>")
_HEX = re.compile(r"(?<![^\W_])[^\W\d_]{1,2}\d{1,3}(?![^\W_])")


class Written(Struct, frozen=True):
    """A line, as it was `typed`. One of no `kind` is left over, and has the `subject` of a story above it.

    `misspelt` is its first word, where that is only near to one that opens a line.
    """

    kind: str
    body: str
    subject: str = ""
    hint: str = ""
    typed: str = ""
    misspelt: str = ""


class Heading(Struct, frozen=True):
    """`rest` is any line that was sent in one with it."""

    name: str
    turn: int
    rest: str = ""


def _any_of(*keys: str) -> str:
    listed = sorted((each for key in keys for each in wordings(key)), key=len, reverse=True)
    return "|".join(each.replace(" ", "[ -]").replace("ё", "[её]") for each in listed)


@cache
def _headings() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """A quick test, the heading as the program writes it, and as people do."""
    word = _any_of("turn")
    turn = rf"(?:(?:{word}) ?[#№:]? ?(?P<turn>\d{{1,4}})(?!\d)|(?P<nth>\d{{1,4}})(?:-?[ыо]?й)? (?:{word})\b)"
    return (
        re.compile(word, re.IGNORECASE),
        re.compile(rf"(?P<name>.+), (?:{word}) (?P<turn>\d{{1,4}})", re.IGNORECASE),
        re.compile(rf"(?P<name>.*?[^\s,;:(\-–—])(?P<gap>[\s,;:(\-–—]{{1,6}}){turn}[\W_]*", re.IGNORECASE),
    )


@cache
def _openings() -> tuple[re.Pattern[str], ...]:
    kind = rf"{_BULLET}(?P<kind>{_any_of(*KINDS)})"
    return tuple(
        re.compile(pattern, re.IGNORECASE)
        for pattern in (
            rf"{kind} ?[#№]? ?(?P<subject>{_NUMBER}){_HINT}[:.,;\-–—]?",
            rf"{kind}(?P<subject>| [^:()]{{0,100}} {_NUMBER}| [^\W\d]{{1,2}}\d{{1,3}}){_HINT}:",
            rf"(?P<subject>\d\d?)(?:st|nd|rd|th|-?а?я)? {kind}{_HINT}:",
            rf"{kind}(?P<subject>)(?P<hint>) (?=(?:{_any_of('up_to')}) \d)",
        )
    )


@cache
def _joint() -> re.Pattern[str]:
    """Between two lines that were sent as one."""
    word = rf"(?:{_any_of(*KINDS)})(?: \w{{1,5}})?|[^\W\d]{{3,12}} [\divx]{{1,4}}"
    return re.compile(rf"(?:[;,.!?] ?| )(?=(?:{word})(?: \([^()]{{0,200}}\))?:)", re.IGNORECASE)


@cache
def _clause() -> re.Pattern[str]:
    return re.compile(rf"[;,.!?] ?(?=(?:{_any_of('army', *STANDING)})\b)", re.IGNORECASE)


def plain_heading(line: str) -> Heading | None:
    """As the program writes it, whatever the name."""
    test, plain, _ = _headings()
    found = len(line) <= HEAD and test.search(line) and plain.fullmatch(line)
    return Heading(found["name"], int(found["turn"])) if found else None


def heading_in(line: str, *, whatever_follows: bool = False) -> Heading | None:
    test, _, loose = _headings()
    if not (test.search(line[:HEAD]) and (found := loose.match(line[:HEAD]))):
        return None
    if found["gap"].isspace() and len(found["name"].rpartition(": ")[2].split()) > 2:
        return None  # a sentence, such as "We held until turn 6"
    rest = line[found.end() :]
    is_one = not rest or whatever_follows or opened(rest)
    return Heading(found["name"], int(found["turn"] or found["nth"]), rest) if is_one else None


def opened(line: str, *, misspelt_too: bool = False) -> Written | None:
    for pattern in _openings():
        if found := pattern.match(line[:HEAD]):
            kind, body = Scanner(found["kind"]).word(*KINDS), line[found.end() :].strip()
            assert kind
            is_bare = found[0].rstrip()[-1] not in ":.,;-–—" and kind in ("army", "battle") and body
            if is_bare and (line.startswith("•") or not reads_as_an_answer(body)):
                return None  # talk or news, such as "Army 1 fled"
            if kind == "question" and not found["subject"] and len(body) > 1 and body.endswith("?"):
                return None  # one for the organiser
            body = "" if _BLANK.fullmatch(body) else body
            return _filled_in(Written(kind, body, found["subject"].strip(), found["hint"] or "", line))
    return _misspelt(line) if misspelt_too else None


def _filled_in(line: Written) -> Written:
    """Only what the program wrote is blank. "ransom 2" and "question 4 (A4)" have their answer elsewhere."""
    if line.body:
        return line
    if line.subject and line.kind not in _NUMBERED:
        return structs.replace(line, body=line.subject, subject="")
    hint = Scanner(line.hint)
    is_ours = hint.word("against") or (mentions(line.hint, "turn") and not names_a_hex(line.hint))
    return line if is_ours else structs.replace(line, body=line.hint.strip(), hint="")


def unbracketed(text: str) -> str:
    """So that "army I: <to G3>" is not taken for an app's remark."""
    found = _BRACKETED.fullmatch(text) if len(text) <= HEAD else None
    is_an_answer = found and (reads_as_an_answer(found[2]) or may_be_a_result(found[2]))
    return found[1] + found[2] if found and is_an_answer and opened(found[1]) else text


def _misspelt(line: str) -> Written | None:
    if not (found := _MISSPELT.match(line[:HEAD])):
        return None
    has_number = line[found.end("word") : found.end() - 1].strip()[:1] not in ("", "(")
    kinds = _NUMBERED if has_number else [each for each in KINDS if each not in _NUMBERED]
    word = nearest(
        found["word"], (each for kind in kinds for each in wordings(kind)), 0.74 if has_number else 0.8
    )
    meant = opened(line[: found.start("word")] + word + line[found.end("word") :]) if word else None
    return meant and Written(meant.kind, meant.body, meant.subject, meant.hint, line, found["word"])


def lines_in(text: str) -> Iterator[Written]:
    """One, or several that were sent as one. A story ends at whatever reads as another line."""
    while line := opened(text, misspelt_too=True):
        start = len(text) - len(line.body)
        joints = _joint().finditer(text, start) if line.body else ()
        joint = next(
            (each for each in joints if _begins_anew(line, text[each.end() : each.end() + HEAD], each[0])),
            None,
        )
        if joint is None:
            yield from _with_orders_apart(line)
            return
        end = joint.start() + (line.kind == "story" and text[joint.start()] in ".!?")
        yield from _with_orders_apart(opened(text[:end], misspelt_too=True) or line)
        text = text[joint.end() :]


def _with_orders_apart(line: Written) -> Iterator[Written]:
    """A clause such as "army I to F3" is a line of its own, though it has no colon."""
    clauses = _clause().finditer(line.body) if line.kind != "story" else ()
    for clause in islice(clauses, _MOST_CLAUSES):
        if opened(rest := line.body[clause.end() :]):
            body = line.body[: clause.start()].rstrip()
            yield structs.replace(line, body=body, typed=line.typed.removesuffix(line.body) + body)
            yield from lines_in(rest)
            return
    yield line


def _begins_anew(line: Written, text: str, joint: str) -> bool:
    later = opened(text, misspelt_too=True)
    if later is None or line.kind != "story":
        return later is not None
    is_an_answer = not later.body or reads_as_an_answer(later.body) or names_a_hex(later.body)
    if later.kind in ("question", "army") and later.subject:
        return True
    if later.kind in _NUMBERED:  # and not "What a battle: lost half my rats"
        return is_an_answer and bool(later.subject or later.kind == "army")
    return is_an_answer or not joint.isspace()


def reads_as_an_answer(text: str) -> bool:
    words = Scanner(text[:HEAD])
    return bool(words.hex() or words.word(*_FIRST_WORDS))


def may_be_a_result(text: str) -> bool:
    return names_a_winner(text) or mentions(text[:HEAD], "fallen", "duel", "score", "points")


def names_a_winner(text: str) -> bool:
    return mentions(text[:HEAD], "won", "lost", "draw", "beat", "beat_me", "not_played")


def is_a_pairing(line: Written) -> bool:
    """Such as "Battle 29: Clara v Dmitri"."""
    words = Scanner(line.body[:HEAD])
    return line.kind == "battle" and bool(words.until("against") and words) and not may_be_a_result(line.body)


def after_an_aside(text: str) -> Written | None:
    """The line in "Sorry, army I: to B3" or "actually battle 1: lost"."""
    for aside in islice(re.finditer(r"[^\W\d_]{1,12}(?P<stop>[,.!:]| [-–—])? ", text[:HEAD]), 3):
        if not text[0].isalpha() or re.search(r"\d", text[: aside.end()]):
            break
        line = opened(text[aside.end() :])
        if line and (aside["stop"] or line.typed.removesuffix(line.body).rstrip().endswith(":")):
            return line
    return None


def names_a_hex(text: str) -> bool:
    return _HEX.search(text) is not None


def reads_as_an_order(text: str) -> bool:
    """Of what would be published as a name."""
    is_worded = mentions(text[: 4 * HEAD], "army", "orders", "to", "stay", "challenge", "build", "take")
    return opened(text) is not None or ((is_worded or is_for_an_army(text)) and names_a_hex(text))


def is_for_an_army(text: str) -> bool:
    return _BY_NUMERAL.match(text) is not None


def takes_back(text: str) -> bool:
    """Such as "scratch that", or "*lost"."""
    return mentions(text[:HEAD], "correction") or text.startswith("*") != text.endswith("*")


def may_be_an_order(text: str) -> bool:
    """Such a line is sealed, though it is not understood."""
    keys = "army", "orders", "ransom", "retreat", "challenge", "build"
    return mentions(text[: 4 * HEAD], *keys) or names_a_hex(text)
