"""What is on the hex that was tapped, and the odds that concern it."""

from typing import Any

import param

from campaign_kit.rules.badlands.citadel import citadel_landings
from campaign_kit.rules.badlands.movement import reach_chances
from campaign_kit.rules.badlands.seizing import is_safe, keep_chance
from campaign_kit.rules.core.agenda import Odds
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.records import Hex
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit import Form, View, handler

_FARTHEST_MARCH = 12
_MOST_ARMIES = 8


class HexDetails(View):
    hex = param.String(None, allow_None=True)

    def context(self) -> dict[str, Any]:
        state = self.state
        place = state.hexes.get(self.hex or "")
        if place is None:
            return {"place": None}
        return {
            "state": state,
            "place": place,
            "armies": state.armies_at(place.id),
            "effects": [each.effect for each in state.site_effects(place.id)],
            "keeps": _keeping(state, place),
            "reach": _reaching(state, place, self.visit.player),
            "citadel": citadel_landings(state).get(place.id),
        }

    @handler
    def close_details(self, form: Form) -> None:
        self.hex = None


def _keeping(state: State, place: Hex) -> Odds:
    """Against each player who has an army on the hex or land beside it."""
    if place.owner is None or not state.has("armies") or is_safe(state, place):
        return []
    near = {army.player for army in state.armies_at(place.id)} | {
        each.owner for each in state.around(place.id)
    }
    threats = [other for other in state.opponents(place.owner) if other in near]
    return [
        (message("hex.against", name=state.name(each)), keep_chance(state, place.id, each))
        for each in threats
    ]


def _reaching(state: State, place: Hex, player: int | None) -> Odds:
    armies = (army for army in state.armies.values() if army.hex and player in (None, army.player))
    near = (army for army in armies if state.atlas.distance(army.hex or "", place.id) <= _FARTHEST_MARCH)
    found = [(army.id, reach_chances(state, army.id).get(place.id)) for army in near]
    best = sorted(((army, chance) for army, chance in found if chance), key=lambda each: -each[1])
    return [
        (message("action.plain", name=state.army_name(army)), chance) for army, chance in best[:_MOST_ARMIES]
    ]
