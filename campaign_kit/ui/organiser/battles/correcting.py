"""Putting an earlier result right, seeing first what that leaves to settle."""

from typing import Any

import param

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.edits.corrections import CorrectBattle
from campaign_kit.rules.core.margins import grade_name, named_grades, offered_margin
from campaign_kit.rules.core.messages import Message, Refusal, message
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.scores import team_scores
from campaign_kit.ui.kit import Form, organiser_handler
from campaign_kit.ui.now.sides import typed_scores

from ..section import Section
from .verdicts import verdict_on, verdicts


class Correcting(Section):
    remembered = ("battle",)

    battle = param.Integer(None)
    typed = param.Parameter(None, doc="The form as it stands, for the preview.")

    def context(self) -> dict[str, Any]:
        state = self.state
        settled = {key: battle for key, battle in reversed(state.battles.items()) if battle.settled}
        context: dict[str, Any] = {
            "state": state,
            "battles": [(key, self._label(battle)) for key, battle in settled.items()],
            "battle": (battle := settled.get(self.battle or 0)),
        }
        if battle:
            context |= {"verdicts": verdicts(state, battle), "verdict": verdict_on(battle), **self._preview()}
        return context

    def _label(self, battle: Battle) -> Message:
        return message(
            "correcting.battle",
            turn=battle.turn,
            battle=battle_label(self.state, battle.id),
            verdict=verdicts(self.state, battle)[verdict_on(battle)].label,
        )

    def _preview(self) -> dict[str, Any]:
        try:
            state, edit = self.keeper.state, self.typed and self._correction(self.typed)
            to_settle, payments = (edit.consequences(state), edit.payments(state)) if edit else (None, [])
        except (CampaignError, Refusal) as error:
            unchanged = error.message.key == "refusal.nothing_to_change"
            return {"to_settle": None, "payments": [], "trouble": None if unchanged else error.message}
        return {"to_settle": to_settle, "payments": payments, "trouble": None}

    @organiser_handler
    def pick(self, form: Form) -> None:
        self.param.update(battle=form.optional_number("battle"), typed=None)

    @organiser_handler
    def preview(self, form: Form) -> None:
        self.typed = form

    @organiser_handler
    def correct(self, form: Form) -> str:
        told = self.send(self._correction(form), form)
        self.param.update(battle=None, typed=None)
        return told

    def _correction(self, form: Form) -> CorrectBattle:
        """Only what differs from the record, so that a new size works the fielded points out afresh."""
        battle: Battle = self.state.find("battles", form.number("battle"))
        offered = verdicts(self.state, battle)
        picked = form.choice("verdict", offered)
        changes: dict[str, Any] = {}
        if picked != verdict_on(battle):
            changes |= {"verdict": offered[picked].kind, "winner": offered[picked].winner}
        if (points := form.optional_number("points", 1, limits.POINTS)) not in (None, battle.agreed):
            changes["points"] = points
        for side in battle.sides:
            fielded = form.optional_number(f"fielded-{side.player}", 1, limits.POINTS)
            if fielded not in (None, side.force and side.force.fielded):
                changes.setdefault("fielded", {})[side.player] = fielded
        scores = () if picked == "not_played" else typed_scores(form)
        is_retyped = [score for _, score in scores] != [score for _, score in team_scores(battle)]
        if changes.get("verdict") == "forfeit" and not is_retyped:
            scores = ()  # the form was filled in with the score of a game that was not fought after all
        if "verdict" in changes or is_retyped:
            changes["scores"] = scores
        shown = grade_name(self.state, battle)
        for row in named_grades(self.state) if offered[picked].winner else ():  # a draw's form has one too
            if row.margin == form.optional_number("margin") and (
                "verdict" in changes or (shown and row.margin != offered_margin(self.state, battle))
            ):
                changes["margin"] = row.margin
        lost = form.numbers("lost")
        was_lost = {hero for side in battle.sides for hero in side.heroes_lost}
        if set(lost) != was_lost:
            changes["heroes_lost"] = tuple(lost)
        changes |= {
            name: text for name in ("date", "story") if (text := form.text(name)) != getattr(battle, name)
        }
        return CorrectBattle(battle.id, roll=form.flag("roll"), **changes)
