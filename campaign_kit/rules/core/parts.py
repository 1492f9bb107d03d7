"""What is left of a table when a club has switched parts of its game off."""

from msgspec import structs

from .messages import Text
from .tables import Row
from .vocabulary import VOCABULARY, Effect

# A phrase may have a wording for each of these that a campaign is without: see `words.say`.
WORDED = ("armies", "cap", "citadel", "events", "heroes", "home_guard", "mines", "seasons")
BUILT_FOR = {"mine": "mines", "tower": "events"}  # a building goes with the part that it serves

_NOTHING = Text("Nothing happens", "Ничего не происходит")


def row_in_play(row: Row, off: frozenset[str]) -> Row:
    """A text that would promise what is off gives way, and the effects that are left speak for themselves."""
    if not off:
        return row
    effects = tuple(filter(None, (_effect_in_play(each, off) for each in row.effects)))
    if row.effects and not effects:
        return structs.replace(row, name=_NOTHING if row.rolls else row.name, text=Text(), effects=())
    mentioned = row.origin != "club" and any(off & set(VOCABULARY[each.name].mentions) for each in effects)
    if effects == row.effects and not mentioned:
        return row
    is_a_rule = any(each.name == "battle_note" for each in effects)
    return structs.replace(row, text=row.text if is_a_rule else Text(), effects=effects)


def _effect_in_play(effect: Effect, off: frozenset[str]) -> Effect | None:
    term = VOCABULARY[effect.name]
    words = tuple(word for word in effect.words if BUILT_FOR.get(word) not in off)
    aimless = words != effect.words and not {"bare", "city", "fortress", *BUILT_FOR} & set(words)
    return None if term.part in off or aimless else structs.replace(effect, words=words)
