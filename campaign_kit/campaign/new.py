"""Starting a campaign in a folder."""

import os
from collections.abc import Iterable, Mapping
from random import SystemRandom

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules import limits
from campaign_kit.rules.founding import found
from campaign_kit.rules.house_rules import HouseRules
from campaign_kit.storage.files import write_atomically
from campaign_kit.storage.folder import located
from campaign_kit.storage.store import Store
from campaign_kit.storage.table_files import shipped_tables, write_table

Players = Mapping[str, str] | Iterable[tuple[str, str]]


def create_store(
    folder: str | os.PathLike[str],
    players: Players,
    *,
    seed: int | None = None,
    name: str | None = None,
    house_rules: Mapping[str, object] | None = None,
    durable: bool = True,
) -> Store:
    path = located(folder)
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, int) or abs(seed) >= 10**18):
        raise CampaignError("seat.bad_seed")
    with refusals_as_errors():
        start = found(
            name or path.name[: limits.NAME],
            _entrants(players),
            shipped_tables(),
            rules=HouseRules().changed(**(house_rules or {})),
            seed=seed,
            hexes=SystemRandom().randrange(10**9) if seed is None else seed,
        )
    store = Store.create(path, start.state, start.lines, durable=durable)
    (path / "tables").mkdir(exist_ok=True)
    for table in start.state.tables.values():
        write_atomically(path / "tables" / f"{table.id}.csv", write_table(table))
    return store


def _entrants(players: Players) -> list[tuple[str, str]]:
    try:
        pairs = list(players.items() if isinstance(players, Mapping) else players)
        if not any(isinstance(pair, str) for pair in pairs):
            return [(name, race) for name, race in pairs]
    except (TypeError, ValueError):
        pass
    raise CampaignError("seat.bad_players")
