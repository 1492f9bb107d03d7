"""Putting an earlier battle right, without undoing what has happened since."""

from collections.abc import Container
from itertools import accumulate, groupby
from operator import itemgetter
from typing import ClassVar, Literal

from msgspec import UNSET, UnsetType, structs

from .. import limits
from ..actions import Edit, battle_label
from ..agenda import KINDS
from ..dice import TableDice
from ..differences import differing
from ..draft import Draft
from ..fighting import result_for
from ..forces import forces, forces_afresh
from ..holders import side_name, team_in
from ..ledger import Task
from ..margins import check_grade, grade_name, with_grades
from ..messages import Message, Refusal, message
from ..records import Battle, Bonus, Force
from ..repaying import repay
from ..scores import odd_result, score_line, team_scores, with_scores, without_scores
from ..state import State
from ..turns import keep_halted
from .battles import outcome_of
from .fields import given
from .loose_ends import injured, leave_tasks, lost, results
from .sides import size
from .stories import fights_in
from .tasks import task_words

Verdict = Literal["won", "drawn", "forfeit", "not_played"]
_CORRECTED = message("term.corrected")


class CorrectBattle(Edit, frozen=True):
    """A battle that has a result, or was not played. Past standings stay.

    "won" and "forfeit" need a `winner`. `points` is the agreed size, and `fielded` what each player had on
    the table. Rewards follow the new result. So do rolls if nobody has begun them, and otherwise with `roll`.
    """

    battle: int
    verdict: Verdict | UnsetType = UNSET
    winner: int | None = None
    points: int | UnsetType = UNSET
    fielded: dict[int, int] | UnsetType = UNSET
    heroes_lost: tuple[int, ...] | UnsetType = UNSET
    date: str | UnsetType = UNSET
    story: str | UnsetType = UNSET
    photo: str | UnsetType = UNSET
    roll: bool = False
    scores: tuple[tuple[int, int], ...] | UnsetType = UNSET  # a new result with none takes the old ones away
    margin: int | UnsetType = UNSET  # of a win that has no score

    is_play: ClassVar[bool] = True

    def open_to(self, state: State, player: int) -> bool:
        """Its players may put the size right until the next turn is over, unless each side has its own."""
        if self != CorrectBattle(self.battle, points=self.points) or not fights_in(
            state, player, self.battle
        ):
            return False
        battle = state.battles[self.battle]
        return battle.played and battle.turn >= state.turn - 1 and not any(s.agreed for s in battle.sides)

    def consequences(self, state: State) -> list[Message]:
        """What this would leave for the organiser to settle. Afterwards the log has the same lines."""
        return self._put_right(Draft(state, TableDice(())))

    def payments(self, state: State) -> list[Message]:
        """What it would give to those who have had too little."""
        self._put_right(draft := Draft(state, TableDice(())))
        return [line.message for line in draft.lines if line.message.key == "log.owed"]

    def doubts(self, state: State) -> Message | None:
        old = state.find("battles", self.battle)
        odd = odd_result(state, self._corrected(state, old))
        return None if odd == odd_result(state, old) else odd

    def apply(self, draft: Draft) -> None:
        old = draft.find("battles", self.battle)
        if self._corrected(draft, old) == old and not self._rolls_late(draft):
            raise Refusal("nothing_to_change")
        if odd := self.doubts(draft):
            draft.warn("odd_score", what=odd)
        for consequence in self._put_right(draft):
            draft.warn("to_settle", what=consequence)

    def _rolls_late(self, state: State) -> list[Task]:
        """The tasks that `roll` deals with, where she left it out the first time."""
        tasks = (each for each in state.tasks.values() if self.roll and each.battle == self.battle)
        return [each for each in tasks if each.what.key == "consequence.owed"]

    def _put_right(self, draft: Draft) -> list[Message]:
        old, before = draft.find("battles", self.battle), draft.snapshot()
        again, new = self._rolls_again(draft, old), draft.put(self._corrected(draft, old))
        _tell(draft, old, new)
        if self != CorrectBattle(self.battle, points=self.points):  # only an organiser can have done that
            new = draft.edit(new, disputes=())
        upset = results(old) != results(new)
        changed = {side.player for side in new.sides if side.result != old.side(side.player).result}
        for step in [each for each in draft.steps.values() if each.battle == new.id]:
            if (
                KINDS[step.kind].by_result
                and (step.other if KINDS[step.kind].owed else step.player) in changed
            ):
                draft.drop(step)
        if upset and again and new.status != "not_played":
            kind = new.kind if new.turn == draft.turn else "finale"  # no army is routed turns later
            draft.system.aftermath(
                draft, _with_losses(_only_for(structs.replace(new, kind=kind), changed), ())
            )
        elif unrolled := self._rolls_late(draft):
            draft.system.aftermath(draft, _with_losses(structs.replace(new, kind="finale"), ()))
            for task in unrolled:
                draft.drop(task)
        if fallen := tuple(lost(new) - lost(old) - injured(draft, new)):
            draft.system.aftermath(draft, _with_losses(_only_for(new, ()), fallen))
        leave_tasks(draft, before, old, new, again)
        repay(draft, old, new)
        draft.system.retally(draft, before, new)
        keep_halted(draft, before)
        return [task_words(draft, task) for task in draft.tasks.values() if task.id not in before.tasks]

    def _rolls_again(self, state: State, old: Battle) -> bool:
        waiting = any(step.battle == old.id and KINDS[step.kind].by_result for step in state.steps.values())
        begun = any(
            deed.battle == old.id and deed.kind in ("victor", "loser") for deed in state.deeds.values()
        )
        none_were_due = old.turn == state.turn and "win" not in results(old) and old.kind != "recorded"
        return self.roll or (
            not begun and (waiting or none_were_due) and state.clock.phase == state.system.battle_phase
        )

    def _corrected(self, state: State, old: Battle) -> Battle:
        if not old.settled:
            raise Refusal("battle_not_settled", battle=battle_label(state, old.id))
        words = {
            name: limits.clean_text(text) for name, text in given(self, "date", "story", "photo").items()
        }
        fields = ("verdict", "points", "fielded", "heroes_lost", "scores", "margin")
        if not (words or given(self, *fields) or self.roll):
            raise Refusal("nothing_to_change")
        battle = structs.replace(old, **words)
        if battle.story != old.story:
            battle = structs.replace(battle, signed=_signatures(old, battle.story))
        if self.verdict is not UNSET:
            battle = judged(battle, self.verdict, self.winner)
        if self.scores is not UNSET or results(battle) != results(old):
            battle = with_scores(state, without_scores(battle), self.scores or ())
        if self.margin is not UNSET:
            check_grade(state, battle, margin := limits.whole_number(self.margin, 0, limits.POINTS))
            battle = battle if score_line(battle) else structs.replace(battle, margin=margin)
        regraded = with_grades(state, battle)
        is_renamed = self.margin is not UNSET and grade_name(state, regraded) != grade_name(state, battle)
        if is_renamed or _outcome(battle) != _outcome(old):
            battle = regraded
        if self.heroes_lost is not UNSET:
            battle = _with_losses(battle, self.heroes_lost)
        if self.points is not UNSET:
            battle = _resized(state, battle, size(self.points))
        if battle.status == "not_played" and not given(self, "points", "fielded"):
            return battle
        fielded = {} if self.fielded is UNSET else self.fielded
        for player in fielded.keys() - battle.players:
            raise Refusal("not_in_battle", player=state.find("players", player).name)
        worked_out = forces(state, battle, battle.agreed or state.battle_points(battle.turn)) or ()
        sides = tuple(
            structs.replace(side, force=_as_fielded(force, size(fielded.get(side.player)), battle))
            for side, force in zip(battle.sides, worked_out, strict=True)
        )
        return structs.replace(battle, sides=sides)


def _outcome(battle: Battle) -> tuple[object, ...]:
    """All that a grade follows from."""
    return battle.status, battle.margin, [(side.result, side.score) for side in battle.sides]


def _resized(state: State, battle: Battle, points: int | None) -> Battle:
    """What the organiser had added to a side, or taken from it, stays."""
    sides = tuple(structs.replace(side, agreed=None) for side in battle.sides)
    battle = structs.replace(battle, agreed=points, sides=sides)
    resized = []
    for side, force in zip(sides, forces_afresh(state, battle) or (), strict=True):
        adjusted = side.force.adjustments if side.force else ()
        by_hand = sum(each.points for each in adjusted if each.label == _CORRECTED)
        fielded = max(force.fielded + by_hand, 1) if by_hand else None
        resized.append(structs.replace(side, force=_as_fielded(force, fielded, battle)))
    return structs.replace(battle, sides=tuple(resized))


def _only_for(battle: Battle, players: Container[int]) -> Battle:
    """So that the other sides' aftermath is not made again."""
    sides = (
        side if side.player in players else structs.replace(side, result=None, rout=None)
        for side in battle.sides
    )
    return structs.replace(battle, sides=tuple(sides))


def _signatures(old: Battle, story: str) -> tuple[tuple[str, int], ...]:
    """Paragraph by paragraph, for as long as it can be told whose each is."""
    authors = [by for by, words in old.stories for _ in words.split("\n\n")]
    paragraphs = story.split("\n\n") if story else []
    if len(authors) != len(paragraphs):
        authors = [authors[0] if len(set(authors)) == 1 else ""] * len(paragraphs)
    ends = accumulate(len(each) + 2 for each in paragraphs)
    runs = groupby(zip(authors, ends, strict=True), key=itemgetter(0))
    return tuple((by, [*run][-1][1] - 2) for by, run in runs)


def judged(battle: Battle, verdict: Verdict, winner: int | None) -> Battle:
    if (winner is None) == (verdict in ("won", "forfeit")):
        raise Refusal("verdict_and_winner")
    if winner is not None and winner not in battle.players:
        raise Refusal("winner_not_in_battle")
    status = "fought" if verdict in ("won", "drawn") else verdict
    verdicts = [None if status == "not_played" else result_for(battle, side, winner) for side in battle.sides]
    sides = tuple(
        structs.replace(side, result=result, rout=side.rout if result == side.result else None)
        for side, result in zip(battle.sides, verdicts, strict=True)
    )
    battle = structs.replace(battle, status=status, sides=sides)
    return battle if status == "fought" else _with_losses(battle, ())


def _with_losses(battle: Battle, heroes: tuple[int, ...]) -> Battle:
    if heroes and battle.status != "fought":
        raise Refusal("bad_forfeit")
    if set(heroes) - {hero for side in battle.sides for hero in side.heroes}:
        raise Refusal("hero_not_in_battle")
    sides = (
        structs.replace(side, heroes_lost=tuple(hero for hero in side.heroes if hero in heroes))
        for side in battle.sides
    )
    return structs.replace(battle, sides=tuple(sides))


def _as_fielded(force: Force, points: int | None, battle: Battle) -> Force:
    if points is None:
        return force
    if battle.kind == "recorded":
        return Force(points, (), (), points)
    kept = tuple(each for each in force.adjustments if each.label != _CORRECTED)
    off_by = points - force.agreed - force.bonus - sum(each.points for each in kept)
    adjustments = (*kept, Bonus(_CORRECTED, off_by)) if off_by else kept
    return structs.replace(force, adjustments=adjustments, fielded=points)


def _named_scores(state: State, battle: Battle) -> str:
    """Such as "Ann 50 – Boris 76"."""
    teams = ((team_in(state, battle, team), battle.side(team[0]).score) for team in battle.teams)
    return " – ".join(f"{names} {score}" for names, score in teams if score is not None) or "—"


def _tell(draft: Draft, old: Battle, new: Battle) -> None:
    draft.log("battle_corrected", battle=battle_label(draft, new.id), turn=new.turn)
    if (was := outcome_of(draft, old)) != (now := outcome_of(draft, new)):
        draft.log("result_corrected", was=was, now=now)
    for before, after in zip(old.sides, new.sides, strict=True):
        if before.force and after.force and before.force.fielded != after.force.fielded:
            points = {"was": before.force.fielded, "now": after.force.fielded}
            draft.log("points_corrected", player=side_name(draft, after), **points)
    if team_scores(old) != team_scores(new):
        draft.log("score_corrected", was=_named_scores(draft, old), now=_named_scores(draft, new))
    elif (grade := grade_name(draft, new)) and grade != grade_name(draft, old):
        draft.log("grade_corrected", name=grade)
    if old.agreed != new.agreed:
        draft.log("size_corrected", was=old.agreed or "—", now=new.agreed or "—")
    for hero in sorted(lost(old) ^ lost(new)):
        draft.log("fell_after_all" if hero in lost(new) else "did_not_fall", hero=draft.heroes[hero].name)
    if old.date != new.date:
        draft.log("date_corrected", was=old.date or "—", now=new.date or "—")
    if old.story != new.story:
        draft.log("story_corrected", **differing(old.story, new.story))
    if old.photo != new.photo:
        draft.log("photo_corrected" if new.photo else "photo_struck")
