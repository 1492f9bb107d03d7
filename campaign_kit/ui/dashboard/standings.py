"""Who leads."""

from typing import Any

from campaign_kit.rules.core.players import standings
from campaign_kit.ui.kit import View


class Standings(View):
    def depends(self) -> object:
        state = self.keeper.state
        return state.players, standings(state)

    def context(self) -> dict[str, Any]:
        state = self.keeper.state
        return {"state": state, "scores": standings(state)}
