"""The Now card: what comes next, who is waited for, and the one obvious button."""

from typing import Any

import param
from msgspec import structs

from campaign_kit.campaign import questions_of, store_of
from campaign_kit.campaign.decision import waited_for
from campaign_kit.campaign.question import Question
from campaign_kit.rules.badlands.expeditions import suggestions
from campaign_kit.rules.core import agenda
from campaign_kit.rules.core.actions import Action, Report, RollDice, RollForEveryone, Skip, battle_label
from campaign_kit.rules.core.edits.battles import CallOffBattle
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.players import leaders
from campaign_kit.rules.core.records import PHASES, Step
from campaign_kit.ui.kit import FieldError, Form, View, Visit, handler

from . import answers
from .asking import Asking
from .in_force import in_force
from .latest import Latest, RolledTables

_MOST_LISTED = 12


class NowCard(View):
    template = "now.html"
    remembered = ("chosen",)

    chosen = param.Integer(0, doc="The step on show. It stays while it is open, whatever others do.")
    army = param.Integer(None, allow_None=True)
    tunnel = param.Boolean(False)
    where = param.String(None, allow_None=True)

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.latest = Latest(visit)
        self.tables = RolledTables(visit)
        self.asking: Asking | None = None
        self._revision = -1

    def turn_to(self, step: int) -> None:
        self.chosen = step

    def look(self) -> Asking | None:
        """Settle which decision is on show. The map is drawn from the same answer, so it asks first."""
        question = self._pick(questions_of(self.seat))
        if question and (not self.asking or self.asking.step.id != question.step.id):
            self.param.update(chosen=question.step.id, army=None, tunnel=False, where=None)
        self.asking = Asking(question, self.army, self.tunnel, self.where) if question else None
        return self.asking

    def _pick(self, mine: list[Question]) -> Question | None:
        """What an undo brought back, else the one on show, else what follows from it, else the first."""
        last, before = store_of(self.campaign).entries[-1], self.asking.step if self.asking else None
        undone = (
            last.kind == "undo"
            and last.author.player == self.visit.player
            and last.revision != self._revision
        )
        self._revision = last.revision

        def fit(question: Question) -> tuple[bool, ...]:
            step = question.step
            return (
                undone and question.stamp == last.revision,
                step.id == self.chosen,
                before is not None and _follows(step, before),
            )

        return max(mine, key=fit, default=None)

    def waited_for(self) -> tuple[str | Message, ...]:
        return waited_for(self.campaign.pending) or (message("game.organiser"),)

    def context(self) -> dict[str, Any]:
        asking = self.asking if self.asking and self.asking.step.id == self.chosen else self.look()
        state = asking.state if asking else self.campaign.state
        steps = agenda.open_steps(state)
        others = [step for step in steps if not asking or step.id != asking.step.id]
        mine = {question.step.id for question in questions_of(self.seat)}
        others.sort(key=lambda step: step.id not in mine)
        self.tables.table = asking.roll.table if asking and asking.roll else ""
        return {
            "state": state,
            "asking": asking,
            "phases": PHASES[1:],
            "phase": asking.step.phase if asking else steps[0].phase if steps else "",
            "others": [(step.id, agenda.prompt(state, step), step.id in mine) for step in others],
            "in_force": in_force(state, asking.step) if asking else [],
            "listed": _MOST_LISTED,
            "fought": [
                (battle, battle_label(state, battle.id))
                for battle in state.battles.values()
                if (battle.turn, battle.status) == (state.turn, "fought")
                and self.visit.player in battle.players
            ],
            "may_type_dice": self.seat.is_organiser or state.rules.players_type_dice,
            "together": bool(asking and asking.roll) and self._rolls_together(),
            "photo_limit": answers.PHOTO_LIMIT,
            "forces": forces,
            "leaders": leaders,
            "suggestions": suggestions,
        }

    def _rolls_together(self) -> bool:
        """Whether one press could make more rolls than this one."""
        assert self.asking
        state, step, player = self.asking.state, self.asking.step, self.visit.player
        if player is None and step.kind == "roll_off":
            return True
        if step.phase in ("citadel", "movement", "expeditions", "setup"):
            return False
        rolls = (
            each for each in state.steps.values() if agenda.KINDS[each.kind].roll and each.phase == step.phase
        )
        return sum(player is None or each.player == player for each in rolls) > 1

    # Presses

    def tap(self, name: str, army: int | None) -> bool:
        """A tap on the map. False if it means nothing to the decision on show."""
        asking = self.asking
        if asking is None:
            return False
        here = [each.id for each in asking.state.armies_at(name) if each.id in asking.armies]
        if army in here and army != asking.army:
            self.army = army
        elif name in asking.taps:
            self._do(asking.taps[name], **asking.address)
        elif asking.form == "challenge" and asking.armies:
            self.where = name
        elif others := [each for each in here if each != asking.army]:
            self.army = others[0]
        else:
            return False
        return True

    @handler
    def show_decision(self, form: Form) -> None:
        self.turn_to(form.number("step"))

    @handler
    def pick_army(self, form: Form) -> None:
        self.army = form.number("army")

    @handler
    def toggle_tunnel(self, form: Form) -> None:
        self.tunnel = not self.tunnel

    @handler
    def pick_hex(self, form: Form) -> None:
        """The keyboard's way to tap."""
        name = form.hex("hex", self.campaign.state)
        if not self.asking or self.asking.address != _address(form):
            raise FieldError("hex", "kit.screen_changed")
        if not self.tap(name, None):
            raise FieldError("hex", "refusal.not_an_option", rule=self.asking.rule)

    @handler
    def choose(self, form: Form) -> None:
        self._do(answers.button(form), **_address(form))

    @handler
    def roll(self, form: Form) -> None:
        self._do(RollDice(), **_address(form))

    @handler
    def roll_together(self, form: Form) -> None:
        self._do(RollForEveryone(), **_address(form))

    @handler
    def type_dice(self, form: Form) -> None:
        dice = answers.typed_dice(form, form.number("count"))
        with form.about("dice"):
            self._do(RollDice(), **_address(form), dice=dice)

    @handler
    def skip(self, form: Form) -> None:
        self._do(Skip(), **_address(form))

    @handler
    def call_off(self, form: Form) -> None:
        self.seat.do(CallOffBattle(form.number("battle")))

    @handler
    def answer(self, form: Form) -> None:
        action = answers.FORMS[form.choice("form", answers.FORMS)](form)
        # Only someone who may report gets to put a file in the campaign's folder.
        may = any(question.step.id == form.number("step") for question in questions_of(self.seat))
        if isinstance(action, Report) and "photo" in form and may:
            action = answers.with_photo(action, form, self.campaign.folder)
        self._do(action, **_address(form))

    @handler
    def add_story(self, form: Form) -> Message:
        return answers.add_story(self.visit, form)

    def _do(self, action: Action, step: int, stamp: int, dice: list[int] | None = None) -> None:
        self.seat.do(structs.replace(action, step=step, stamp=stamp), dice)


def _address(form: Form) -> dict[str, Any]:
    return {"step": form.number("step", 1), "stamp": form.number("stamp")}


def _follows(step: Step, before: Step) -> bool:
    return step.lane == before.lane or (step.battle is not None and step.battle == before.battle)
