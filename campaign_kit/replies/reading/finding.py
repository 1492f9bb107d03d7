"""The replies among a chat's messages, cut into lines. No campaign is looked at yet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from msgspec import Struct, structs

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits

from ..lexicon import KINDS, Scanner, wordings
from .chats import Said
from .exports import read_chat
from .times import Sent

RECEIPT_MARKS = ("✉", "✓", "✗", "⏳")  # a receipt's lines begin with these, so one that is quoted is known
MAX_REPLIES = 3_000
MAX_LINES = 100  # of one reply

_HEAD = 300
_MOST_CHATTER = 5  # lines in a row, after which a reply has surely ended
_FIRST_WORDS = ("won", "lost", "draw", "to", "tunnel", "stay", "challenge", "build", "take", "up_to")
_BLANK = re.compile(r"[\s_.…?*`~\-–—]*")


class Written(Struct, frozen=True):
    """A line. One of no known `kind` has all its words in `body`."""

    kind: str
    body: str
    subject: str = ""
    hint: str = ""


class Reply(Struct, frozen=True):
    """With no `name`, these are lines of a reply whose first line is missing."""

    name: str
    turn: int
    lines: tuple[Written, ...]
    sender: str = ""
    sent: Sent | None = None


def find_replies(*given: str | bytes) -> list[Reply]:
    """In pasted text, or in the contents of exported files."""
    found: list[Reply] = []
    for said in (said for each in given for said in read_chat(each)):
        for reply in _replies_in(said):
            found.append(structs.replace(reply, sent=said.sent))
            if len(found) > MAX_REPLIES:
                raise CampaignError("replies.too_many", limit=MAX_REPLIES)
    return found


def _any_of(*keys: str) -> str:
    listed = sorted((each for key in keys for each in wordings(key)), key=len, reverse=True)
    return "|".join(each.replace(" ", "[ -]").replace("ё", "[её]") for each in listed)


@cache
def _heading() -> re.Pattern[str]:
    word = _any_of("turn")
    turn = rf"(?:(?:{word}) ?[#№:]? ?(?P<turn>\d{{1,4}})(?!\d)|(?P<nth>\d{{1,4}})(?:-?[ыо]?й)? (?:{word})\b)"
    return re.compile(rf"(?P<name>.*?[^\s,;:(\-–—])(?P<gap>[\s,;:(\-–—]{{1,6}}){turn}[\W_]*", re.IGNORECASE)


@cache
def _openings() -> tuple[re.Pattern[str], ...]:
    kind = rf"(?:\d\d?[.)] |[\W_]{{0,6}})(?P<kind>{_any_of(*KINDS)})"
    number = r"(?:\d{1,9}|(?<=[ #№])[ivxlіх]{1,5})(?![^\W_])"
    hint = r"[ *_]{0,3}(?:\((?P<hint>[^()]*)\))?[ *_]{0,3}"
    return tuple(
        re.compile(pattern, re.IGNORECASE)
        for pattern in (
            rf"{kind} ?[#№]? ?(?P<subject>{number}){hint}[:.,;\-–—]?",
            rf"{kind}(?P<subject>| [^:()]{{0,100}} {number}| [^\W\d]{{1,2}}\d{{1,3}}){hint}:",
            rf"(?P<subject>\d\d?)(?:st|nd|rd|th|-?а?я)? {kind}{hint}:",
            rf"{kind}(?P<subject>)(?P<hint>) (?=(?:{_any_of('up_to')}) \d)",
        )
    )


@cache
def _joint() -> re.Pattern[str]:
    """Between two lines that were sent as one."""
    return re.compile(rf"[;,.] ?(?=(?:{_any_of(*KINDS)})(?: \w{{1,5}})?(?: \([^()]{{0,200}}\))?:)", re.I)


def _opened(line: str) -> Written | None:
    for pattern in _openings():
        if found := pattern.match(line[:_HEAD]):
            kind, body = Scanner(found["kind"]).word(*KINDS), line[found.end() :].strip()
            assert kind
            is_bare = found[0].rstrip()[-1] not in ":.,;-–—" and kind in ("army", "battle") and body
            if is_bare and (line.startswith("•") or not _reads_as_an_answer(body)):
                return None  # talk or news, such as "Army 1 fled"
            body = "" if _BLANK.fullmatch(body) else body
            return Written(kind, body, found["subject"].strip(), found["hint"] or "")
    return None


def _headed(line: str, *, in_story: bool) -> tuple[str, int, str] | None:
    """The name and turn of a reply's first line, and any other line that was sent in one with it."""
    if not (found := _heading().match(line[:_HEAD])):
        return None
    if found["gap"].isspace() and (in_story or len(found["name"].split()) > 2):
        return None  # a sentence, such as "We held until turn 6"
    rest = line[found.end() :]
    return (found["name"], int(found["turn"] or found["nth"]), rest) if not rest or _opened(rest) else None


def _is_of_a_receipt(line: str) -> bool:
    """A player may tick off his own lines too."""
    return line.startswith(RECEIPT_MARKS) and not _opened(line)


def _reads_as_an_answer(text: str) -> bool:
    words = Scanner(text[:_HEAD])
    return bool(words.hex() or words.word(*_FIRST_WORDS))


@dataclass
class _Gathering:
    name: str
    turn: int
    sender: str
    lines: list[Written] = field(default_factory=list)
    chatter: int = 0

    @property
    def is_filled(self) -> bool:
        return any(line.kind and line.body for line in self.lines)

    @property
    def in_story(self) -> bool:
        return bool(self.lines) and self.lines[-1].kind == "story" and self.is_filled

    def add(self, text: str) -> None:
        self.chatter = 0
        while (line := _opened(text)) and len(self.lines) <= MAX_LINES:
            joint = None if line.kind == "story" else _joint().search(line.body)
            text = line.body[joint.end() :] if joint else ""
            self.lines.append(structs.replace(line, body=line.body[: joint.start()]) if joint else line)

    def go_on(self, text: str, *, gap: bool) -> None:
        """A line with no opening: more of the one above, or else one that is not understood."""
        last = self.lines[-1] if self.lines else Written("", "")
        if len(last.body) > limits.TEXT:
            return  # it will be refused as it is
        if self.in_story:
            more = ("\n\n" if gap else "\n") + text
        elif last.kind and not gap and (last.body.endswith((";", ",")) or self._fills(last, text)):
            more = f" {text}"
        else:
            self.chatter += 1
            if any(each.isalnum() for each in text):
                self.lines.append(Written("", text))
            return
        self.lines[-1] = structs.replace(last, body=(last.body + more).strip())

    def _fills(self, last: Written, text: str) -> bool:
        if last.body:
            return Scanner(text[:_HEAD]).word("else") is not None
        return _reads_as_an_answer(text) or (last.kind == "question" and self.is_filled)

    def finished(self) -> Iterator[Reply]:
        """Nothing, for a template that was not filled in."""
        if len(self.lines) > MAX_LINES:
            self.lines[MAX_LINES:] = [Written("too_long", "…")]
        if self.is_filled or (self.lines and not any(line.kind for line in self.lines)):
            yield Reply(self.name, self.turn, tuple(line for line in self.lines if line.body), self.sender)


def _replies_in(said: Said) -> Iterator[Reply]:
    reply: _Gathering | None = None
    strays = _Gathering("", 0, said.sender)
    gap = False
    for text in map(str.strip, said.text.split("\n")):
        if not text:
            gap = True
            continue
        is_quoted, is_receipt = text.startswith("> "), _is_of_a_receipt(text)
        line = None if is_quoted or is_receipt else _opened(text)
        in_story = bool(reply and reply.in_story) and (said.whole or not gap)
        head = None if line or is_quoted or is_receipt else _headed(text, in_story=in_story)
        if reply and not line:
            is_over = reply.chatter >= _MOST_CHATTER or (gap and not said.whole and bool(reply.lines))
            if head or is_receipt or is_over:
                yield from reply.finished()
                reply = None
        if head:
            reply = _Gathering(head[0], head[1], said.sender)
            reply.add(head[2])
        elif reply and line:
            reply.add(text)
        elif reply and len(reply.lines) <= MAX_LINES and (reply.in_story or not is_quoted):
            reply.go_on(text, gap=gap)
        elif line and text[0].isalpha() and line.subject and _reads_as_an_answer(line.body):
            strays.add(text)
        gap = False
    if reply:
        yield from reply.finished()
    yield from strays.finished()
