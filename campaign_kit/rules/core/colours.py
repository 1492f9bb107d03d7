"""Players' colours, in the order they are handed out.

The first dozen differ in lightness as well as hue, which is what a colour-blind reader goes by. The map
also gives each player an emblem, since no sixty colours can all be told apart.
"""

import re
from collections.abc import Collection

COLOURS = (
    "#c8202f", "#1f5fd0", "#f2c511", "#5b2182", "#0b8f7a", "#f07c13",
    "#22252b", "#4cc3f0", "#f08cc0", "#f7f4ea", "#6b3410", "#8fd633",
    "#c41ca8", "#32ae32", "#405c77", "#8181da", "#206f20", "#d16186",
    "#e64ce6", "#1c1cc4", "#0d0d59", "#8e295c", "#8e7d29", "#0d4059",
    "#70ebeb", "#a329e0", "#32aeae", "#174f33", "#7860a9", "#590d4c",
    "#590d0d", "#a99d60", "#775340", "#7032ae", "#c41c70", "#b394f0",
    "#ebeb70", "#70eb99", "#3285ae", "#41c86e", "#e64c4c", "#12247d",
    "#294b8e", "#61d1be", "#e64cb2", "#da8181", "#a1172e", "#5d3240",
    "#afafd4", "#a1178a", "#924f7b", "#a96c60", "#29a3e0", "#c4a81c",
    "#6629e0", "#298e29", "#206f62", "#eb70d6", "#9595c6", "#c4541c",
)  # fmt: skip
_NAMED = {
    "#c8202f": "reds?|красн", "#1f5fd0": "blues?|син", "#f2c511": "yellows?|ж[её]лт",
    "#32ae32": "greens?|зел[её]н", "#5b2182": "purples?|фиолетов", "#f07c13": "oranges?|оранжев",
    "#22252b": "blacks?|ч[её]рн", "#f7f4ea": "whites?|бел", "#f08cc0": "pinks?|розов",
}  # fmt: skip


def colour_for(name: str, taken: Collection[str]) -> str:
    """The next that is free, but a team called Green is green."""
    named = (
        colour
        for colour, word in _NAMED.items()
        if re.search(rf"\b({word})([ыи][ей]|[ая]я)?\b", name.lower())
    )
    return next(colour for colour in (*named, *COLOURS) if colour not in taken)
