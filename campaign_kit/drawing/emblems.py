"""Each player's coat of arms, so that colour is never the only sign of an owner."""

from typing import NamedTuple

from campaign_kit.looks import Look, look_of
from campaign_kit.rules.core.state import State

from .lettering import ink_on, paint

BESIDE = "translate(-34 0) scale(.5)"  # where an emblem stands on a place, unless it has the place to itself

# Each fills a square from -10 to 10. With a look's three fields they make sixty coats.
_CHARGES = (
    "M0-10l2.8 6.6 7.2.6-5.5 4.7 1.7 7.1-6.2-3.8-6.2 3.8 1.7-7.1-5.5-4.7 7.2-.6z",  # star
    "M3-9.3a9.5 9.5 0 1 0 6.3 13.5a7.6 7.6 0 0 1-6.3-13.5z",  # crescent
    "M-4-9h8l-2 7 7-2v8l-7-2 2 7h-8l2-7-7 2v-8l7 2z",  # cross
    "M-8 7l-2-13 6 5 4-8 4 8 6-5-2 13z",  # crown
    "M0-10l7.5 10-7.5 10-7.5-10z",  # lozenge
    "M5-10l-3 8h6l-13 12 3-8h-6z",  # lightning
    "M0-9a9 9 0 1 0 .01 0zM0-4.5a4.5 4.5 0 1 1-.01 0z",  # ring
    "M0-9l9 7v5l-9-7-9 7v-5zM0-1l9 7v4l-9-6-9 6v-4z",  # chevrons
    "M0 9c-15-10-8-22 0-14c8-8 15 4 0 14z",  # heart
    "M0-9c11 0 10 12 5 13v5h-10v-5c-5-1-6-13 5-13z"
    "M-3.5-3a2.3 2.3 0 1 0 .01 0zM3.5-3a2.3 2.3 0 1 0 .01 0z",  # skull
    "M0-10l6 8h-3l6 8h-7v4h-4v-4h-7l6-8h-3z",  # fir
    "M-9-6l3-3 6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6z",  # saltire
    "M0-10c3 6 7 8 7 13a7 7 0 0 1-14 0c0-5 4-7 7-13z",  # drop
    "M-9-8h18v8h-7v10h-4v-10h-7z",  # hammer
    "M-10 0q10-13 20 0q-10 13-20 0zM0-3.5a3.5 3.5 0 1 0 .01 0z",  # eye
    "M0-10l9 10h-6v10h-6v-10h-6z",  # arrow
    "M-8-9h16l-6 9 6 9h-16l6-9z",  # hourglass
    "M-8-8h8v16h8v-8h-16z",  # chequers
    "M-8-9h16q0 10-6 11v4l4 3h-12l4-3v-4q-6-1-6-11z",  # cup
    "M-10-6q5-5 10 0t10 0v5q-5 5-10 0t-10 0zM-10 3q5-5 10 0t10 0v5q-5 5-10 0t-10 0z",  # waves
)


class Arms(NamedTuple):
    colour: str
    ink: str
    charge: str
    shield: str
    banner: str
    look: Look

    def emblem(self) -> str:
        """About 30 units across, centred on the origin."""
        edge = self.look.palette.edge
        return (
            f'<path d="{self.shield}" fill="{self.colour}" stroke="{edge}" stroke-width="1.6"/>'
            + self.device("scale(.92)")
        )

    def device(self, transform: str) -> str:
        return f'<path d="{self.charge}" transform="{transform}" fill="{self.ink}" fill-rule="evenodd"/>'


def coat(look: Look, number: int, colour: str) -> Arms:
    field, charge = divmod(number, len(_CHARGES))
    shown = look.colour(paint(colour))
    return Arms(shown, ink_on(shown), _CHARGES[charge], *look.fields[field % len(look.fields)], look)


def arms(state: State, player: int) -> Arms:
    """Coats go by the order of joining, so a newcomer or a new name changes nobody's."""
    return coat(look_of(state), list(state.players).index(player), state.players[player].colour)


def emblem_svg(state: State, player: int, size: int = 22) -> str:
    """A player's emblem to stand beside their name in a page, `size` pixels high."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="emblem" viewBox="-16 -15.5 32 33" width="{size}" '
        f'height="{size}" aria-hidden="true" style="vertical-align:middle;flex:none">'
        f"{arms(state, player).emblem()}</svg>"
    )
