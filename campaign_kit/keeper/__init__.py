"""The one writer of a campaign, in records and ids: what the screens, exports and bots stand on."""

from .actor import Actor
from .decision import OpenDecision
from .keeper import Keeper

__all__ = ["Actor", "Keeper", "OpenDecision"]
