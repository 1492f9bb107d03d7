"""Keeping the turn moving: the paper grid, closing a phase, rolls out of turn, and the calendar."""

from campaign_kit.ui.kit import View, Visit
from campaign_kit.ui.now.absence import Absence

from .calendar import Calendar
from .closing import Closing
from .paper import PaperGrid
from .rolling import Rolling


class TurnSection(View):
    template = "turn.html"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.paper = PaperGrid(visit)
        self.closing = Closing(visit)
        self.absence = Absence(visit)
        self.rolling = Rolling(visit)
        self.calendar = Calendar(visit)
