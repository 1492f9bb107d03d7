"""What each player has of each counter."""

from typing import Any

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.counters import count_of
from campaign_kit.rules.core.edits.own import SetCount
from campaign_kit.ui.kit import Form, organiser_handler

from ..desk import Tool


class Counters(Tool):
    @property
    def is_offered(self) -> bool:
        return bool(self.state.counters)

    def context(self) -> dict[str, Any]:
        return {"count_of": count_of}

    @organiser_handler
    def set_count(self, form: Form) -> str:
        amount = form.number("amount", -limits.POINTS, limits.POINTS)
        relative = amount < 0 or form.text("amount").startswith("+")
        with form.about("amount"):
            return self.send(SetCount(form.number("player"), form.text("counter"), amount, relative))
