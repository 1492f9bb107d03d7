"""Who fights whom this turn."""

from collections.abc import Callable
from typing import Any

from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.agenda import is_battle
from campaign_kit.rules.core.forces import forces
from campaign_kit.ui.kit import Form, View, Visit, derived, handler


class TurnBattles(View):
    def __init__(self, visit: Visit, decide: Callable[[int], None]) -> None:
        super().__init__(visit)
        self._decide = decide

    def context(self) -> dict[str, Any]:
        state, steps = self.state, self._open
        rows = [
            (battle, battle_label(state, battle.id), forces(state, battle), steps.get(battle.id))
            for battle in state.battles_of_turn()
        ]
        return {"state": state, "rows": rows}

    @derived
    def _open(self) -> dict[int | None, tuple[int, str]]:
        steps = (question.step for question in reversed(self.actor.pending))
        return {step.battle: (step.id, step.kind) for step in steps if is_battle(step)}

    @handler
    def decide(self, form: Form) -> None:
        self._decide(form.number("step"))
