"""The questions that clubs ask most, answered with the notebook's own charts."""

from typing import Any

from markupsafe import Markup

from campaign_kit.analysis.charts import figure_of, style
from campaign_kit.analysis.questions import Analysis
from campaign_kit.ui.kit import View


class ChartsView(View):
    def depends(self) -> object:
        return self.keeper.revision

    def context(self) -> dict[str, Any]:
        # Drawn once for all the tabs that read one language.
        memo, key = self.keeper.state.memo, ("charts", self.keeper.revision, self.visit.language)
        if key not in memo:
            ask = Analysis(self.keeper, self.visit.language)
            asked = (
                ask.growth,
                ask.head_to_head,
                ask.dice_luck,
                ask.contested_hexes,
                ask.mine_yields,
                ask.points_edge,
            )
            memo[key] = {"style": Markup(style()), "charts": [Markup(figure_of(chart())) for chart in asked]}
        return memo[key]
