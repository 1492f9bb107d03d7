"""For the organiser: what the turn still waits for, and going on without it."""

from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import post
from campaign_kit.replies.telling import awaited
from campaign_kit.rules.core import accounts, tray
from campaign_kit.rules.core.actions import Edit, battle_label
from campaign_kit.rules.core.agenda import holding_steps, is_battle
from campaign_kit.rules.core.edits.lateness import PostponeBattle, why_not_postponed
from campaign_kit.rules.core.edits.post import TakeReport
from campaign_kit.rules.core.holders import side_title
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.ui.kit import Form, View, Visit, organiser_handler


class Absence(View):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.unfought = Unfought(visit)

    def context(self) -> dict[str, Any]:
        history = self.keeper.store.history
        state = history.state
        return {
            "state": state,
            "by_post": tray.is_sent_out(state),
            "finished": post.awaits_dispatch(history),
            "revision": history.revision,
            "silent": [state.name(each) for each in awaited(state)],
            "whom": [
                ("", self.say("absence.everybody")),
                *((each.id, each.name) for each in state.players.values() if not each.left),
            ],
        }

    @organiser_handler
    def answer_for_absent(self, form: Form) -> Message:
        """A second press, or one from a stale screen, must not play the next turn for everybody."""
        with self.actor.batch(whole=True) as batch:
            if form.number("revision") != batch.revision:
                raise CampaignError("seat.moved_on")
            player = form.choice("player", (None, *batch.state.players)) if "player" in form else None
            post.answer_for_absent(batch, [player] if player else ())
        count = sum(each.kind == "play" for each in batch.entries) or len(batch.entries)
        return message("absence.answered" if count else "absence.nothing_to_answer", count=count)


class Unfought(View):
    """The battles that lack a report, or whose reports differ."""

    template = "unfought.html"

    def context(self) -> dict[str, Any]:
        state = self.keeper.state
        due = (step.battle or 0 for step in holding_steps(state) if is_battle(step))
        reported = (each for each in state.battles if accounts.reports_of(state, each))
        battles = map(self._battle, dict.fromkeys((*due, *reported)))
        return {"battles": [each for each in battles if each["silent"] or each["accounts"]]}

    def _battle(self, key: int) -> dict[str, Any]:
        state = self.keeper.state
        reports, differ = accounts.reports_of(state, key), accounts.disagree(state, key)
        is_contested = differ or any(accounts.is_overruled(state, each) for each in reports)
        silent = accounts.silent_sides(state, key)
        said = [
            (each, accounts.account_words(state, key, accounts.account_of(state, each)))
            for each in reports
            if is_contested
        ]
        return {
            "id": key,
            "label": battle_label(state, key),
            "accounts": [
                (
                    each.player,
                    message(
                        "absence.says" if may_take else "absence.taken",
                        player=state.name(each.player),
                        what=words,
                    ),
                    may_take,
                )
                for each, words in said
                for may_take in [differ or accounts.is_overruled(state, each)]
            ],
            "silent": tuple(side_title(state, state.battles[key].side(each)) for each in silent),
            "differ": differ,
            "may_postpone": bool(silent or differ) and why_not_postponed(state, state.battles[key]) is None,
        }

    @organiser_handler
    def take_account(self, form: Form) -> Message | None:
        return self._clear_the_way(TakeReport(form.number("battle"), form.number("player")))

    @organiser_handler
    def postpone(self, form: Form) -> Message | None:
        return self._clear_the_way(PostponeBattle(form.number("battle")))

    def _clear_the_way(self, edit: Edit) -> Message | None:
        with self.actor.batch() as batch:
            return post.clear_the_way(batch, edit).headline
