"""The options that a club can set."""

from typing import Annotated, Literal, get_args, get_type_hints

from msgspec import Struct, structs

from . import limits
from .messages import Refusal


class HouseRules(Struct, frozen=True, kw_only=True):
    """In the order of the form. Each names its group there, and a number also its least and most."""

    seasons: Annotated[int, "length", 1, 40] = 4
    turns_per_season: Annotated[int, "length", 1, 24] = 3
    victory: Annotated[Literal["hexes", "relics", "finale", "first_to"], "length"] = "hexes"
    victory_hexes: Annotated[int, "length", 1, limits.HEXES] = 20
    finales: Annotated[bool, "length"] = False

    battle_points: Annotated[int, "battles", 1, limits.POINTS] = 2000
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
    players_type_dice: Annotated[bool, "other"] = True

    @property
    def turns(self) -> int:
        return self.turns_per_season * self.seasons

    def changed(self, **options: object) -> "HouseRules":
        """A copy with these options, each checked."""
        return structs.replace(self, **{name: _checked(name, value) for name, value in options.items()})


_DECLARED = {name: get_args(hint) for name, hint in get_type_hints(HouseRules, include_extras=True).items()}
GROUP_OF: dict[str, str] = {name: group for name, (_, group, *_) in _DECLARED.items()}
RANGES = {name: (ends[0], ends[1]) for name, (kind, _, *ends) in _DECLARED.items() if kind is int}
CHOICES: dict[str, tuple[object, ...]] = {
    name: (False, True) if kind is bool else get_args(kind)
    for name, (kind, *_) in _DECLARED.items()
    if kind is not int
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
