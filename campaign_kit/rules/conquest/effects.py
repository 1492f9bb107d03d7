"""The games' vocabulary. An effect that acts once is a kind of step with the effect's name."""

from ..core.records import TERRAINS
from ..core.vocabulary import COMMON, ROLLED, Term

_REVENUE, _PURCHASES = ("revenue",), ("purchases",)
_GROUND = (*(terrain for terrain in TERRAINS if terrain != "water"), "except")

EFFECTS = {name: term for name, term in COMMON.items() if name not in ("relics", "steal_relic")} | {
    "win_hexes": Term(ROLLED, "number", 1, high=20),
    "empire_points": Term(ROLLED, "number", 1, high=100),
    "gold_dice": Term(ROLLED, "number", 2, high=5),
    # For the rest of the round
    "round_note": Term(ROLLED),
    "all_or_nothing": Term(ROLLED, "number", 2, high=100),
    "cheap_claim": Term(ROLLED, "number", 1, high=100),
    "no_revenue": Term(ROLLED),
    "no_challenge": Term(ROLLED),
    # At once
    "disaster": Term(ROLLED, "number", 1),
    "free_building": Term(ROLLED),
    # Revenue
    "mine_dice": Term(_REVENUE, "number", 2, _GROUND, high=5),
    "tithe": Term(_REVENUE, "number", 25, high=10_000),
    # The price list
    "price": Term(_PURCHASES, "number", 1, high=100),
    "surcharge": Term(_PURCHASES, "number", 1, (*_GROUND, "capital", "city", "fortress", "mine"), high=100),
    "claim_hex": Term(_PURCHASES),
    "conquer_hex": Term(_PURCHASES, words=("raze_mine",)),
    "plunder_hex": Term(_PURCHASES),
    "build_fortress": Term(_PURCHASES, words=_GROUND),
    "build_city": Term(_PURCHASES, words=_GROUND),
    "build_mine": Term(_PURCHASES, words=_GROUND),
}
