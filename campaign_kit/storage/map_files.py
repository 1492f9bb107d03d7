"""A map as one file that needs nothing else: its places, links and sites, and the club's picture."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs

from campaign_kit.cartography.joining import moved_beside, one_picture, together
from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.geography import Link, Shape, link_id
from campaign_kit.rules.core.hexes import tidy
from campaign_kit.rules.core.layouts import Layout, Plot, check_size, hexes_of, layout_of
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import MapKind, Part, Picture, Point, Stroke, Terrain
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.vocabulary import parse_effects, write_effects

from .files import read_limited
from .folder import Folder
from .json_files import Format, Heading, encoded
from .pictures import LONGEST_SIDE, picture_bytes, prepared_picture, shrink

SUFFIX = ".map.json"
MEGABYTES = 45  # the largest picture, in base 64
_FORMAT = Format("campaign-kit map", 2, MEGABYTES, "map_file")
ENDINGS = ".json,.geojson,.csv,.tsv,.txt,.xlsx"  # of all that `read_map` takes
GEOJSON_MARK = "campaign_kit"  # the member by which the program knows its own GeoJSON
UNITS_A_DEGREE = 10_000  # there
_OURS = re.compile(rb'"format"\s*:\s*"campaign-kit map')


class _Hex(Struct, omit_defaults=True, forbid_unknown_fields=True):
    hex: str
    terrain: Terrain = "plains"
    impassable: bool = False
    start: bool = False
    site: str = ""
    note: str = ""
    effects: str = ""
    worth: int | None = None
    name: str = ""
    point: Point = (0, 0)
    shape: Shape = ()
    taps: tuple[Stroke, ...] = ()


class _Link(Struct, omit_defaults=True, forbid_unknown_fields=True):
    between: tuple[str, str]
    touching: bool = False
    cut: bool = False


class _Picture(Struct, omit_defaults=True, forbid_unknown_fields=True):
    x: float
    y: float
    width: float
    height: float
    rotation: float
    opacity: float
    data: bytes
    outside: tuple[Stroke, ...] = ()
    parts: tuple[Part, ...] = ()


class _File(Heading, omit_defaults=True, forbid_unknown_fields=True):
    hexes: list[msgspec.Raw]
    picture: _Picture | None = None
    kind: MapKind = "hexes"
    links: tuple[_Link, ...] = ()


class MapFile(NamedTuple):
    """`picture` is what the file that `layout.picture` names must hold."""

    layout: Layout
    picture: bytes = b""


MapSource = MapFile | Folder | bytes | Iterable[Any]  # names, a frame, or GeoJSON as a mapping


def map_of(state: State, folder: Folder) -> MapFile:
    layout = layout_of(state)
    return MapFile(layout, picture_bytes(folder, layout.picture.file) if layout.picture else b"")


def write_map(state: State, folder: Folder) -> bytes:
    return map_bytes(map_of(state, folder))


def map_bytes(map: MapFile) -> bytes:
    """Owners, buildings and armies belong to a campaign, and are left out."""
    (layout, contents), picture = map, None
    if layout.picture:
        placing = structs.asdict(layout.picture)
        del placing["file"]
        picture = _Picture(data=contents, **placing)
    written = [msgspec.Raw(msgspec.json.encode(_written(each))) for each in layout.plots]
    links = tuple(_Link(each.ends, each.touching, each.cut) for each in layout.links)
    # Earlier releases go on reading whatever they can hold.
    is_plain = layout.kind == "hexes" and not links and not (picture and (picture.outside or picture.parts))
    version = 1 if is_plain else _FORMAT.version
    return encoded(_File(_FORMAT.name, version, written, picture, layout.kind, links))


def _written(plot: Plot) -> _Hex:
    fields: dict[str, Any] = structs.asdict(plot) | {"effects": write_effects(plot.effects)}
    del fields["owner"]
    return _Hex(**fields)


def read_map(source: MapSource, language: str = "en") -> MapFile:
    """From the path or the bytes of a saved map, GeoJSON or a table of places; or from a frame, or names.

    Places that have no names are numbered in the `language`. Nothing is written.
    """
    if isinstance(source, MapFile):
        return source
    if isinstance(source, str | os.PathLike):
        source = read_limited(source, MEGABYTES)
    if isinstance(source, bytes | bytearray | memoryview):
        source = bytes(source)
        if len(source) > _FORMAT.megabytes * 2**20:
            raise _FORMAT.error("too_large", megabytes=_FORMAT.megabytes)
        if _OURS.search(source.replace(b"\0", b"")):  # in UTF-16 too
            return read_saved_map(source)
    from .map_sources import layout_from  # it loads polars

    return MapFile(layout_from(source, language))


def read_saved_map(data: bytes) -> MapFile:
    file = _FORMAT.decode(data, _File)
    with refusals_as_errors():
        check_size(file.kind, len(file.hexes))
        plots = tuple(_plot(raw, number) for number, raw in enumerate(file.hexes, 1))
        links = (Link(link_id(*map(tidy, each.between)), each.touching, each.cut) for each in file.links)
        picture, contents = None, b""
        if file.picture:
            placing = structs.asdict(file.picture)
            name, contents = prepared_picture(placing.pop("data"))
            picture = Picture(name, **placing)
        layout = Layout(plots, picture, file.kind, tuple(links))
        hexes_of(layout)
    return MapFile(layout, contents)


def beside(first: MapFile, second: MapFile) -> MapFile:
    """One map with the second to the east of the first, whose places keep their ids and names."""
    with refusals_as_errors():
        moved = moved_beside(first.layout, second.layout)
        picture, contents = first.layout.picture or moved.picture, first.picture or second.picture
        if first.layout.picture and moved.picture:
            both = ((first.layout.picture, first.picture), (moved.picture, second.picture))
            picture, contents = one_picture(both, LONGEST_SIDE)
            name, contents = prepared_picture(contents)
            picture = structs.replace(picture, file=name)
        layout = together(first.layout, moved, picture)
        hexes_of(layout)
    return MapFile(layout, contents)


def with_small_picture(data: bytes) -> bytes:
    """The slow part of reading a map file, for another thread. Any other file comes back as it is."""
    try:
        file = _FORMAT.decode(data, _File)
    except CampaignError:
        if b'"coordinates"' in data:
            with suppress(CampaignError):  # GeoJSON is remembered, and a fault is told when it is asked for
                read_map(data)
        return data
    if file.picture is None:
        return data
    file.picture.data = shrink(file.picture.data)
    return msgspec.json.encode(file)


def _plot(raw: msgspec.Raw, number: int) -> Plot:
    try:
        read = msgspec.json.decode(raw, type=_Hex)
        effects = parse_effects(limits.clean_text(read.effects), "sites")
        return structs.replace(Plot(**structs.asdict(read)), hex=tidy(read.hex), effects=effects)
    except msgspec.DecodeError as error:
        raise CampaignError("map_file.bad_hex", number=number, why=str(error)) from None
    except Refusal as refusal:
        raise CampaignError("map_file.bad_hex", number=number, why=refusal.message) from None
