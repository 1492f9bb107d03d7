"""Who plays each empire. A player's id is not enough: an empire changes hands, and a restore frees ids."""

from collections.abc import Iterable, Mapping

from .entries import Entry
from .history import History

_SEATS = ("players", "members")  # no two of either have one id


class Holders:
    """Knows a person by the action that seated him, which no undo, restore or other copy can alter."""

    def __init__(self) -> None:
        self._known: tuple[Entry | None, Mapping[int, str]] = None, {}

    def of(self, history: History) -> Mapping[int, str]:
        (seen, holders), entries = self._known, history.entries
        if seen is entries[-1]:
            return holders
        continues = seen is not None and seen.revision < len(entries) and entries[seen.revision] is seen
        if not (seen and continues) or any(_may_seat(each, entries) for each in entries[seen.revision + 1 :]):
            holders = _seated((entries[0], *reversed(history.undoable)))
        self._known = entries[-1], holders
        return holders


def _may_seat(entry: Entry, entries: tuple[Entry, ...]) -> bool:
    done = entry if entry.target is None else entries[entry.target]
    return done.action == "HandOver" or any(change.collection in _SEATS for change in done.changes)


def _seated(standing: Iterable[Entry]) -> dict[int, str]:
    names: dict[int, str] = {}
    holders: dict[int, str] = {}
    for entry in standing:
        before = dict(names) if entry.action == "HandOver" else {}
        for change in entry.changes:
            if change.collection in _SEATS and change.after:
                names[change.id] = change.after.name
                holders.setdefault(change.id, f"{entry.at} {change.after.name}")
        # An heir with the same name changes no record, so only the log says whose empire it was.
        heirs = [
            line.message.values["player"] for line in entry.lines if line.message.key == "log.handed_over"
        ]
        for player in before:
            if names[player] in heirs:
                holders[player] = f"{entry.at} {names[player]}, after {holders[player]}"
    return holders
