"""Who leads."""

from typing import Any

from campaign_kit.rules.core.players import standings
from campaign_kit.ui.kit import View


class Standings(View):
    def context(self) -> dict[str, Any]:
        state = self.state
        return {"state": state, "scores": standings(state)}
