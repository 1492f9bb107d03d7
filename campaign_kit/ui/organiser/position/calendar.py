"""Going to a turn and a phase, once the position is typed in."""

from typing import Any

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.calendar import GoTo
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.ui.kit import Form, organiser_handler

from ..desk import Tool


class Calendar(Tool):
    def context(self) -> dict[str, Any]:
        return {"phases": self.state.phases, "gaps": self._gaps()}

    @organiser_handler
    def go_to(self, form: Form) -> str:
        return self.send(
            GoTo(form.number("turn", 1, limits.TURNS), form.choice("phase", self.state.phases)), form
        )

    def _gaps(self) -> list[Message]:
        """What she may have forgotten to type in."""
        state = self.state
        players = [each for each in state.players.values() if not each.left]
        armies = [army for each in players for army in state.armies_of(each.id)]
        missing = {
            "capital": tuple(each.name for each in players if not state.capital(each.id)),
            "armies": tuple(
                state.army_name(army.id)
                for army in armies
                if not army.hex and not army.removed and state.has("armies")
            ),
            "bonds": tuple(
                each.name for each in players if not each.ally and not each.enemy and state.has("allies")
            ),
        }
        gaps = [message(f"position.without_{what}", names=names) for what, names in missing.items() if names]
        return (
            gaps
            if state.clock.citadel or not state.has("citadel")
            else [*gaps, message("position.without_citadel")]
        )
