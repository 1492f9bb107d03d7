"""The game's vocabulary. Each rolled effect is a kind of step with the effect's name."""

from ...core.vocabulary import ANYWHERE, COMMON, ROLLED, STANDING, Term
from . import diplomacy, heroes, items, lasting, units  # noqa: F401  (importing them registers their steps)

INJURY, SEASON = ("injuries",), ("seasons",)

EFFECTS = COMMON | {
    "item": Term(ROLLED, "dice", 50, high=10_000, part="heroes"),
    "destroy_this_mine": Term(("mines",), part="mines"),
    "move_citadel": Term(ROLLED, part="citadel"),
    "remove_army": Term(ROLLED, mentions=("seasons",)),
    "extra_army": Term(ROLLED, mentions=("seasons", "heroes")),
    "forced_march": Term(ROLLED, mentions=("d3",)),
    "control_army": Term(ROLLED),
    "slow_march": Term(ANYWHERE, mentions=("d3",)),
    "swift_march": Term(ANYWHERE, mentions=("d3",)),
    "move": Term(ANYWHERE, "number", 1, low=-6),
    "defence": Term(ANYWHERE, "number", 1, low=-12, high=12, local=True),
    "attack": Term(ANYWHERE, "number", -1, low=-12, high=12),
    "challenge_anyone": Term(ANYWHERE),
    "dictate_challenge": Term(ROLLED, told_as="log.must_challenge"),
    "new_ally": Term(ROLLED),
    "new_enemy": Term(ROLLED),
    "victor_roll": Term(ROLLED, rolls_on="victor", part="victor"),
    "victor_result": Term(("events",), "number", 4, part="victor"),
    "injury_roll": Term(ROLLED, rolls_on="injuries", part="injuries"),
    "unit_honour": Term(ROLLED),
    "name_regiment": Term(ROLLED),
    "unit_setback": Term(ROLLED),
    "hero_dies": Term(INJURY, part="heroes"),
    "death_roll": Term(INJURY, "number", 1, part="heroes"),
    "hero_captured": Term(INJURY, part="heroes", mentions=("seasons",)),
    "hero_recovers": Term(INJURY, "number", 1, high=12, part="heroes"),
    "hero_scar": Term(INJURY, part="heroes"),
    "hero_loses_items": Term(INJURY, part="heroes"),
    "cities_are_towers": Term(STANDING, part="events"),
    "swap_event_dice": Term(STANDING, part="events"),
    "regroup": Term(STANDING),
    "shelter": Term(STANDING),
    "tunnel": Term(STANDING, mentions=("mines",)),
    "reroll_injury": Term(STANDING, part="injuries"),
    "storm_of_magic": Term(SEASON, part="seasons", mentions=("citadel",)),
    "weather": Term(SEASON, "number", 2, part="seasons"),
}
