"""The views that a user can ask for by name, each able to stand without the dashboard around it."""

from collections.abc import Callable
from typing import Any

import param
from markupsafe import Markup

from campaign_kit.rules.core.state import State
from campaign_kit.ui.armies import ArmiesView
from campaign_kit.ui.battles import BattlesView
from campaign_kit.ui.charts import ChartsView
from campaign_kit.ui.dashboard import Dashboard
from campaign_kit.ui.dashboard.standings import Standings
from campaign_kit.ui.dashboard.undo import UndoButton
from campaign_kit.ui.kit import View, Visit
from campaign_kit.ui.log import LogView
from campaign_kit.ui.now import NowCard
from campaign_kit.ui.tables import TablesView

from .map_alone import MapAlone

DrawCard = Callable[[State, str], str]  # HTML, in a language


class Alone(View):
    template = "alone.html"

    def __init__(self, visit: Visit, *views: View) -> None:
        super().__init__(visit)
        self.views = views

    def context(self) -> dict[str, Any]:
        return {"views": self.views}


class NowAlone(Alone):
    def __init__(self, visit: Visit) -> None:
        self.now = NowCard(visit)
        super().__init__(visit, self.now, UndoButton(visit))


class BattlesAlone(Alone):
    """A battle's "Report" has no Map tab to go to, so the card comes here until the battle is done with."""

    deciding = param.Boolean(False)

    def __init__(self, visit: Visit) -> None:
        self.now = NowCard(visit)
        super().__init__(visit, BattlesView(visit, self._decide))

    def catch_up(self) -> None:
        if self.deciding:
            self.now.catch_up()
            self.deciding = self.now.card is not None and self.now.card.step.battle is not None

    def context(self) -> dict[str, Any]:
        return {"views": (self.now, *self.views) if self.deciding else self.views}

    def _decide(self, step: int) -> None:
        self.now.turn_to(step)
        self.deciding = True


class CardAlone(View):
    template = "card_alone.html"

    def __init__(self, visit: Visit, draw: DrawCard) -> None:
        super().__init__(visit)
        self._draw = draw

    def context(self) -> dict[str, Any]:
        return {"card": Markup(self._draw(self.keeper.state, self.visit.language))}


def _alone(kind: Callable[[Visit], View]) -> Callable[[Visit], View]:
    return lambda visit: Alone(visit, kind(visit))


PARTS: dict[str, Callable[[Visit], View]] = {
    "dashboard": Dashboard,
    "map": MapAlone,
    "now": NowAlone,
    "standings": _alone(Standings),
    "battles": BattlesAlone,
    "armies": _alone(ArmiesView),
    "tables": _alone(TablesView),
    "charts": _alone(ChartsView),
    "log": _alone(LogView),
}
