"""Taking a paste in, and what the group is told of it."""

from collections.abc import Collection, Iterable

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Actor, Keeper
from campaign_kit.rules.core.agenda import is_battle
from campaign_kit.rules.core.edits.post import accounts_of, disagreement, silent_sides
from campaign_kit.rules.core.limits import one_line
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.words import say

from .intake import Intake
from .reading.finding import RECEIPT_MARKS, Reply
from .verdicts import Verdict

_TITLE, _TAKEN, _REFUSED, _WAITING = RECEIPT_MARKS
_MARKS = {"taken": _TAKEN, "known": _TAKEN, "refused": _REFUSED, "asked": _WAITING}


def take(
    actor: Actor,
    replies: Iterable[Reply],
    rulings: Collection[str] = (),
    *,
    again: bool = False,
    preview: bool = False,
) -> list[Message]:
    """Returns the receipt's lines. A `preview` gives those that it would have, and does nothing."""
    if not actor.is_organiser:
        raise CampaignError("seat.organiser_only")
    keeper = actor.keeper
    with keeper.lock:
        intake, turn = Intake(keeper, replies, rulings, again=again), keeper.state.turn
        if not intake.verdicts:
            key = "replies.all_taken_before" if intake.taken_before else "replies.none_found"
            return [message(key, count=intake.taken_before, turn=turn)]
        if not preview:
            intake.carry_out(actor)
        title = message("replies.preview_title" if preview else "replies.receipt_title", turn=turn)
        lines = [_marked(_TITLE, title), *(_line(each) for each in intake.verdicts if each.fate in _MARKS)]
        if not preview and (names := awaited(keeper)):
            lines.append(_marked(_WAITING, message("replies.awaited", names=names)))
        return lines


def written(lines: Iterable[Message], language: str) -> list[str]:
    return [one_line(say(each, language)) for each in lines]


def _marked(mark: str, what: Message) -> Message:
    return message("replies.marked", mark=mark, what=what)


def _line(verdict: Verdict) -> Message:
    said = message("replies.line", name=verdict.writer.name, about=verdict.about, what=verdict.what)
    return _marked(_MARKS[verdict.fate], said)


def awaited(keeper: Keeper) -> tuple[str, ...]:
    """Those who were asked in the last dispatch for something that has not come."""
    state, post = keeper.state, keeper.post
    if state.post.turn != state.turn or state.clock.over:
        return ()
    handed_in = keeper.orders.handed_in(state.turn)
    players = {each for each in state.players if post.wants_orders(each) and each not in handed_in}
    players |= {each.player for each in post.questions() if each.answer is None and not each.can_wait}
    asked = keeper.store.state_at(state.post.revision).battles
    for battle in {step.battle for step in state.steps.values() if is_battle(step)}:
        if battle and (battle in asked or accounts_of(state, battle)) and not disagreement(state, battle):
            players.update(silent_sides(state, battle))
    return tuple(each.name for each in state.players.values() if each.id in players and not each.left)
