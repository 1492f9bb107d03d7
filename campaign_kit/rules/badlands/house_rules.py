"""The options that a club can set, in the order of the form."""

from typing import Annotated, Literal, Self

from ..core import limits
from ..core.house_rules import HouseRules, TieBreaks
from ..core.state import State

Switch = Annotated[bool, "parts"]
_GOES_WITH = {
    "seasons": "seasons",
    "turns_per_season": "seasons",
    "citadel_edge": "citadel",
    "injuries": "heroes",
    "tie_breaks_relics": "relics",
    "items_count_to_cap": "heroes",
}


class BadlandsRules(HouseRules, frozen=True, kw_only=True):
    seasons: Annotated[int, "length", 1, 40] = 4
    turns_per_season: Annotated[int, "length", 1, 24] = 3
    victory: Annotated[Literal["hexes", "relics", "finale", "first_to"], "length"] = "hexes"
    victory_hexes: Annotated[int, "length", 1, limits.HEXES] = 20
    finales: Annotated[bool, "length"] = False
    tie_breaks: TieBreaks = ("relics",)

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

    citadel: Switch = True
    events: Switch = True
    mines: Switch = True
    seasonal: Switch = True
    heroes: Switch = True
    victor: Switch = True
    loser: Switch = True
    injuries: Switch = True
    home_guard: Switch = True
    move: Annotated[Literal["d3", "d6", "1", "2", "3"], "parts"] = "d3"
    armies: Annotated[int, "parts", 1, 10] = 3
    starting_hexes: Annotated[int, "parts", 1, 7] = 7
    cap: Annotated[int, "parts", 0, 1000] = 25
    length: Annotated[int, "parts", 1, limits.TURNS] = 12

    def changed(self, **options: object) -> Self:
        """Also takes `seasons=False`, `cap=False` and `move=1`. Losing its seasons does not shorten a war."""
        if options.get("seasons") is False or options.get("seasons") == "no":
            options["seasonal"] = options.pop("seasons")
        if options.get("cap") is False:
            options["cap"] = 0
        if "move" in options:
            options["move"] = str(options["move"]).lower()
        new = super().changed(**options)
        if self.seasonal and not new.seasonal and "length" not in options:
            return new.changed(length=new.turns_per_season * new.seasons)
        return new

    def allows(self, part: str) -> bool:
        if part == "seasons":
            return self.seasonal
        if part == "home_guard":  # an only army could never march
            return self.home_guard and self.armies > 1
        if part == "d3":  # the book's move, of which its events speak
            return self.move == "d3"
        return super().allows(part) and (part != "injuries" or self.heroes)

    def matters(self, option: str) -> bool:
        if (option == "items_count_to_cap" and not self.cap) or (option == "home_guard" and self.armies == 1):
            return False
        return self.allows(_GOES_WITH[option]) if option in _GOES_WITH else super().matters(option)

    @property
    def turns(self) -> int:
        return self.turns_per_season * self.seasons if self.seasonal else self.length

    @property
    def for_set_up(self) -> tuple[str, ...]:
        return ("starting_hexes",)

    @property
    def first_hexes(self) -> int:
        return self.starting_hexes

    @property
    def cap_percent(self) -> int:
        return self.cap

    @property
    def caps_items(self) -> bool:
        return self.items_count_to_cap and self.heroes

    def season_of(self, turn: int) -> int:
        return (turn - 1) // self.turns_per_season if self.seasonal else 0

    def season_end(self, turn: int) -> int:
        return turn + -turn % self.turns_per_season if self.seasonal else super().season_end(turn)


def rules_of(state: State) -> BadlandsRules:
    assert isinstance(state.rules, BadlandsRules)
    return state.rules
