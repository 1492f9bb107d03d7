"""One player's orders: the map to point at, a form for each army, and what he has left."""

from typing import Any, ClassVar

import param
from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Actor
from campaign_kit.keeper.order_book import OrderBook
from campaign_kit.rules.badlands.house_rules import rules_of
from campaign_kit.rules.badlands.order_words import sentence
from campaign_kit.rules.badlands.orders import ArmyOrders, Plan, next_move
from campaign_kit.rules.badlands.reach import reach
from campaign_kit.rules.badlands.tasks import task_words, tasks_in
from campaign_kit.rules.core.actions import army_label
from campaign_kit.rules.core.hexes import ordered
from campaign_kit.rules.core.messages import Message, Refusal, message
from campaign_kit.rules.core.records import Army
from campaign_kit.rules.core.state import State
from campaign_kit.ui.hex_map import HexMap
from campaign_kit.ui.kit import Form, View, Visit, handler
from campaign_kit.ui.kit.routes import picture_url


class OrderSheet(View):
    """All that it reads and writes goes through the one player's seat that it is handed."""

    remembered = ("turn", "army", "drafts")
    remembered_as: ClassVar = {"drafts": dict[int, dict[int, ArmyOrders]]}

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
        left = self._book.of(self._player)
        near = _within_reach(state, army) if army else ()
        self.map.show(state, picture_url(state))
        self.map.param.update(
            language=self.visit.language,
            glow=list(near),
            selected=orders[army.id].plan.to if army else None,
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
            "tasks": [(task, self.say(task_words(task))) for task in tasks_in(state)],
            "tunnels": bool(state.traits(player, "tunnel")),
            "left": left,
            "unsent": not any(each.turn == turn and each.armies == (*orders.values(),) for each in left),
            "sentence": sentence,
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
        self._keep(ArmyOrders(army, _plan(form, state, "plan"), _plan(form, state, "fallback")))

    @handler
    def leave(self, form: Form) -> Message:
        self.draft(form)
        turn = self._turn
        self._book.put(self._player, self._orders().values(), turn, by=self.actor.author)
        self._forget(turn)
        return message("orders.are_left", turn=turn)

    @handler
    def withdraw(self, form: Form) -> Message:
        turn = form.number("turn")
        if form.number("player") != self._player:
            raise CampaignError("kit.screen_changed")
        self._book.cancel(self._owner.commander, turn, by=self.actor.author)
        self._forget(turn)
        return message("orders.are_withdrawn", turn=turn)

    @property
    def _player(self) -> int:
        return self._owner.commander

    @property
    def _book(self) -> OrderBook:
        return self.keeper.orders

    @property
    def _turns(self) -> range:
        state = self.keeper.state
        return range(state.turn, state.turn if state.clock.over else max(state.rules.turns, state.turn) + 1)

    @property
    def _turn(self) -> int:
        usual = min(next_move(self.keeper.state, self._player), self._turns.stop - 1)
        return self.turn if self.turn and self.turn in self._turns else usual

    @property
    def _armies(self) -> list[Army]:
        """One that was removed takes orders only for a turn by which it is back."""
        state = self.keeper.state
        rules = rules_of(state)
        each_turn = rules.armies_reset == "turn" and self._turn > state.turn
        back = each_turn or rules.season_of(self._turn) > rules.season_of(state.turn)
        return [army for army in state.armies_of(self._player) if back or not army.removed]

    @property
    def _army(self) -> Army | None:
        armies = self._armies
        return next((army for army in armies if army.id == self.army), next(iter(armies), None))

    def _orders(self) -> dict[int, ArmyOrders]:
        """For each army: what he is drafting, or else what he left, or else to stay."""
        turn = self._turn
        left = {o.army: o for each in self._book.of(self._player) if each.turn == turn for o in each.armies}
        known = left | self.drafts.get(turn, {})
        return {army.id: known.get(army.id) or ArmyOrders(army.id, Plan()) for army in self._armies}

    def _keep(self, orders: ArmyOrders) -> None:
        turn = self._turn
        self.drafts = self.drafts | {turn: self.drafts.get(turn, {}) | {orders.army: orders}}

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
            old = orders[marching.id]
            to = None if name == marching.hex else name
            self._keep(structs.replace(old, plan=structs.replace(old.plan, to=to)))


def _within_reach(state: State, army: Army) -> tuple[str, ...]:
    """With the best roll. An army that is off the map may muster anywhere in its empire."""
    return ordered(reach(state, army.id)) if state.plays(army.player) else ()


def _plan(form: Form, state: State, name: str) -> Plan:
    whom = form.choice(f"{name}-challenge", (None, "anyone", *state.players))
    return Plan(
        to=form.choice(f"{name}-to", (None, *state.hexes)),
        challenge=whom is not None,
        opponent=whom if isinstance(whom, int) else None,
        expedition=form.choice(f"{name}-task", tasks_in(state)),
        tunnel=form.flag(f"{name}-tunnel"),
    )
