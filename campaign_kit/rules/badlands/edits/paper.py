"""A phase or a turn that was played on paper. What cannot be entered yet waits in the position."""

from contextlib import suppress
from typing import ClassVar

import msgspec
from msgspec import structs

from ...core import deputy, engine
from ...core.actions import Edit
from ...core.agenda import holding_steps, prompt
from ...core.dice import TableDice
from ...core.draft import Draft
from ...core.edits.fields import MOST_STEPS
from ...core.messages import Message, Refusal, joined, message
from ...core.scores import odd_score
from ...core.state import State
from .paper_answers import answer_from, in_row
from .paper_sheet import Paper, PaperResult, PaperRow, Sheet, questions, row_name, waiting_paper


class EnterPaper(Edit, frozen=True):
    """Answers this turn's decisions from the grid, by the rules. A wrong cell is refused, with all the rest.

    At a decision that no cell answers it stops, and the cells beyond wait for `GoOnWithPaper`. With `fill_in`
    the program answers instead, but never with a battle's result. Moves with no dice are taken as written.
    Cells that wait already are kept where these are blank, unless `afresh`.
    """

    rows: tuple[PaperRow, ...] = ()
    results: tuple[PaperResult, ...] = ()
    fill_in: bool = False
    afresh: bool = False

    is_ruling: ClassVar[bool] = False
    enters_paper: ClassVar[bool] = True

    is_play: ClassVar[bool] = True

    def doubts(self, state: State) -> Message | None:
        odd = []
        for each in self.results:
            winner = {"win": each.player, "loss": each.opponent}.get(each.result or "")
            is_fought = each.result in ("win", "loss", "draw") and not each.forfeit
            if is_fought and (why := odd_score(state, winner, each.scores)):
                odd.append(message("doubt.of_battle", battle=each.title(state), why=why))
        return joined("taken.sentences", odd) if odd else None

    def apply(self, draft: Draft) -> None:
        if draft.dice.typed_in:
            raise Refusal("dice_not_needed")
        if not holding_steps(draft):
            raise Refusal("campaign_over")
        self._check(draft)
        sheet = Sheet(draft, self._paper(draft))
        if not any(sheet.cells()):
            if not draft.about.paper:
                raise Refusal("nothing_to_change")
            draft.amend("about", paper="")
            draft.log("paper_dropped")
            return
        draft.log("from_paper")
        for _ in range(MOST_STEPS):
            if not _enter_next(draft, sheet):
                break
        for cell in sheet.cells():
            if not cell.has_chance:
                with in_row(cell.row):
                    raise Refusal("paper_unused", cell=cell.label)
        _keep(draft, sheet)
        if draft.about.paper:
            draft.warn("paper_waits", now=prompt(draft, questions(draft)[0]))

    def _check(self, state: State) -> None:
        for row in self.rows:
            if row.player is not None:
                state.find("players", row.player)
            with in_row(row_name(state, row.player)):
                if sum(each.player == row.player for each in self.rows) > 1:
                    raise Refusal("row_twice")
                _check_row(state, row)
        for result in self.results:
            for player in (result.player, result.opponent):
                state.find("players", player)

    def _paper(self, state: State) -> Paper:
        old = waiting_paper(state)
        if old is None or self.afresh or old.turn != state.turn:
            old = Paper(state.turn)
        rows = {row.player: row for row in old.rows}
        rows |= {row.player: row.over(rows.get(row.player, row)) for row in self.rows}
        pairs = [{each.player, each.opponent} for each in self.results]
        results = (
            *self.results,
            *(each for each in old.results if {each.player, each.opponent} not in pairs),
        )
        armies = tuple(army.id for army in state.armies.values() if not army.disbanded and not army.member)
        return Paper(state.turn, tuple(rows.values()), results, self.fill_in, armies, state.about.slid)


def _check_row(state: State, row: PaperRow) -> None:
    for army in (
        *(row.places or ()),
        *(row.moves or ()),
        *(row.expeditions or ()),
        *filter(None, [row.army, row.tunnel]),
    ):
        if state.find("armies", army).player != row.player:
            raise Refusal("not_own_army", player=row_name(state, row.player))
    for name in (*(row.places or {}).values(), *(row.moves or {}).values(), *filter(None, [row.hex])):
        state.find("hexes", name)
    for faces in (row.dice or {}).values():
        TableDice(faces)
    if isinstance(row.challenge, int):
        state.find("players", row.challenge)


class GoOnWithPaper(Edit, frozen=True):
    """Enters the cells that waited, as far as it can. A wrong one stops it, and waits to be corrected."""

    is_ruling: ClassVar[bool] = False

    def apply(self, draft: Draft) -> None:
        paper = waiting_paper(draft)
        if paper is None:
            raise Refusal("nothing_to_change")
        draft.log("from_paper")
        told, sheet = len(draft.lines), Sheet(draft, structs.replace(paper, problem=None))
        steps = draft.steps
        for _ in range(MOST_STEPS):
            before = sheet.rest()
            try:
                with draft.all_or_nothing():
                    if not _enter_next(draft, sheet):
                        break
            except Refusal as refusal:
                if refusal.message.key != "refusal.in_paper_row":
                    raise
                sheet = Sheet(draft, structs.replace(before, problem=refusal.message))
                if refusal.message != paper.problem:
                    draft.warn("paper_stopped", **refusal.message.values)
                break
        for cell in sheet.cells():
            if not cell.has_chance:
                draft.warn("paper_lapsed", row=cell.row, cell=cell.label)
        sheet.strike_out(lapsed_too=True)
        _keep(draft, sheet)
        if not draft.about.paper:
            draft.log("paper_done")
        if len(draft.lines) == told and draft.steps == steps:
            raise Refusal("nothing_to_change")


def follow_paper(draft: Draft) -> bool:
    """Enters one cell that waits, ahead of any choice of the program's. A wrong one is passed over."""
    paper = waiting_paper(draft)
    if paper is None or paper.turn != draft.turn:
        return False
    for step in holding_steps(draft):
        sheet = Sheet(draft, paper)
        with suppress(Refusal), draft.all_or_nothing():
            sheet.strike_out()
            if answer_from(draft, step, sheet):
                engine.settle(draft)
                _keep(draft, sheet)
                return True
    return False


def _enter_next(draft: Draft, sheet: Sheet) -> bool:
    sheet.strike_out()
    steps = holding_steps(draft) if draft.turn == sheet.paper.turn else []
    if not any(answer_from(draft, step, sheet) for step in steps):
        if not any(cell.has_chance for cell in sheet.cells()):
            return False
        ways = (deputy.follow, engine.answer_for) if sheet.paper.fill_in else (deputy.follow,)
        if not any(way(draft, step) for way in ways for step in sheet.blanks()):
            return False
    engine.settle(draft)
    return True


def _keep(draft: Draft, sheet: Sheet) -> None:
    draft.amend("about", paper=msgspec.json.encode(sheet.rest()).decode() if any(sheet.cells()) else "")


def rename_building(draft: Draft, old: str, new: str) -> None:
    def renamed(row: PaperRow) -> PaperRow:
        tasks = row.expeditions and {
            army: new if task == old else task for army, task in row.expeditions.items()
        }
        return structs.replace(row, expeditions=tasks)

    if paper := waiting_paper(draft):
        paper = structs.replace(paper, rows=tuple(map(renamed, paper.rows)))
        draft.amend("about", paper=msgspec.json.encode(paper).decode())
