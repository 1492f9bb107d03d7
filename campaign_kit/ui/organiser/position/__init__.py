"""The position. From left to right, the tools take a campaign from paper into the program."""

from typing import ClassVar

from campaign_kit.ui.kit import Visit

from ..desk import Desk, Tool
from .armies import Armies
from .bonuses import Bonuses, Relics
from .calendar import Calendar
from .counters import Counters
from .heroes import Heroes
from .land import Capitals, Lands, OneHex


class PositionSection(Desk):
    kinds: ClassVar[dict[str, type[Tool]]] = {
        "hex": OneHex,
        "capitals": Capitals,
        "lands": Lands,
        "armies": Armies,
        "heroes": Heroes,
        "relics": Relics,
        "counters": Counters,
        "bonuses": Bonuses,
        "calendar": Calendar,
    }

    def __init__(self, visit: Visit) -> None:
        setting_up = visit.keeper is not None and visit.keeper.state.setting_up
        super().__init__(visit, "capitals" if setting_up else "hex")
