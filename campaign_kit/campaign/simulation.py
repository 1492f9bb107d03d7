"""A campaign that bots have played."""

import os
from collections.abc import Mapping

from campaign_kit.analysis.simulation import play_into
from campaign_kit.rules.core.records import DEFAULT_SYSTEM

from .campaign import Campaign


def simulate(
    folder: str | os.PathLike[str],
    players: int = 8,
    seed: int = 1,
    turns: int | None = None,
    house_rules: Mapping[str, object] | None = None,
    system: str = DEFAULT_SYSTEM,
) -> Campaign:
    """Bots play a new campaign to its end, or for so many turns. The caller closes it."""
    play_into(folder, players, seed, turns, house_rules, system)
    return Campaign.open(folder)  # with a durable journal, in case people play on
