"""Sending the turn out, and holding what comes back until it can be played."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import structs

from .. import engine, limits
from ..actions import Agree, Edit, Report, battle_label
from ..agenda import KINDS, answerer, holding_steps, open_steps, takes
from ..battles import queue_preliminaries
from ..draft import Draft
from ..messages import Message, Refusal, Text, message
from ..post import Account, Question
from ..questions import choices, paired, rehearsal
from ..records import Battle, Step
from ..state import State
from .battles import SettleBattle
from .fields import MOST_STEPS

T = TypeVar("T")


class SendOut(Edit, frozen=True):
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
                player, source = (
                    answerer(choice.state, step) or 0,
                    step.source.name if step.source else Text(),
                )
                question = Question(number, player, step.kind, 0 if choice.foreseen else step.id, source)
                number += 1
            questions.append(question)
        numbered = {"turn": draft.turn, "questions": tuple(questions)}
        draft.amend("post", revision=self.revision, since=draft.post.revision, **numbered)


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
        due = [each for each in rolls if not draft.system.needs_orders(draft, each)]
        if not any(engine.answer_for(draft, step) for step in due or _organisers_own(draft)):
            return
        engine.settle(draft)


def _organisers_own(state: State) -> list[Step]:
    """What she must do before there is anything to tell, such as drawing a round's pairs."""
    steps = holding_steps(state)
    early = state.before(state.system.battle_phase) and not state.setting_up
    return steps if early and all(answerer(state, step) is None for step in steps) else []


class HoldAnswer(Edit, frozen=True):
    number: int
    answer: tuple[str, str]

    def apply(self, draft: Draft) -> None:
        questions = draft.post.questions
        old = next((each for each in questions if each.number == self.number), None)
        if old is None:
            raise Refusal("no_such_question", number=self.number)
        new = structs.replace(old, answer=self.answer)
        draft.amend("post", questions=tuple(new if each is old else each for each in questions))
        draft.log("answer_held", player=draft.name(old.player), number=old.number)


class HoldAccount(Edit, frozen=True):
    """It replaces the same player's earlier one."""

    account: Account

    def apply(self, draft: Draft) -> None:
        new = self.account
        battle, player = draft.find("battles", new.battle), draft.find("players", new.player)
        if player.id not in battle.players:
            raise Refusal("not_in_battle", player=player.name)
        _settle(rehearsal(draft.finish()), battle, [new])
        others = (
            each
            for each in draft.post.accounts
            if (each.battle, each.player) != (battle.id, player.id)
            and each in accounts_of(draft, each.battle)
        )
        draft.amend("post", accounts=(*others, new))
        draft.log("account_held", player=player.name, battle=battle_label(draft, battle.id))
        if differing := disagreement(draft, battle.id):
            draft.warn("accounts_differ", what=differing)


class SettleAccounts(Edit, frozen=True):
    """The battle's result is what its sides have reported, and where they differ what `believed` says."""

    battle: int
    believed: int | None = None

    def apply(self, draft: Draft) -> None:
        accounts = accounts_of(draft, self.battle)
        his = next((each for each in accounts if each.player == self.believed), None)
        if not his and (not accounts or self.believed or disagreement(draft, self.battle)):
            raise Refusal("nothing_to_change")
        agreed = accounts
        if his:
            draft.log("account_believed", what=account_words(draft, his))
            verdict = {
                name: getattr(his, name) for name in ("winner", "points", "scores", "margin", "forfeit")
            }
            agreed = [structs.replace(each, **verdict) for each in accounts]
        _settle(draft, draft.battles[self.battle], [_of_those_present(draft, each) for each in agreed])
        if his:
            draft.edit(draft.battles[self.battle], reported_by=draft.name(his.player))
        draft.amend("post", accounts=tuple(each for each in draft.post.accounts if each not in accounts))


def accounts_of(state: State, battle: int) -> list[Account]:
    """Those that are held for a battle with no result yet."""
    record = state.battles.get(battle)
    if record is None or record.settled:
        return []
    held = (each for each in state.post.accounts if each.battle == battle)
    return [each for each in held if {each.player, each.winner} <= {None, *record.players}]


def silent_sides(state: State, battle: int) -> list[int]:
    """The players of the teams that have not reported."""
    reported = {each.player for each in accounts_of(state, battle)}
    return [each for team in state.battles[battle].teams if reported.isdisjoint(team) for each in team]


def disagreement(state: State, battle: int) -> Message | None:
    """What each side says, if they cannot all be right. What only one of them mentions is taken as it is."""
    accounts = accounts_of(state, battle)
    if len(accounts) < 2:
        return None
    team = {None: None} | {side.player: side.team for side in state.battles[battle].sides}
    versions = (
        {team[each.winner] for each in accounts},
        {each.points for each in accounts if each.points},
        {each.margin for each in accounts if each.margin},
        {frozenset((team.get(p), score) for p, score in each.scores) for each in accounts if each.scores},
    )
    if all(len(each) < 2 for each in versions):
        return None
    said = tuple(account_words(state, each) for each in accounts)
    return message("absence.versions", battle=battle_label(state, battle), versions=said)


def account_words(state: State, account: Account) -> Message:
    """Such as "Ann says (Boris won, 2000 points, 5–15)"."""
    won = message("absence.won", player=state.name(account.winner))
    parts: list[Message | str] = [message("absence.draw") if account.winner is None else won]
    if account.points:
        parts.append(message("game.points", count=account.points))
    if account.scores:
        parts.append(" – ".join(f"{state.name(player)} {score}" for player, score in account.scores))
    if account.margin:
        parts.append(message("absence.margin", count=account.margin))
    return message("absence.says", player=state.name(account.player), what=tuple(parts))


def _of_those_present(state: State, account: Account) -> Account:
    """The organiser may have changed the sides since it was written."""
    battle = state.battles[account.battle]
    heroes = [hero for side in battle.sides for hero in side.heroes]
    scored = {player for player, _ in account.scores}
    whole = scored <= {*battle.players} and all(scored.intersection(team) for team in battle.teams)
    return structs.replace(
        account,
        fallen=tuple(each for each in account.fallen if each in heroes),
        duels=tuple(each for each in account.duels if each in heroes),
        scores=account.scores if whole else (),
    )


def _settle(draft: Draft, battle: Battle, accounts: list[Account]) -> None:
    if any(each.storm for each in accounts) and not battle.storm and not battle.settled:
        if not draft.system.storms(draft, battle.turn):
            raise Refusal("no_storm")
        draft.edit(battle, storm=True)
    fallen, duels = _once(h for a in accounts for h in a.fallen), _once(h for a in accounts for h in a.duels)
    report = Report(
        accounts[0].winner,
        forfeit=all(each.forfeit for each in accounts),
        heroes_lost=fallen,
        duels_lost=duels,
        date=max(each.date for each in accounts),
        story="\n\n".join(_once(limits.clean_text(each.story) for each in accounts))[: limits.TEXT],
        margin=max(each.margin for each in accounts),
        scores=max((each.scores for each in accounts), key=len),
        members=_once(each.member for each in accounts),
    )
    points = next((each.points for each in accounts if each.points is not None), None)
    if points is None and battle.status == "declared":
        points = draft.battle_points(battle.turn)
    SettleBattle(battle.id, report, points).apply(draft)
    draft.edit(battle, reported_by=", ".join(draft.name(each.player) for each in accounts))


def _once(values: Iterable[T | None]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(filter(None, values)))
