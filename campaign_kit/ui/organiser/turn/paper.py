"""One grid for a turn that was played on paper."""

from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.rules.badlands.battles import roll_weather
from campaign_kit.rules.badlands.edits.paper import EnterPaper
from campaign_kit.rules.badlands.edits.paper_sheet import PaperResult, PaperRow, waiting_paper
from campaign_kit.rules.badlands.tasks import TASKS, tasks_in
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.agenda import steps_of
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.ui.kit import FieldError, Form, Visit, organiser_handler

from ..battles.verdicts import verdicts
from ..section import Section
from .paper_fields import COLUMNS, OWN_RESULTS, fields_of, results_in, row_in
from .question import Question


class PaperGrid(Section):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.question = Question(visit)

    def context(self) -> dict[str, Any]:
        state = self.state
        ahead = {phase for phase in state.phases if not state.after(phase)}
        to_come = ahead | {step.phase for step in state.to_come.values()}  # a forgotten roll's phase is past
        if "challenges" not in ahead and not steps_of(state, roll_weather):
            to_come.discard("battles")  # declared battles have rows of their own
        waiting = waiting_paper(state)
        return {
            "state": state,
            "waiting": waiting,
            "kept": fields_of(state, waiting) if waiting else {},
            "ahead": ahead,
            "citadel": "citadel" in to_come,
            "columns": [phase for phase in COLUMNS if phase in to_come],
            "players": sorted(state.smallest_first(), key=lambda player: player.id),
            "battles": _awaited(state),
            "tasks": [(t, self.say(f"grid_task.{t}") if t in TASKS else t) for t in ("", *tasks_in(state))],
            "own_results": [("", ""), *self.options("grid_result", OWN_RESULTS)],
            "verdicts": verdicts,
            "battle_label": battle_label,
            "numeral": numeral,
        }

    @organiser_handler
    def enter(self, form: Form) -> str:
        state = self.state
        if form.number("turn") != state.turn:
            raise CampaignError("kit.screen_changed")
        rows = [row_in(form, state, player.id) for player in state.smallest_first()]
        citadel = PaperRow(None, {"citadel": form.dice("dice-citadel")})
        results = dict(results_in(form, state, rows))
        edit = EnterPaper((citadel, *rows), tuple(results.values()), form.flag("fill_in"), afresh=True)
        try:
            return self.send(edit, form)
        except CampaignError as error:
            if error.message.key != "refusal.in_paper_row":
                raise
            row, why = error.message.values["row"], error.message.values["why"]
            assert isinstance(why, Message)
            raise FieldError(_field_of(row, state, results), why) from None

    @organiser_handler
    def drop_the_rest(self, form: Form) -> str:
        return self.send(EnterPaper(afresh=True))


def _awaited(state: State) -> list[Battle]:
    return [battle for battle in state.battles_of_turn() if not battle.settled]


def _field_of(row: object, state: State, results: dict[str, PaperResult]) -> str:
    """A refusal names its row by the player, or by the two players of a battle."""
    for player in state.players.values():
        if player.name == row:
            return f"row-{player.id}"
    for field, result in results.items():
        first, others = state.name(result.player), state.name(result.opponent)
        if row == message("battle_label.anywhere", first=first, others=others):
            return field
    return "dice-citadel"
