"""Where places lie in the picture. Callers ask `geometry_for(state)`, and not what kind of map it is."""

from functools import lru_cache

from campaign_kit.rules.core.atlas import Atlas
from campaign_kit.rules.core.state import State

from .base import RADIUS, Box, Geometry, Point, unplaced
from .grid import CORNERS, HEXAGON, Hexagons, scatter

__all__ = [
    "CORNERS",
    "HEXAGON",
    "RADIUS",
    "Box",
    "Geometry",
    "Point",
    "extent",
    "geometry_for",
    "scatter",
    "unplaced",
]


def geometry_for(state: State) -> Geometry:
    """The same object for as long as no place moves."""
    if Geometry not in state.memo:
        if state.about.kind == "territories":
            hands = tuple((player, land) for player in state.players if (land := state.empire(player)))
            state.memo[Geometry] = _dealt(state.atlas, hands)
        else:
            state.memo[Geometry] = _surveyed(state.atlas, state.is_drawn)
    return state.memo[Geometry]


def extent(state: State) -> Box:
    """The whole picture of a map that is drawn with no legend."""
    if Box not in state.memo:
        state.memo[Box] = geometry_for(state).whole(state.about.picture)
    return state.memo[Box]


@lru_cache(maxsize=16)
def _surveyed(atlas: Atlas, drawn: bool) -> Geometry:
    if not drawn:
        return Hexagons(atlas)
    from .shapes import Shapes  # Shapely is slow to load, and a map of hexes needs none

    return Shapes(atlas, (atlas.places[name] for name in atlas.ordered(atlas.ids)))


@lru_cache(maxsize=16)
def _dealt(atlas: Atlas, hands: tuple[tuple[int, tuple[str, ...]], ...]) -> Geometry:
    from .cards import Cards

    return Cards(atlas, hands)
