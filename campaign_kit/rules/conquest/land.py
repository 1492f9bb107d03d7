"""Which hexes an empire may take, and what taking one does."""

from collections.abc import Iterable
from math import inf

from ..core.draft import Draft
from ..core.effects.land import change_owner
from ..core.records import TERRAINS, Hex
from ..core.spoils import due_back
from ..core.state import State
from ..core.tables import Note
from ..core.vocabulary import Effect
from .house_rules import rules_of


def suits(effect: Effect, place: Hex) -> bool:
    """Whether its words, such as `river mountains` or `except marsh`, allow this terrain."""
    named = [word for word in effect.words if word in TERRAINS]
    return not named or (place.terrain in named) != ("except" in effect.words)


def unowned(state: State) -> list[str]:
    return [place.id for place in state.hexes.values() if place.owner is None and not place.impassable]


def bordering(state: State, player: int, names: Iterable[str]) -> list[str]:
    return [name for name in names if state.borders(name, player)]


def nearest(state: State, player: int, names: Iterable[str]) -> list[str]:
    empire, distance = state.empire(player), state.atlas.distance
    away = {name: min(distance(name, own) for own in empire) for name in names} if empire else {}
    least = min(away.values(), default=0)
    return [name for name in away if away[name] == least < inf]


def forfeit_land(state: State, beaten: Iterable[int]) -> tuple[str, ...]:
    """What these players can lose. Where nobody is knocked out, a capital or a last hex is safe."""
    found: list[str] = []
    for player in beaten:
        empire = state.empire(player)
        if rules_of(state).knock_out != "never":
            found += empire
        elif len(empire) > 1:
            found += [name for name in empire if state.hexes[name].building != "capital"]
    return state.atlas.ordered(set(found) - due_back(state) if state.tasks else found)


def take(draft: Draft, player: int, name: str, plundered: Note | None = None) -> None:
    """A hex that is `plundered`, by that purchase, is left to nobody."""
    place = draft.hexes[name]
    if plundered:
        draft.log("lost_hex", player=draft.name(place.owner), hex=name, why=plundered.name)
    elif place.owner is None:
        draft.log("claimed", player=draft.name(player), hex=name)
    else:
        draft.log("seized", player=draft.name(player), other=draft.name(place.owner), hex=name)
    change_owner(draft, name, None if plundered else player)
    if place.owner and place.building == "capital" and rules_of(draft).knock_out == "capital":
        for other in draft.empire(place.owner):
            change_owner(draft, other, None)
    fallen = place.owner if place.owner and not draft.empire(place.owner) else None
    draft.then("claim_victory", player=player, other=fallen)
