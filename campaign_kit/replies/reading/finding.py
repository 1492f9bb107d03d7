"""The replies among a chat's messages.

A reply delimits itself: it is a heading, and the lines after it that open as a reply's do. So a message's
beginning that is not known does no harm. Any other line is left over, and none is joined to a story.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Literal

from msgspec import Struct, structs

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.post import Sent, is_before

from ..lexicon import STANDING, Scanner, mentions
from . import markings
from .chats import Said
from .exports import read_chat
from .lines import (
    HEAD,
    Heading,
    Written,
    after_an_aside,
    heading_in,
    is_a_pairing,
    is_for_an_army,
    lines_in,
    may_be_a_result,
    may_be_an_order,
    names_a_winner,
    opened,
    plain_heading,
    reads_as_an_answer,
    reads_as_an_order,
    takes_back,
    unbracketed,
)
from .orders import order_words
from .people import People
from .places import places_of
from .times import is_only_a_time

RECEIPT_MARKS = (
    "✉",
    "✓",
    "✗",
    "⏳",
    "⚠",
)  # a receipt's lines begin with these, so one that is quoted is known
MAX_REPLIES = 3_000
MAX_LINES = 100  # of one reply
_WORDS_OF_AN_ANSWER, _WORDS_OF_AN_AFTERTHOUGHT = 4, 7
_AFTERTHOUGHTS = 3  # how many of a sender's messages after his reply may take it back

_DANGLING = (
    "to",
    "challenge",
    "build",
    "else",
    "fallen",
    "duel",
    "score",
    "won_by",
    "named",
    "heroes",
    "ally",
    "enemy",
)
_GOES_ON = {
    "army": ("else", "challenge", "build", "take", "nothing"),
    "battle": ("fallen", "duel", "score", "played_by", "planned"),
    "question": ("ally", "enemy", "heroes", "named"),
}

# Why it may not be its writer's latest word: it was forwarded, it stands under a mail's header, or it
# follows what may be the beginning of somebody else's message.
Doubt = Literal["", "forwarded", "quoted", "loose"]


class Reply(Struct, frozen=True):
    """With no `name`, these are lines of a reply whose first line is missing."""

    name: str
    turn: int
    lines: tuple[Written, ...]
    sender: str = ""
    sent: Sent | None = None
    doubt: Doubt = ""


class Talk(Struct, frozen=True):
    """What is no part of a reply. With no `sender`, it is known by the name that it stands `under`."""

    text: str
    sender: str
    sent: Sent | None
    under: str = ""


def find_replies(
    people: People, *given: str | bytes, replied: Mapping[str, Sent | None] | None = None
) -> list[Reply | Talk]:
    """In pasted text, or in the contents of exported files.

    `replied` has the senders of the lines filed since the last dispatch, each with his last one's time.
    """

    def is_heading(line: str) -> bool:
        return (heading := plain_heading(line)) is not None and people.exactly(heading.name) is not None

    messages = (said for each in given for said in read_chat(each, is_heading))
    found, count = [], 0
    for each in _in_turn(messages, people, replied or {}):
        found.append(each)
        if (count := count + isinstance(each, Reply)) > MAX_REPLIES:
            raise CampaignError("replies.too_many", limit=MAX_REPLIES)
    return found


def _in_turn(
    messages: Iterable[Said], people: People, replied: Mapping[str, Sent | None]
) -> Iterator[Reply | Talk]:
    since = dict.fromkeys(replied, 0)  # each sender's messages since his last reply
    for said in messages:
        is_after = not is_before(said.sent, replied.get(said.sender))
        follows = is_after and since.get(said.sender, _AFTERTHOUGHTS) < _AFTERTHOUGHTS
        found = _Finder(said, people, follows).found()
        if any(isinstance(each, Reply) for each in found):
            since[said.sender] = 0
        elif follows:
            since[said.sender] += 1
        yield from found


@dataclass
class _Gathering:
    reply: Reply
    lines: list[Written] = field(default_factory=list)
    story: str | None = None  # the subject of the one that the last line stands under

    def add(self, text: str) -> None:
        for line in islice(lines_in(text), MAX_LINES + 1 - len(self.lines)):
            self.lines.append(line)
            self.story = line.subject or "0" if line.kind == "story" else None

    def joins(self, text: str, coded: str) -> bool:
        """Takes a line that a mail program, or a thumb, has broken off the one above."""
        last = self.lines[-1] if self.lines else Written("", "")
        if last.kind in ("", "story") or len(last.typed) > limits.TEXT or is_for_an_army(text):
            return False
        if not last.body:
            joint = " "
            is_open = last.kind == "battle" and names_a_winner(text)
            if last.kind == "question":  # its answer may be a name, which is published
                is_open = len(text.split()) <= _WORDS_OF_AN_ANSWER or Scanner(text[:HEAD]).sees(
                    *_GOES_ON[last.kind]
                )
            is_more = (
                reads_as_an_answer(text)
                or reads_as_an_answer(coded)
                or (is_open and not may_be_a_greeting(text))
            )
        else:
            ending = Scanner(" ".join(last.body.split()[-1:]))
            is_broken = last.body.endswith((";", ",")) or (ending.word(*_DANGLING) and not ending)
            goes_on = Scanner(text[:HEAD]).sees(*_GOES_ON.get(last.kind, ())) and not may_be_a_greeting(text)
            is_more, joint = bool(is_broken) or goes_on, " " if is_broken else "; "
        if is_more:
            begun = self.lines.pop().typed
            self.add(f"{begun if last.body else begun.rstrip('_.…? ')}{joint}{text}")
        return is_more

    def leave_over(self, text: str, *, gap: bool) -> None:
        """The rest of a story is kept in one piece, for the organiser to add with one press."""
        subject, last = self.story or "", self.lines[-1] if self.lines else None
        goes_on = last and subject and (last.kind, last.subject) == ("", subject)
        if last and goes_on and not (may_be_an_order(text) or may_be_an_order(last.body[-HEAD:])):
            if len(last.body) <= limits.TEXT:
                whole = last.body + ("\n\n" if gap else "\n") + text
                self.lines[-1] = Written("", whole, subject, typed=whole)
        elif len(self.lines) <= MAX_LINES:
            self.lines.append(Written("", text, subject, typed=text))

    def finished(self, *, whole: bool) -> Iterator[Reply]:
        """Nothing, for a template that was not filled in."""
        lines = [line for line in self.lines[:MAX_LINES] if line.body]
        if len(self.lines) > MAX_LINES:
            lines.append(Written("too_long", "…", typed="…"))
        is_template = any(line.kind for line in self.lines) and not any(line.kind for line in lines)
        if is_template:
            lines = [line for line in lines if _may_matter(line.body) or (whole and line.subject)]
        if lines:
            yield structs.replace(self.reply, lines=tuple(lines))


def may_be_a_greeting(text: str) -> bool:
    """Such as "Hi all" or "Thanks, Olga!"."""
    words = Scanner(text[:HEAD])
    is_to_somebody = words.sees("thanks", "greeting") and not _may_matter(text)
    return words.is_only("greeting") or (
        is_to_somebody and words.take().istitle() and words.is_only("greeting")
    )


def _may_matter(text: str) -> bool:
    return may_be_an_order(text) or may_be_a_result(text)


class _Finder:
    """Of one message, which may hold others whose beginnings are not known."""

    def __init__(self, said: Said, people: People, follows_his_reply: bool) -> None:
        self._said, self._people, self._follows_his_reply = said, people, follows_his_reply
        is_short = len(said.text.split()) <= _WORDS_OF_AN_AFTERTHOUGHT
        is_an_order = "\n" not in said.text.strip() and reads_as_an_order(self._coded(said.text))
        self._is_an_afterthought = follows_his_reply and (is_short or is_an_order)
        self._next = Reply("", 0, (), said.sender, None, "forwarded" if said.forwarded else "")
        self._is_timed = True  # by the message's own stamp
        self._open: _Gathering | None = None
        self._quoted: tuple[Heading | None, str] = None, ""  # a heading, and a line that is still blank
        self._found: list[Reply | Talk] = []
        self._talk: list[Talk] = []  # since the last reply ended
        self._has_spoken = self._is_guessed = False

    def found(self) -> list[Reply | Talk]:
        gap = False
        for typed in map(str.strip, markings.without_struck_lines(self._said.text).split("\n")):
            heading = plain_heading(typed)
            if heading and self._people.exactly(heading.name):
                self._begin(heading)
            elif text := markings.as_meant(unbracketed(typed)):
                self._line(text, gap=gap)
            elif not typed and self._is_guessed:
                self._next, self._is_guessed = structs.replace(self._next, sender=self._said.sender), False
            gap = not typed
        self._end()
        if quoted := self._quoted[0]:  # his lines may stand above the reply to fill in, which he has quoted
            named = {"name": quoted.name, "turn": quoted.turn, "doubt": "quoted"}
            is_his = self._quoted[1] and self._people.exactly(quoted.name)
            return [
                structs.replace(each, **named)
                if is_his and isinstance(each, Reply) and not each.name
                else each
                for each in self._found
            ]
        return self._found

    def _coded(self, text: str) -> str:
        """With codes for places' names, by which a line is known for an order."""
        state = self._people.state
        if not state.is_drawn:
            return text
        return places_of(state).coded(text[: 4 * HEAD], order_words(state)) + text[4 * HEAD :]

    def _begin(self, heading: Heading, doubt: Doubt = "") -> None:
        self._end()
        sent = self._said.sent if self._is_timed and self._next.doubt != "forwarded" else None
        reply = structs.replace(self._next, name=heading.name, turn=heading.turn, sent=sent)
        self._open = _Gathering(structs.replace(reply, doubt=reply.doubt or doubt))
        if opened(heading.rest):
            self._open.add(heading.rest)
        elif heading.rest:
            self._open.leave_over(heading.rest, gap=False)
        self._has_spoken, self._quoted = True, (None, "")

    def _end(self) -> None:
        if self._open:
            self._found += self._open.finished(whole=self._said.whole)
        for _, run in groupby(self._talk, lambda each: (each.sender, each.under)):
            first, *rest = run
            self._found.append(structs.replace(first, text="\n".join(each.text for each in (first, *rest))))
        self._open, self._talk = None, []

    def _pass_over(self, text: str) -> None:
        under = self._open.reply.name if self._open else ""
        is_the_apps = text.startswith("[") and text.endswith("]")
        is_idle = is_the_apps or not any(map(str.isalnum, text)) or may_be_a_greeting(text)
        if (self._next.sender or under) and not is_idle:
            self._talk.append(
                Talk(text, self._next.sender, self._said.sent if self._is_timed else None, under)
            )

    def _another_message(self, sender: str, doubt: Doubt = "") -> None:
        self._end()
        self._next, self._is_timed = Reply("", 0, (), sender, None, doubt), False

    def _line(self, text: str, *, gap: bool) -> None:
        if text.startswith(">"):
            self._quote(text.lstrip("> "))
        elif line := opened(text, misspelt_too=self._open is not None) or self._by_armys_name(text):
            self._opening(line)
        elif text.startswith(RECEIPT_MARKS):
            self._end()
        elif self._header(text) or self._heading(text) or self._under_a_quote(text):
            return
        elif not (self._open and self._open.reply.name) and (line := after_an_aside(text)):
            self._opening(line)
        else:
            self._other(text, gap=gap)

    def _by_armys_name(self, text: str) -> Written | None:
        """In her own reply, "Ann II: to C3" is for the army that the program calls so."""
        name = self._open.reply.name if self._open else ""
        rest = text[len(name) + 1 :] if name and text.casefold().startswith(f"{name.casefold()} ") else ""
        return (
            opened(f"army {rest}")
            if is_for_an_army(rest) and not self._people.exactly(text.partition(":")[0])
            else None
        )

    def _quote(self, text: str) -> None:
        """What is quoted is passed over, but a mail may be filled in between its lines."""
        line = opened(text)
        heading = None if line else heading_in(text)
        self._quoted = heading or self._quoted[0], text if line and not line.body else ""

    def _under_a_quote(self, text: str) -> bool:
        heading, blank = self._quoted
        is_story = bool(blank) and (line := opened(blank)) is not None and line.kind == "story"
        if not (heading and blank) or may_be_a_greeting(text):
            return False
        if not self._open or self._open.reply.name != heading.name:
            self._next = structs.replace(
                self._next, doubt="" if self._next.doubt == "quoted" else self._next.doubt
            )
            self._begin(heading)
        assert self._open
        self._open.add(blank if is_story else f"{blank} {text}")
        if is_story:
            self._open.leave_over(text, gap=False)
        self._quoted = heading, ""
        return True

    def _opening(self, line: Written) -> None:
        is_typed = not line.typed.startswith("•")  # and no item of the news
        has_a_colon = ":" in line.typed.removesuffix(line.body)
        is_plain = has_a_colon or line.kind in STANDING or reads_as_an_answer(line.body)
        if self._is_against_its_writer(line):
            self._end()
        if self._open is None and is_typed and line.body and is_plain and not is_a_pairing(line):
            self._begin(Heading("", 0))
        if self._open and (self._open.reply.name or is_typed):
            self._open.add(line.typed)
        elif line.body:
            self._pass_over(line.typed)

    def _is_against_its_writer(self, line: Written) -> bool:
        """Then it is his opponent's, who has left out a first line of his own."""
        hint, writer = Scanner(line.hint), self._open and self._people.exactly(self._open.reply.name)
        return bool(writer and hint.word("against") and hint) and self._people.exactly(hint.rest()) == writer

    def _header(self, text: str) -> bool:
        if markings.is_a_forward(text):
            self._another_message(self._next.sender, "forwarded")
            return True
        if not markings.is_of_a_mail(text) or heading_in(text):
            return False
        doubt = self._next.doubt or ("quoted" if self._has_spoken else "")
        sender = markings.mail_sender(text)
        self._another_message(sender or self._next.sender, doubt)
        self._is_guessed &= not sender
        return True

    def _heading(self, text: str) -> bool:
        if (heading := heading_in(text)) is None:
            heading = heading_in(text, whatever_follows=True)
            if not (heading and self._people.exactly(heading.name)):
                return False
            if not _may_matter(heading.rest):  # such as "(late, sorry)"
                if not (
                    text.endswith(")") or plain_heading(text.removesuffix(heading.rest).rstrip(" ,.:;(-–—"))
                ):
                    return False
                heading = structs.replace(heading, rest="")
        before, _, name = heading.name.rpartition(": ")
        if self._open and self._open.reply.name and not (before or self._may_be_a_name(text, heading)):
            self._open.leave_over(text, gap=False)  # such as "Orders for turn 2:"
            if not (self._said.whole or may_be_an_order(text) or self._open.story):
                self._begin(Heading(self._open.reply.name, self._open.reply.turn), "loose")
            return True
        if before and (markings.is_a_stamp(before) or self._people.like(before)):
            self._guess_sender(before)
            heading = structs.replace(heading, name=name)
        self._begin(heading)
        return True

    def _may_be_a_name(self, text: str, heading: Heading) -> bool:
        people, name = self._people, heading.name
        is_plain = plain_heading(text) is not None and not (self._open and self._open.story)
        # And not "Hugo conceded, turn 3", or "II to G5, turn 6".
        is_plain &= not may_be_an_order(self._coded(name)) and heading.turn == (
            self._open.reply.turn if self._open else 0
        )
        return people.knows(name) or people.has_left(name) or bool(people.near(name)) or is_plain

    def _guess_sender(self, header: str) -> None:
        """Of a message whose beginning is not known, only a player's own name is taken.

        A time alone is the same sender going on, and a sender whom the app has named is never forgotten.
        """
        like, sender = self._people.like(header), self._next.sender
        if like or (self._is_guessed and not is_only_a_time(header)):
            sender, self._is_guessed = like[0].name if len(like) == 1 else self._said.sender, True
        self._another_message(sender)

    def _may_correct(self, text: str) -> bool:
        if takes_back(text) and self._follows_his_reply:
            return True
        is_pointed = self._is_an_afterthought or takes_back(text) or mentions(text[:HEAD], "apology")
        return is_pointed and _may_matter(self._coded(text))

    def _brings_in_another(self, gathering: _Gathering, text: str) -> bool:
        """Such as "Boris's orders:". A story may name anybody."""
        others = self._people.mentioned(text[:HEAD]) - self._people.mentioned(gathering.reply.name)
        return bool(gathering.reply.name and others) and (not gathering.story or text.endswith(":"))

    def _other(self, text: str, *, gap: bool) -> None:
        gathering, before = self._open, text.partition(": ")[0]
        is_a_name = len(before.split()) <= 3 and not before.endswith((".", "!", "?"))
        is_signed = is_a_name and not self._said.whole and bool(self._people.like(before))
        is_signed &= not (gathering and is_for_an_army(text) and may_be_an_order(text))
        self._has_spoken = True
        if gathering is None and self._next.sender and self._may_correct(text):
            self._begin(Heading("", 0))
            assert self._open
            self._open.leave_over(text, gap=False)
            return
        is_a_stamp = not self._said.whole and markings.is_a_stamp(text)  # else the app has marked them all
        if gathering and not (gap or is_a_stamp) and gathering.joins(text, self._coded(text)):
            return
        if (is_a_stamp and not may_be_an_order(before)) or (
            is_signed and self._people.is_only_a_name(before)
        ):
            header = before if is_signed else text.rpartition(": ")[0] or text
            self._guess_sender(header)
            if gathering and gathering.reply.name and not self._people.like(header):  # or only talk of a time
                self._open = _Gathering(
                    structs.replace(gathering.reply, doubt=gathering.reply.doubt or "loose")
                )
            self._pass_over(text.removeprefix(header).lstrip(": "))
        elif (
            gathering
            and (gathering.reply.name or self._said.whole)
            and any(map(str.isalnum, text))
            and not may_be_a_greeting(text)
        ):
            is_far = gap and bool(gathering.lines) and not gathering.story
            if self._said.whole or not is_far or _may_matter(self._coded(text)):
                gathering.leave_over(text, gap=gap)
            else:
                self._pass_over(text)
            is_break = not self._said.whole and (is_far or (is_a_name and not may_be_an_order(text)))
            if (is_break or self._brings_in_another(gathering, text)) and not gathering.reply.doubt:
                self._begin(Heading(gathering.reply.name, gathering.reply.turn), "loose")
        else:
            self._pass_over(text)
