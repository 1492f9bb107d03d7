"""Between a place's saved shape and Shapely's."""

from shapely import MultiPolygon, Polygon, get_parts, make_valid, set_precision
from shapely.geometry.base import BaseGeometry

from campaign_kit.rules.core.geography import Shape


def geometry_of(shape: Shape) -> MultiPolygon:
    return MultiPolygon([(edge, holes) for edge, *holes in shape])


def shape_of(geometry: BaseGeometry) -> Shape:
    """In whole map units, largest part first. Whatever has no area at that scale is left out."""
    whole = set_precision(make_valid(geometry, method="structure", keep_collapsed=False), 1)
    parts = (each for each in get_parts(whole) if isinstance(each, Polygon) and not each.is_empty)
    return tuple(
        tuple(
            tuple((round(x), round(y)) for x, y, *_ in ring.coords[:-1])
            for ring in (part.exterior, *part.interiors)
        )
        for part in sorted(parts, key=lambda each: -each.area)
    )
