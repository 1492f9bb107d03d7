"""Play by post: what the last dispatch asked, and the replies that wait to be played."""

from .messages import Text
from .records import Record, Step


class Question(Record, frozen=True):
    """With no `step` it is foreseen: the player's next choice of this kind that `source` brings this turn."""

    number: int
    player: int
    kind: str
    step: int = 0
    source: Text = Text()
    answer: tuple[str, str] | None = None  # the kind of action, and its fields as JSON


class Account(Record, frozen=True):
    """One side's report of a battle. No winner is a draw."""

    battle: int
    player: int
    winner: int | None
    points: int | None = None
    scores: tuple[tuple[int, int], ...] = ()  # (player, score)
    fallen: tuple[int, ...] = ()
    duels: tuple[int, ...] = ()
    story: str = ""
    storm: bool = False
    member: int | None = None
    forfeit: bool = False
    margin: int = 0
    date: str = ""


class Paste(Record, frozen=True):
    """Replies that were taken together. Each leaves a mark, by which it is known if it is pasted again.

    `sent` has a mark for the topic of each line whose time is known, and that time.
    """

    id: int
    marks: tuple[str, ...]
    sent: tuple[tuple[str, str, str], ...] = ()


class Post(Record, frozen=True):
    """`revision` is that of the last dispatch, and `since` that of the one before. Either is 0 for none."""

    turn: int = 0
    revision: int = 0
    since: int = 0
    questions: tuple[Question, ...] = ()  # each until it is played
    accounts: tuple[Account, ...] = ()

    def question_for(self, step: Step, turn: int, taken: frozenset[int] = frozenset()) -> Question | None:
        """The question that this step is, of those whose numbers are not `taken`."""
        free = [each for each in self.questions if each.kind == step.kind and each.number not in taken]
        fitting = [each for each in free if each.step == step.id]
        if step.source and turn == self.turn:
            foreseen = (0, step.player, step.source.name)
            fitting += [each for each in free if (each.step, each.player, each.source) == foreseen]
        return next(iter(fitting), None)
