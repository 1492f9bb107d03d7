"""Any battle: added, changed, forfeited, written down or put right."""

from typing import Any

from campaign_kit.rules.core.actions import Report, battle_label, team_name
from campaign_kit.rules.core.edits.battles import CallOffBattle, SettleBattle
from campaign_kit.ui.kit import Form, Visit, organiser_handler

from ..section import Section
from .correcting import Correcting
from .planning import Planner


class BattlesSection(Section):
    template = "battles.html"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.planner = Planner(visit)
        self.correcting = Correcting(visit)

    def context(self) -> dict[str, Any]:
        return {
            "state": self.state,
            "awaited": [battle for battle in self.state.battles.values() if not battle.settled],
            "battle_label": battle_label,
            "team_name": team_name,
        }

    @organiser_handler
    def forfeit(self, form: Form) -> str:
        return self.send(
            SettleBattle(form.number("battle"), Report(form.number("winner"), forfeit=True)), form
        )

    @organiser_handler
    def call_off(self, form: Form) -> str:
        return self.send(CallOffBattle(form.number("battle")), form)

    @organiser_handler
    def change(self, form: Form) -> None:
        self.planner.change(self.state.find("battles", form.number("battle")))
