"""Play by post, for the organiser: sending the turn out, and playing the tray."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import dropwhile, takewhile

from campaign_kit.errors import refusals_as_errors
from campaign_kit.rules.core import tray
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.edits.people import HandOver
from campaign_kit.rules.core.edits.post import Release, SendOut
from campaign_kit.rules.core.limits import clean_text
from campaign_kit.rules.core.state import State
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.history import History

from .batch import FILING, Batch
from .following import go_on
from .playing_on import AtTheTable, Closing, PlayingOn

# Play changes one of these. A new deadline, language or roster does not, and calls for no new dispatch.
_PLAY = ("steps", "clock", "hexes")


def _outdates(entry: Entry) -> bool:
    return entry.action == HandOver.__name__ or any(change.collection in _PLAY for change in entry.changes)


def is_current(history: History, *later: Entry) -> bool:
    """Whether there is a dispatch, and nothing has been played since it."""
    for entry in (*reversed(later), *history.undoable):
        if entry.action == SendOut.__name__:
            return True
        if _outdates(entry):
            break
    return False


def last_heard(history: History) -> int:
    """The revision of the dispatch before the latest, or 0. One that was withdrawn may not have gone out."""
    since: list[Entry] = []
    for entry in dropwhile(lambda each: each.action != SendOut.__name__, history.undoable):
        if entry.action != SendOut.__name__:
            since.append(entry)
        elif since and not _was_withdrawn(entry, since[::-1]):
            return entry.revision
        else:
            since = [entry]
    return 0


def _was_withdrawn(dispatch: Entry, since: list[Entry]) -> bool:
    """By a ruling, such as a postponement, and replaced within hours, before anybody had answered it."""
    first = next((each for each in since if _outdates(each)), None)
    is_ruled = (
        first is not None
        and first.kind == "edit"
        and first.action not in (Release.__name__, SendOut.__name__)
    )
    lasted = datetime.fromisoformat(since[-1].at) - datetime.fromisoformat(dispatch.at)
    return is_ruled and lasted < timedelta(hours=12) and all(each.action != FILING for each in since)


def send_out(batch: Batch) -> None:
    """Until more is played it is the same dispatch, so that its news is not lost to a second press."""
    batch.require_organiser()
    if is_current(batch.history, *batch.entries):
        return
    # One that was undone has still been read, so its numbers are not used again.
    entries, undone = batch.history.entries, batch.history.undone
    posts = (change.after for entry in entries for change in entry.changes if change.collection == "post")
    last = max((question.number for post in posts for question in post.questions), default=0)
    again = sum(
        entries[each].action == SendOut.__name__ and entries[each].turn == batch.state.turn for each in undone
    )
    _count_luck(batch, f"out {again}")
    batch.play(SendOut(batch.revision + 1, last + 1))


def _count_luck(batch: Batch, purpose: str) -> None:
    """With a seed, the same replies meet the same dice, however many pastes brought them."""
    done = (*batch.entries, *batch.history.undoable)
    batch.reseed(f"{purpose} {sum(each.kind == 'play' or each.action == SendOut.__name__ for each in done)}")


def has_unplayed(state: State) -> bool:
    """Whether the tray holds a line that has come since it was last played."""
    fresh = takewhile(lambda slip: slip.id > state.post.released, reversed(state.slips.values()))
    return any(slip.via == "post" and slip.status == "read" and tray.is_open(state, slip) for slip in fresh)


def play_on(batch: Batch, *, closing: bool = False) -> None:
    """As far as the tray reaches. `closing` also answers for those who were asked and are silent."""
    batch.require_organiser()
    state = batch.state
    _count_luck(batch, "replies")
    if has_unplayed(state):
        batch.play(Release())
    (Closing if closing else PlayingOn)(batch).run()


def answer_for_absent(batch: Batch, players: Collection[int] = ()) -> None:
    """For these players, or for all. In a turn that was sent out, that is only what they were asked."""
    batch.require_organiser()
    if not players and (tray.is_sent_out(batch.state) or awaits_dispatch(batch.history)):
        play_on(batch, closing=True)
        return
    if not players and has_unplayed(batch.state):
        batch.play(Release())
    AtTheTable(batch, players).run()


def awaits_dispatch(history: History) -> bool:
    """The replies have finished their turn, and nobody has heard of the new one, so nobody is absent."""
    state = history.state
    if tray.is_sent_out(state) or not state.post.turn or state.post.turn < state.turn - 1:
        return False
    since = takewhile(lambda each: each.action != SendOut.__name__, history.undoable)
    by_hand = (each for each in since if each.kind == "play" and not each.joined)
    return not any((each.turn, each.phase != "setup") == (state.turn, True) for each in by_hand)


def clear_the_way(batch: Batch, edit: Edit, reason: str = "") -> Entry:
    """An edit that may be all that the replies wait for. Unless more have come since, play goes on."""
    state, last = batch.state, batch.history.last_done
    batch.require_organiser()
    with refusals_as_errors():
        reason = clean_text(reason or "")
    is_just_played = last and last.joined and last.action != SendOut.__name__
    is_waiting = state.post.released and is_current(batch.history) and not has_unplayed(state)
    batch.whole = bool(state.post.turn and (is_just_played or is_waiting))
    entry = batch.play(edit, reason=reason)
    if not batch.whole:
        go_on(batch)
    elif batch.state.turn == state.turn:
        PlayingOn(batch).run()
    return entry
