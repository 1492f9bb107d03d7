"""All that players have said beforehand, as the rules' one `Deputy`: replies, standing answers and orders."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

import msgspec

from campaign_kit.errors import CampaignError
from campaign_kit.rules.badlands.order_answers import answer_from
from campaign_kit.rules.badlands.order_regrets import passed_over, regrets
from campaign_kit.rules.badlands.orders import TurnOrders
from campaign_kit.rules.badlands.standing import standing_answer
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.agenda import answerer, chosen_for, open_steps, sensible
from campaign_kit.rules.core.deputy import Answer
from campaign_kit.rules.core.messages import Line, Message, message
from campaign_kit.rules.core.questions import held_answer, objection
from campaign_kit.rules.core.records import Step
from campaign_kit.rules.core.state import State
from campaign_kit.storage.store import Author

if TYPE_CHECKING:
    from .keeper import Keeper

_log = logging.getLogger(__name__)
MOST_AT_ONCE = 2_000  # a club's table may send a roll back to itself for ever


class Deputies:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._store = keeper, keeper.store
        self._reopened: tuple[int, frozenset[int]] = (-1, frozenset())
        self._looked_at = 0

    def carry_out(self) -> None:
        """Never raises: the action before it is saved, and the decision is still open to people."""
        if not (self._keeper.orders or self._keeper.standing or self._store.state.post.questions):
            return
        with self._keeper.lock:
            try:
                for _ in range(MOST_AT_ONCE):
                    if not any(map(self.play, open_steps(self._store.state))):
                        return
            except CampaignError as error:
                _log.warning("Orders in advance were not carried out: %s", error)

    def play(self, step: Step, *, afresh: bool = False) -> bool:
        """Answers in its player's name, if he has said how. `afresh` heeds no undo that stopped here."""
        state = self._store.state
        answer = self.answer(state, step, afresh=afresh)
        if answer:
            player = answerer(state, step)
            self.commit(Author(state.name(player), player), step, answer)
        return answer is not None

    def commit(self, author: Author, step: Step, answer: Answer) -> None:
        action = msgspec.structs.replace(answer.action, step=step.id, stamp=self._store.stamps[step.id])
        preface = [Line(self._store.state.turn, step.phase, each) for each in answer.notes]
        self._keeper.commit(author, action, preface=preface)

    def answer(self, state: State, step: Step, *, afresh: bool = False) -> Answer | None:
        """A reply that has become illegal gives way to a standing answer, or else to the sensible one."""
        player = answerer(state, step)
        if player is None:
            return None
        held = held_answer(state.post.question_for(step, state.turn))
        if held is None or (not afresh and self._was_taken_back(step, 0)):
            return self._usual(state, step, player, afresh)
        if (why := objection(state, step, held)) is None:
            return Answer(held, (message("log.by_reply", player=state.name(player)),))
        lapsed = message("warning.answer_lapsed", player=state.name(player), why=why)
        if usual := self._usual(state, step, player, afresh):
            return Answer(usual.action, (lapsed, *usual.notes))
        action = sensible(state, step)
        return Answer(action, (lapsed, chosen_for(state, step, action))) if action else None

    def regrets(self, state: State, step: Step, action: Action | None) -> list[Message]:
        orders = self._orders(state, step)
        return regrets(state, step, orders, action) if orders else []

    def passed_over(self, state: State, turn: int, phase: str) -> list[Message]:
        given = (each for player in state.players for each in self._keeper.orders.of(player))
        return [line for each in given for line in passed_over(state, each, turn, phase)]

    def _usual(self, state: State, step: Step, player: int, afresh: bool) -> Answer | None:
        if self._keeper.standing:
            given = self._keeper.standing.of(player)
            answer = standing_answer(state, step, given)
            if answer and (afresh or not self._was_taken_back(step, given.entry)):
                return answer
        orders = self._orders(state, step, afresh)
        return answer_from(state, step, orders) if orders else None

    def _orders(self, state: State, step: Step, afresh: bool = False) -> TurnOrders | None:
        player = answerer(state, step)
        orders = self._keeper.orders.for_turn(player, state.turn) if state.plays(player) else None
        return orders if orders and (afresh or not self._was_taken_back(step, orders.since)) else None

    def _was_taken_back(self, step: Step, since: int) -> bool:
        """A decision at which an undo stopped waits for a person, or for the word to be given again."""
        store = self._store
        for revision in range(store.revision, self._looked_at, -1):
            if store.entries[revision].kind in ("undo", "redo"):
                self._reopened = revision, frozenset(each.id for each in open_steps(store.state_at(revision)))
                break
        self._looked_at = store.revision
        revision, steps = self._reopened
        return revision > since and step.id in steps
