"""Giving armies what is in a player's list, or in a frame."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

import polars as pl

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Actor
from campaign_kit.keeper.lookup import any_army, folded
from campaign_kit.paths import as_path
from campaign_kit.rosters import ArmyList, flat, read_roster
from campaign_kit.rosters.matching import matched
from campaign_kit.rosters.reading import contents
from campaign_kit.rules.core.comparison import compare
from campaign_kit.rules.core.edits.rosters import ImportRoster, flag_words
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.state import State
from campaign_kit.sheets.frames import as_frame, is_frame
from campaign_kit.words import say, voice_of

from .roster_tables import import_table, in_use

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | os.PathLike[str] | pl.DataFrame | pl.LazyFrame | pd.DataFrame"


def import_one(actor: Actor, army: str, source: Source) -> list[str]:
    found = _read(source, actor.keeper.state)
    with actor.keeper.lock:
        state = actor.keeper.state
        key = any_army(state, army, in_use(state))
        told = (
            _import_list(actor, key, found)
            if isinstance(found, ArmyList)
            else import_table(actor, found, key)
        )
    return _said(told, state)


def import_all(actor: Actor, source: Source) -> list[str]:
    table = flat.from_frame(as_frame(source)) if is_frame(source) else flat.from_file(contents(_path(source)))
    with actor.keeper.lock:
        return _said(import_table(actor, table), actor.keeper.state)


def _said(told: Iterable[Message], state: State) -> list[str]:
    return [say(each, voice_of(state, "en")) for each in told]


def _path(source: object) -> str | os.PathLike[str]:
    if not isinstance(source, str | os.PathLike):
        raise CampaignError("argument.frame_or_path", value=repr(source)[:60])
    return source


def _read(source: Source, state: State) -> ArmyList | flat.RosterTable:
    if is_frame(source):
        return flat.from_frame(as_frame(source))
    path = as_path(_path(source))
    data = contents(path)
    # In a player's own list, a column headed Army has the faction.
    ours = {folded(state.army_name(army)) for army in state.armies}
    if flat.is_parquet(data) or ours.intersection(map(folded, flat.armies_in(data))):
        return flat.from_file(data)
    return read_roster(data, path.name)


def _import_list(actor: Actor, army: int, found: ArmyList) -> list[Message]:
    state = actor.keeper.state
    listings = matched(state, army, found.units, found.unsure)
    actor.do(ImportRoster(army, listings))
    return [*found.warnings, *flag_words(state, compare(state, army, listings))]
