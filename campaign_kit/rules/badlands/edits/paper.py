"""A phase or a turn that was played on paper, entered in one go."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import UNSET, UnsetType, structs

from ...core import engine
from ...core.actions import Action, Agree, ChooseArmy, ChooseHex, Edit, Pass, Report, RollDice, Skip
from ...core.agenda import open_steps, options, prompt, roll_of, who
from ...core.dice import TableDice
from ...core.draft import Draft
from ...core.edits.battles import CallOffBattle, ChangeBattle
from ...core.edits.fields import MOST_STEPS
from ...core.messages import Message, Refusal, message
from ...core.records import Battle, Record, Step
from ...core.repair import repair
from ...core.subjects import army_of, battle_of
from ..actions import Challenge, Expedition, Move, Stay
from ..challenges import unengaged
from ..movement import march
from ..tasks import Task, challenges_at, expeditions_for
from .armies import put_army


class PaperRow(Record, frozen=True):
    """One player's row of the grid; with no player, the organiser's, for the Citadel's dice.

    dice: for each phase, the faces in the order in which it asks this player for them.
    places, moves, expeditions: by army. The armies that a filled cell does not name do nothing.
    challenge: the opponent, or None to pass. `hex` and `army` are needed only where there is a choice.
    """

    player: int | None
    dice: dict[str, tuple[int, ...]] | None = None
    places: dict[int, str] | None = None
    moves: dict[int, str] | None = None
    challenge: int | UnsetType | None = UNSET
    hex: str | None = None
    army: int | None = None
    expeditions: dict[int, Task] | None = None


class PaperResult(Record, frozen=True):
    """A battle's row, found by two of its players. `result` is `player`'s."""

    player: int
    opponent: int
    points: int | None = None
    result: Literal["win", "loss", "draw", "not_played"] | None = None
    forfeit: bool = False
    storm: bool = False
    heroes_lost: tuple[int, ...] = ()
    duels_lost: tuple[int, ...] = ()
    battle: int | None = None  # needed where the two meet more than once


class EnterPaper(Edit, frozen=True):
    """Answers this turn's decisions from the grid, by the rules, all or nothing.

    It stops at the first blank that holds play up. If there are cells beyond it, that is refused, unless
    `fill_in` lets the program roll missing dice and take the plainest choices until the grid is used up.
    Moves with no dice are taken as written.
    """

    rows: tuple[PaperRow, ...] = ()
    results: tuple[PaperResult, ...] = ()
    fill_in: bool = False

    def apply(self, draft: Draft) -> None:
        if draft.dice.typed_in:
            raise Refusal("dice_not_needed")
        if not draft.steps:
            raise Refusal("campaign_over")
        paper = _Paper(draft, self)
        if not any(paper.unused()):
            raise Refusal("nothing_to_change")
        draft.log("from_paper")
        paper.enter()


class _Paper:
    """The cells that are still to be entered."""

    def __init__(self, draft: Draft, edit: EnterPaper) -> None:
        self.draft, self.turn, self.fill_in = draft, draft.turn, edit.fill_in
        self.rows: dict[int | None, PaperRow] = {}
        self.dice: dict[tuple[int | None, str], tuple[int, ...]] = {}
        self.results = list(edit.results)
        for row in edit.rows:
            if row.player is not None:
                draft.find("players", row.player)
            with self._in(self._name(row.player)):
                self._check(row)
            self.rows[row.player] = row
            self.dice |= {(row.player, phase): faces for phase, faces in (row.dice or {}).items() if faces}
        for result in self.results:
            for player in (result.player, result.opponent):
                draft.find("players", player)

    def _check(self, row: PaperRow) -> None:
        if row.player in self.rows:
            raise Refusal("row_twice")
        for army in (*(row.places or ()), *(row.moves or ()), *(row.expeditions or ())):
            if self.draft.find("armies", army).player != row.player:
                raise Refusal("not_own_army", player=self._name(row.player))
        for name in (*(row.places or {}).values(), *(row.moves or {}).values()):
            self.draft.find("hexes", name)
        for faces in (row.dice or {}).values():
            TableDice(faces)
        if isinstance(row.challenge, int):
            self.draft.find("players", row.challenge)

    def _name(self, player: int | None) -> str | Message:
        return self.draft.name(player) or message("game.organiser")

    def _title(self, result: PaperResult) -> Message:
        names = {"first": self.draft.name(result.player), "others": self.draft.name(result.opponent)}
        return message("battle_label.anywhere", **names)

    @contextmanager
    def _in(self, row: str | Message) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal("in_paper_row", row=row, why=refusal.message) from None

    def _change(self, row: PaperRow, **cells: object) -> None:
        self.rows[row.player] = structs.replace(row, **cells)

    def enter(self) -> None:
        draft = self.draft
        for _ in range(MOST_STEPS):
            steps = open_steps(draft) if draft.turn == self.turn else []
            if not (any(map(self._answer, steps)) or (steps and self._fill(steps[0]))):
                break
            engine.settle(draft)
        for row, cell, phase in self.unused():
            waits = draft.steps and draft.turn == self.turn and self._is_to_come(phase)
            values = {"now": prompt(draft, open_steps(draft)[0])} if waits else {}
            with self._in(row):
                raise Refusal("paper_waits" if waits else "paper_unused", cell=cell, **values)

    def _is_to_come(self, phase: str) -> bool:
        return not self.draft.after(phase)

    def unused(self) -> Iterator[tuple[str | Message, Message, str]]:
        """The row, the cell and its phase, for all that the game does not show yet."""
        draft = self.draft
        for player, phase in self.dice:
            yield self._name(player), message("paper.dice", phase=message(f"phase.{phase}")), phase
        for player, row in self.rows.items():
            cells: dict[str, tuple[str, object]] = {
                "places": ("movement", self._astray(row.places)),
                "moves": ("movement", self._astray(row.moves) or self._asked(row.moves, "movement")),
                "challenge": ("challenges", self._challenge_is_owed(row)),
                "expeditions": (
                    "expeditions",
                    {*(row.expeditions or {}).values()} - {"best", "nothing"}
                    or self._asked(row.expeditions, "expeditions"),
                ),
            }
            for cell, (phase, owed) in cells.items():
                if owed and not (cell == "places" and draft.turn != self.turn):
                    yield self._name(player), message(f"paper.{cell}"), phase
        for result in self.results:
            yield self._title(result), message("paper.result"), "battles"

    def _astray(self, cell: dict[int, str] | None) -> bool:
        return any(self.draft.armies[army].hex != name for army, name in (cell or {}).items())

    def _asked(self, cell: object, phase: str) -> bool:
        return cell is not None and self.draft.turn == self.turn and self._is_to_come(phase)

    def _challenge_is_owed(self, row: PaperRow) -> bool:
        """The rules make a challenge unasked where there is only one, and do not ask where there is none."""
        if row.challenge is UNSET:
            return False
        battles = (each for each in self.draft.battles_of_turn(self.turn) if each.kind == "challenge")
        made = [each.players[1] for each in battles if each.players[0] == row.player]
        if row.challenge is not None:
            return row.challenge not in made
        waiting = any(s.kind == "challenge" and s.player == row.player for s in self.draft.steps.values())
        before = self.draft.before("challenges")
        return bool(made) or (self.draft.turn == self.turn and (waiting or before))

    def _answer(self, step: Step) -> bool:
        if step.kind in ("agree", "weather_roll", "report") and self._result(step):
            return True
        row = self.rows.get(step.player)
        if row is None:
            return False
        with self._in(self._name(step.player)):
            if self._throw(step) or (step.kind == "move_roll" and self._move_as_written(step, row)):
                return True
            if action := self._action(step, row):
                engine.answer(self.draft, step, action)
            return action is not None

    def _throw(self, step: Step) -> bool:
        draft, cell = self.draft, (step.player, step.phase)
        if cell not in self.dice or not (roll := roll_of(draft, step)):
            return False
        faces = self.dice.pop(cell)
        if rest := faces[roll.count :]:
            self.dice[cell] = rest
        program, draft.dice = draft.dice, TableDice(faces[: roll.count])
        engine.answer(draft, step, RollDice())
        draft.dice = program
        return True

    def _move_as_written(self, step: Step, row: PaperRow) -> bool:
        draft = self.draft
        if row.moves is None or not (roll := march(draft, who(step))):
            return False
        armies = draft.in_field(who(step))
        furthest = dict(zip((army.id for army in armies), roll.read((6,) * roll.count).totals, strict=True))
        draft.drop(step)
        draft.phase = step.phase
        for key, name in row.moves.items():
            army = draft.armies[key]
            if not army.hex:
                raise Refusal("army_cannot_move", army=draft.army_name(key))
            if name != army.hex:
                put_army(draft, army, name)
                if name not in draft.within(army.hex, max(furthest[key], 0)):
                    draft.warn("beyond_reach", army=draft.army_name(key), hex=name)
        if not any(map(draft.at_home, draft.in_field(who(step)))):
            draft.warn("nobody_home", player=draft.name(row.player))
        self._change(row, moves=None)
        return True

    def _action(self, step: Step, row: PaperRow) -> Action | None:
        if step.kind == "place_army" and step.army in (row.places or {}):
            places = dict(row.places or {})
            where = places.pop(army_of(self.draft, step).id)
            self._change(row, places=places)
            return ChooseHex(where)
        if step.kind == "move_armies" and row.moves is not None:
            return self._move(step, row, row.moves)
        if step.kind == "challenge" and row.challenge is not UNSET:
            self._change(row, challenge=UNSET)
            return self._challenge(step, row, row.challenge)
        if step.kind == "pick_army" and ChooseArmy(row.army or 0) in options(self.draft, step):
            return ChooseArmy(row.army or 0)
        if step.kind == "expedition" and row.expeditions is not None:
            return self._expedition(step, row, row.expeditions)
        return None

    def _move(self, step: Step, row: PaperRow, cell: dict[int, str]) -> Action:
        moves = [Move(army, to) for army, to in cell.items() if self.draft.armies[army].hex != to]
        if not moves:
            self._change(row, moves=None)
            return Stay()
        # An army that comes home may be what lets another leave, so the legal ones go first.
        offered = options(self.draft, step)
        ways = (*moves, *(Move(each.army, each.to, tunnel=True) for each in moves))
        move = next((each for each in ways if each in offered), moves[0])
        self._change(row, moves={army: to for army, to in cell.items() if army != move.army})
        return move

    def _challenge(self, step: Step, row: PaperRow, opponent: int | None) -> Action:
        draft = self.draft
        if opponent is None:
            if Pass() not in (offered := options(draft, step)):
                raise Refusal(
                    "bound_to_challenge", options=tuple(each.label(draft, step) for each in offered)
                )
            return Pass()
        for option in challenges_at(draft, step, opponent, row.hex):
            if option.army is None or row.army in (None, option.army):
                return option
        army = row.army or next((each.id for each in unengaged(draft, who(step))), None)
        return Challenge(opponent, row.hex or draft.empire(who(step))[0], army)

    def _expedition(self, step: Step, row: PaperRow, cell: dict[int, Task]) -> Action:
        for army, task in cell.items():
            for action in expeditions_for(self.draft, step, army, task):
                self._change(row, expeditions={key: each for key, each in cell.items() if key != army})
                return action
        for army, task in cell.items():
            if task not in ("best", "nothing"):
                raise Refusal("cannot_do_task", army=self.draft.army_name(army), task=message(f"task.{task}"))
        offered = options(self.draft, step)
        return Stay() if Stay() in offered else next(each for each in offered if isinstance(each, Expedition))

    def _result(self, step: Step) -> bool:
        draft = self.draft
        battle = battle_of(draft, step)
        result = next((each for each in self.results if _is_of(each, battle)), None)
        if result is None or (step.kind == "weather_roll" and (step.player, step.phase) in self.dice):
            return False
        with self._in(self._title(result)):
            points = result.points or battle.agreed or draft.rules.battle_points
            if result.result == "not_played":
                CallOffBattle(battle.id).apply(draft)
                repair(draft)
            elif step.kind == "agree":
                engine.answer(
                    draft, step, Agree(points if result.points is None else result.points, result.storm)
                )
            elif result.points not in (None, battle.agreed) or result.storm > battle.storm:
                ChangeBattle(battle.id, points, result.storm or battle.storm).apply(draft)
            elif result.result and step.kind == "weather_roll":
                draft.drop(step)  # the battle has been fought, in whatever weather
            elif result.result:
                winner = {"win": result.player, "loss": result.opponent}.get(result.result)
                engine.answer(
                    draft, step, Report(winner, result.forfeit, result.heroes_lost, result.duels_lost)
                )
        if result.result is None or draft.battles[battle.id].settled:
            self.results.remove(result)
        return True

    def _fill(self, step: Step) -> bool:
        """Gets past a blank, if there are cells that wait beyond it."""
        draft = self.draft
        if not self.fill_in or not any(self._is_to_come(phase) for _, _, phase in self.unused()):
            return False
        offered = options(draft, step)
        plainest = next((each for each in offered if isinstance(each, Stay | Pass)), offered[0])
        if step.kind == "report":  # a result is never made up
            rest = [each for each in open_steps(draft) if each.kind != "report"]
            if rest or not any(
                draft.system.order(phase) > draft.system.order("aftermath") for _, _, phase in self.unused()
            ):
                return bool(rest) and self._fill(rest[0])
            plainest = Skip()
        engine.answer(draft, step, plainest)
        return True


def _is_of(result: PaperResult, battle: Battle) -> bool:
    if result.battle not in (None, battle.id):
        return False
    players = {result.player, result.opponent}
    return players <= set(battle.players) and len({battle.side(each).team for each in players}) == 2
