"""How a campaign looks. A look is a folder that owns its colours, signs, terrain, terms and stylesheet."""

from functools import cache

from msgspec import structs

from campaign_kit.rules.core.state import State

from .look import Look
from .parchment import Parchment
from .plain import Plain
from .stars import PrintedStars, Stars

__all__ = ["LOOKS", "USUAL", "Look", "in_look", "look_of", "on_paper", "page_style", "screen_styles"]

USUAL: Look = Parchment()
LOOKS = {look.name: look for look in (USUAL, Stars(), Plain())}  # those that a campaign may have
_ALL = LOOKS | {look.name: look for look in (PrintedStars(),)}


def look_of(state: State) -> Look:
    return _ALL[state.about.look]


def in_look(state: State, name: str) -> State:
    """The same position, only to be drawn."""
    if state.about.look == name:
        return state
    return State(**{**state.parts(), "about": structs.replace(state.about, look=name)})


def on_paper(state: State) -> State:
    """To be drawn on a page that is printed."""
    return in_look(state, look_of(state).printed_as or state.about.look)


def page_style(look: Look) -> str:
    """For a page that stands alone."""
    return look.style() + (f"@media print {{{_ALL[look.printed_as].style()}}}" if look.printed_as else "")


@cache
def screen_styles() -> str:
    """For a page whose look may change while it is open: its root names the look in `data-look`."""
    named = "".join(look.style(f'[data-look="{name}"]') for name, look in LOOKS.items())
    return f"{USUAL.style()}@media screen {{{named}}}"
