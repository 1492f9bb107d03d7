"""Where play began. What came before it, even at a later turn, is the set-up."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign_kit.rules.core.records import SETUP
from campaign_kit.rules.core.telling import rulings

from .entries import Entry
from .history import History

AFRESH = "warning.capitals_moved"  # the line that names those who were set out on a new map


class Beginning(NamedTuple):
    turn: int  # later than 1 for a campaign that began on paper
    revision: int  # the last that went to setting it up


def is_ruling(entry: Entry) -> bool:
    return entry.kind == "edit" and entry.action in rulings()


def sets_out_afresh(entry: Entry) -> bool:
    """A new map before the first game gives empires new homelands."""
    return any(line.message.key == AFRESH for line in entry.lines)


def beginning(history: History) -> Beginning:
    found, is_played = Beginning(1, 0), False
    for entry in history.done_in_order():
        if entry.turns_ended:  # one entry from paper may hold both the set-up and the first turn
            return found._replace(revision=entry.revision) if entry.phase == SETUP else found
        clocks = (each for each in entry.changes if each.collection == "clock" and each.before)
        if jump := next((each.after.turn for each in clocks if each.before.turn != each.after.turn), None):
            found, is_played = Beginning(jump, entry.revision), False
        elif sets_out_afresh(entry):
            found, is_played = found._replace(revision=entry.revision), False
        elif entry.phase == SETUP or (is_ruling(entry) and not is_played):
            found = found._replace(revision=entry.revision)
        else:
            is_played |= any(each.collection == "steps" for each in entry.changes)
    return found


def late_starts(history: History, began: int) -> Iterator[tuple[int, Entry]]:
    """Each player who had no land at the revision `began`, with the entry that first gave him some."""
    first = history.kept_state(began)
    landless = {each for each in history.state.players if each not in first.players or not first.empire(each)}
    for entry in history.done_in_order():
        if not landless:
            return
        if entry.revision > began:
            owners = {each.after.owner for each in entry.changes if each.collection == "hexes" and each.after}
            yield from ((player, entry) for player in sorted(landless & owners))
            landless -= owners
