"""What the replies have left open, and the organiser's ways past it."""

from typing import Any

from campaign_kit.replies.receipt import awaited
from campaign_kit.rules.core.actions import Edit, battle_label
from campaign_kit.rules.core.edits.lateness import PostponeBattle, why_not_postponed
from campaign_kit.rules.core.edits.pastes import UpholdAccount
from campaign_kit.rules.core.edits.post import accounts_of, disagreement
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.ui.kit import Form, View, organiser_handler


class Waiting(View):
    def context(self) -> dict[str, Any]:
        keeper = self.keeper
        state = keeper.state
        is_out = state.post.turn == state.turn and not state.clock.over
        sent = keeper.store.state_at(state.post.revision).battles if is_out else {}
        unplayed = [each for each in state.battles.values() if not each.settled]
        return {
            "state": state,
            "awaited": awaited(keeper),
            "differing": [
                (each.id, said, [account.player for account in accounts_of(state, each.id)])
                for each in unplayed
                if (said := disagreement(state, each.id))
            ],
            "unreported": [
                (each.id, battle_label(state, each.id))
                for each in unplayed
                if each.id in sent and not accounts_of(state, each.id) and not why_not_postponed(state, each)
            ],
        }

    @organiser_handler
    def answer_for_absent(self, form: Form) -> Message:
        played = self.keeper.post.answer_for_absent(self.actor.author)
        return message("take_in.answered" if played else "take_in.only_results")

    @organiser_handler
    def uphold(self, form: Form) -> None:
        self._and_play_on(UpholdAccount(form.number("battle"), form.number("player")))

    @organiser_handler
    def postpone(self, form: Form) -> None:
        self._and_play_on(PostponeBattle(form.number("battle")))

    def _and_play_on(self, edit: Edit) -> None:
        with self.keeper.together():
            self.actor.do(edit)
            self.keeper.post.play_on(self.actor.author)
