"""The organiser's powers, in names and labels. Each method makes one edit, which can be undone."""

from .absence import AbsencePowers
from .battles import BattlePowers
from .materials import MaterialPowers
from .own import OwnPowers
from .people import PeoplePowers
from .position import PositionPowers
from .replies import ReplyPowers
from .teams import TeamPowers
from .tracing import TracingPowers
from .turn import TurnPowers

__all__ = ["Organiser"]


class Organiser(
    PositionPowers,
    PeoplePowers,
    TeamPowers,
    TurnPowers,
    BattlePowers,
    AbsencePowers,
    MaterialPowers,
    TracingPowers,
    OwnPowers,
    ReplyPowers,
):
    """Get it from `campaign.organiser`.

    A player is a name, a hex a label such as "B7", an army a name such as "Ann II", and a battle its number
    or its players' names. `reason` goes in the log. An edit that breaks a rule goes ahead, and returns its
    warnings; one that makes no sense raises CampaignError and changes nothing.
    """

    def __repr__(self) -> str:
        return f"<Organiser of {self._state.about.name!r}>"
