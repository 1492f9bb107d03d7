"""A map from whatever a club has: the program's own file, GeoJSON, a table of places, or only their names."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.boards import territories
from campaign_kit.rules.core.layouts import Layout, hexes_of
from campaign_kit.sheets.files import decode, is_zip
from campaign_kit.sheets.frames import is_frame

from . import place_tables

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF")
_last_read: dict[tuple[bytes, str], Layout] = {}  # a large file takes seconds, and a form reads it often


def layout_from(source: object, language: str) -> Layout:
    with refusals_as_errors():
        layout = _from_file(source, language) if isinstance(source, bytes) else _from_object(source, language)
        hexes_of(layout)
    return layout


def _from_object(source: Any, language: str) -> Layout:
    if isinstance(document := getattr(source, "__geo_interface__", source), Mapping):
        return _from_geojson(dict(document), language)
    if is_frame(source):
        return place_tables.read_frame(source)
    if not isinstance(source, Iterable):
        raise CampaignError("place_table.not_a_map", value=repr(source)[:60])
    names = list(islice(source, limits.PLACES + 1))
    return territories(map(limits.clean_name, sorted(names, key=str) if isinstance(source, set) else names))


def _from_file(data: bytes, language: str) -> Layout:
    key = hashlib.sha256(data).digest(), language
    if (layout := _last_read.get(key)) is None:
        layout = _parsed(data, language)
        _last_read.clear()
        _last_read[key] = layout
    return layout


def _parsed(data: bytes, language: str) -> Layout:
    if _PICTURE.match(data):
        raise CampaignError("place_table.picture")
    if not data.strip():
        raise CampaignError("map_file.other_file")
    if is_zip(data) or not re.match(r'\s*(\{|\[\s*[{"\]])', text := decode(data)):
        return place_tables.read_table(data)
    try:
        document = json.loads(text)
        if re.search(r"\\u[dD]", text):  # half of a surrogate pair parses, and then cannot be shown or saved
            json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise CampaignError("geojson.damaged", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise CampaignError("file.damaged") from None
    if isinstance(document, list) and all(isinstance(each, str) for each in document):
        return _from_object(document, language)
    if isinstance(document, list) and all(isinstance(each, dict) and "geometry" in each for each in document):
        document = {"type": "FeatureCollection", "features": document}
    return _from_geojson(document, language)


def _from_geojson(document: object, language: str) -> Layout:
    from .geojson_files import read_geojson  # it loads Shapely

    return read_geojson(document, language)
