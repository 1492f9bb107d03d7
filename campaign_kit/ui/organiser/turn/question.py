"""The decision that holds up a turn from paper, asked beside the grid with the Now card's own forms."""

from campaign_kit.keeper import OpenDecision
from campaign_kit.rules.badlands.edits.paper_sheet import questions
from campaign_kit.ui.now import NowCard


class Question(NowCard):
    template = "question.html"

    def _pick(self, mine: list[OpenDecision]) -> OpenDecision | None:
        needed = questions(self.state)
        return super()._pick([each for each in mine if each.step in needed])
