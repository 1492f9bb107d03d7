"""The options that a club can set. To add one: a field here, its words, and the rule that reads it."""

from typing import Literal, get_args, get_type_hints

from msgspec import Struct, structs

from . import limits
from .messages import Refusal


class HouseRules(Struct, frozen=True, kw_only=True):
    turns_per_season: int = 3
    seasons: int = 4
    victory: Literal["hexes", "relics", "finale", "first_to"] = "hexes"
    victory_hexes: int = 20
    finales: bool = False
    battle_points: int = 2000
    citadel_edge: Literal["stop", "wrap"] = "stop"
    one_battle_each: bool = False
    repeat_challenges: bool = False
    items_count_to_cap: bool = False
    ally_truce: bool = True
    cities: Literal["built", "from_fortress", "never"] = "built"
    defences_stack: bool = False
    six_always_saves: bool = False
    capitals: Literal["safe", "seizable"] = "safe"
    sieges: bool = False
    armies_reset: Literal["season", "turn"] = "season"
    players_type_dice: bool = True

    @property
    def turns(self) -> int:
        return self.turns_per_season * self.seasons

    def changed(self, **options: object) -> "HouseRules":
        """A copy with these options, each checked."""
        return structs.replace(self, **{name: _checked(name, value) for name, value in options.items()})


RANGES = {
    "turns_per_season": (1, 24),
    "seasons": (1, 40),
    "victory_hexes": (1, limits.HEXES),
    "battle_points": (1, limits.POINTS),
}
CHOICES: dict[str, tuple[object, ...]] = {
    name: (False, True) if kind is bool else get_args(kind)
    for name, kind in get_type_hints(HouseRules).items()
    if name not in RANGES
}


def _checked(name: str, value: object) -> object:
    if name in RANGES:
        return limits.whole_number(value, *RANGES[name])
    if name not in CHOICES:
        raise Refusal("unknown_option", option=name, known=HouseRules.__struct_fields__)
    choices = CHOICES[name]
    if isinstance(value, str) and choices == (False, True):
        value = {"no": False, "yes": True}.get(value.lower(), value)
    if value not in choices:
        raise Refusal("bad_option", option=name, value=str(value), known=tuple(map(str, choices)))
    return choices[choices.index(value)]
