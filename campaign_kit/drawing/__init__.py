"""The map as a picture. The dashboard, the notebook, the chronicle and the exports all draw it from here."""

from .emblems import emblem_svg
from .geometry import RADIUS, Box, bounds, centre, hex_at
from .pieces import LAYERS, changes, definitions, describe, pieces
from .sheet import layer_svg, map_png, map_svg

__all__ = [
    "LAYERS",
    "RADIUS",
    "Box",
    "bounds",
    "centre",
    "changes",
    "definitions",
    "describe",
    "emblem_svg",
    "hex_at",
    "layer_svg",
    "map_png",
    "map_svg",
    "pieces",
]
