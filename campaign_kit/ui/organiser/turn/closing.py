"""Going on to the next phase without what is missing."""

from typing import Any

from campaign_kit.rules.core import engine
from campaign_kit.rules.core.agenda import KINDS
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.edits.calendar import ClosePhase
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.records import PHASES
from campaign_kit.ui.kit import Form, organiser_handler

from ..section import Section


class Closing(Section):
    def depends(self) -> object:
        return self.campaign.revision, self.sent

    def context(self) -> dict[str, Any]:
        state = self.state
        dropped: dict[str, list[object]] = {"battles": [], "choices": [], "rolls": []}
        if state.steps and state.clock.phase != "setup":
            trial = engine.play(state, ClosePhase(state.turn, state.clock.phase), TableDice(()))
            for told in (line.message for line in trial.lines):
                if told.key == "log.not_played":
                    dropped["battles"].append(told.values["battle"])
                elif told.key == "log.skipped" and isinstance(asked := told.values["what"], Message):
                    is_roll = KINDS[asked.key.removeprefix("prompt.")].roll
                    dropped["rolls" if is_roll else "choices"].append(asked)
        return {"state": state, "dropped": dropped}

    @organiser_handler
    def close_phase(self, form: Form) -> str:
        edit = ClosePhase(form.number("turn"), form.choice("phase", PHASES), roll=form.flag("roll"))
        return self.send(edit, form)
