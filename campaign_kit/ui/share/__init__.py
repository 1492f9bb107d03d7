"""The Share tab: the status post to copy, and everything that can be saved or printed."""

from typing import Any

import param

from campaign_kit.publish.post_styles import STYLES
from campaign_kit.publish.status_post import status_post
from campaign_kit.rules.core.edits.calendar import SetAbout
from campaign_kit.ui.kit import Form, View, Visit, handler
from campaign_kit.ui.post import PostView


class ShareView(View):
    template = "share.html"
    remembered = ("style",)

    style = param.String("txt")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.post = PostView(visit)

    def context(self) -> dict[str, Any]:
        state, style = self.keeper.state, self.style if self.style in STYLES else "txt"
        return {
            "state": state,
            "style": style,
            "styles": list(STYLES),
            "post": status_post(state, self.visit.language, style),
        }

    @handler
    def choose_style(self, form: Form) -> None:
        self.style = form.choice("style", list(STYLES))

    @handler
    def set_deadline(self, form: Form) -> None:
        deadline = form.text("deadline")
        if deadline != self.keeper.state.about.deadline:
            with form.about("deadline"):
                self.actor.do(SetAbout(deadline=deadline))
