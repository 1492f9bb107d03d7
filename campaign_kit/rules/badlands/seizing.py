"""The owner's ransom and roll to keep a hex that an army tries to seize."""

from fractions import Fraction

from ..core.agenda import Odds, choice, first, roll, sensibly, who
from ..core.dice import Modifier, Roll, Rolled
from ..core.draft import Draft
from ..core.effects.land import change_owner
from ..core.effects.treasure import change_relics
from ..core.messages import message
from ..core.odds import named_odds, outcomes
from ..core.records import Hex, Step
from ..core.state import State
from ..core.subjects import place_of, rival_of
from .actions import Ransom
from .house_rules import rules_of

KEEPS_ON = 6


def near(state: State, place: Hex, *buildings: str) -> int:
    """How many of the owner's buildings of these kinds stand on or next to a hex."""
    own = (each for each in (place, *state.around(place.id)) if each.owner == place.owner)
    return sum(each.building in buildings for each in own)


def is_safe(state: State, place: Hex) -> bool:
    return place.building == "capital" and rules_of(state).capitals == "safe"


def defence(state: State, name: str, attacker: int, relics: int = 0) -> Roll:
    """The owner's roll to keep this hex."""
    place = state.hexes[name]
    fortresses, cities = near(state, place, "fortress"), near(state, place, "city", "capital")
    if not rules_of(state).defences_stack:
        fortresses, cities = min(fortresses, 1), min(cities, 1)
    site = [(each.effect, each.source) for each in state.site_effects(name) if each.effect.name == "defence"]
    traits = (*state.traits(attacker, "attack"), *state.traits(place.owner or 0, "defence"), *site)
    modifiers = (
        Modifier(message("modifier.borders_attacker"), -1, state.borders(name, attacker)),
        Modifier(message("modifier.fortress_near"), +1 * fortresses),
        Modifier(message("modifier.city_near"), +2 * cities),
        Modifier(message("modifier.ransom"), +1 * relics),
        *(Modifier(source.name, effect.amount) for effect, source in traits),
    )
    bands = (("hex_falls", 1), ("hex_holds", KEEPS_ON))
    return Roll(modifiers=modifiers, bands=bands, six_is_best=rules_of(state).six_always_saves)


def keep_chance(state: State, name: str, attacker: int, relics: int = 0) -> Fraction:
    return outcomes(defence(state, name, attacker, relics))["hex_holds"]


def _still_owned(state: State, step: Step) -> bool:
    return place_of(state, step).owner == step.player and not state.players[rival_of(step)].left


def _offers(state: State, step: Step) -> list[Ransom]:
    owner = state.players[who(step)]
    most = 0 if owner.left else owner.relics
    return [Ransom(n) for n in range(most + 1)] if _still_owned(state, step) else []


def _odds(state: State, step: Step, offer: Ransom) -> Odds:
    return named_odds(
        {"hex_holds": keep_chance(state, place_of(state, step).id, rival_of(step), offer.relics)}
    )


@choice("ransom", among=_offers, owed=True, sensible=first, skipped=sensibly, odds=_odds)
def pay_ransom(draft: Draft, step: Step, action: Ransom) -> None:
    if not action.relics:
        draft.log("no_ransom", player=draft.name(step.player), hex=step.hex or "")
    change_relics(draft, who(step), -action.relics)
    change_relics(draft, rival_of(step), action.relics)
    draft.then("keep_hex", player=step.player, other=step.other, hex=step.hex, numbers=(action.relics,))


def _defence(state: State, step: Step) -> Roll | None:
    return (
        defence(state, place_of(state, step).id, rival_of(step), step.numbers[0])
        if _still_owned(state, step)
        else None
    )


@roll("keep_hex", of=_defence, owed=True, together=False)
def keep_hex(draft: Draft, step: Step, rolled: Rolled) -> None:
    name = place_of(draft, step).id
    if rolled.outcome == "hex_holds":
        draft.log("held", player=draft.name(step.player), hex=name)
    else:
        draft.log("seized", player=draft.name(step.other), other=draft.name(step.player), hex=name)
        change_owner(draft, name, step.other)
