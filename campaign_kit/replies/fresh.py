"""Which of a paste's replies have not been taken before."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.state import State

from .lexicon import words_of
from .reading.finding import Reply, Written
from .reading.people import Person, writer_of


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
        mark = hashlib.sha256(f"{times[gist]} {gist}".encode()).hexdigest()[:16]
        found.append(Letter(reply, writer, problem, mark))
    return found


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
    fresh, settled = [], set[tuple[Person, tuple[str, ...]]]()
    for letter in reversed(found):
        reply, writer = letter.reply, letter.writer
        if letter.mark in taken:
            settled |= {(writer, topic(line)) for line in reply.lines if line.kind}
        elif lines := tuple(line for line in reply.lines if (writer, topic(line)) not in settled):
            fresh.append(letter._replace(reply=Reply(reply.name, reply.turn, lines, reply.sender)))
    return fresh[::-1]
