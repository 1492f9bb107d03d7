"""Which of a paste's replies have not been taken before, and which lines a later one has replaced."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.state import State

from .lexicon import words_of
from .reading.finding import Reply, Written
from .reading.people import Person, writer_of
from .reading.times import Sent, is_before


class Letter(NamedTuple):
    """A reply, its writer or why he is not known, and the mark by which it is known again."""

    reply: Reply
    writer: Person
    problem: Message | None
    mark: str


def letters(state: State, replies: Iterable[Reply]) -> list[Letter]:
    """A mark leaves out times and senders, which every app gives differently.

    One who goes back to what he said before means it anew, so that reply gets another mark.
    """
    found, times, last = [], Counter[str](), dict[Person, str]()
    writers: dict[tuple[str, str], tuple[Person, Message | None]] = {}
    for reply in replies:
        if (reply.name, reply.sender) not in writers:
            writers[reply.name, reply.sender] = _writer(state, reply)
        writer, problem = writers[reply.name, reply.sender]
        lines = [line for line in reply.lines if line.kind]
        if problem and not lines:
            continue  # only talk, such as "see you in turn 5"
        said = [(topic(line), line.hint, words_of(line.body)) for line in lines or reply.lines]
        who = words_of(reply.name) if problem else (writer.player, writer.member)
        gist = repr((who, reply.turn, said))
        if last.get(writer) == gist:
            continue
        last[writer] = gist
        times[gist] += 1
        found.append(Letter(reply, writer, problem, _mark(f"{times[gist]} {gist}")))
    return found


def _mark(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _writer(state: State, reply: Reply) -> tuple[Person, Message | None]:
    if not reply.name:
        return Person(reply.sender or "?", 0), message("replies.no_heading", turn=state.turn)
    try:
        return writer_of(state, reply.name), None
    except CampaignError as error:
        return Person(reply.name[:100], 0), error.message


def topic(line: Written) -> tuple[str, ...]:
    return (line.kind, *words_of(line.subject))


def not_taken(state: State, found: list[Letter]) -> list[Letter]:
    """Less the lines that a reply further down, which was taken already, has replaced."""
    taken = {mark for paste in state.pastes.values() for mark in paste.marks}
    fresh, settled = [], dict[object, Sent | None]()
    for letter in reversed(found):
        reply, writer = letter.reply, letter.writer
        keyed = [((writer, topic(line)), line) for line in reply.lines]
        if letter.mark in taken:
            settled |= {key: reply.sent for key, line in keyed if line.kind}
        elif lines := [
            line for key, line in keyed if key not in settled or is_before(settled[key], reply.sent)
        ]:
            fresh.append(letter._replace(reply=structs.replace(reply, lines=tuple(lines))))
    return fresh[::-1]


class LatestWord:
    """When each player last spoke of each army, battle or question, since chats are pasted in any order."""

    def __init__(self, state: State, *, afresh: bool) -> None:
        taken = () if afresh else (each for paste in state.pastes.values() for each in paste.sent)
        read = datetime.fromisoformat
        self._sent: dict[str, Sent] = {mark: (read(one), read(other)) for mark, one, other in taken}
        self.noted: list[tuple[str, str, str]] = []

    def outdates(self, letter: Letter, about: object) -> bool:
        return is_before(letter.reply.sent, self._sent.get(self._key(letter, about)))

    def note(self, letter: Letter, about: object) -> None:
        if sent := letter.reply.sent:
            self._sent[key := self._key(letter, about)] = sent
            self.noted.append((key, sent[0].isoformat(), sent[1].isoformat()))

    def _key(self, letter: Letter, about: object) -> str:
        return _mark(repr((letter.writer.player, about)))
