"""Going on to the next phase without what is missing."""

from typing import Any

from msgspec import structs

from campaign_kit.rules.core import tray
from campaign_kit.rules.core.agenda import holding_steps
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.edits.calendar import ClosePhase, Missing
from campaign_kit.rules.core.losses import told
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit import Form, go_on_anyway, organiser_handler

from ..section import Section


class Closing(Section):
    def context(self) -> dict[str, Any]:
        state = self.state
        return {"state": state, "dropped": structs.asdict(_missing(state, state.turn, state.clock.phase))}

    @organiser_handler
    def close_phase(self, form: Form) -> str:
        edit = ClosePhase(form.number("turn"), form.text("phase"), roll=form.flag("roll"))
        missing = _missing(self.keeper.state, edit.turn, edit.phase)
        lost = {
            "battles": missing.battles,
            "choices": missing.choices,
            "decisions": [] if edit.roll else missing.rolls,
        }
        form.confirm(go_on_anyway(told((kind, tuple(things)) for kind, things in lost.items())))
        return self.send(edit, form)


def _missing(state: State, turn: int, phase: str) -> Missing:
    if not holding_steps(state) or state.setting_up:
        return Missing()
    return ClosePhase(turn, phase).close(Draft(tray.emptied(state, "result"), TableDice(())))
