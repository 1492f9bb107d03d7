"""One player's orders: the map to point at, a form for each army, and what he has left."""

from typing import Any, ClassVar

import param
from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Actor
from campaign_kit.keeper import orders as book
from campaign_kit.rules.core import tray
from campaign_kit.rules.core.actions import army_label
from campaign_kit.rules.core.messages import Message, Refusal, message
from campaign_kit.rules.core.orders import OrderRules, orders_for, orders_of, rules_for
from campaign_kit.rules.core.records import Army
from campaign_kit.rules.core.state import State
from campaign_kit.ui.hex_map import HexMap
from campaign_kit.ui.kit import Form, View, Visit, handler
from campaign_kit.ui.kit.routes import picture_url


class OrderSheet(View):
    """All that it reads and writes goes through the one player's seat that it is handed."""

    remembered = ("turn", "army", "drafts")
    remembered_as: ClassVar = {"drafts": dict[int, dict[int, str]]}

    turn = param.Integer(None, doc="None is that of his next move.")
    army = param.Integer(None)
    drafts = param.Dict({}, doc="By turn and army, the orders that are not left yet.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._owner, self._whose = self.actor, visit.player
        self.map = HexMap(margin=0)
        self.map.on_tap(lambda name, army: self.attempt(lambda: self._tap(name, army)))

    def hand_to(self, owner: Actor, player: int) -> None:
        if player != self._whose:
            self.param.update(turn=None, army=None, drafts={})
        self._owner, self._whose = owner, player

    def context(self) -> dict[str, Any]:
        state, player, turn = self.keeper.state, self._player, self._turn
        orders, army = self._orders(), self._army
        left = orders_of(state, player)
        near = _within_reach(state, army) if army else ()
        self.map.show(state, picture_url(state))
        self.map.param.update(
            language=self.visit.language,
            glow=list(near),
            selected=self._rules.goal(orders[army.id].plan) if army else None,
            selected_army=army.id if army else None,
        )
        return {
            "state": state,
            "player": player,
            "turn": turn,
            "turns": [(each, self.say("game.turn", turn=each)) for each in self._turns],
            "army": army,
            "armies": [(each, army_label(state, each)) for each in orders],
            "orders": orders,
            "near": near,
            "far": [name for name in state.hexes if state.passable(name) and name not in near],
            "opponents": state.opponents(player),
            "rules": self._rules,
            "left": left,
            "unsent": not any(each.turn == turn and each.armies == (*orders.values(),) for each in left),
        }

    @handler
    def pick_turn(self, form: Form) -> None:
        self.turn = form.choice("turn", self._turns)

    @handler
    def pick_army(self, form: Form) -> None:
        self.army = form.choice("tab", self._orders())

    @handler
    def draft(self, form: Form) -> None:
        if (form.number("player"), form.number("turn")) != (self._player, self._turn):
            raise CampaignError("kit.screen_changed")
        state, army = self.keeper.state, form.choice("army", self._orders())
        self._keep(self._rules.record(army, _plan(form, state, "plan"), _plan(form, state, "fallback")))

    @handler
    def leave(self, form: Form) -> Message:
        self.draft(form)
        turn = self._turn
        with self.actor.batch() as batch:
            book.give(batch, self._player, self._orders().values(), turn)
        self._forget(turn)
        return message("orders.are_left", turn=turn)

    @handler
    def withdraw(self, form: Form) -> Message:
        turn = form.number("turn")
        if form.number("player") != self._player:
            raise CampaignError("kit.screen_changed")
        with self.actor.batch() as batch:
            book.cancel(batch, self._player, turn)
        self._forget(turn)
        return message("orders.are_withdrawn", turn=turn)

    @property
    def _player(self) -> int:
        return self._owner.commander

    @property
    def _rules(self) -> OrderRules:
        return rules_for(self.keeper.state)

    @property
    def _turns(self) -> range:
        state = self.keeper.state
        return range(state.turn, state.turn if state.clock.over else max(state.rules.turns, state.turn) + 1)

    @property
    def _turn(self) -> int:
        usual = min(self._rules.next_move(self.keeper.state, self._player), self._turns.stop - 1)
        return self.turn if self.turn and self.turn in self._turns else usual

    @property
    def _armies(self) -> list[Army]:
        return list(self._rules.marching(self.keeper.state, self._player, self._turn))

    @property
    def _army(self) -> Army | None:
        armies = self._armies
        return next((army for army in armies if army.id == self.army), next(iter(armies), None))

    def _orders(self) -> dict[int, Any]:
        """For each army: what he is drafting, or else what he left, or else to stay."""
        rules, left = self._rules, orders_for(self.keeper.state, self._player, self._turn)
        known = {each.army: each for each in (left.armies if left else ())}
        known |= {
            army: tray.read(each, rules.record) for army, each in self.drafts.get(self._turn, {}).items()
        }
        return {army.id: known.get(army.id) or rules.record(army.id, rules.plan()) for army in self._armies}

    def _keep(self, orders: Any) -> None:
        turn = self._turn
        self.drafts = self.drafts | {turn: self.drafts.get(turn, {}) | {orders.army: tray.written(orders)}}

    def _forget(self, turn: int) -> None:
        self.drafts = {key: each for key, each in self.drafts.items() if key != turn}

    def _tap(self, name: str, army: int | None) -> None:
        orders, marching = self._orders(), self._army
        if marching is None:
            return
        if army in orders and army != marching.id:
            self.army = army
        elif not self.keeper.state.passable(name):
            raise Refusal("impassable", hex=name)
        else:
            old, to = orders[marching.id], None if name == marching.hex else name
            goal = {slot.name: to for slot in self._rules.slots if slot.takes == "place"}
            self._keep(structs.replace(old, plan=structs.replace(old.plan, **goal)))


def _within_reach(state: State, army: Army) -> tuple[str, ...]:
    """With the best roll. An army that is off the map may muster anywhere in its empire."""
    return state.atlas.ordered(rules_for(state).reach(state, army.id)) if state.plays(army.player) else ()


def _plan(form: Form, state: State, name: str) -> Any:
    said: dict[str, object] = {}
    for slot in rules_for(state).slots:
        field, blank = f"{name}-{slot.name}", [None] * (slot.takes != "word")
        said[slot.name] = (
            form.flag(field) if slot.takes == "flag" else form.choice(field, (*blank, *slot.values(state)))
        )
    return rules_for(state).plan(**said)
