"""The Now card: what comes next, who is waited for, and the one obvious button."""

from contextlib import suppress
from typing import Any

import param
from msgspec import structs

from campaign_kit.keeper import OpenDecision
from campaign_kit.publish.phrases import outcome
from campaign_kit.rules.badlands.expeditions import suggestions
from campaign_kit.rules.core import agenda, limits
from campaign_kit.rules.core.actions import Action, Report, RollDice, RollForEveryone, Skip, battle_label
from campaign_kit.rules.core.edits.battles import CallOffBattle
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.players import leaders
from campaign_kit.rules.core.records import EARLIER, Step
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit import FieldError, Form, Visit, go_on_anyway, handler, organiser_handler

from . import answers
from .card import DecisionCard
from .in_force import in_force
from .latest import Latest, RolledTables
from .reports import Reports
from .rolling import on_their_phones, roll_on

_MOST_LISTED = 12


class NowCard(Reports):
    template = "now.html"
    remembered = ("chosen",)

    chosen = param.Integer(0, doc="The step on show. It stays while it is open, whatever others do.")
    army = param.Integer(None, allow_None=True)
    tunnel = param.Boolean(False)
    where = param.String(None, allow_None=True)
    size = param.Integer(None, allow_None=True, doc="What is being typed, for the sums to follow.")
    rolling = param.Integer(
        None, doc="The turn in which the rolls that a press here leads to are made at once."
    )

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.latest = Latest(visit)
        self.tables = RolledTables(visit)
        self.card: DecisionCard | None = None
        self._revision = -1
        self._settled_for: object = None

    @property
    def is_rolling(self) -> bool:
        return self.rolling == _this_turn(self.state)

    def turn_to(self, step: int) -> None:
        self.chosen = step

    def catch_up(self) -> None:
        """Settle which decision is on show. The map is drawn from the same answer, so it asks first."""
        revision = self.keeper.store.revision
        if self._settled_for == (revision, self.chosen, self.army, self.tunnel, self.where):
            return
        decision = self._pick(self.actor.pending)
        if decision and (not self.card or self.card.step.id != decision.step.id):
            self.param.update(chosen=decision.step.id, army=None, tunnel=False, where=None, size=None)
        self.card = card = DecisionCard(decision, self.army, self.tunnel, self.where) if decision else None
        self.tables.table = card.roll.table if card and card.roll else ""
        self._settled_for = (revision, self.chosen, self.army, self.tunnel, self.where)

    def _pick(self, mine: list[OpenDecision]) -> OpenDecision | None:
        """What an undo brought back, else the one on show, else what follows from it, else the first.

        A name is offered to its player when it comes up, and gives way when the table waits for him.
        """
        last, before = self.keeper.store.entries[-1], self.card.step if self.card else None
        undone = (
            last.kind == "undo"
            and last.author.player == self.visit.player
            and last.revision != self._revision
        )
        news, self._revision = last.revision != self._revision, last.revision

        naming = before is not None and agenda.can_wait(before)

        def fit(decision: OpenDecision) -> tuple[bool, ...]:
            step, new = decision.step, news and decision.stamp == last.revision
            can_wait = agenda.can_wait(step)
            return (
                undone and decision.stamp == last.revision,
                new and naming and not can_wait and self.visit.player is not None,
                step.id == self.chosen,
                new and can_wait and self.visit.player is not None,
                not can_wait,
                before is not None and _follows(step, before),
            )

        return max(mine, key=fit, default=None)

    def waited_for(self) -> tuple[str | Message, ...]:
        return self.keeper.waiting_for or (message("game.organiser"),)

    def context(self) -> dict[str, Any]:
        card = self.card
        state = card.state if card else self.keeper.state
        steps, holding = agenda.open_steps(state), agenda.holding_steps(state)
        others = [step for step in steps if not card or step.id != card.step.id]
        mine = {decision.step.id for decision in self.actor.pending}
        others.sort(key=lambda step: step.id not in mine)
        return {
            "state": state,
            "card": card,
            "phases": state.phases,
            "phase": card.step.phase
            if card and card.step in holding
            else holding[0].phase
            if holding
            else "",
            "instead": next((step.id for step in holding if step.id in mine), None),
            "outcome": outcome,
            "others": [(step.id, agenda.prompt(state, step), step.id in mine) for step in others],
            "in_force": in_force(state, card.step) if card else [],
            "listed": _MOST_LISTED,
            "fought": [
                (battle, battle_label(state, battle.id))
                for battle in state.battles.values()
                if battle.turn == state.turn and battle.played and self.visit.player in battle.players
            ],
            "may_type_dice": self.actor.is_organiser or state.rules.players_type_dice,
            "together": card and card.roll and agenda.rolls_together(state, card.step, self.visit.player),
            "may_stand": card and state.system.orders and state.system.orders.topic_of(card.step),
            "forces": forces,
            "leaders": leaders,
            "suggestions": suggestions,
        }

    # Presses

    def tap(self, name: str, army: int | None) -> bool:
        """A tap on the map. False if it means nothing to the decision on show."""
        card = self.card
        if card is None:
            return False
        here = [each.id for each in card.state.armies_at(name) if each.id in card.armies]
        if army in here and army != card.army:
            self._select(army)
        elif name in card.taps:
            self._do(card.taps[name], **card.address)
        elif name in card.buys or (card.form == "challenge" and card.armies):
            self.where = name
        elif others := [each for each in here if each != card.army]:
            self.army = others[0]
        else:
            return False
        return True

    @handler
    def show_decision(self, form: Form) -> None:
        self.turn_to(form.number("step"))

    @handler
    def pick_army(self, form: Form) -> None:
        self._select(form.number("army"))

    def _select(self, army: int) -> None:
        """A hex on which another of his armies stands would send that one, so it is forgotten."""
        player = self.card.step.player if self.card else None
        held = any(each.player == player for each in self.state.armies_at(self.where))
        self.param.update(army=army, where=None if held else self.where)

    @handler
    def toggle_tunnel(self, form: Form) -> None:
        self.tunnel = not self.tunnel

    @handler
    def pick_hex(self, form: Form) -> None:
        """The keyboard's way to tap."""
        name = form.hex("hex", self.keeper.state)
        if not self.card or self.card.address != _address(form):
            raise FieldError("hex", "kit.screen_changed")
        if not self.tap(name, None):
            raise FieldError("hex", "refusal.not_an_option", rule=self.card.rule)

    @handler
    def choose(self, form: Form) -> None:
        self._ask_first(action := answers.button(form), form)
        self._do(action, **_address(form))

    def _ask_first(self, action: Action, form: Form) -> None:
        state = self.keeper.state
        if step := state.to_come.get(form.number("step")):
            with suppress(LookupError):  # the rules will say what is wrong with it
                form.confirm(go_on_anyway(action.doubt(state, step)))

    @handler
    def roll(self, form: Form) -> None:
        self._do(RollDice(), **_address(form))

    @handler
    def roll_together(self, form: Form) -> None:
        self._do(RollForEveryone(), **_address(form))

    @organiser_handler
    def keep_rolling(self, form: Form) -> None:
        self.rolling = _this_turn(self.keeper.state)
        is_for_all = form.flag("together") and not on_their_phones(self.keeper)
        self._do(
            RollForEveryone() if is_for_all else RollDice(),
            **_address(form),
            whole_phase=form.flag("together"),
        )

    @handler
    def stop_rolling(self, form: Form) -> None:
        self.rolling = None

    @handler
    def type_dice(self, form: Form) -> None:
        if not (dice := form.dice("dice")):
            raise FieldError("dice", "now.dice_needed")
        with form.about("dice"):
            self._do(RollDice(), **_address(form), dice=dice)

    @handler
    def skip(self, form: Form) -> None:
        self._do(Skip(), **_address(form))

    @handler
    def call_off(self, form: Form) -> None:
        self.actor.do(CallOffBattle(form.number("battle")))

    @handler
    def answer(self, form: Form) -> None:
        action = answers.FORMS[form.choice("form", answers.FORMS)](form)
        self._ask_first(action, form)
        step = self.state.to_come.get(form.number("step"))
        if isinstance(action, Report) and step and step.battle:
            action = structs.replace(action, more_photos=self.keep_photos(form, step.battle))
        self._do(action, **_address(form))

    @handler
    def try_size(self, form: Form) -> None:
        try:
            self.size = form.number("points", 1, limits.POINTS)
        except FieldError:  # half typed; Agree will say what is wrong
            self.size = None

    def _do(
        self,
        action: Action,
        step: int,
        stamp: int,
        dice: tuple[int, ...] | None = None,
        whole_phase: bool = False,
    ) -> None:
        before, is_rolling = self.keeper.state, self.is_rolling
        first = self.actor.do(structs.replace(action, step=step, stamp=stamp), dice).revision
        if is_rolling and self.is_rolling and dice is None:
            # Only what this press led to: others may be about to roll theirs.
            earlier = {each.id for each in agenda.open_steps(before) if not whole_phase}
            present = on_their_phones(self.keeper)
            roll_on(
                self.actor,
                before.turn,
                lambda roll: roll.step.id not in earlier and present.isdisjoint(roll.players),
            )
        elif isinstance(action, RollForEveryone):  # it stops at a choice, which a standing answer may make
            roll_on(self.actor, before.turn, lambda roll: roll.step.phase == before.steps[step].phase)
        last = self.keeper.store.revision
        self.latest.run = self.tables.run = (first, last) if first < last else None


def _this_turn(state: State) -> int:
    return EARLIER if state.setting_up else state.turn


def _address(form: Form) -> dict[str, Any]:
    return {"step": form.number("step", 1), "stamp": form.number("stamp")}


def _follows(step: Step, before: Step) -> bool:
    return step.lane == before.lane or (step.battle is not None and step.battle == before.battle)
