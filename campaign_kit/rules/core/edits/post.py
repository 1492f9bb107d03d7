"""Sending the turn out, and playing the lines of the tray that answer no decision."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from msgspec import structs

from .. import engine, tray
from ..accounts import (
    OVERRULED,
    Account,
    account_in,
    account_of,
    account_words,
    believed,
    denials,
    disagree,
    is_overruled,
    lines_on,
    of_those_present,
    reports_of,
)
from ..actions import Agree, Edit, Report, battle_label
from ..agenda import KINDS, answerer, holding_steps, open_steps, prompt, takes
from ..battles import queue_preliminaries
from ..draft import Draft
from ..fighting import edit_side, has_story, with_story, without_stories
from ..messages import Refusal, message
from ..orders import needs_orders
from ..post import Question, Slip, Upshot, is_after, source_name
from ..questions import choices, paired
from ..records import Battle, Step
from ..state import State
from .battles import ChangeBattle, SettleBattle
from .fields import MOST_STEPS
from .languages import SetLanguage
from .lateness import DisputeResult, PlanBattle

T = TypeVar("T")


class _ByPost(Edit, frozen=True):
    is_ruling: ClassVar[bool] = False


class SendOut(_ByPost, frozen=True):
    """Rolls what players must know before they reply, and numbers their questions from `first_number` on.

    A question that still waits keeps its number, and its answer.
    """

    revision: int
    first_number: int

    def apply(self, draft: Draft) -> None:
        draft.log("sent_out", turn=draft.turn)
        _roll_what_is_due(draft)
        number, questions = self.first_number, []
        for choice, question in paired(draft, choices(draft.finish())):
            step = choice.step
            if question is None:
                player = answerer(choice.state, step) or 0
                key = 0 if choice.foreseen else step.id
                question = Question(
                    number, player, step.kind, key, source_name(step), battle=step.battle or 0
                )
                number += 1
            questions.append(question)
        draft.amend(
            "post", turn=draft.turn, revision=self.revision,
            questions=tuple(questions), setup=draft.setting_up, last_id=draft.last_id,
            last_slip=draft.last_slip, heirs=(),
        )  # fmt: skip


def _roll_what_is_due(draft: Draft) -> None:
    """A roll that orders must come before is not due."""
    prepared = set[int]()
    for _ in range(MOST_STEPS):
        draft.system.roll_ahead(draft)
        for unagreed in [
            each for each in open_steps(draft) if takes(each, Agree) and each.id not in prepared
        ]:
            prepared.add(unagreed.id)
            draft.phase = unagreed.phase
            queue_preliminaries(draft, unagreed)
            draft.queue_next(unagreed.lane, unagreed.rank - 1)
        engine.settle(draft)
        rolls = (step for step in open_steps(draft) if KINDS[step.kind].roll)
        due = [each for each in rolls if not needs_orders(draft, each)]
        if not any(engine.answer_for(draft, step) for step in due or _organisers_own(draft)):
            return
        engine.settle(draft)


def _organisers_own(state: State) -> list[Step]:
    """What she must do before there is anything to tell, such as drawing a round's pairs."""
    steps = holding_steps(state)
    early = state.before(state.system.battle_phase) and not state.setting_up
    return steps if early and all(answerer(state, step) is None for step in steps) else []


class Release(_ByPost, frozen=True):
    """From now on the tray's lines are played as their moments come."""

    def apply(self, draft: Draft) -> None:
        draft.log("replies_played")
        draft.amend("post", released=draft.last_slip)
        for battle in draft.battles.values():
            _keep_the_last_day(draft, battle)
        for player in draft.players:
            for slip in sorted(
                tray.latest_of(draft, player), key=lambda slip: (slip.subject, slip.member or 0)
            ):
                if slip.status == "read" and tray.is_open(draft, slip):
                    _play_line(draft, slip)
        for battle in [each for each in draft.battles.values() if not each.settled]:
            _agree(draft, battle)


def _keep_the_last_day(draft: Draft, battle: Battle) -> None:
    """Of those that its sides name."""
    days = lines_on(draft, battle, "date")
    if last := next((day for day in days if not any(is_after(each, day) for each in days)), None):
        tray.outdate(draft, battle.players, last.subject, lambda slip: slip.meaning == last.meaning)


def _play_line(draft: Draft, slip: Slip) -> None:
    try:
        with draft.all_or_nothing():
            if slip.kind == "story" and draft.battles[slip.key].settled:
                _tell_story(draft, slip)
            elif edit := _edit_for(slip):
                edit.apply(draft)
                tray.played(draft, slip)
    except Refusal as refusal:
        if refusal.message.key == "refusal.nothing_to_change":
            tray.played(draft, slip)
        else:
            tray.lapse(draft, slip, refusal.message)


def _tell_story(draft: Draft, slip: Slip) -> None:
    """It takes the place of any that he has sent before."""
    old, words = draft.battles[slip.key], tray.read(slip.meaning)
    own = (each for each in draft.slips.values() if (each.player, each.member) == (slip.player, slip.member))
    sent = {tray.read(each.meaning) for each in own if each.subject == slip.subject and each.status == "read"}
    writer = tray.name_of(draft, slip)
    battle = without_stories(old, {(writer, each) for each in sent - {words}})
    if not has_story(battle, writer, words):
        battle = with_story(battle, writer, words)
    if battle != old:
        draft.put(battle)
        draft.log("story_added" if words else "story_withdrawn", battle=battle_label(draft, battle.id))
    tray.played(draft, slip)


def _edit_for(slip: Slip) -> Edit | None:
    if slip.kind == "language":
        return SetLanguage(slip.player, tray.read(slip.meaning), slip.member)
    if slip.kind == "date":
        return PlanBattle(slip.key, tray.read(slip.meaning))
    if slip.kind == "dispute":
        return DisputeResult(slip.key, slip.player, tray.read(slip.meaning))
    return None


def _size_named(state: State, battle: Battle) -> Agree | None:
    """Unless its sides name different ones."""
    sizes = {tray.read(each.meaning, Agree) for each in lines_on(state, battle, "size")}
    return max(sizes, key=lambda each: each.storm) if len({each.points for each in sizes}) == 1 else None


def _agree(draft: Draft, battle: Battle) -> None:
    """Before the game. A size that is named with or after a result is part of its report."""
    if (size := _size_named(draft, battle)) is None or reports_of(draft, battle.id):
        return
    storm = size.storm and bool(draft.system.storms(draft, battle.turn))
    if step := next((s for s in open_steps(draft) if takes(s, Agree) and s.battle == battle.id), None):
        engine.answer(draft, step, Agree(size.points, storm))
    elif battle.status != "agreed":
        return
    elif (size.points, storm or battle.storm) != (battle.agreed, battle.storm):
        ChangeBattle(battle.id, size.points, storm or battle.storm).apply(draft)
    for slip in lines_on(draft, battle, "size"):
        tray.played(draft, slip)


class TakeReport(Edit, frozen=True):
    """Of reports that differ, the organiser takes this one. Others' fallen count, unless it denies any."""

    battle: int
    player: int

    is_ruling: ClassVar[bool] = False

    def apply(self, draft: Draft) -> None:
        reports = reports_of(draft, self.battle)
        his = next((each for each in reports if each.player == self.player), None)
        if his is None or not (disagree(draft, self.battle) or is_overruled(draft, his)):
            raise Refusal("nothing_to_change")
        said = account_words(draft, self.battle, account_of(draft, his))
        draft.log("account_believed", what=message("absence.says", player=draft.name(his.player), what=said))
        if his.id in draft.fates:
            draft.drop(draft.fates[his.id])
        for slip in [each for each in (*reports, *denials(draft, self.battle)) if each is not his]:
            why = message("upshot.overruled", player=draft.name(his.player))
            tray.note(draft, slip, Upshot("lapsed", why=why, part=OVERRULED))


class SettleReports(_ByPost, frozen=True):
    """The battle's result is what its sides have reported. If the rules refuse that, the reports lapse."""

    battle: int

    def apply(self, draft: Draft) -> None:
        reports = reports_of(draft, self.battle)
        if not reports or disagree(draft, self.battle):
            raise Refusal("nothing_to_change")
        battle, taken = draft.battles[self.battle], believed(draft, self.battle)
        mine = (each for player in battle.players for each in tray.latest_of(draft, player))
        stories = [each for each in mine if each.subject == ("story", battle.id, 0) and each.status == "read"]
        stories.sort(key=lambda each: (battle.players.index(each.player), each.member or 0))
        account = _together(draft, battle, taken, reports)
        try:
            with draft.all_or_nothing():
                settle(draft, battle, account)
        except Refusal as refusal:
            for slip in reports:
                tray.lapse(draft, slip, refusal.message)
            draft.warn("reports_refused", why=refusal.message)
            return
        draft.edit(battle, reported_by=", ".join(draft.name(each.player) for each in taken))
        for slip in stories:
            _play_line(draft, slip)
        for slip in reports:
            if is_overruled(draft, slip) and slip not in taken:
                tray.note(draft, slip, done=True)
            elif not account.points or account_in(slip).points in (None, account.points):
                tray.played(draft, slip)
            else:
                why = message("upshot.other_size", points=account.points)
                tray.note(draft, slip, Upshot("played", why=why), done=True)


def settle_reported(draft: Draft, battle: Battle) -> None:
    """Before a battle is called off: reports in the tray that nobody contests are its result."""
    if reports_of(draft, battle.id) and not disagree(draft, battle.id):
        SettleReports(battle.id).apply(draft)


def _together(state: State, battle: Battle, taken: list[Slip], reports: list[Slip]) -> Account:
    accounts = [account_of(state, each) for each in taken]
    said = [of_those_present(battle, each.report) for each in accounts]
    everybody = [of_those_present(battle, account_in(each).report) for each in reports]
    fallen = _once(hero for each in everybody for hero in each.heroes_lost)
    fallen = () if any(each.nobody_fell for each in accounts) else fallen
    duels = _once(hero for each in everybody for hero in each.duels_lost)
    report = Report(
        said[0].winner,
        forfeit=any(each.forfeit for each in said) and not (fallen or duels),
        heroes_lost=fallen,
        duels_lost=duels,
        date=max(each.date for each in said),
        margin=max(each.margin for each in said),
        scores=max((each.scores for each in said), key=len),
        members=_once(member for each in everybody for member in each.members),
    )
    size = _size_named(state, battle)
    points = next((each.points for each in (*accounts, size) if each and each.points), None)
    return Account(report, points, any(each.storm for each in (*accounts, size) if each))


def settle(draft: Draft, battle: Battle, account: Account) -> None:
    if account.storm and not battle.storm:
        if not draft.system.storms(draft, battle.turn):
            raise Refusal("no_storm")
        draft.edit(battle, storm=True)
    # The game was his, even if he has left since.
    for member in filter(None, map(draft.members.get, account.report.members)):
        if member.player in battle.players:
            edit_side(draft, battle.id, member.player, member=member.name)
    usual = draft.battle_points(battle.turn) if battle.status == "declared" else None
    SettleBattle(battle.id, structs.replace(account.report, members=()), account.points or usual).apply(draft)


def _once(values: Iterable[T | None]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


class PutOff(_ByPost, frozen=True):
    """A choice that its player has not been asked steps out of the others' way, until the next dispatch."""

    choice: int

    def apply(self, draft: Draft) -> None:
        step = draft.to_come.get(self.choice)
        if step is None or not KINDS[step.kind].may_follow:
            raise Refusal("nothing_to_change")
        draft.phase = step.phase
        draft.log("put_off", what=prompt(draft, step))
        draft.edit(step, lane=draft.new_id(), put_off=KINDS[step.kind].may_follow == "turn")
