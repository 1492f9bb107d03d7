"""The map as a picture. The dashboard, the notebook, the chronicle and the exports all draw it from here."""

from .emblems import emblem_svg
from .geometry import Box, extent, geometry_for
from .pieces import LAYERS, captions, changes, definitions, describe, pieces
from .sheet import layer_svg, map_png, map_svg

__all__ = [
    "LAYERS",
    "Box",
    "captions",
    "changes",
    "definitions",
    "describe",
    "emblem_svg",
    "extent",
    "geometry_for",
    "layer_svg",
    "map_png",
    "map_svg",
    "pieces",
]
