"""Play by post: sending the turn out, holding the replies, and playing on as far as they reach."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.rules.badlands.ahead import rolled_events
from campaign_kit.rules.badlands.events import take_rolled
from campaign_kit.rules.badlands.orders import next_move
from campaign_kit.rules.badlands.standing import standing_answer
from campaign_kit.rules.badlands.tasks import rule_of
from campaign_kit.rules.core.actions import Action, Edit
from campaign_kit.rules.core.agenda import KINDS
from campaign_kit.rules.core.edits.post import HoldAccount, HoldAnswer, SendOut, SettleAccounts, accounts_of
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.post import Account, Post
from campaign_kit.rules.core.questions import Choice, choices, held_answer, objection, paired, written
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import Row
from campaign_kit.storage.store import Author, Entry

from .arguments import well_formed
from .decision import OpenDecision
from .playing_on import PlayingOn

if TYPE_CHECKING:
    from .keeper import Keeper


@dataclass(frozen=True, eq=False)
class _Ahead(OpenDecision):
    """It may not be open yet, so its options are addressed to no step."""

    choice: Choice = field(kw_only=True)

    @property
    def prompt(self) -> Message:
        if rule_of(self.step) is take_rolled:  # it is a question only for one who may swap
            return message("prompt.swap_dice", player=self.state.name(self.step.player))
        return self.choice.prompt

    @property
    def options(self) -> tuple[Action, ...]:
        return self.choice.options


@dataclass(frozen=True)
class Question:
    """`answer` is the one that is held for it. One that `can_wait` holds nothing up."""

    number: int
    player: int
    decision: OpenDecision
    answer: Action | None
    can_wait: bool


class PostOffice:
    """Only an organiser may use what changes anything."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._store = keeper, keeper.store
        self._listed: tuple[State | None, list[Question]] = (None, [])

    # Out

    def send_out(self, author: Author) -> Post:
        """A second press with nothing in between sends the same dispatch."""
        with self._keeper.lock:
            _require_organiser(author)
            last = self._store.history.last_done
            if not last or last.revision != self._store.state.post.revision:
                with self._keeper.together():
                    self._keeper.commit(author, SendOut(self._store.revision + 1, self._last_number() + 1))
            return self._store.state.post

    def _last_number(self) -> int:
        """Of all that were ever sent, since a dispatch that is undone has still been read."""
        changes = (change for entry in self._store.entries for change in entry.changes)
        posts = (change.after for change in changes if change.collection == "post")
        return max((question.number for post in posts for question in post.questions), default=0)

    def questions(self, player: int | None = None, *, covered: bool = False) -> list[Question]:
        """Those sent out and not played yet. With `covered`, also those that a standing answer settles."""
        state, listed = self._listed
        if state is not self._store.state:
            state = self._store.state
            listed = [
                Question(
                    asked.number,
                    asked.player,
                    _Ahead(choice.state, choice.step, 0, choice=choice),
                    held_answer(asked),
                    KINDS[asked.kind].can_wait,
                )
                for choice, asked in paired(state, choices(state) if state.post.questions else ())
                if asked
            ]
            self._listed = state, listed
        own = (each for each in listed if player in (None, each.player))
        return sorted((each for each in own if covered or not self._is_covered(each)), key=lambda q: q.number)

    def _is_covered(self, question: Question) -> bool:
        decision, given = question.decision, self._keeper.standing.of(question.player)
        return standing_answer(decision.state, decision.step, given) is not None

    def events(self) -> dict[int, tuple[int, Row]]:
        """By player, the roll and row of each event that is rolled and not resolved."""
        return rolled_events(self._store.state)

    def wants_orders(self, player: int) -> bool:
        """Whether his move of this turn is still to come."""
        state = self._store.state
        playing = state.has("orders") and state.plays(player) and not (state.clock.over or state.setting_up)
        return playing and next_move(state, player) == state.turn

    # Back

    def answer(self, author: Author, number: int, action: Action) -> bool:
        """Holds an answer until its question is due. False if that one is held already."""
        with self._keeper.lock:
            _require_organiser(author)
            question = next((each for each in self.questions(covered=True) if each.number == number), None)
            if question is None:
                raise CampaignError("refusal.no_such_question", number=number)
            action, decision = structs.replace(well_formed(action), step=0, stamp=0), question.decision
            if action not in decision.options:
                typed = type(action) in KINDS[decision.step.kind].free
                unlisted = message("refusal.not_an_option", rule=message(f"rule.{decision.step.kind}"))
                if why := objection(decision.state, decision.step, action) if typed else unlisted:
                    raise CampaignError(why)
            if action == question.answer:
                return False
            self._keeper.act(author, HoldAnswer(number, written(action)))
            return True

    def report(self, author: Author, account: Account) -> bool:
        """Holds one side's report until the other's is in. False if that one is held already."""
        with self._keeper.lock:
            _require_organiser(author)
            if well_formed(account) in accounts_of(self._store.state, account.battle):
                return False
            self._keeper.act(author, HoldAccount(account))
            return True

    def play_on(self, author: Author) -> list[Entry]:
        """As far as the replies reach, and no further than the turn's end. Returns what was played."""
        return self._play(author, ())

    def do(self, author: Author, edit: Edit, reason: str = "") -> Entry:
        """An edit that may be all that the replies were waiting for. Straight after them, play goes on."""
        state, last = self._store.state, self._store.history.last_done
        if not (isinstance(edit, SettleAccounts) or (state.post.turn and last and last.joined)):
            return self._keeper.act(author, edit, reason=reason)
        with self._keeper.together():
            entry = self._keeper.act(author, edit, reason=reason)
            if self._store.state.turn == state.turn:
                self.play_on(author)
            return entry

    def answer_for_absent(self, author: Author, players: Collection[int] = ()) -> list[Entry]:
        """Plays on, and answers for these players, or for all, whatever they have left open but a result."""
        if self.awaits_dispatch and not players:
            return []
        return self._play(author, players or (None, *self._store.state.players))

    @property
    def awaits_dispatch(self) -> bool:
        """The replies have finished their turn, and nobody has heard of the new one, so nobody is absent."""
        state = self._store.state
        if not state.post.turn or state.post.turn != state.turn - 1:
            return False
        since = takewhile(lambda each: each.turn == state.turn, self._store.undoable)
        return not any(each.kind == "play" and not each.joined for each in since)

    def _play(self, author: Author, absent: Collection[int | None]) -> list[Entry]:
        with self._keeper.together():
            _require_organiser(author)
            start = self._store.revision
            PlayingOn(self._keeper, author, absent).run()
            return list(self._store.entries[start + 1 :])


def _require_organiser(author: Author) -> None:
    if author.player is not None:
        raise CampaignError("seat.organiser_only")
