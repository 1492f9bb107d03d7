"""The closed vocabulary of effects that a table row may have, and how one is written in a cell.

A cell holds effects separated by semicolons. Each is a name, then an amount if it takes one, then any of
its words: `relics 1; item D6x10`, `take_hex mine enemy`, `gain_hex for_ally`.
"""

import re
from typing import Literal

from msgspec import Struct

from .messages import Message, Refusal, message


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str
    amount: int = 0
    rolled: bool = False  # the amount is multiplied by a D6
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        amount = f"D6x{self.amount}" if self.rolled else str(self.amount)
        return " ".join((self.name, *([amount] if VOCABULARY[self.name].amount else []), *self.words))


class Term(Struct, frozen=True):
    """Where an effect may stand and what follows its name."""

    places: tuple[str, ...]
    amount: Literal["", "number", "dice"] = ""
    default: int = 0
    words: tuple[str, ...] = ()
    low: int = 1
    high: int = 6


# A rolled row acts once. A race, a season or a site holds its effects for as long as it applies.
ROLLED = ("events", "victor", "loser", "injuries", "mines")
INJURY = ("injuries",)
STANDING = ("races", "seasons", "sites")
SEASON = ("seasons",)

# A rolled effect falls on whoever rolled, unless one of these hands it on.
RECEIVERS = ("for_ally", "for_enemy", "for_opponent")
_BUILDINGS = ("city", "fortress", "mine", "tower")
_WHOSE = ("enemy", "ally")

VOCABULARY: dict[str, Term] = {
    "relics": Term(ROLLED, "number", 1, low=-100, high=100),
    "steal_relic": Term(ROLLED, words=_WHOSE),
    "item": Term(ROLLED, "dice", 50, high=10_000),
    "points": Term(ROLLED, "dice", 100, ("next_turn",), high=10_000),
    "outnumber": Term(ROLLED, "number", 25, high=500),
    "gain_mine": Term(ROLLED),
    "destroy_this_mine": Term(("mines",)),
    "lose_building": Term(ROLLED, words=_BUILDINGS),
    "destroy_building": Term(ROLLED, words=(*_BUILDINGS, *_WHOSE)),
    "gain_hex": Term(ROLLED),
    "lose_hex": Term(ROLLED),
    "free_hex": Term(ROLLED, words=("bare", *_BUILDINGS, *_WHOSE)),
    "take_hex": Term(ROLLED, words=("bare", *_BUILDINGS, *_WHOSE)),
    "move_citadel": Term(ROLLED),
    "remove_army": Term(ROLLED),
    "extra_army": Term(ROLLED),
    "forced_march": Term(ROLLED),
    "control_army": Term(ROLLED),
    "slow_march": Term((*ROLLED, *STANDING)),
    "swift_march": Term((*ROLLED, *STANDING)),
    "move": Term((*ROLLED, *STANDING), "number", 1, low=-6),
    "defence": Term((*ROLLED, *STANDING), "number", 1, low=-12, high=12),
    "attack": Term((*ROLLED, *STANDING), "number", -1, low=-12, high=12),
    "challenge_anyone": Term((*ROLLED, *STANDING)),
    "dictate_challenge": Term(ROLLED),
    "new_ally": Term(ROLLED),
    "new_enemy": Term(ROLLED),
    "victor_roll": Term(ROLLED),
    "victor_result": Term(("events",), "number", 4),
    "injury_roll": Term(ROLLED),
    "unit_honour": Term(ROLLED),
    "name_regiment": Term(ROLLED),
    "unit_setback": Term(ROLLED),
    "battle_note": Term((*ROLLED, *STANDING)),
    "hero_dies": Term(INJURY),
    "death_roll": Term(INJURY, "number", 1),
    "hero_captured": Term(INJURY),
    "hero_recovers": Term(INJURY, "number", 1, high=12),
    "hero_scar": Term(INJURY),
    "hero_loses_items": Term(INJURY),
    "cities_are_towers": Term(STANDING),
    "swap_event_dice": Term(STANDING),
    "points_each_battle": Term(STANDING, "number", 100, high=10_000),
    "regroup": Term(STANDING),
    "shelter": Term(STANDING),
    "tunnel": Term(STANDING),
    "reroll_injury": Term(STANDING),
    "storm_of_magic": Term(SEASON),
    "weather": Term(SEASON, "number", 2),
}

_DICE = re.compile(r"(?<!\S)1?[dдк]6\s*[xх×*]\s*(?=\d)")
_NUMBER = re.compile(r"(d6x)?([+-]?[0-9]{1,9})")


def allowed_words(name: str, place: str) -> tuple[str, ...]:
    return (*VOCABULARY[name].words, *(RECEIVERS if place in ROLLED else ()))


def parse_effects(cell: str, place: str) -> tuple[Effect, ...]:
    """The effects in a cell of the table `place` (or "sites")."""
    plain = _DICE.sub("d6x", cell.lower().replace("−", "-").replace("–", "-"))
    return tuple(_parse(part.split(), place) for part in re.split(r"[;,\n]", plain) if part.strip())


def _parse(tokens: list[str], place: str) -> Effect:
    name, *rest = tokens
    term = VOCABULARY.get(name)
    if term is None:
        raise Refusal("unknown_effect", effect=name[:40])
    if place not in term.places:
        raise Refusal("misplaced_effect", effect=name, places=term.places)
    amount, rolled = term.default, False
    if term.amount and rest and (number := _NUMBER.fullmatch(rest[0])):
        amount, rolled, rest = int(number[2]), bool(number[1]), rest[1:]
        if rolled and term.amount != "dice":
            raise Refusal("effect_takes_no_dice", effect=name)
        if not term.low <= amount <= term.high:
            raise Refusal("effect_amount", effect=name, low=term.low, high=term.high)
    for word in rest:
        if word not in allowed_words(name, place):
            raise Refusal("effect_word", effect=name, word=word[:40])
    return Effect(name, amount, rolled, tuple(rest))


def write_effects(effects: tuple[Effect, ...]) -> str:
    return "; ".join(map(str, effects))


def effect_label(effect: Effect) -> Message:
    """Such as "Modifier to keeping a hex: +3"."""
    term, label = VOCABULARY[effect.name], message(f"effect.{effect.name}")
    if effect.rolled:
        label = message("picker.rolled_amount", effect=label, amount=effect.amount)
    elif term.amount:
        amount = f"{effect.amount:+}".replace("-", "−") if term.low < 0 else effect.amount
        label = message("picker.with_amount", effect=label, amount=amount)
    if effect.words:
        words = tuple(message(f"effect_word.{word}") for word in effect.words)
        label = message("picker.with_words", effect=label, words=words)
    return label
