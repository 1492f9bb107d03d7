"""Taking a paste in and playing the tray, and what the group is told of either."""

from collections.abc import Iterable

from campaign_kit.keeper import Actor, post
from campaign_kit.keeper.batch import Batch
from campaign_kit.rules.core import tray
from campaign_kit.rules.core.limits import one_line
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.post import Slip
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tray import name_of
from campaign_kit.words import Voice, say

from .intake import Intake, names_of
from .reading.finding import RECEIPT_MARKS, find_replies
from .reading.people import People, renamed
from .talk import talk_in_tray
from .telling import Row, about_of, awaited, in_tray, is_spent, rows
from .upshots import told
from .writing import for_chat

_TITLE, _TAKEN, _REFUSED, _WAITING, _LAPSED = RECEIPT_MARKS
_MARKS = {"taken": _TAKEN, "refused": _REFUSED, "asked": _WAITING}


def take(actor: Actor, *given: str | bytes, play: bool = False, preview: bool = False) -> list[Message]:
    """Returns the receipt's lines. A `preview` gives those that filing would, and saves nothing."""
    if preview:
        return _take(Batch(actor.keeper.store.history, actor.author), given, play=False, preview=True)
    with actor.batch(whole=True) as batch:
        return _take(batch, given, play=play, preview=False)


def read(batch: Batch, given: Iterable[str | bytes]) -> Intake:
    batch.require_organiser()
    people = People(batch.state, renamed(batch.history))
    replied = {
        each.sender: each.sent for each in tray.recent(batch.state) if each.sender and each.status == "read"
    }
    return Intake(batch.history, find_replies(people, *given, replied=replied), people)


def not_filed(state: State, intake: Intake) -> list[Message]:
    """The new lines that are not in the tray, and why."""
    return [
        _line(
            _TAKEN if why == "settled" else _REFUSED,
            state,
            slip,
            message(f"replies.{why}", turn=slip.heading),
        )
        for slip, why in intake.passed
        if why != "known"
    ]


def _take(batch: Batch, given: Iterable[str | bytes], *, play: bool, preview: bool) -> list[Message]:
    turn, intake = batch.state.turn, read(batch, given)
    if intake.is_empty:
        return [intake.nothing_found]
    slips = [*intake.file(batch), *(slip for slip, why in intake.passed if why == "known")]
    state = batch.state
    title = message("replies.preview_title" if preview else "replies.receipt_title", turn=turn)
    lines = [
        _marked(_TITLE, title),
        *map(_row, rows(state, slips)),
        *not_filed(state, intake),
        *_talk(state, intake.talk),
    ]
    if not lines[1:]:
        lines = [message("replies.all_taken_before", count=intake.taken_before)]
    if play and post.has_unplayed(state):
        post.play_on(batch)
        lines += _lapses(state, batch.state, in_tray(state)).values()
    return lines if preview or not lines[1:] else [*lines, *_awaited(batch.state)]


def play(batch: Batch) -> list[Message]:
    """Closes the exchange. Returns the receipt's lines."""
    before = batch.state
    held = in_tray(before)
    post.play_on(batch, closing=True)
    after = batch.state
    if not batch.entries:
        return [message("replies.nothing_to_play"), *_awaited(after)]
    lines = [_marked(_TITLE, message("replies.played_title", turn=before.turn))]
    lapses = _lapses(before, after, held)
    for row in rows(before, held):
        kinds = {each.kind for slip in row.slips for each in tray.fate_of(after, slip).upshots}
        first = row.slips[0]
        if (
            first.status != "read"
            or first.kind == "dispute"
            or (row.mark == "refused" and "played" not in kinds)
        ):
            lines.append(_row(row))
        elif "played" in kinds or (row.mark == "taken" and not kinds and not first.key):
            lines.append(_row(row._replace(mark="taken")))
        elif not (kinds or is_spent(after, first)):
            lines.append(_row(row._replace(mark="asked", what=message("replies.still_held", what=row.what))))
        elif lapses.keys().isdisjoint(each.id for each in row.slips):
            lines.append(_not_as_written(after, first))
    return [*lines, *lapses.values(), *_awaited(after)]


def _lapses(before: State, after: State, slips: Iterable[Slip]) -> dict[int, Message]:
    """By slip, so that a ✓ is not the last word on a line that was not played as it was written."""
    return {
        slip.id: _not_as_written(after, slip)
        for slip in slips
        if slip.status == "read" and tray.fate_of(before, slip) != tray.fate_of(after, slip)
        if told(after, slip)[0] in ("short", "lapsed", "partly")
    }


def _not_as_written(state: State, slip: Slip) -> Message:
    why = (
        message("replies.not_as_written", name=name_of(state, slip)) if slip.sealed else told(state, slip)[1]
    )
    return _line(_LAPSED, state, slip, why)


def _talk(state: State, slips: list[Slip]) -> list[Message]:
    return [_marked(_LAPSED, message("replies.talk", names=names_of(state, slips)))] if slips else []


def _awaited(state: State) -> list[Message]:
    names = tuple(map(state.name, awaited(state)))
    return [_marked(_WAITING, message("replies.awaited", names=names))] if names else []


def summary(state: State) -> list[Message]:
    """The receipt for all that is in the tray."""
    title = _marked(_TITLE, message("replies.receipt_title", turn=state.turn))
    return [
        title,
        *map(_row, rows(state, in_tray(state))),
        *_talk(state, talk_in_tray(state)),
        *_awaited(state),
    ]


def written(lines: Iterable[Message], voice: Voice) -> list[str]:
    return [for_chat(one_line(say(each, voice))) for each in lines]


def _marked(mark: str, what: Message) -> Message:
    return message("replies.marked", mark=mark, what=what)


def _row(row: Row) -> Message:
    return _marked(_MARKS[row.mark], message("replies.line", name=row.name, about=row.about, what=row.what))


def _line(mark: str, state: State, slip: Slip, what: Message) -> Message:
    return _marked(
        mark, message("replies.line", name=name_of(state, slip), about=about_of(state, slip), what=what)
    )
