"""One paste against the tray: which of its lines are new, and which a later line has replaced."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from hashlib import sha256
from itertools import groupby
from typing import Literal
from zlib import crc32

from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.keeper.batch import Batch
from campaign_kit.rules.core import tray
from campaign_kit.rules.core.accounts import account_in
from campaign_kit.rules.core.fighting import has_story
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.post import OF_ARMY, OF_BATTLE, OF_ONE_PERSON, Sent, Slip, Subject, is_before
from campaign_kit.rules.core.scores import odd_score
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tray import name_of
from campaign_kit.storage.history import History

from .lexicon import words_of
from .meanings import Meanings
from .reading.finding import Reply, Talk
from .reading.lines import Written
from .reading.people import People, Person, everybody
from .reading.times import is_ahead
from .senders import Senders
from .talk import new_talk

# Why a line is not filed: it is in, a later one is, one further down its reply is, its battle is settled so,
# or its turn is long past.
Passed = Literal["known", "outdated", "doubled", "settled", "long_past"]


class Intake:
    """Making one changes nothing. `new` are the lines to file, and `passed` the others of their replies."""

    def __init__(self, history: History, found: Sequence[Reply | Talk], people: People) -> None:
        replies = [each for each in found if isinstance(each, Reply)]
        self._state, self._people, self._now = history.state, people, datetime.now()
        self._meanings, self._senders = Meanings(history), Senders(history.state, people)
        self._senders.learn_the_plain(
            (each.sender, people.named(each.name)) for each in replies if people.knows(each.name)
        )
        self._on_record: defaultdict[object, dict[object, Slip]] = defaultdict(dict)
        self._marked: dict[str, Slip] = {}  # replies and subjects, by a release that kept only their marks
        for slip in self._state.slips.values():
            if slip.typed and slip.status != "talk":
                self._record(slip)
            elif slip.mark:
                self._marked.setdefault(slip.mark, slip)
        self._team_says: dict[tuple[int, Subject], Slip] = {}  # the last that was kept, by empire and subject
        self._kept: dict[object, Slip] = {}  # by place
        self._passed: dict[object, tuple[Slip, Passed]] = {}
        self._unseen: dict[object, Slip] = {}  # all that are not on record, replaced or not
        self.taken_before = 0  # replies
        stamped = {(each.mark, each.sent) for each in self._state.slips.values() if each.sent}
        for reply in replies:
            slips = list(self._slips(reply))
            if not reply.name and any((each.mark, each.sent) in stamped for each in slips if each.mark):
                continue  # it names no turn, so only its time tells that it is an earlier turn's
            self._note_doubles(slips)
            repeats = sum(self._take(each, weak=reply.doubt == "quoted") for each in slips)
            is_ours = reply.name and (people.knows(reply.name) or people.has_left(reply.name))
            self.taken_before += bool(is_ours) and repeats == len(slips)
        self.new = self._without_echoes(list(self._kept.values()))
        self.talk = new_talk(self._state, people, self._senders, found, self.new)
        self.passed = [
            each for place, each in self._passed.items() if place not in self._kept or each[1] != "known"
        ]

    def _note_doubles(self, slips: list[Slip]) -> None:
        """Two lines on one subject in one reply may be a slip, and not a change of mind."""
        last = {_place(each): each for each in slips}
        for slip in slips:
            if not (_says_the_same(last[_place(slip)], slip) or self._records_of(slip)):
                self._passed[_place(slip), "doubled"] = slip, "doubled"

    def _record(self, slip: Slip) -> None:
        """Of lines that are alike in all but their time, the last stands for the rest."""
        like = slip.status, slip.subject, slip.sender, slip.id in self._state.fates, bool(slip.sent)
        for known_by in (slip.mark, *[None] * bool(slip.sent)):
            alike = self._on_record[_wording(slip), known_by]
            if like not in alike or not is_before(slip.sent, alike[like].sent):
                alike[like] = slip

    def _without_echoes(self, slips: list[Slip]) -> list[Slip]:
        """Team-mates' lines that were pasted again, and leave the same one standing, are not new."""
        fresh = {_topic(each) for each in slips if not self._records_of(each)}
        echoes = {
            topic
            for topic, last in self._team_says.items()
            if topic not in fresh and last.member and (held := tray.in_force(self._state, *topic))
            if held.member == last.member and _says_the_same(held, last)
        }
        return [each for each in slips if _topic(each) not in echoes]

    @property
    def is_empty(self) -> bool:
        return not (self.new or self.talk or self.passed or self.taken_before)

    @property
    def nothing_found(self) -> Message:
        return message("replies.none_found", turn=self._state.turn)

    def file(self, batch: Batch) -> list[Slip]:
        batch.require_organiser()
        new = set(map(_identity, self.new))
        replaced = [
            structs.replace(each, status="replaced") for key, each in self._unseen.items() if key not in new
        ]
        lines = [*replaced, *self.new]
        if not (lines or self.talk):
            return []
        names = names_of(batch.state, lines or self.talk)
        said = message("log.replies_taken" if lines else "log.talk_kept", names=names)
        return batch.file((*lines, *self.talk), said, undoable=True)[len(replaced) : len(lines)]

    def _slips(self, reply: Reply) -> Iterator[Slip]:
        state, doubt = self._state, None
        try:
            writer = self._people.named(reply.name) if reply.name else None
            doubt = None if writer else message("replies.no_heading", turn=state.turn)
        except CampaignError as error:
            is_old = reply.turn < state.turn - (not self._people.has_left(reply.name))
            if is_old or not any(line.kind for line in reply.lines) or self._was_sent_before_leaving(reply):
                return  # only talk, such as "see you in turn 5"
            writer, doubt = None, error.message
        if (writer := writer or self._likeliest(reply)) is None:
            if not any(line.kind for line in reply.lines):
                return  # nothing of his is in, so there is nothing that it could correct
            name = reply.name[:100] or reply.sender[:100] or "?"
            yield Slip(
                0,
                0,
                "reply",
                -crc32(name.encode()),
                status="mend",
                why=doubt,
                typed=name,
                sent=reply.sent,
                heading=reply.turn,
            )
            return
        doubt, turn = doubt or self._doubt(reply, writer), reply.turn or state.turn
        source = {"sender": reply.sender[:100], "sent": reply.sent, "mark": _mark(writer, reply)}
        for slip in slips_of(self._meanings, writer, turn, reply.lines):
            slip = structs.replace(slip, **source)
            why = doubt or self._oddity(slip) or self._lateness(slip, reply)
            yield _in_doubt(slip, why) if why and slip.kind != "left" else slip

    def _lateness(self, slip: Slip, reply: Reply) -> Message | None:
        """An order that names no turn, and was sent before its writer heard that the move was over."""
        is_next = slip.kind == "army" and slip.turn > slip.heading and "(" not in slip.typed
        if not is_next or any(line.kind == "battle" for line in reply.lines):
            return None
        sent_out = self._sent_out(slip.heading)
        is_between = sent_out and is_before(slip.sent, sent_out[0]) and not is_before(slip.sent, sent_out[-1])
        return message("replies.move_is_past", turn=slip.turn) if is_between else None

    def _oddity(self, slip: Slip) -> Message | None:
        if (slip.kind, slip.status) != ("result", "read") or not slip.meaning:
            return None
        report = account_in(slip).report
        is_open = not self._state.battles[slip.key].settled
        return odd_score(self._state, report.winner, report.scores) if is_open else None

    def _was_sent_before_leaving(self, reply: Reply) -> bool:
        if not self._people.has_left(reply.name):
            return False
        state = self._state
        typed = {
            each.typed
            for each in state.slips.values()
            if each.heading == reply.turn and name_of(state, each) == reply.name
        }
        return all(line.typed in typed for line in reply.lines if line.kind)

    def _likeliest(self, reply: Reply) -> Person | None:
        if self._people.has_left(reply.name):
            return None
        who = self._senders.whose(reply.sender) if reply.sender else None
        known = next((each for each in everybody(self._state) if (each.player, each.member) == who), None)
        return self._people.near(reply.name) or known

    def _doubt(self, reply: Reply, writer: Person) -> Message | None:
        if reply.doubt in ("forwarded", "loose"):
            return message(f"replies.{reply.doubt}")
        if not self._senders.speaks_for(reply.sender, writer):
            return message("replies.other_sender", sender=reply.sender[:100], name=writer.name)
        return None

    def _take(self, slip: Slip, *, weak: bool) -> bool:
        """Returns whether it has been pasted before."""
        saved = self._saved(slip)
        if self._is_repeat(slip, saved):
            # What stands above it in the paste was replaced by it then.
            for place in self._places(slip):
                earlier = self._kept.get(place)
                if earlier and earlier.heading == slip.heading and not is_before(slip.sent, earlier.sent):
                    del self._kept[place]
            return True
        if not self._records_of(slip):
            self._unseen[_identity(slip)] = slip
        if bygone := self._bygone(slip):
            self._passed[_place(slip), slip.heading, bygone] = slip, bygone
            return False
        held = self._kept.get(_place(slip, sure=True), saved)
        if slip.status == "doubt":
            if held and _says_the_same(held, slip):
                self._passed.update({_place(held): (held, "known")} if held.id else {})
            else:
                self._kept[_place(slip)] = slip
        elif held and (why := self._unsure(slip, held, weak=weak)):
            if any(each.status == "doubt" for each in self._records_of(slip)):
                return True
            self._unseen.pop(_identity(slip), None)
            doubted = _in_doubt(slip, why)
            self._kept[_place(doubted)] = doubted
        elif self._is_outdated(slip, held):
            if not (held and _says_the_same(held, slip)) and (held or self._marked):
                self._passed[_place(slip), "old"] = slip, "outdated"
        else:
            self._replace(slip, saved)
        return False

    def _saved(self, slip: Slip) -> Slip | None:
        saved = tray.latest(self._state, slip.player, slip.member, slip.subject)
        sheet = (
            tray.in_force(self._state, slip.player, ("sheet", 0, slip.turn)) if slip.kind in OF_ARMY else None
        )
        if sheet and not (saved and saved.id > sheet.id):
            return sheet
        return None if saved and tray.fate_of(self._state, saved).void else saved

    def _places(self, slip: Slip) -> list[object]:
        """Its own, and those that the same words had before play went on."""
        if slip.kind not in OF_ARMY:
            return [_place(slip), _place(structs.replace(slip, kind=_LATE.get(slip.kind, slip.kind)))]
        turns = {slip.turn, slip.heading, slip.heading + 1}
        others = (structs.replace(slip, kind=kind, turn=turn) for kind in OF_ARMY for turn in turns)
        return [_place(each) for each in others if each.turn == slip.turn or "(" not in slip.typed]

    def _records_of(self, slip: Slip) -> list[Slip]:
        """The same words from the same message: by its time, or without one by the rest of its reply."""
        known_by = dict.fromkeys(("", slip.mark, *[None] * bool(slip.sent)))
        alike = (old for each in known_by for old in self._on_record.get((_wording(slip), each), {}).values())
        return [old for old in alike if not self._is_later(slip, old)]

    def _is_later(self, slip: Slip, old: Slip) -> bool:
        return is_before(old.sent, slip.sent) and not is_ahead(slip.sent, self._now)

    def _is_repeat(self, slip: Slip, saved: Slip | None) -> bool:
        if (whole := self._marked.get(slip.mark)) and not self._is_later(slip, whole):
            return True
        return any(
            self._bygone(slip) or not self._has_a_new_claim(slip, old, saved)
            for old in self._records_of(slip)
        )

    def _has_a_new_claim(self, slip: Slip, old: Slip, saved: Slip | None) -> bool:
        """Whether a line that is on record is to be read again."""
        if old.status == "doubt" and slip.status != "doubt" and old.sender != slip.sender:
            return True  # now it is his own
        if old is saved:  # a team-mate may have gainsaid it, or the organiser put the campaign right
            return self._is_gainsaid(slip, saved) or (
                (old.status, slip.status) == ("mend", "read") and self._is_recent(old)
            )
        if slip.status == "doubt" or (saved and saved.via != "post" and saved.id > old.id):
            return False  # or he has changed it since, with his own link
        if old.status == "mend" and old.key < 0 <= slip.key:  # or have added what it named
            return self._is_recent(old)
        # While the subject is open he may go back to a line that he replaced, unless the times deny it.
        is_open = old.subject == slip.subject and old.id not in self._state.fates
        is_open &= slip.heading >= self._state.turn or self._is_recent(old)
        if not (is_open and saved):
            return is_open
        is_older = is_before(slip.sent, saved.sent) if saved.sent else bool(slip.sent and old.sent)
        return not (is_older or saved.id in self._state.fates)

    def _is_gainsaid(self, slip: Slip, saved: Slip) -> bool:
        """Whether a team-mate's line stands in the place of his own, and may be older than this one."""
        if slip.status != "read" or slip.kind in OF_ONE_PERSON or not tray.is_open(self._state, saved):
            return False
        last = self._team_says.get(_topic(slip)) or tray.in_force(self._state, *_topic(slip))
        if last is None or last.member == slip.member or last.id in self._state.fates:
            return False
        return not (is_before(slip.sent, last.sent) or _says_the_same(last, slip))

    def _is_recent(self, slip: Slip) -> bool:
        return slip.id > self._state.post.last_slip

    def _bygone(self, slip: Slip) -> Passed | None:
        """A whole year's chat may be pasted. What it says of things that are settled needs nobody."""
        state = self._state
        battle = state.battles.get(slip.key) if slip.kind in OF_BATTLE else None
        if battle and battle.settled and slip.status == "read" and slip.kind != "dispute":
            is_first = not tray.latest(state, slip.player, slip.member, slip.subject)
            is_in = slip.kind != "story" or (
                is_first and has_story(battle, name_of(state, slip), tray.read(slip.meaning))
            )
            return "settled" if is_in else None
        if slip.status == "read" and slip.kind != "dispute":
            return None
        # A player may reuse an old message, and leave its first line as it was.
        turns = (slip.heading or state.turn, battle.turn if battle else 0, slip.turn * (slip.kind in OF_ARMY))
        return None if max(turns) >= state.turn - 1 or self._is_since_dispatch(slip) else "long_past"

    def _is_since_dispatch(self, slip: Slip) -> bool:
        last = self._sent_out(self._state.post.turn)[:1]
        return bool(slip.sent and last) and not is_before(slip.sent, last[0])

    def _sent_out(self, turn: int) -> list[Sent]:
        """When each dispatch of this turn was, the last first."""
        times = (datetime.fromisoformat(each.at).astimezone() for each in self._meanings.dispatches(turn))
        return [(at := each.replace(tzinfo=None).isoformat(), at) for each in times]

    def _unsure(self, slip: Slip, held: Slip, *, weak: bool) -> Message | None:
        if _says_the_same(held, slip):
            return None
        if weak:
            return message("replies.under_a_header")
        if slip.sent and not held.sent and any(not each.sent for each in self._records_of(slip)):
            return message("replies.pasted_untimed")
        is_true = held.sent and not is_ahead(held.sent, self._now)
        return message("replies.from_the_future") if is_true and is_ahead(slip.sent, self._now) else None

    def _is_outdated(self, slip: Slip, held: Slip | None) -> bool:
        # A line that he replaced before his move is not one for his next.
        first = tray.latest(self._state, slip.player, slip.member, ("army", slip.key, slip.heading))
        first = first if slip.kind in OF_ARMY and first and first.via == "post" else None
        later = (held, first, self._marked.get(_subject_mark(slip)) if self._marked else None)
        comparable = (
            each
            for each in later
            if each and is_ahead(each.sent, self._now) <= is_ahead(slip.sent, self._now)
        )
        return any(is_before(slip.sent, each.sent) for each in comparable)

    def _replace(self, slip: Slip, saved: Slip | None) -> None:
        place = _place(slip)
        self._kept.pop(place, None)
        if saved and _wording(saved) == _wording(slip) and (saved.status, slip.status) == ("read", "read"):
            slip = structs.replace(slip, meaning=saved.meaning) if slip.kind == "story" else slip
        is_later = saved and slip.sent and (not saved.sent or is_before(saved.sent, slip.sent))
        is_in = saved and _says_the_same(saved, slip) and tray.is_open(self._state, saved)
        if saved and is_in and not (is_later or self._is_gainsaid(slip, saved)):
            self._passed[place] = saved, "known"
        else:
            self._kept[place] = self._team_says[_topic(slip)] = slip


_LATE = {"result": "dispute", "dispute": "result"}


def slips_of(meanings: Meanings, writer: Person, turn: int, lines: Sequence[Written]) -> list[Slip]:
    with_result = any(meanings.reports(writer, turn, line) for line in lines)
    parts = (part for line in _stories_joined(lines) for part in meanings.parts_of(writer, turn, line))
    return [slip for line in parts for slip in meanings.of(writer, turn, line, with_result=with_result)]


def _stories_joined(lines: Sequence[Written]) -> Iterator[Written]:
    """A story that is told in several lines running is one story."""
    for (kind, _), run in groupby(lines, lambda each: (each.kind, each.subject)):
        first, *rest = run
        if kind == "story" and not any(each.misspelt for each in (first, *rest)):
            more = "".join(f" {each.body}" for each in rest)
            yield structs.replace(first, body=first.body + more, typed=first.typed + more)
        else:
            yield from (first, *rest)


def names_of(state: State, slips: Iterable[Slip]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name_of(state, each) for each in slips if each.player)) or ("?",)


def _in_doubt(slip: Slip, why: Message) -> Slip:
    return structs.replace(slip, status="doubt", why=why, offer="")


def _place(slip: Slip, *, sure: bool = False) -> object:
    """What a later line would replace. One that is in doubt replaces only its like."""
    doubt = slip.sender if slip.status == "doubt" and not sure else None
    return slip.player, slip.member, slip.subject, doubt


def _topic(slip: Slip) -> tuple[int, Subject]:
    return slip.player, slip.subject


def _wording(slip: Slip) -> object:
    return slip.player, slip.member, slip.heading, " ".join(slip.typed.casefold().split())


def _identity(slip: Slip) -> object:
    return _wording(slip), slip.kind, slip.mark, slip.sent


def _mark(writer: Person, reply: Reply) -> str:
    """Of its words, without the time and sender that every app gives differently. It is as in format 2."""
    lines = [line for line in reply.lines if line.kind] or reply.lines
    said = [((line.kind, *words_of(line.subject)), line.hint, words_of(line.body)) for line in lines]
    return _digest(f"1 {((writer.player, writer.member), reply.turn, said)!r}")


def _subject_mark(slip: Slip) -> str:
    """Under this format 2 kept the time of an empire's last word on a subject."""
    about = {
        "army": ("army", slip.key, slip.heading),
        "task": ("army", slip.key, slip.heading),
        "result": ("battle", slip.key, True),
        "story": ("story", slip.key),
        "question": ("question", str(slip.key)),
    }.get(slip.kind, (slip.kind,))
    return _digest(repr((slip.player, about)))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _says_the_same(held: Slip, slip: Slip) -> bool:
    if held.status != "read" or not slip.meaning:
        return held.kind == slip.kind and _wording(held) == _wording(slip) and held.meaning == slip.meaning
    return (held.kind, held.meaning) == (slip.kind, slip.meaning)
