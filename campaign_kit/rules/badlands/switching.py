"""House rules that change in mid-campaign. What is switched off is put by, and comes back with its part."""

from ..core.agenda import steps_of
from ..core.draft import Draft
from ..core.fighting import edit_side
from ..core.messages import Refusal
from ..core.parts import BUILT_FOR
from ..core.players import living_heroes
from ..core.records import Hex
from ..core.state import State
from .edits.armies import DisbandArmy, SetLeader
from .house_rules import BadlandsRules, rules_of
from .movement import raise_army
from .setup import found_empires, new_leader

_CITADEL = "citadel"


def check_map(state: State) -> None:
    if state.about.kind == "territories":
        raise Refusal("badlands_needs_map")
    if state.is_drawn and state.has("citadel"):
        raise Refusal("citadel_needs_hexes")


def adapt(draft: Draft, old: BadlandsRules) -> None:
    check_map(draft)
    new = rules_of(draft)
    if new.citadel != old.citadel:
        _switch_citadel(draft)
    for building, part in BUILT_FOR.items():
        if new.allows(part) != old.allows(part):
            _switch_building(draft, building, new.allows(part))
    for player in draft.players if new.armies != old.armies else ():
        _recount_armies(draft, player, new.armies - old.armies)
    if new.heroes != old.heroes:
        _switch_heroes(draft)


def _shelve(draft: Draft, place: Hex, thing: str) -> None:
    draft.edit(place, shelved=(*place.shelved, thing))


def _unshelve(draft: Draft, thing: str) -> list[Hex]:
    places = [place for place in draft.hexes.values() if thing in place.shelved]
    return [
        draft.edit(place, shelved=tuple(each for each in place.shelved if each != thing)) for place in places
    ]


def _switch_citadel(draft: Draft) -> None:
    if draft.has("citadel"):
        draft.amend("clock", citadel=next((place.id for place in _unshelve(draft, _CITADEL)), None))
    elif draft.clock.citadel:
        _shelve(draft, draft.hexes[draft.clock.citadel], _CITADEL)
        draft.amend("clock", citadel=None)


def _switch_building(draft: Draft, building: str, on: bool) -> None:
    """What has been built on its hex meanwhile stays."""
    if on:
        for place in _unshelve(draft, building):
            draft.edit(place, building=place.building or building)
        return
    for place in [place for place in draft.hexes.values() if place.building == building]:
        _shelve(draft, draft.edit(place, building=None), building)


def _recount_armies(draft: Draft, player: int, change: int) -> None:
    """The last armies go first, and keep their rosters for the day that they are raised again."""
    standing = [army for army in draft.armies_of(player) if not army.extra]
    for army in standing[max(len(standing) + change, 1) :]:
        DisbandArmy(army.id).apply(draft)
    for _ in range(change):
        army = raise_army(draft, player, extra=False)
        draft.log("army_raised", player=draft.name(player), army=draft.army_name(army.id))
        if draft.has("heroes"):
            _find_leader(draft, player, army.id)
        if not steps_of(draft, found_empires):
            draft.aside("place_army", player=player, army=army.id)


def _find_leader(draft: Draft, player: int, army: int) -> None:
    idle = (hero for hero in living_heroes(draft, player) if hero.army is None and hero.rank != "hero")
    SetLeader(army, (next(idle, None) or new_leader(draft, draft.armies[army])).id).apply(draft)


def _switch_heroes(draft: Draft) -> None:
    for player in draft.players if draft.has("heroes") else ():
        for army in draft.armies_of(player):
            if army.hero is None and not army.extra:
                _find_leader(draft, player, army.id)
    for battle in [battle for battle in draft.battles.values() if not battle.settled]:
        for side in battle.sides:
            edit_side(draft, battle.id, side.player, heroes=draft.heroes_in(side.army))
