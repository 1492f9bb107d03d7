"""The map as GeoJSON, a few degrees wide and beside 0°N 0°E, so that any map program shows it undistorted."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import msgspec

from campaign_kit.drawing.geometry.grid import CORNERS, centre
from campaign_kit.rules.core.layouts import Plot, layout_of
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.vocabulary import write_effects
from campaign_kit.storage.map_files import GEOJSON_MARK, UNITS_A_DEGREE

Position = tuple[float, float]


def geojson(state: State) -> bytes:
    """A feature to a line."""
    heading = {
        "type": "FeatureCollection",
        "name": state.about.name,
        GEOJSON_MARK: {"kind": state.about.kind},
    }
    features = b",\n".join(msgspec.json.encode(_feature(state, plot)) for plot in layout_of(state).plots)
    return msgspec.json.encode(heading)[:-1] + b',"features":[\n' + features + b"\n]}\n"


def _feature(state: State, plot: Plot) -> dict[str, object]:
    atlas, place = state.atlas, state.hexes[plot.hex]
    neighbours = () if state.about.kind == "territories" else atlas.neighbours(plot.hex)
    properties: dict[str, object] = {
        "name": atlas.called(plot.hex),
        "owner": None if place.owner is None else state.name(place.owner),
        "building": place.building,
        "borders": list(map(atlas.called, neighbours)),
        "terrain": plot.terrain,
        "impassable": plot.impassable,
        "start": plot.start,
        "worth": plot.worth,
        "site": plot.site,
        "effects": write_effects(plot.effects),
        "note": plot.note,
    }
    if plot.shape:
        properties["point"] = plot.point
    return {"type": "Feature", "id": plot.hex, "properties": properties, "geometry": _geometry(state, plot)}


def _geometry(state: State, plot: Plot) -> dict[str, object] | None:
    if state.about.kind == "territories":
        return None
    if not state.is_drawn:
        x, y = centre(plot.hex)
        return {"type": "Polygon", "coordinates": _polygon([[(x + dx, y + dy) for dx, dy in CORNERS]])}
    if not plot.shape:
        return {"type": "Point", "coordinates": _degrees(plot.point)}
    first, *others = polygons = list(map(_polygon, plot.shape))
    return {"type": "MultiPolygon" if others else "Polygon", "coordinates": polygons if others else first}


def _polygon(rings: Iterable[Sequence[Position]]) -> list[list[Position]]:
    """Closed, with the edge anticlockwise and the holes clockwise, as RFC 7946 asks."""
    written = []
    for number, ring in enumerate(rings):
        points = list(map(_degrees, (*ring, ring[0])))
        area = sum(x * to_y - to_x * y for (x, y), (to_x, to_y) in pairwise(points))
        written.append(points if (area > 0) == (number == 0) else points[::-1])
    return written


def _degrees(point: Position) -> Position:
    return round(point[0] / UNITS_A_DEGREE, 6), round(-point[1] / UNITS_A_DEGREE, 6)
