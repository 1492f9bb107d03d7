"""For the organiser: what the turn still waits for, and going on without it."""

from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.agenda import holding_steps, is_battle
from campaign_kit.rules.core.edits.lateness import EndDispute, PostponeBattle, why_not_postponed
from campaign_kit.rules.core.edits.post import (
    SettleAccounts,
    account_words,
    accounts_of,
    disagreement,
    silent_sides,
)
from campaign_kit.rules.core.holders import side_title
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.ui.kit import Form, View, organiser_handler


class Absence(View):
    def context(self) -> dict[str, Any]:
        state, post = self.keeper.state, self.keeper.post
        due = (state.battles[step.battle or 0] for step in holding_steps(state) if is_battle(step))
        reported = (each for each in state.battles.values() if accounts_of(state, each.id))
        handed_in = self.keeper.orders.handed_in(state.turn)
        unanswered = [each for each in post.questions() if each.answer is None and not each.can_wait]
        by_post = state.post.turn == state.turn
        return {
            "state": state,
            "by_post": by_post,
            "finished": post.awaits_dispatch,
            "revision": self.keeper.store.revision,
            "no_orders": [
                each.name
                for each in state.players.values()
                if by_post and post.wants_orders(each.id) and each.id not in handed_in
            ],
            "no_answer": [
                self.say("absence.numbered", player=state.name(each.player), number=each.number)
                for each in unanswered
            ],
            "battles": [self._battle(key) for key in dict.fromkeys(b.id for b in (*due, *reported))],
            "whom": [
                ("", self.say("absence.everybody")),
                *((each.id, each.name) for each in state.players.values() if not each.left),
            ],
        }

    def _battle(self, key: int) -> dict[str, Any]:
        state = self.keeper.state
        return {
            "id": key,
            "label": battle_label(state, key),
            "accounts": [(each.player, account_words(state, each)) for each in accounts_of(state, key)],
            "silent": tuple(
                side_title(state, state.battles[key].side(each)) for each in silent_sides(state, key)
            ),
            "differ": disagreement(state, key) is not None,
            "may_postpone": why_not_postponed(state, state.battles[key]) is None,
        }

    @organiser_handler
    def answer_for_absent(self, form: Form) -> Message:
        """A second press, or one from a stale screen, must not play the next turn for everybody."""
        with self.keeper.lock:
            if form.number("revision") != self.keeper.store.revision:
                raise CampaignError("seat.moved_on")
            player = form.choice("player", (None, *self.state.players)) if "player" in form else None
            played = self.keeper.post.answer_for_absent(self.actor.author, [player] if player else ())
        return message("absence.answered" if played else "absence.nothing_to_answer", count=len(played))

    @organiser_handler
    def take_account(self, form: Form) -> Message | None:
        return self._then_play_on(SettleAccounts(form.number("battle"), form.number("player")))

    @organiser_handler
    def postpone(self, form: Form) -> Message | None:
        return self._then_play_on(PostponeBattle(form.number("battle")))

    def _then_play_on(self, edit: SettleAccounts | PostponeBattle) -> Message | None:
        return self.keeper.post.do(self.actor.author, edit).headline


class Disputes(View):
    """Above whatever tab she has open."""

    template = "disputes.html"

    def context(self) -> dict[str, Any]:
        state = self.state
        disputed = (battle for battle in state.battles.values() if battle.disputes)
        return {"state": state, "disputed": [(each, battle_label(state, each.id)) for each in disputed]}

    @organiser_handler
    def uphold(self, form: Form) -> Message | None:
        return self.actor.do(EndDispute(form.number("battle"))).headline
