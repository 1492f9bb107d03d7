"""Which turn it is, what the campaign is called, how it looks, and when it ends."""

from typing import Any

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.calendar import EndCampaign, GoTo, SetAbout
from campaign_kit.rules.core.losses import doubt_of
from campaign_kit.rules.core.messages import joined, message
from campaign_kit.rules.core.players import standings
from campaign_kit.rules.core.records import SETUP
from campaign_kit.ui.kit import Form, organiser_handler

from ..section import Section


class Calendar(Section):
    def context(self) -> dict[str, Any]:
        state = self.state
        return {
            "state": state,
            "phases": self.options("phase", (SETUP, *self.state.phases)),
            "leaders": [state.name(score.player) for score in standings(state) if score.place == 1],
        }

    @organiser_handler
    def go_to(self, form: Form) -> str:
        return self.send(GoTo(form.number("turn", 1, limits.TURNS), form.text("phase")), form)

    @organiser_handler
    def describe(self, form: Form) -> str:
        typed: dict[str, Any] = {"name": form.name("name"), "deadline": form.text("deadline")}
        typed["look"] = form.text("look") or self.state.about.look
        changes = {field: text for field, text in typed.items() if text != getattr(self.state.about, field)}
        return self.send(SetAbout(**changes), form)

    @organiser_handler
    def end(self, form: Form) -> str:
        edit, sure = EndCampaign(tuple(form.numbers("winner"))), message("calendar.end_sure")
        lost = doubt_of(self.keeper.state, edit)
        form.confirm(joined("loss.and", [lost, sure]) if lost else sure)
        return self.send(edit, form)
