"""The options that a club can set, in the order of the form, and each preset's defaults."""

from typing import Annotated, Literal

from ..core import limits
from ..core.house_rules import HouseRules, TieBreaks
from ..core.state import State

Rounds = Annotated[int, "length", 1, limits.TURNS]
Target = Annotated[int, "length", 0, limits.HEXES]
Ending = Annotated[bool, "length"]
Pairing = Annotated[Literal["drawn", "challenge", "open"], "battles"]
AtTable = Annotated[bool, "battles"]
Bonus = Annotated[int, "battles", 0, 10_000]
Placing = Annotated[Literal["drawn", "chosen"], "land"]
Homeland = Annotated[int, "land", 1, 7]
Worth = Annotated[int, "land", 1, 100]
KnockOut = Annotated[Literal["never", "last_hex", "capital"], "land"]
Switch = Annotated[bool, "riches"]
Few = Annotated[int, "riches", 0, 100]


class ConquestRules(HouseRules, frozen=True, kw_only=True):
    rounds: Rounds = 6
    victory_size: Target = 0
    sudden_victory: Ending = False
    knock_out_wins: Ending = False
    tie_breaks: TieBreaks = ("wins", "between")

    pairing: Pairing = "drawn"
    usual_size: AtTable = True
    gang_up: AtTable = False
    leader_bonus: Bonus = 0
    in_order: AtTable = True
    order_ties: Annotated[Literal["lots", "dice"], "battles"] = "lots"
    unplayed: Annotated[Literal["void", "dice"], "battles"] = "void"

    placing: Placing = "drawn"
    homeland: Homeland = 3
    spoils: Annotated[Literal["either", "unowned_first"], "land"] = "either"
    capital_worth: Worth = 1
    city_worth: Worth = 1
    knock_out: KnockOut = "never"

    picks: Switch = False
    revenue: Switch = False
    purchases: Switch = False
    plunder: Switch = False
    first_gold: Annotated[int, "riches", 0, 10_000] = 0
    gold_cap: Annotated[int, "riches", 0, 10_000] = 250
    gold_paid: Annotated[Literal["once", "each"], "riches"] = "once"
    several_battles: Annotated[Literal["down", "nearest", "up", "sum"], "riches"] = "down"
    unplayed_points: Few = 1
    points_kept: Few = 0

    @property
    def turns(self) -> int:
        return self.rounds

    @property
    def for_set_up(self) -> tuple[str, ...]:
        return ("placing", "homeland", "first_gold")

    @property
    def first_hexes(self) -> int:
        return self.homeland

    @property
    def gold(self) -> bool:
        return self.revenue or self.purchases or self.first_gold > 0

    @property
    def empire_points(self) -> bool:
        return self.purchases

    def matters(self, option: str) -> bool:
        ordered = self.picks or self.purchases or self.pairing == "challenge"
        depends = {
            "sudden_victory": self.victory_size > 0,
            "knock_out_wins": self.knock_out != "never",
            "gang_up": self.pairing == "challenge",
            "in_order": ordered,
            "order_ties": ordered,
            **dict.fromkeys(("first_gold", "gold_cap", "gold_paid"), self.gold),
            **dict.fromkeys(("plunder", "several_battles", "unplayed_points", "points_kept"), self.purchases),
        }
        return depends.get(option, super().matters(option))

    def worth(self, building: str) -> int:
        return {"capital": self.capital_worth, "city": self.city_worth}.get(building, 1)


class EmpiresRules(ConquestRules, frozen=True, kw_only=True):
    rounds: Rounds = 20
    victory_size: Target = 10
    sudden_victory: Ending = True
    knock_out_wins: Ending = True
    tie_breaks: TieBreaks = ("cities", "fortresses")
    pairing: Pairing = "challenge"
    gang_up: AtTable = True
    leader_bonus: Bonus = 100
    placing: Placing = "chosen"
    homeland: Homeland = 1
    capital_worth: Worth = 2
    city_worth: Worth = 2
    knock_out: KnockOut = "last_hex"
    picks: Switch = True
    revenue: Switch = True
    purchases: Switch = True


def rules_of(state: State) -> ConquestRules:
    assert isinstance(state.rules, ConquestRules)
    return state.rules
