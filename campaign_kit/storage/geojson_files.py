"""A map from GeoJSON: polygons are regions, points are places, and lines are routes."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import Any, NamedTuple

import msgspec
import numpy as np
import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from campaign_kit.cartography.joining import told_apart
from campaign_kit.cartography.outlines import regions, shaped, shared_edges
from campaign_kit.cartography.projection import on_a_sheet
from campaign_kit.cartography.routes import APART, Pair, links_of, pair, routes, scale_for
from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.geography import Link
from campaign_kit.rules.core.graph import codes, folded
from campaign_kit.rules.core.hexes import neighbours, tidy
from campaign_kit.rules.core.layouts import Layout, Plot, check_size
from campaign_kit.rules.core.records import MapKind
from campaign_kit.rules.core.vocabulary import parse_effects
from campaign_kit.words import say

from .map_files import GEOJSON_MARK, UNITS_A_DEGREE
from .place_fields import Gazetteer, blaming, field_of, is_blank, plot_of
from .place_tables import placed

FEATURES = 20_000
POINTS = 1_000_000
_FEATURE = "geojson.feature"
_DEPTHS = {"Point": 0, "LineString": 1, "Polygon": 2}  # of the lists around a position
_NAMELIKE = re.compile(
    r"name|назв|^(nom|nombre|nome|naam|nazwa|nazev|label|admin|country|state|county|city)$"
)
_CODELIKE = re.compile(r"^(id|code|hex|cca3|iso a[23]|adm0 a3|код)$")
_IN_DEGREES = re.compile(r"CRS:?84|\b(4326|4269|4258|4283|4674)\b")


class _Feature(NamedTuple):
    number: int
    properties: dict[str, Any]  # by their folded names
    fields: dict[str, Any]
    parts: list[BaseGeometry]


class _Place(NamedTuple):
    name: str
    features: list[_Feature]
    parts: list[BaseGeometry]


class _Mark(msgspec.Struct):
    kind: MapKind


class _Exported(msgspec.Struct):
    """Properties that mean this only in the program's own files."""

    impassable: bool | None = None
    start: bool | None = None
    site: str | None = None
    effects: str | None = None
    point: tuple[int, int] | None = None


def read_geojson(document: Any, language: str = "en") -> Layout:
    features = _features(document)
    if GEOJSON_MARK in document:
        return _as_exported(_converted(document[GEOJSON_MARK], _Mark).kind, features, language)
    if parts := [part for each in features for part in each.parts]:
        crs = str(document.get("crs") or "")
        flat = iter(on_a_sheet(parts, degrees=not crs or bool(_IN_DEGREES.search(crs))))
        features = [each._replace(parts=[next(flat) for _ in each.parts]) for each in features]
    places = _places(features, language)
    plots, stated = _plots(places), _stated(places)
    if not parts:
        return placed(plots, stated)
    outlines = list(map(_outline, places))
    stated |= _along_lines(features, outlines)
    if any(each.area for each in outlines):
        complete = all(any(_lists_borders(each) for each in place.features) for place in places)
        return regions(plots, outlines, stated, complete and bool(stated))
    return routes(plots, shapely.get_coordinates(outlines), stated or None)


def _converted(value: object, shape: Any) -> Any:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise CampaignError("map_file.damaged", cause=str(error)) from None


def _features(document: Any) -> list[_Feature]:
    kind = document.get("type") if isinstance(document, dict) else None
    if kind == "Topology":
        raise CampaignError("geojson.topojson")
    if kind == "FeatureCollection":
        listed = document.get("features")
    elif kind == "GeometryCollection":
        listed = document.get("geometries")
    elif kind == "Feature" or str(kind).removeprefix("Multi") in _DEPTHS:
        listed = [document]
    else:
        raise CampaignError("map_file.other_file")
    if not isinstance(listed, list | tuple) or not listed:
        raise CampaignError("geojson.no_places")
    if len(listed) > FEATURES:
        raise CampaignError("geojson.too_many_features", limit=FEATURES)
    features, points = [], 0
    for number, given in enumerate(listed, 1):
        with blaming(_FEATURE, number):
            features.append(_feature(number, given))
        if (points := points + sum(map(shapely.count_coordinates, features[-1].parts))) > POINTS:
            raise CampaignError("geojson.too_many_points", limit=POINTS)
    return features


def _feature(number: int, given: Any) -> _Feature:
    if not isinstance(given, dict) or not isinstance(properties := given.get("properties") or {}, dict):
        raise CampaignError("geojson.not_a_feature")
    geometry = given if "coordinates" in given or "geometries" in given else given.get("geometry")
    filled = {str(key): value for key, value in properties.items() if value is not None}
    return _Feature(
        number,
        {"id": given.get("id")} | {folded(key[:100]): value for key, value in filled.items()},
        {field: value for key, value in filled.items() if (field := field_of(key))},
        list(_parts(geometry)),
    )


def _parts(geometry: Any, nested: bool = False) -> Iterator[BaseGeometry]:
    if geometry is None:
        return
    kind = str(geometry.get("type") if isinstance(geometry, dict) else geometry)
    if kind == "GeometryCollection" and not nested and isinstance(geometry.get("geometries"), list | tuple):
        for each in geometry["geometries"]:
            yield from _parts(each, nested=True)
        return
    if (depth := _DEPTHS.get(kind.removeprefix("Multi"))) is None or not isinstance(geometry, dict):
        raise CampaignError("geojson.unknown_geometry", kind=kind[:40])
    try:
        given = geometry["coordinates"]
        for part in filter(len, given if kind.startswith("Multi") else [given]):
            if depth == 2:
                yield shapely.Polygon(_positions(part[0], 3), [_positions(ring, 3) for ring in part[1:]])
            else:
                yield (
                    shapely.LineString(_positions(part, 2))
                    if depth
                    else shapely.Point(_positions([part], 1)[0])
                )
    except (KeyError, TypeError, ValueError, OverflowError):
        raise CampaignError("geojson.bad_coordinates", kind=kind) from None


def _positions(given: Any, fewest: int) -> Any:
    points = np.array([each[:2] for each in given], float)
    if points.shape[1:] != (2,) or len(points) < fewest or not (abs(points) < 1e12).all():
        raise ValueError
    return points


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).strip() if isinstance(value, str | int) else ""


def _naming(features: Sequence[_Feature]) -> list[str]:
    """The properties that hold names. Failing "name" itself, it is the one that tells most features apart."""
    values: dict[str, set[str]] = {}
    for key, value in (item for each in features for item in each.properties.items()):
        if text := _text(value):
            values.setdefault(key, set()).add(text)
    if plain := [key for key in values if field_of(key) == "name"]:
        return plain
    worded = [
        key
        for key, texts in values.items()
        if len(texts) >= min(2, len(features)) and any(map(str.isalpha, "".join(texts)))
    ]
    likely = [key for key in worded if field_of(key) == "place" or _NAMELIKE.search(key)]
    return sorted(likely or filter(_CODELIKE.match, worded), key=lambda key: -len(values[key]))[:1]


def _places(features: Sequence[_Feature], language: str) -> list[_Place]:
    """Polygons with one name are one region, and a point with that name is only its label."""
    features = [each for each in features if not each.parts or any(map(_is_ground, each.parts))]
    keys = _naming(features)
    names = [next(filter(None, (_text(each.properties.get(key)) for key in keys)), "") for each in features]
    shaped_names = {folded(name) for name, each in zip(names, features, strict=True) if _polygons(each.parts)}
    taken, has_geometry = set(map(folded, names)), any(each.parts for each in features)
    word = "place_table.region" if shaped_names else "place_table.place"
    numbered = (name for n in count(1) if folded(name := say(word, language, number=n)) not in taken)
    places: dict[object, _Place] = {}
    for name, each in zip(names, features, strict=True):
        is_region = bool(name) and folded(name) in shaped_names
        if has_geometry and not each.parts and not is_region:
            raise CampaignError(
                _FEATURE, number=each.number, why=CampaignError("geojson.no_geometry").message
            )
        key = folded(name) if is_region else each.number
        place = places.setdefault(key, _Place(name or next(numbered), [], []))
        place.features.append(each)
        place.parts.extend(filter(_is_ground, each.parts))
    if not places:
        raise CampaignError("geojson.no_places")
    if len(places) > limits.HEXES:
        raise CampaignError("refusal.too_many_places", limit=limits.PLACES)
    apart = told_apart([each.name for each in places.values()])
    return [each._replace(name=name) for each, name in zip(places.values(), apart, strict=True)]


def _is_ground(part: BaseGeometry) -> bool:
    return not isinstance(part, shapely.LineString)


def _polygons(parts: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    return [each for each in parts if isinstance(each, shapely.Polygon)]


def _outline(place: _Place) -> BaseGeometry:
    if not (polygons := _polygons(place.parts)):
        return place.parts[0]
    whole = shapely.union_all(shapely.make_valid(polygons, method="structure", keep_collapsed=False))
    if not whole.area:
        with blaming(_FEATURE, place.features[0].number):
            raise CampaignError("geojson.no_area")
    return whole


def _plots(places: Sequence[_Place], most: int = limits.PLACES) -> list[Plot]:
    if len(places) > most:
        raise CampaignError("refusal.too_many_places", limit=most)
    plots = []
    for place, code in zip(places, codes(set()), strict=False):
        cells: dict[str, str] = {}
        for each in place.features:
            with blaming(_FEATURE, each.number):
                for field in ("worth", "owner", "terrain", "note"):
                    cell = _text(each.fields.get(field))
                    differs = not is_blank(cell) and folded(cells.setdefault(field, cell)) != folded(cell)
                    if differs and field in ("worth", "owner"):
                        raise CampaignError("geojson.parts_differ", name=place.name[:100], field=field)
                plot = plot_of(code, place.name, cells)
        plots.append(plot)
    return plots


def _lists_borders(feature: _Feature) -> bool:
    borders = feature.fields.get("borders")
    return isinstance(borders, list | tuple) or bool(_text(borders))


def _stated(places: Sequence[_Place]) -> set[Pair]:
    """A border is given by a place's name, or by its id or code."""
    aliases = {
        folded(_text(value)): number
        for number, place in enumerate(places)
        for each in place.features
        for key, value in each.properties.items()
        if _CODELIKE.match(key) and _text(value)
    }
    gazetteer, pairs = Gazetteer([each.name for each in places], aliases), set[Pair]()
    for one, place in enumerate(places):
        for each in place.features:
            with blaming(_FEATURE, each.number):
                if isinstance(borders := each.fields.get("borders"), list | tuple):
                    others = [gazetteer.find(_text(name)) for name in borders]
                else:
                    others = gazetteer.listed(_text(borders))
            pairs |= {pair(one, other) for other in others if other != one}
    return pairs


def _along_lines(features: Sequence[_Feature], outlines: Sequence[BaseGeometry]) -> set[Pair]:
    """A line joins the places at its ends, by way of any on which it has a bend.

    Among regions, one that leads nowhere is taken for a river or a coast.
    """
    lines = [(each.number, part) for each in features for part in each.parts if not _is_ground(part)]
    tree, pairs = shapely.STRtree(outlines), set[Pair]()
    usual = APART / scale_for(shapely.get_coordinates(shapely.centroid(outlines))) if lines else 0
    has_regions = any(each.area for each in outlines)
    for number, line in lines:
        bends = shapely.points(shapely.get_coordinates(line))
        (_, nearest), away = tree.query_nearest(bends, return_distance=True, all_matches=False)
        reach = np.full(len(bends), 0 if has_regions else usual / 20)
        reach[[0, -1]] = usual / (20 if has_regions else 3)
        if (away <= reach)[[0, -1]].all():
            stops = nearest[away <= reach].tolist()
            pairs |= {pair(one, other) for one, other in pairwise(stops) if one != other}
        elif not has_regions:
            with blaming(_FEATURE, number):
                raise CampaignError("geojson.loose_line")
    return pairs


def _as_exported(kind: MapKind, features: Sequence[_Feature], language: str) -> Layout:
    """The program's own file needs no guessing. Its owners are of another campaign, and are left out."""
    features = [
        each._replace(
            fields=each.fields | {"owner": None},
            parts=[
                shapely.transform(part, lambda at: at * (UNITS_A_DEGREE, -UNITS_A_DEGREE))
                for part in each.parts
            ],
        )
        for each in features
    ]
    places = _places(features, language)
    check_size(kind, len(places))
    plots = [_restored(kind, *each) for each in zip(_plots(places, limits.HEXES), places, strict=True)]
    if kind == "territories":
        return Layout(tuple(plots), kind=kind)
    stated = _stated(places)
    if kind == "hexes":
        numbers = {plot.hex: number for number, plot in enumerate(plots)}
        meeting = {pair(numbers[one], numbers[n]) for one in numbers for n in neighbours(one) if n in numbers}
        links: tuple[Link, ...] = ()
    else:
        outlines = np.array(list(map(_outline, places)), object)
        stated |= _along_lines(features, list(outlines))
        meeting = shared_edges(outlines, outlines)
        if kind == "squares":
            meeting |= {each for each in stated if outlines[each[0]].distance(outlines[each[1]]) < 1}
        links = links_of(plots, stated & meeting, touching=True)
    links += links_of(plots, stated - meeting) + links_of(plots, meeting - stated, touching=True, cut=True)
    return Layout(tuple(plots), kind=kind, links=links)


def _restored(kind: MapKind, plot: Plot, place: _Place) -> Plot:
    with blaming(_FEATURE, place.features[0].number):
        own: _Exported = _converted(place.features[0].properties, _Exported)
        effects = parse_effects(limits.clean_text(own.effects or ""), "sites")
        plot = structs.replace(
            plot, impassable=bool(own.impassable), start=bool(own.start), site=own.site or "", effects=effects
        )
        if kind in ("hexes", "squares"):
            plot = structs.replace(plot, hex=tidy(plot.name), name="")
        if kind in ("hexes", "territories"):
            return plot
        if not place.parts:
            raise CampaignError("geojson.no_geometry")
    plot = shaped(plot, _outline(place))
    return structs.replace(plot, point=own.point) if own.point and plot.shape else plot
