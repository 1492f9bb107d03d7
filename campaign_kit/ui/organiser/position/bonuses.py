"""Relics, bonus points, and any other effect."""

from typing import Any

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.grants import GrantEffects, RemoveEffect
from campaign_kit.rules.core.edits.people import SetPlayer
from campaign_kit.rules.core.vocabulary import VOCABULARY, Effect
from campaign_kit.ui.kit import FieldError, Form, organiser_handler

from ..desk import Tool
from ..effects import picked_effects

_SPANS = ("turn", "season", "never")


class Relics(Tool):
    template = "relics.html"

    @property
    def is_offered(self) -> bool:
        return self.state.has("relics")

    @organiser_handler
    def set_relics(self, form: Form) -> str:
        return self.send(SetPlayer(form.number("player"), relics=form.number("relics", 0, limits.RELICS)))

    @organiser_handler
    def count_relic(self, form: Form) -> str:
        player = self.state.find("players", form.number("player"))
        return self.send(SetPlayer(player.id, relics=player.relics + form.choice("by", (-1, 1))))


class Bonuses(Tool):
    def context(self) -> dict[str, Any]:
        spans = [span for span in _SPANS if span != "season" or self.state.has("seasons")]
        return {"player": self.desk.whose, "in_force": self.state.in_force(), "spans": spans}

    @organiser_handler
    def add_points(self, form: Form) -> str:
        points = Effect("points", form.number("points", 1, VOCABULARY["points"].high))
        return self.send(GrantEffects(form.number("player"), (points,), form.text("name")))

    @organiser_handler
    def add_effects(self, form: Form) -> str:
        until = form.choice("until", ("once", *_SPANS))
        if not (effects := picked_effects(form, "events" if until == "once" else "races")):
            raise FieldError("effect-0", "position.no_effect")
        name, text = form.text("name"), form.text("text")
        return self.send(GrantEffects(form.number("player"), effects, name, text, until))  # type: ignore[arg-type]

    @organiser_handler
    def remove_effect(self, form: Form) -> str:
        return self.send(RemoveEffect(form.number("lasting")), form)
