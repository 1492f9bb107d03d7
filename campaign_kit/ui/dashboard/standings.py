"""Who leads."""

from typing import Any

from campaign_kit.ui.kit import View


class Standings(View):
    def context(self) -> dict[str, Any]:
        return {"state": self.state}
