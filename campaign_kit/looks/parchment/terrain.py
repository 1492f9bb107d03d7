"""Terrain tiles, each scattered from a few motifs in several variations.

A motif is strokes of (style, relative path). Motifs in one row share their elements, which keeps a map of
thousands of hexes light enough for a phone.
"""

import re
from random import Random

from campaign_kit.rules.core.records import Terrain

Motif = tuple[tuple[str, str], ...]
Row = tuple[tuple[Motif, float, float, float], ...]  # motif, x, y, scale


def _solid(fill: str, stroke: str = "none") -> str:
    return f'fill="{fill}" stroke="{stroke}"'


def _line(stroke: str, width: float = 1) -> str:
    return f'fill="none" stroke="{stroke}" stroke-width="{width}"'


_GRASS = ((_line("#a39a58"), "m0 0v-5m-2 5l-2-4m6 4l2-4"),)
_SWARD = ((_line("#c2b577"), "m-8 0q5-2 10 0m3 0h3"),)
_HILL = (
    (_solid("#eadba6"), "m-18 0c5-8 10-15 17-15s13 8 19 15q-18 4-36 0z"),
    (_solid("#bda364"), "m0-15c7 1 12 8 18 15l-11 2c2-6-1-13-7-17z"),
    (_line("#7d6638", 1.2), "m-18 0c5-8 10-15 17-15s13 8 19 15m-26-5l2-3m2 5l2-3"),
)
_PEAK = (
    (_solid("#ddd4c3"), "m-20 0l8-15 3 2 9-19 7 12 3-2 10 22q-20 4-40 0z"),
    (_solid("#8d8272"), "m0-32l7 12 3-2 10 22-14 2-6-10 3-7-4-7z"),
    (_solid("#fffdf6"), "m0-32l-5.5 11.5 4-2 2 3.5 2-4 3.5 1.5z"),
    (_line("#54493b", 1.2), "m-20 0l8-15 3 2 9-19 7 12 3-2 10 22m-29-13l2 5-3 5"),
)
_PINE = (
    (_solid("#6f9459", "#3e5a36"), "m0-21l5 8h-2l4 6h-2l4 6h-8.5v4h-1v-4h-8.5l4-6h-2l4-6h-2z"),
    (_solid("#4d7244"), "m0-20l4 6.5h-2l4 6h-2l4 6h-8z"),
)
_OAK = (
    (_solid("#8fae66", "#3e5a36"), "m-5-2c-6 0-6-8-2-9c-1-9 13-10 14-1c5 1 4 10-2 10h-4.5v5h-1v-5z"),
    (_solid("#688c4f"), "m6.5-11.5c5 1 4 9-2 9h-8c7-1 10-4 10-9z"),
)
_POOL = ((_solid("#8db3b0", "#6c948f"), "m-13 1c0-4 8-3 12-4s14 0 14 3-8 3-12 4-14 1-14-3z"),)
_REEDS = (
    (_line("#4f6b4c"), "m0 0v-11m-2 11q-1-6-5-9m9 9q1-6 5-8m-14 9.5h14"),
    (_line("#6a4c2c", 2.4), "m0-10v-4"),
)
_MESA = (
    (_solid("#dc9f68"), "m-17 0l6-6 2-12h13l1 6h5l2 7 6 5q-17 3-35 0z"),
    (_solid("#b5713f"), "m0-18h4l1 6h5l2 7 6 5-14 1.5-3-8z"),
    (_line("#84502a", 1.1), "m-17 0l6-6 2-12h13l1 6h5l2 7 6 5m-27-13h6m-7 5h5"),
)
_CRACKS = ((_line("#b57f4c"), "m-12 0l6-2 5 3 6-3 7 1m-13 2l-1 5-4 2m0-10l-1-4m12 4l2-4"),)
_DEAD_TREE = ((_line("#74492a", 1.4), "m-4 0h8m-4 0l1-8-2-8m2 8l5-4 1-4m-6.5 11l-5-4-1-4m6 0l3-4"),)
_RIBS = ((_line("#fbf1dc", 1.8), "m-9 0q-1-7 4-10m1 10q-1-6 4-9m1 9q0-5 3-7m2 7q0-3 2-4"),)
_STONE = _solid("#f3eee3", "#6b6256")
_ARCH = (
    (_STONE, "m-14 0v-24h9v3h7l2 4 4 1 1 6 4 2v8h-9v-8c0-9-11-9-11 0v8z"),
    (_line("#958a7a"), "m-14-6h4m-4-6h5m-5-6h8m14 13h5m-30 5h34"),
)
_COLUMN = (
    (_STONE, "m-3-2v-16l3 3 3-1v14h2v3h-10v-3z"),
    (_line("#958a7a"), "m0-4v-8"),
)
_RUBBLE = ((_STONE, "m-8 0v-4h7v4zm10 1l1-4 6 1.5-1 3.5z"),)
_WAVE = ((_line("#e9f5f3", 1.3), "m-10 0q3 0 5-3q2 3 5 3t5-3q2 3 5 3"),)

_TILES: dict[Terrain, tuple[tuple[Row, ...], ...]] = {
    "plains": (
        (
            ((_GRASS, -17, -13, 1), (_GRASS, 24, 2, 1), (_GRASS, -6, 24, 1)),
            ((_SWARD, 11, -13, 1), (_SWARD, -22, 10, 1), (_SWARD, 16, 28, 0.8)),
        ),
    ),
    "hills": (
        (((_HILL, 10, -6, 1),), ((_HILL, -17, 7, 1.1),), ((_HILL, 8, 27, 1.1), (_GRASS, 33, 7, 1))),
    ),
    "mountains": (
        (((_PEAK, 23, 9, 0.85),), ((_PEAK, -8, 14, 1.3),), ((_PEAK, 10, 33, 0.8), (_PEAK, -19, 27, 0.5))),
        (((_PEAK, -21, 8, 0.9), (_PEAK, 20, 5, 0.9)), ((_PEAK, 0, 30, 1.35),)),
    ),
    "forest": (
        (
            ((_PINE, -19, -10, 0.95), (_PINE, 1, -5, 0.9), (_PINE, 20, -10, 0.95)),
            ((_PINE, -31, 10, 0.95), (_OAK, -11, 12, 1.05), (_PINE, 11, 13, 1.1), (_OAK, 31, 9, 0.9)),
            ((_PINE, -19, 30, 0.95), (_PINE, 0, 34, 1), (_OAK, 19, 30, 0.9)),
        ),
    ),
    "marsh": (
        (
            ((_POOL, 12, -13, 1), (_POOL, -20, 8, 1.2), (_POOL, 8, 27, 1.1)),
            ((_REEDS, -18, -11, 1), (_REEDS, 6, 8, 1.1), (_REEDS, 29, 9, 0.9), (_REEDS, -14, 31, 0.9)),
        ),
    ),
    "wastes": (
        (((_MESA, 12, 2, 1.15), (_CRACKS, -10, 22, 1.1), (_DEAD_TREE, -24, 2, 0.95)),),
        (((_CRACKS, 13, -12, 1.1), (_MESA, -18, 6, 0.85), (_DEAD_TREE, 25, 16, 1), (_RIBS, -3, 29, 1.1)),),
    ),
    "ruins": (
        (((_ARCH, -7, 10, 1.15), (_COLUMN, 26, 6, 1)), ((_COLUMN, 14, 30, 0.8), (_RUBBLE, -13, 26, 1))),
    ),
    "water": (
        (((_WAVE, 10, -15, 1), (_WAVE, -22, 0, 1), (_WAVE, 20, 9, 1), (_WAVE, -6, 26, 1)),),
    ),
    # Only its meadow, with tufts in the corners, which no course reaches.
    "river": (
        (((_GRASS, -38, 3, 1), (_GRASS, 38, 3, 1), (_GRASS, 19, 35, 1)), ((_REEDS, -19, 35, 0.7),)),
    ),
}  # fmt: skip
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def scattered(terrain: Terrain, variation: int, random: Random) -> str:
    layouts = _TILES[terrain]
    rows = layouts[variation // 2 % len(layouts)]
    return "".join(_scatter(row, -1 if variation % 2 else 1, random) for row in rows)


def _scatter(row: Row, mirror: int, random: Random) -> str:
    """Mirroring moves the motifs and does not turn them, so the light always falls from the left."""
    paths: dict[str, str] = {}
    for motif, x, y, scale in row:
        start = f"M{x * mirror + random.uniform(-2.5, 2.5):.0f} {y + random.uniform(-2, 2):.0f}"
        size = scale * random.uniform(0.92, 1.06)
        for style, path in motif:
            paths[style] = paths.get(style, "") + start + _scaled(path, size)
    return "".join(f'<path d="{path}" {style}/>' for style, path in paths.items())


def _scaled(path: str, size: float) -> str:
    return _NUMBER.sub(lambda number: f" {round(float(number[0]) * size, 1):g}", path).replace("  ", " ")
