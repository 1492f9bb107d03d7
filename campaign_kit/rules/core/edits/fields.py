"""What the edits share: fields that may be left as they are, and effects that came from outside."""

from typing import Any

from msgspec import UNSET, Struct

from ..effects.own import thing_of
from ..messages import Refusal, message
from ..state import State
from ..table_checks import MAX_EFFECTS
from ..vocabulary import VOCABULARY, Effect, parse_effects

MOST_STEPS = 20_000  # answered by one edit; a club's table may send a roll back to itself for ever


def require(state: State, part: str) -> None:
    if not state.has(part):
        raise Refusal("part_is_off", part=message(f"house_rule.{part}"))


def given(edit: Struct, *names: str) -> dict[str, Any]:
    """Those of these fields that are to change."""
    return {name: value for name in names if (value := getattr(edit, name)) is not UNSET}


def checked_effects(state: State, effects: tuple[Effect, ...], place: str) -> tuple[Effect, ...]:
    """Held to the same vocabulary as a cell of the table `place`."""
    if len(effects) > MAX_EFFECTS:
        raise Refusal("too_many_effects", limit=MAX_EFFECTS)
    if unknown := [effect.name for effect in effects if effect.name not in state.system.effects]:
        raise Refusal("unknown_effect", effect=unknown[0][:40])
    checked = parse_effects("; ".join(map(str, effects)), place)
    for effect in checked:
        if VOCABULARY[effect.name].names and not thing_of(state, effect):
            raise Refusal("effect_names_unknown", effect=str(effect)[:100], name=effect.words[0][:40])
    return checked
