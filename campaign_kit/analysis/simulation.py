"""Bots playing a campaign, in memory or into a folder."""

import os
from collections.abc import Iterator, Mapping
from random import Random

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.agenda import open_steps
from campaign_kit.rules.core.bots import choose
from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.engine import Outcome, play
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import DEFAULT_SYSTEM
from campaign_kit.rules.core.state import State
from campaign_kit.storage.store import Author
from campaign_kit.storage.table_files import shipped_tables

_NAMES = (
    "Ann", "Boris", "Clara", "Dmitri", "Eve", "Felix", "Greta", "Hugo", "Irina", "Jonas", "Katya", "Leo",
    "Mira", "Nikolai", "Olga", "Pavel", "Quinn", "Rosa", "Stefan", "Tanya", "Ulf", "Vera", "Walter", "Xenia",
    "Yuri", "Zoya", "Anton", "Bella", "Cyril", "Dora",
)  # fmt: skip


def _check_count(field: str, value: int, low: int, high: int) -> None:
    try:
        limits.whole_number(value, low, high)
    except Refusal as refusal:
        raise CampaignError("argument.refused", field=field, why=refusal.message) from None


def bot_players(count: int, seed: int) -> dict[str, str]:
    """Names and races. Half the races are drawn from those with a bonus, so that bonuses show."""
    _check_count("players", count, 2, limits.PLAYERS)
    random, races = Random(f"players {seed}"), shipped_tables()["races"].rows
    gifted = [row.name.en for row in races if row.effects]
    chosen = random.sample(gifted, min(count // 2, len(gifted)))
    plain = [row.name.en for row in races if not row.effects]
    chosen += random.sample(plain * (1 + (count - len(chosen) - 1) // len(plain)), count - len(chosen))
    random.shuffle(chosen)
    names = (_NAMES[n % len(_NAMES)] + (" Jr" if n >= len(_NAMES) else "") for n in range(count))
    return dict(zip(names, chosen, strict=True))


def play_out(state: State, seed: int | str) -> Iterator[Outcome]:
    """Every action from this position to the campaign's end, with no journal."""
    random = Random(f"bots {seed}")
    dice = RandomDice(Random(f"dice {seed}"))
    while steps := open_steps(state):
        outcome = play(state, choose(state, steps[0], random), dice, step=steps[0])
        state = outcome.state
        yield outcome


def bot_move(keeper: Keeper, random: Random) -> None:
    """Answer the first open decision."""
    decision = keeper.pending[0]
    keeper.act(Author(), decision.address(choose(decision.state, decision.step, random)))


def play_into(
    folder: str | os.PathLike[str],
    players: int,
    seed: int,
    turns: int | None,
    house_rules: Mapping[str, object] | None,
    system: str = DEFAULT_SYSTEM,
) -> None:
    """Makes a new campaign, plays it to its end or for so many turns, and closes it."""
    if turns is not None:
        _check_count("turns", turns, 0, limits.TURNS)
    entrants = bot_players(players, seed)
    keeper = Keeper(
        create_store(folder, entrants, seed=seed, house_rules=house_rules, system=system, durable=False)
    )
    random = Random(f"bots {seed}")
    while keeper.state.to_come and (turns is None or keeper.state.turn <= turns):
        bot_move(keeper, random)
    keeper.close()
