"""The options that a club can set."""

from functools import cache
from typing import Annotated, Literal, NamedTuple, Self, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from . import limits
from .messages import Message, Refusal, message

_GROUPS = ("length", "battles", "land", "riches", "other", "parts")

Option = bool | int | str | tuple[str, ...]
TieBreak = Literal["relics", "wins", "between", "margin", "scored", "losses", "hexes", "cities", "fortresses"]
TieBreaks = Annotated[tuple[TieBreak, ...], "length"]


class Declared(NamedTuple):
    groups: dict[str, list[str]]
    ranges: dict[str, tuple[int, int]]
    choices: dict[str, tuple[object, ...]]


class HouseRules(Struct, frozen=True, kw_only=True):
    """Every game's. Each field names its group on the form, and a number also its least and most."""

    battle_points: Annotated[int, "battles", 1, limits.POINTS] = 2000
    usual_size: Annotated[bool, "battles"] = False
    players_type_dice: Annotated[bool, "other"] = True
    scores: Annotated[bool, "battles"] = False
    rewards_by: Annotated[Literal["margin", "score"], "battles"] = "margin"
    tie_breaks: TieBreaks = ()

    @property
    def turns(self) -> int:
        """How long the campaign lasts at most."""
        return limits.TURNS

    def allows(self, part: str) -> bool:
        return bool(getattr(self, part, True))

    def matters(self, option: str) -> bool:
        """Whether the form shows an option, or an entry of a list. It goes with its part."""
        return self.scored if option == "rewards_by" else option != "tie_breaks_relics"

    @property
    def cap_percent(self) -> int:
        """By how much bonuses may make a side the larger. 0 is no limit."""
        return 0

    @property
    def scored(self) -> bool:
        """Whether a report is asked for the score."""
        return self.scores or self.rewards_by == "score"

    @property
    def caps_items(self) -> bool:
        return False

    @property
    def for_set_up(self) -> tuple[str, ...]:
        """The options that matter only as an empire is founded."""
        return ()

    @property
    def first_hexes(self) -> int:
        """How many a new empire has, with its capital's."""
        return 7

    def worth(self, building: str) -> int:
        """Of a hex with this building."""
        return 1

    def season_of(self, turn: int) -> int:
        """From 0. A game with no seasons is one long one."""
        return 0

    def season_end(self, turn: int) -> int:
        return max(turn, self.turns)

    @classmethod
    @cache
    def declared(cls) -> Declared:
        hints = {name: get_args(hint) for name, hint in get_type_hints(cls, include_extras=True).items()}
        groups = {group: [name for name in hints if hints[name][1] == group] for group in _GROUPS}
        return Declared(
            {group: names for group, names in groups.items() if names},
            {name: (ends[0], ends[1]) for name, (kind, _, *ends) in hints.items() if kind is int},
            {
                name: get_args(kind) or (False, True)
                for name, (kind, *_) in hints.items()
                if kind is not int and name not in cls.lists()
            },
        )

    @classmethod
    @cache
    def lists(cls) -> dict[str, tuple[str, ...]]:
        """The options that are an ordered list, and what may be in each."""
        kinds = get_type_hints(cls).items()
        return {name: get_args(get_args(kind)[0]) for name, kind in kinds if get_origin(kind) is tuple}

    def changed(self, **options: object) -> Self:
        """A copy with these options, each checked."""
        return structs.replace(self, **{name: self._checked(name, value) for name, value in options.items()})

    def _checked(self, name: str, value: object) -> object:
        _, ranges, listed = self.declared()
        if name in ranges:
            return limits.whole_number(value, *ranges[name])
        if name in self.lists():
            return _ordered(name, value, self.lists()[name])
        if name not in listed:
            raise Refusal("unknown_option", option=name, known=self.__struct_fields__)
        choices = listed[name]
        if isinstance(value, str) and choices == (False, True):
            value = {"no": False, "yes": True}.get(value.lower(), value)
        if value not in choices:
            raise Refusal("bad_option", option=name, value=str(value), known=tuple(map(str, choices)))
        return choices[choices.index(value)]


def _ordered(name: str, value: object, known: tuple[str, ...]) -> tuple[str, ...]:
    """From a list, or from words with commas between them."""
    words = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(words, list | tuple) or any(word not in known for word in words):
        raise Refusal("bad_option", option=name, value=str(value)[:60], known=known)
    return tuple(dict.fromkeys(words))


def value_words(name: str, value: Option) -> Message | int:
    if isinstance(value, tuple):
        listed = tuple(message(f"house_rule_value.{name}_{each}") for each in value)
        return message("action.plain", name=listed or "—")
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return value if isinstance(value, int) else message(f"house_rule_value.{name}_{value}")
