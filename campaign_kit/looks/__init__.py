"""How a campaign looks. A look is a folder that owns its colours, signs, terrain, terms and stylesheet."""

from campaign_kit.rules.core.state import State

from .look import Look
from .parchment import Parchment

__all__ = ["LOOKS", "USUAL", "Look", "look_of"]

USUAL: Look = Parchment()
LOOKS = {look.name: look for look in (USUAL,)}


def look_of(state: State) -> Look:
    return LOOKS.get(state.about.look, USUAL)
