"""A club's set-up as one file: its game, house rules, tables, own things, map and look, and no people."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.edits.calendar import SetAbout
from campaign_kit.rules.core.edits.own import SetCounter, SetFeature, SetNaming, SetSizes
from campaign_kit.rules.core.edits.own_tables import AddTable
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.own import Own
from campaign_kit.rules.core.records import DEFAULT_LOOK, About
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import MARGINS, own_die

from . import map_files
from .files import read_limited
from .folder import Folder
from .json_files import Format, Heading, encoded
from .table_files import read_table, shipped_tables, write_table

SUFFIX = ".setup.json"
MEGABYTES = map_files.MEGABYTES + 5
_FORMAT = Format("campaign-kit set-up", 1, MEGABYTES, "setup_file")


class _File(Heading, forbid_unknown_fields=True):
    game: str
    house_rules: dict[str, Any]
    own: Own
    tables: dict[str, str]  # each as its CSV file
    map: msgspec.Raw
    look: str = DEFAULT_LOOK


class SetUp(NamedTuple):
    model: State  # with no players and no hexes
    map: map_files.MapFile


def write_setup(state: State, folder: Folder) -> bytes:
    tables = {name: write_table(table).decode("utf-8-sig") for name, table in state.tables.items()}
    rules, map = structs.asdict(state.rules), msgspec.Raw(map_files.write_map(state, folder))
    game, look = state.about.system, state.about.look
    return encoded(_File(_FORMAT.name, _FORMAT.version, game, rules, state.own, tables, map, look))


def read_setup(source: Folder | bytes) -> SetUp:
    """From a path, or from the file's bytes. Nothing is written."""
    file = _FORMAT.decode(source if isinstance(source, bytes) else read_limited(source, MEGABYTES), _File)
    try:
        return SetUp(_model(file), map_files.read_saved_map(bytes(file.map)))
    except (Refusal, CampaignError) as error:
        raise CampaignError("setup_file.unusable", why=error.message) from None


def with_small_picture(data: bytes) -> bytes:
    """The slow part of reading a set-up or a map, for another thread. Any other file comes back as it is."""
    try:
        file = _FORMAT.decode(data, _File)
    except CampaignError:
        return map_files.with_small_picture(data)
    file.map = msgspec.Raw(map_files.with_small_picture(bytes(file.map)))
    return msgspec.json.encode(file)


def _model(file: _File) -> State:
    """It is made by the organiser's own edits, and so held to their limits."""
    draft = Draft(State(about=About(system=file.game), tables=shipped_tables(file.game)), TableDice(()))
    for edit in (SetAbout(look=file.look), *_making(file.own)):
        edit.apply(draft)
    if missing := [each.name for each in draft.own.tables if each.name not in file.tables]:
        raise CampaignError("setup_file.no_rows", table=missing[0])
    for name, text in file.tables.items():
        if name not in (known := (*draft.tables, MARGINS)):
            raise CampaignError("table_problem.no_such_table", name=name[:40], known=known)
        table = draft.put(read_table(name, text.encode("utf-8-sig")))
        used = (effect.name for row in table.rows for effect in row.effects)
        if foreign := next((effect for effect in used if effect not in draft.system.effects), None):
            raise CampaignError("setup_file.foreign_effect", table=name, effect=foreign)
    if unknown := [name for name in file.house_rules if name not in draft.rules.__struct_fields__]:
        raise Refusal("unknown_option", option=unknown[0][:40], known=draft.rules.__struct_fields__)
    for name, value in file.house_rules.items():
        try:
            draft.rules.changed(**{name: value})
        except Refusal as refusal:
            raise CampaignError("setup_file.bad_rule", option=name, why=refusal.message) from None
    rules = draft.rules.changed(**file.house_rules)
    return State(about=draft.about, rules=rules, own=draft.own, tables=draft.tables)


def _making(own: Own) -> Iterator[Edit]:
    yield from map(SetCounter, own.counters)
    for each in own.buildings:
        yield SetFeature("buildings", **structs.asdict(each))
    for each in own.marks:
        yield SetFeature("marks", **structs.asdict(each))
    for table in own.tables:
        if not (die := own_die(table.name)):
            raise CampaignError("setup_file.no_die", table=table.name[:40])
        yield AddTable(table.name, ("?",), die.name, table.when)
    for naming in {each.term: each for each in own.names}.values():
        yield SetNaming(naming.term, naming.en, naming.ru)
    if own.sizes:
        yield SetSizes(own.sizes)
