"""A stretch of chat, as an app copies or exports it, cut into its messages."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ..lexicon import KINDS, Scanner
from .times import TIME, Sent, sent_at


class Said(NamedTuple):
    """One message. Where `whole` is false the app marks no end, and others may follow in the same text."""

    sender: str
    text: str
    whole: bool = True
    when: tuple[str, str] | None = None  # its day and time, as the app wrote them

    @property
    def sent(self) -> Sent | None:
        return self.when and sent_at(*self.when, date.today())


_HEAD = 300  # a time and a sender fit in this many characters
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SPACE = re.compile("[\xa0\u2007\u2009\u202f]")

_DATE = (
    r"(?:\d{1,4}[./-] ?\d{1,2}(?:[./-] ?\d{1,4})?\.?"
    r"|(?:\d{1,2} [^\W\d]{3,9}\.?|[^\W\d]{3,9}\.? \d{1,2})(?:,? \d{2,4})?)(?: ?г\.)?"
)
_WHEN = rf"(?:(?P<day>{_DATE}),? (?:at |в )?(?P<time>{TIME})|(?P<time2>{TIME}),? (?P<day2>{_DATE}))"
_DAY = rf"(?:(?P<day>today|yesterday|сегодня|вчера|{_DATE}),? (?:at |в )?)?"
_SENDER = r"(?P<sender>[^\s].{0,99}?)"
_THEN = r"(?:(?P<sender>[^:]{1,100}):(?: |$))?(?P<text>.*)"
# How a message begins, and whether the app marks every one so.
_BEGINNINGS = tuple(
    (re.compile(pattern, re.IGNORECASE), whole)
    for pattern, whole in (
        (rf"\[{_WHEN}\] {_THEN}", True),  # WhatsApp on an iPhone, any WhatsApp's copy, Telegram's newer copy
        (rf"{_WHEN} [-–] {_THEN}", True),  # WhatsApp on Android
        (rf"{_SENDER}, \[{_WHEN}\]:?\s*$", True),  # Telegram
        (rf"(?:{_SENDER} )? ?— {_DAY}(?P<time>{TIME})\s*$", False),  # Discord
        (rf"\[{TIME}\] ?(?:(?P<sender>[^:,]{{1,40}}): (?=\S))?(?P<text>.*)", False),  # Discord, compact
    )
)
_HAS_TIME = re.compile(r"\d[:.]\d\d")
# Telegram on Android and on a Mac gives a sender alone, after a blank line.
_BARE_SENDER = re.compile(r"(?:> )?(?P<sender>[^:]{1,64}):\s*$")
_EDITED = re.compile(
    r"<(?:This message was edited|(?:Это )?сообщение (?:было )?(?:изменено|отредактировано))\.?>"
    r"|\((?:edited|изменено|ред\.)\)(?= {0,9}$|\w{1,12}, .{1,50}\d\d)[^\n]*",
    re.IGNORECASE | re.MULTILINE,
)


def tidy(text: str) -> str:
    """Without what apps put in and do not show, and their marks on edited messages."""
    text = text.encode(errors="replace").decode()
    return _EDITED.sub("", _SPACE.sub(" ", _UNSEEN.sub("", _BREAK.sub("\n", text))))


def messages_in(text: str) -> Iterator[Said]:
    lines = tidy(text).strip().split("\n")
    bare = _bare_sender(lines[0]) is not None
    sender, whole, when, body = "", False, None, list[str]()
    for at, line in enumerate(lines):
        begun = _beginning(line.lstrip())
        if not begun and bare and (at == 0 or not lines[at - 1].strip()):
            begun = (found, False) if (found := _bare_sender(line)) else None
        if not begun:
            body.append(line)
            continue
        yield Said(sender, "\n".join(body), whole, when)
        found, whole = begun
        sender, when = (found["sender"] or "").strip(" ~"), _when(found.groupdict(""))
        body = [line.lstrip()[found.start("text") :]] if "text" in found.re.groupindex else []
    yield Said(sender, "\n".join(body), whole, when)


def _when(found: dict[str, str]) -> tuple[str, str] | None:
    time = found.get("time") or found.get("time2")
    return (found["day"] or found.get("day2", ""), time) if time else None


def _bare_sender(line: str) -> re.Match[str] | None:
    """A reply's own lines may end with a colon too."""
    if not (found := _BARE_SENDER.match(line)):
        return None
    words = Scanner(line)
    words.until("turn")
    return None if words or Scanner(line).sees(*KINDS) else found


def _beginning(line: str) -> tuple[re.Match[str], bool] | None:
    head = line[:_HEAD]
    if not _HAS_TIME.search(head):
        return None
    return next(((found, whole) for pattern, whole in _BEGINNINGS if (found := pattern.match(head))), None)
