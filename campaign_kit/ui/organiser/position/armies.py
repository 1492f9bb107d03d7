"""Putting armies and the Citadel on the map, and which armies there are."""

from typing import Any

import param

from campaign_kit.rules.badlands.edits.armies import (
    DisbandArmy,
    PlaceArmy,
    RaiseArmy,
    RemoveArmy,
    SetCitadel,
    SetLeader,
)
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.records import Army
from campaign_kit.ui.kit import Form, organiser_handler

from ..desk import Look, Tool

_CITADEL = 0  # no army has this id


class Armies(Tool):
    """A tap puts down the piece in hand, and the next one that is not on the map is picked up."""

    held = param.Integer(None)

    @property
    def is_offered(self) -> bool:
        return self.state.has("armies")

    @property
    def army(self) -> Army | None:
        army = self.state.armies.get(self.held or _CITADEL)
        return army if army and not army.disbanded else None

    def take_up(self) -> None:
        self.held = next((army.id for army in self._waiting(self.desk.whose.id)), None)

    def look(self) -> Look:
        state = self.state
        if self.held == _CITADEL:
            return Look(state, message("position.tap_citadel"), ring=state.clock.citadel)
        if army := self.army:
            return Look(state, message("position.tap_army", army=state.army_name(army.id)), army=army.id)
        return Look(state, message("position.pick_army", without=state.without))

    def tap(self, name: str, army: int | None) -> None:
        state = self.state
        if self.held == _CITADEL:
            self.send(SetCitadel(name))
            self.held = None
        elif held := self.army:
            if held.hex != name:
                self.send(PlaceArmy(held.id, name))
            self._hold(None if held.hex else self._next(held.player))
        elif here := [army] if army else [each.id for each in state.armies_at(name)]:
            self._hold(here[0])
        elif name == state.clock.citadel:
            self.held = _CITADEL

    def context(self) -> dict[str, Any]:
        player = self.desk.whose
        return {"player": player, "armies": self.state.armies_of(player.id), "citadel": _CITADEL}

    @organiser_handler
    def pick_up(self, form: Form) -> None:
        piece = form.choice("piece", (_CITADEL, *self.state.armies))
        self._hold(None if piece == self.held else piece)

    @organiser_handler
    def remove(self, form: Form) -> str:
        told = self.send(RemoveArmy(form.number("army")), form)
        self.held = None
        return told

    @organiser_handler
    def send_home(self, form: Form) -> str:
        self.held = None
        return self.send(PlaceArmy(form.number("army")))

    @organiser_handler
    def disband(self, form: Form) -> str:
        told = self.send(DisbandArmy(form.number("army")), form)
        self.held = None
        return told

    @organiser_handler
    def set_leader(self, form: Form) -> str:
        return self.send(SetLeader(form.number("army"), form.optional_number("hero")))

    @organiser_handler
    def raise_army(self, form: Form) -> str:
        """It starts at the capital, and is in hand to be moved."""
        player = self.state.find("players", form.number("player")).id
        before = {army.id for army in self.state.armies_of(player)}
        told = self.send(
            RaiseArmy(player, self.state.capital(player), form.text("leader"), form.flag("season"))
        )
        self._hold(next((army.id for army in self.state.armies_of(player) if army.id not in before), None))
        return told

    @organiser_handler
    def remove_citadel(self, form: Form) -> str:
        self.held = None
        return self.send(SetCitadel(None))

    def _hold(self, piece: int | None) -> None:
        self.held = piece
        if army := self.army:
            self.desk.player = army.player

    def _waiting(self, player: int) -> list[Army]:
        armies = self.state.armies_of(player) if self.state.plays(player) else ()
        return [army for army in armies if not army.hex and not army.removed]

    def _next(self, player: int) -> int | None:
        waiting = (army.id for each in (player, *self.state.players) for army in self._waiting(each))
        return next(waiting, None if self.state.clock.citadel or not self.state.has("citadel") else _CITADEL)
