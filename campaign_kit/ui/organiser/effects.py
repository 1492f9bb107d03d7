"""Effects as the organiser picks them from a list."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import NamedTuple

from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import BUILDINGS
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.table_checks import MAX_EFFECTS
from campaign_kit.rules.core.vocabulary import VOCABULARY, Effect, Term, allowed_words, thing_label, word_for
from campaign_kit.ui.kit import Typed

_SPARE_LINES = 4


class Offer(NamedTuple):
    key: str
    label: Message
    term: Term
    words: tuple[str, ...]


def _is_known(state: State, word: str) -> bool:
    if word in BUILDINGS:
        return word in state.buildings
    return state.has("allies") or word.removeprefix("for_") not in ("ally", "enemy")


def on_offer(state: State, place: str) -> Iterator[Offer]:
    """The effects that may stand in the table `place` (or "sites"), for each thing they may name."""
    for name, term in state.system.effects.items():
        if not term.fits(place) or term.part in state.off:
            continue
        label = message(f"effect.{name}")
        words = tuple(word for word in allowed_words(name, place) if _is_known(state, word))
        if not term.names:
            yield Offer(name, label, term, words)
        for thing in state.things(term.names) if term.names else ():
            effect = Effect(name, words=(word_for(thing),))
            named = message(
                "picker.with_amount", effect=label, amount=thing_label(Effect(name, words=(thing,)))
            )
            yield Offer(offer_key(effect), named, term, words)


def offer_key(effect: Effect) -> str:
    named = effect.words[:1] if VOCABULARY[effect.name].names else ()
    return " ".join((effect.name, *(word.replace("_", " ") for word in named)))


def picker_lines(effects: tuple[Effect, ...]) -> list[Effect | None]:
    return [*effects, *[None] * min(_SPARE_LINES, MAX_EFFECTS - len(effects))]


def picked_effects(form: Typed, place: str, name: str = "effect") -> tuple[Effect, ...]:
    """What the `effects` macro of the same place and name holds."""
    sent = set(form)
    fields = takewhile(sent.__contains__, (f"{name}-{line}" for line in count()))
    return tuple(_picked(form, place, field) for field in fields if field in form)


def _picked(form: Typed, place: str, field: str) -> Effect:
    picked, *thing = form.text(field).split(" ", 1)
    name = Typed({field: picked}).choice(
        field, (name for name, term in VOCABULARY.items() if term.fits(place))
    )
    term = VOCABULARY[name]
    # The fields that do not apply to this effect are hidden, and may hold what was typed for another.
    amount = form.optional_number(f"{field}-amount", term.low, term.high) if term.amount else None
    ticked = form.texts(f"{field}-words")
    return Effect(
        name,
        term.default if amount is None else amount,
        term.amount == "dice" and form.flag(f"{field}-rolled"),
        (*thing, *(word for word in allowed_words(name, place) if word in ticked)),
    )
