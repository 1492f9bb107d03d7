"""The options that a club can set, in the order of the form."""

from typing import Annotated, Literal

from ..core import limits
from ..core.house_rules import HouseRules
from ..core.state import State


class BadlandsRules(HouseRules, frozen=True, kw_only=True):
    seasons: Annotated[int, "length", 1, 40] = 4
    turns_per_season: Annotated[int, "length", 1, 24] = 3
    victory: Annotated[Literal["hexes", "relics", "finale", "first_to"], "length"] = "hexes"
    victory_hexes: Annotated[int, "length", 1, limits.HEXES] = 20
    finales: Annotated[bool, "length"] = False

    one_battle_each: Annotated[bool, "battles"] = False
    repeat_challenges: Annotated[bool, "battles"] = False
    items_count_to_cap: Annotated[bool, "battles"] = False

    cities: Annotated[Literal["built", "from_fortress", "never"], "land"] = "built"
    capitals: Annotated[Literal["safe", "seizable"], "land"] = "safe"
    sieges: Annotated[bool, "land"] = False
    defences_stack: Annotated[bool, "land"] = False
    six_always_saves: Annotated[bool, "land"] = False
    ally_truce: Annotated[bool, "land"] = True

    armies_reset: Annotated[Literal["season", "turn"], "other"] = "season"
    citadel_edge: Annotated[Literal["stop", "wrap"], "other"] = "stop"

    @property
    def turns(self) -> int:
        return self.turns_per_season * self.seasons

    @property
    def caps_items(self) -> bool:
        return self.items_count_to_cap

    def season_of(self, turn: int) -> int:
        return (turn - 1) // self.turns_per_season

    def season_end(self, turn: int) -> int:
        return turn + -turn % self.turns_per_season


def rules_of(state: State) -> BadlandsRules:
    assert isinstance(state.rules, BadlandsRules)
    return state.rules
