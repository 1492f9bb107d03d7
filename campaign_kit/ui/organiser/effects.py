"""Effects as the organiser picks them from a list."""

from itertools import count, takewhile

from campaign_kit.rules.core.system import System
from campaign_kit.rules.core.table_checks import MAX_EFFECTS
from campaign_kit.rules.core.vocabulary import VOCABULARY, Effect, Term, allowed_words
from campaign_kit.ui.kit import Typed

_SPARE_LINES = 4


def on_offer(system: System, place: str) -> list[tuple[str, Term, tuple[str, ...]]]:
    """Each effect that may stand in the table `place` (or "sites"), with its term and its words."""
    return [
        (name, term, allowed_words(name, place)) for name, term in system.effects.items() if term.fits(place)
    ]


def picker_lines(effects: tuple[Effect, ...]) -> list[Effect | None]:
    return [*effects, *[None] * min(_SPARE_LINES, MAX_EFFECTS - len(effects))]


def picked_effects(form: Typed, place: str, name: str = "effect") -> tuple[Effect, ...]:
    """What the `effects` macro of the same place and name holds."""
    sent = set(form)
    fields = takewhile(sent.__contains__, (f"{name}-{line}" for line in count()))
    return tuple(_picked(form, place, field) for field in fields if field in form)


def _picked(form: Typed, place: str, field: str) -> Effect:
    name = form.choice(field, (name for name, term in VOCABULARY.items() if term.fits(place)))
    term = VOCABULARY[name]
    # The fields that do not apply to this effect are hidden, and may hold what was typed for another.
    amount = form.optional_number(f"{field}-amount", term.low, term.high) if term.amount else None
    ticked = form.texts(f"{field}-words")
    return Effect(
        name,
        term.default if amount is None else amount,
        term.amount == "dice" and form.flag(f"{field}-rolled"),
        tuple(word for word in allowed_words(name, place) if word in ticked),
    )
