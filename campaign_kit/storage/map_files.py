"""A map as one file that needs nothing else: its hexes, its sites, and the club's picture."""

from typing import NamedTuple

import msgspec
from msgspec import Struct, structs

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.hexes import tidy
from campaign_kit.rules.core.layouts import Layout, Plot, hexes_of, layout_of
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import Picture, Terrain
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.vocabulary import parse_effects, write_effects

from .files import read_limited
from .folder import Folder
from .json_files import Format, Heading, encoded
from .pictures import picture_bytes, prepared_picture, shrink

SUFFIX = ".map.json"
MEGABYTES = 45  # the largest picture, in base 64
_FORMAT = Format("campaign-kit map", 1, MEGABYTES, "map_file")


class _Hex(Struct, omit_defaults=True, forbid_unknown_fields=True):
    hex: str
    terrain: Terrain = "plains"
    impassable: bool = False
    start: bool = False
    site: str = ""
    note: str = ""
    effects: str = ""
    worth: int | None = None


class _Picture(Struct, forbid_unknown_fields=True):
    x: float
    y: float
    width: float
    height: float
    rotation: float
    opacity: float
    data: bytes


class _File(Heading, omit_defaults=True, forbid_unknown_fields=True):
    hexes: list[msgspec.Raw]
    picture: _Picture | None = None


class MapFile(NamedTuple):
    """`picture` is what the file that `layout.picture` names must hold."""

    layout: Layout
    picture: bytes = b""


def map_of(state: State, folder: Folder) -> MapFile:
    layout = layout_of(state)
    return MapFile(layout, picture_bytes(folder, layout.picture.file) if layout.picture else b"")


def write_map(state: State, folder: Folder) -> bytes:
    """Owners, buildings and armies belong to a campaign, and are left out."""
    (layout, contents), picture = map_of(state, folder), None
    if layout.picture:
        placing = structs.asdict(layout.picture)
        del placing["file"], placing["outside"]
        picture = _Picture(data=contents, **placing)
    hexes = (
        structs.replace(_Hex(*structs.astuple(each)[:8]), effects=write_effects(each.effects))
        for each in layout.plots
    )
    written = [msgspec.Raw(msgspec.json.encode(each)) for each in hexes]
    return encoded(_File(_FORMAT.name, _FORMAT.version, written, picture))


def read_map(source: Folder | bytes) -> MapFile:
    """From a path, or from the file's bytes. Nothing is written."""
    file = _FORMAT.decode(source if isinstance(source, bytes) else read_limited(source, MEGABYTES), _File)
    if len(file.hexes) > limits.HEXES:
        raise CampaignError("refusal.map_too_large", limit=limits.HEXES)
    plots = tuple(_plot(raw, number) for number, raw in enumerate(file.hexes, 1))
    picture, contents = None, b""
    if file.picture:
        placing = structs.asdict(file.picture)
        name, contents = prepared_picture(placing.pop("data"))
        picture = Picture(name, **placing)
    layout = Layout(plots, picture)
    with refusals_as_errors():
        hexes_of(layout)
    return MapFile(layout, contents)


def with_small_picture(data: bytes) -> bytes:
    """The slow part of reading a map file, for another thread. Any other file comes back as it is."""
    try:
        file = _FORMAT.decode(data, _File)
    except CampaignError:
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
