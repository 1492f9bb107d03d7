"""One grid for a turn that was played on paper."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from campaign_kit.errors import CampaignError
from campaign_kit.rules.badlands.edits.paper import EnterPaper, PaperResult, PaperRow
from campaign_kit.rules.badlands.tasks import TASKS
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.ui.kit import FieldError, Form, organiser_handler

from ..battles.verdicts import verdicts
from ..section import Section
from .typed import dice_in

_COLUMNS: tuple[str, ...] = (
    "events", "movement", "challenges", "mines", "battles", "aftermath", "expeditions",
)  # fmt: skip
_OWN_RESULTS = ("win", "loss", "draw", "not_played")


class PaperGrid(Section):
    def context(self) -> dict[str, Any]:
        state = self.state
        ahead = {phase for phase in state.phases if not state.after(phase)}
        to_come = ahead | {step.phase for step in state.steps.values()}  # a forgotten roll's phase is past
        if "challenges" not in ahead and not any(
            step.kind in state.system.before_result for step in state.steps.values()
        ):
            to_come.discard("battles")  # declared battles have rows of their own
        return {
            "state": state,
            "ahead": ahead,
            "citadel": "citadel" in to_come,
            "columns": [phase for phase in _COLUMNS if phase in to_come],
            "players": sorted(state.smallest_first(), key=lambda player: player.id),
            "battles": _awaited(state),
            "tasks": [("", ""), *self.options("grid_task", TASKS)],
            "own_results": [("", ""), *self.options("grid_result", _OWN_RESULTS)],
            "verdicts": verdicts,
            "battle_label": battle_label,
            "numeral": numeral,
        }

    @organiser_handler
    def enter(self, form: Form) -> str:
        state = self.state
        if form.number("turn") != state.turn:
            raise CampaignError("kit.screen_changed")
        rows = [_row(form, state, player.id) for player in state.smallest_first()]
        citadel = PaperRow(None, {"citadel": dice_in(form, "dice-citadel")})
        results = dict(_results(form, state, rows))
        edit = EnterPaper((citadel, *rows), tuple(results.values()), fill_in=form.flag("fill_in"))
        try:
            return self.send(edit, form)
        except CampaignError as error:
            if error.message.key != "refusal.in_paper_row":
                raise
            row, why = error.message.values["row"], error.message.values["why"]
            assert isinstance(why, Message)
            raise FieldError(_field_of(row, state, results), why) from None


def _awaited(state: State) -> list[Battle]:
    return [battle for battle in state.battles_of_turn() if not battle.settled]


def _row(form: Form, state: State, player: int) -> PaperRow:
    armies = [army.id for army in state.armies_of(player)]

    def hexes_in(column: str) -> dict[int, str] | None:
        typed = {army: form.optional_hex(f"{column}-{army}", state) for army in armies}
        return {army: name for army, name in typed.items() if name} or None

    field = f"challenge-{player}"
    opponent = form.choice(field, (None, "pass", *state.players))
    tasks = {army: form.choice(f"task-{army}", TASKS) for army in armies if f"task-{army}" in form}
    where = form.optional_hex(f"at-{player}", state)
    if not isinstance(opponent, int) and (where or f"result-{player}" in form or f"points-{player}" in form):
        raise FieldError(field, "grid.whom")
    return PaperRow(
        player,
        dice={phase: dice_in(form, f"dice-{phase}-{player}") for phase in _COLUMNS},
        places=hexes_in("place"),
        moves=hexes_in("move"),
        challenge=opponent if isinstance(opponent, int) else None if opponent else UNSET,
        hex=where,
        army=form.optional_number(f"with-{player}"),
        expeditions=tasks or None,
    )


def _results(form: Form, state: State, rows: list[PaperRow]) -> Iterator[tuple[str, PaperResult]]:
    """Each with the field that stands for its row of the grid."""
    for row in rows:
        points = form.optional_number(f"points-{row.player}", 1, limits.POINTS)
        result: Any = form.choice(f"result-{row.player}", (None, *_OWN_RESULTS))
        if row.player and isinstance(row.challenge, int) and (points or result):
            yield f"row-{row.player}", PaperResult(row.player, row.challenge, points, result)
    for battle in state.battles_of_turn():
        if found := _result_of(form, state, battle):
            yield f"battle-{battle.id}", found


def _result_of(form: Form, state: State, battle: Battle) -> PaperResult | None:
    field, offered = f"verdict-{battle.id}", verdicts(state, battle)
    verdict = offered[form.choice(field, offered)] if field in form else None
    points = form.optional_number(f"size-{battle.id}", 1, limits.POINTS)
    lost, duels = (tuple(form.numbers(f"{name}-{battle.id}")) for name in ("lost", "duel"))
    storm = form.flag(f"storm-{battle.id}")
    if verdict is None and (lost or duels):
        raise FieldError(field, "grid.result_needed")
    if verdict is None and points in (None, battle.agreed) and storm <= battle.storm:
        return None
    player = (verdict and verdict.winner) or battle.players[0]
    opponent = next(team[0] for team in battle.teams if player not in team)
    kind = verdict.kind if verdict else ""
    result: Any = {"won": "win", "forfeit": "win", "drawn": "draw", "not_played": "not_played"}.get(kind)
    return PaperResult(player, opponent, points, result, kind == "forfeit", storm, lost, duels, battle.id)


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
