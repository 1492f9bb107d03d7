"""The records of play by post: what a dispatch asked, the lines that came back, and what became of each."""

from typing import Literal

from .messages import Message, Text
from .records import Record, Step

# When a message was sent, as far as its app tells, in ISO form. "3/4" is two days, so there are two
# readings: with the day first, and with the month first. One that cannot be is "".
Sent = tuple[str, str]
Subject = tuple[str, int, int]

OF_BATTLE = ("result", "dispute", "size", "date", "story")  # kinds of slip
OF_ARMY = ("army", "task")
OF_ONE_PERSON = ("story", "language")  # no team-mate's line replaces these


class Question(Record, frozen=True):
    """With no `step` it is foreseen: the player's next choice of this kind that `source` brings.

    That is in its `battle`, or with none in this turn.
    """

    number: int
    player: int
    kind: str
    step: int = 0
    source: Text = Text()
    done: bool = False
    battle: int = 0

    @property
    def series(self) -> object:
        return self.player, self.kind, self.source, self.battle


class Post(Record, frozen=True):
    """The last dispatch. `revision` is 0 for none."""

    turn: int = 0
    revision: int = 0
    questions: tuple[Question, ...] = ()
    setup: bool = False  # it was sent before the first turn
    last_id: int = 0  # steps up to this one were on the agenda
    last_slip: int = 0  # lines up to this one had come before it
    heirs: tuple[
        int, ...
    ] = ()  # empires that have changed hands or lost a fighter since: it did not ask them
    released: int = 0  # lines up to this one are played as their moment comes

    def question_for(self, step: Step, turn: int, taken: frozenset[int] = frozenset()) -> Question | None:
        """The question that this step is, of those whose numbers are not `taken`."""
        free = [q for q in self.questions if q.kind == step.kind and not q.done and q.number not in taken]
        fitting = [each for each in free if each.step == step.id]
        fitting += [each for each in free if not each.step and self.is_about(each, step, turn)]
        return next(iter(fitting), None)

    def is_about(self, question: Question, step: Step, turn: int) -> bool:
        is_then = question.battle == step.battle if question.battle else turn == self.turn
        return is_then and question.series == (step.player, step.kind, source_name(step), question.battle)


def source_name(step: Step) -> Text:
    return step.source.name if step.source else Text()


class Slip(Record, frozen=True):
    """One line of somebody's: an army's orders, a result, an answer. A later one replaces it.

    | kind | key | turn | meaning |
    |---|---|---|---|
    | army, task | the army | of the move | its orders; a task is only what it does where it stands |
    | sheet | | of the move | true where whole orders follow, or nothing where they are withdrawn |
    | result | the battle | | an `Account`, or nothing for "not played yet" |
    | dispute, size, date, story | the battle | | a reason, an `Agree`, a day, text |
    | question | its number | | the wishes, best first |
    | language, or a standing answer's name | | | its value |
    | left | the battle under whose story it stood | | nothing: it is left over |

    A key below 0 stands for something that the line named and the campaign does not have.
    """

    id: int
    player: int  # 0 where the reply names nobody who plays
    kind: str
    key: int = 0
    turn: int = 0
    meaning: str = ""  # as JSON
    member: int | None = None
    hand_overs: int | None = None  # of the empire, since an heir does not get it
    # One to "mend" is refused, and is his latest all the same. One in "doubt" waits for the organiser.
    # One that was "replaced" before it came in is kept only to be known if it is pasted again.
    # "talk" followed a reply, and is only shown to the organiser.
    status: Literal["read", "mend", "doubt", "replaced", "talk"] = "read"
    why: Message | None = None
    offer: str = ""  # the line as it was probably meant
    via: Literal["post", "player", "organiser"] = "post"
    sender: str = ""  # his name in the chat, or the organiser's who wrote it for him
    sent: Sent | None = None
    heading: int = 0  # the turn that its reply named
    typed: str = ""
    mark: str = ""  # of its whole reply
    sealed: bool = False
    post: str | None = None  # where the army stood, or "" off the map
    slid: tuple[int, int] | None = None  # the map's, when its hexes were named

    @property
    def subject(self) -> Subject:
        return self.kind, self.key, self.turn


class Upshot(Record, frozen=True):
    """What became of one part of a line, such as an army's move or a second choice."""

    kind: Literal["played", "short", "lapsed", "unneeded", "untold"]  # the last has nothing to tell
    what: Message | None = None
    why: Message | None = None
    part: str = ""


class Fate(Record, frozen=True):
    """Of the slip with this id. One that is `void` counts as never given."""

    id: int
    upshots: tuple[Upshot, ...] = ()
    done: bool = False
    void: bool = False

    @property
    def told(self) -> tuple[Upshot, ...]:
        return tuple(each for each in self.upshots if each.kind != "untold")


def is_before(one: Sent | None, other: Sent | None) -> bool:
    """False where their times do not tell. Where two readings differ, replies are taken to be recent."""
    if not (one and other):
        return False
    pairs = [pair for pair in zip(one, other, strict=True) if all(pair)] or [(max(one), max(other))]
    first, second = max(pairs, key=min)
    known = min(len(first), len(second))
    return first[:known] < second[:known]


def is_after(slip: Slip, other: Slip) -> bool:
    """By their times, or else in the order of filing."""
    return is_before(other.sent, slip.sent) or (slip.id > other.id and not is_before(slip.sent, other.sent))
