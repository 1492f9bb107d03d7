"""What the entries add up to: the present state, what can be undone, and any earlier state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal

from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.sliding import Slid, realigned
from campaign_kit.rules.core.state import COUNTERS, State
from campaign_kit.words import with_places

from .changes import Change, applied
from .entries import Author, Entry, now

# A linked stack, so that an action costs the same however long the campaign is.
Stack = tuple[Entry, "Stack"] | None


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """The campaign as of one revision. It never changes, so any thread can read it without a lock."""

    state: State = field(default_factory=State)
    revision: int = -1
    stamps: dict[int, int] = field(default_factory=dict)
    undone: frozenset[int] = frozenset()
    unseen: int = 0  # how many entries are so
    _retraced: int = 0  # the revision of the last undo or redo
    _done: Stack = None
    _taken_back: Stack = None
    _closings: tuple[Entry, ...] = ()  # entries that ended a turn
    _unnamings: tuple[
        tuple[int, dict[str, str]], ...
    ] = ()  # by revision, named places whose codes a grid took
    # Shared with later histories, which only add to them.
    _log: list[Entry] = field(default_factory=list)
    _closed_states: dict[int, State] = field(default_factory=dict)
    _slid_states: dict[tuple[int, Slid], State] = field(default_factory=dict)
    _retraced_states: dict[int, State] = field(default_factory=dict)

    def extended(self, entries: Sequence[Entry], state: State | None = None) -> History:
        """With these entries added. `state` is what they lead to, where that is already known."""
        done, taken_back, closings = self._done, self._taken_back, self._closings
        unnamings = self._unnamings
        stamps, flipped = dict(self.stamps), set[int]()
        for entry in entries:
            if entry.kind == "undo" and done:
                target, done = done
                taken_back = (target, taken_back)
                flipped ^= {target.revision}
            elif entry.kind == "redo" and taken_back:
                target, taken_back = taken_back
                done = (target, done)
                flipped ^= {target.revision}
            elif entry.kind not in ("gap", "note"):
                done, taken_back = None if entry.kind == "start" else (entry, done), None
                if entry.turns_ended:
                    closings = (*closings, entry)
                if names := _names_lost(entry):
                    unnamings = (*unnamings, (entry.revision, names))
            for change in entry.changes:
                if change.collection == "steps":
                    stamps[change.id] = entry.revision
                    if change.after is None:
                        del stamps[change.id]
        if state is None:
            state = applied(self.state, _changes(entries))
        self._log[self.revision + 1 :] = entries
        undone = self.undone ^ flipped if flipped else self.undone
        revision = self.revision + len(entries)
        shared = self._log, self._closed_states, self._slid_states, self._retraced_states
        unseen = self.unseen + sum(entry.is_unseen for entry in entries)
        retraced = max(
            (entry.revision for entry in entries if entry.target is not None), default=self._retraced
        )
        return History(
            state, revision, stamps, undone, unseen, retraced, done, taken_back, closings, unnamings, *shared
        )

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self._log[: self.revision + 1])

    def told(self, entry: Entry) -> Entry:
        """For reading: it names the places whose codes have since become a grid's labels."""
        names: dict[str, str] = {}
        for revision, lost in reversed(self._unnamings):
            if revision > entry.revision and revision not in self.undone:
                names |= lost
        if not names:
            return entry
        lines = (structs.replace(each, message=with_places(each.message, names.get)) for each in entry.lines)
        return structs.replace(entry, lines=tuple(lines))

    @property
    def last_done(self) -> Entry | None:
        return self._done[0] if self._done else None

    @property
    def after_last_undo(self) -> State | None:
        """Or redo."""
        if self._retraced and self._retraced not in self._retraced_states:
            self._retraced_states.clear()
            self._retraced_states[self._retraced] = self.state_at(self._retraced)
        return self._retraced_states.get(self._retraced)

    @cached_property
    def undoable(self) -> tuple[Entry, ...]:
        return _unstacked(self._done)

    def done_in_order(self) -> Iterator[Entry]:
        """The same, from the first, for one who may stop early."""
        done = (each for each in islice(self._log, self.revision + 1) if each.kind in ("play", "edit"))
        return (each for each in done if each.revision not in self.undone)

    @cached_property
    def redoable(self) -> tuple[Entry, ...]:
        return _unstacked(self._taken_back)

    def retraced(
        self, kind: Literal["undo", "redo"], targets: Sequence[Entry], author: Author, reason: str = ""
    ) -> list[Entry]:
        """The entries that would undo or redo these, one for each."""
        clock, entries = self.state.clock, []
        for revision, target in enumerate(targets, self.revision + 1):
            changes = tuple(each if kind == "redo" else each.inverse() for each in _repeatable(target))
            entries.append(
                Entry(
                    revision, kind, author, now(), clock.turn, clock.phase, kind, reason,
                    target=target.revision, changes=changes,
                )
            )  # fmt: skip
            clock = next((change.after for change in changes if change.collection == "clock"), clock)
        return entries

    def way_back(self, revision: int) -> list[Entry]:
        """The entries that would bring back that revision's position, so that no number is used twice."""
        then = History().extended(self._log[: revision + 1]).undoable
        common = {entry.revision for entry in then} & {entry.revision for entry in self.undoable}
        undos = self.retraced(
            "undo", [each for each in self.undoable if each.revision not in common], Author()
        )
        undone_since = (entry for entry in reversed(then) if entry.revision not in common)
        return undos + [
            structs.replace(entry, revision=number, changes=_repeatable(entry))
            for number, entry in enumerate(undone_since, self.revision + len(undos) + 1)
        ]

    def state_at(self, revision: int) -> State:
        if not isinstance(revision, int) or not 0 <= revision <= self.revision:
            raise CampaignError("storage.no_revision", revision=str(revision)[:40], last=self.revision)
        if revision == self.revision:
            return self.state
        if revision < self.revision // 2:
            return applied(State(), _changes(self._log[: revision + 1]))
        return self._rewound(self.state, self.revision, revision)

    def turn_ends(self) -> dict[int, State]:
        """With hexes called what they are called today, and without those that now have no name."""
        return {turn: self.position_at(revision) for turn, revision in self.closing_revisions().items()}

    def closing_revisions(self) -> dict[int, int]:
        """By turn."""
        standing = (entry for entry in self._closings if entry.revision not in self.undone)
        ends = {turn: entry.revision for entry in standing for turn in entry.turns_ended}
        state, at = self.state, self.revision
        for revision in sorted(set(ends.values()), reverse=True):
            if revision not in self._closed_states:
                self._closed_states[revision] = self._rewound(state, at, revision)
            state, at = self._closed_states[revision], revision
        return {turn: ends[turn] for turn in self.state.standings}

    def kept_state(self, revision: int) -> State:
        """`state_at`, for a revision that is often asked for."""
        if revision not in self._closed_states:
            if revision == self.revision:
                return self.state
            self._closed_states[revision] = self.state_at(revision)
        return self._closed_states[revision]

    def position_at(self, revision: int) -> State:
        """The same, with hexes called what they are called today."""
        past, slid = self.kept_state(revision), self.state.about.slid
        if past.about.slid != slid and (revision, slid) not in self._slid_states:
            self._slid_states[revision, slid] = realigned(past, slid)
        return self._slid_states.get((revision, slid), past)

    def _rewound(self, state: State, at: int, revision: int) -> State:
        return applied(state, _changes(self._log[at:revision:-1]), backwards=True)


def _changes(entries: Sequence[Entry]) -> Iterator[Change]:
    return (change for entry in entries for change in entry.changes)


def _names_lost(entry: Entry) -> dict[str, str]:
    named = (
        each for each in entry.changes if each.collection == "places" and each.before and each.before.name
    )
    return {each.id: each.before.name for each in named if not (each.after and each.after.name)}


def _repeatable(entry: Entry) -> tuple[Change, ...]:
    """Counters stay where they are, so that an id on an old link or form never names something new."""
    return tuple(change for change in entry.changes if change.collection not in COUNTERS)


def _unstacked(stack: Stack) -> tuple[Entry, ...]:
    entries = []
    while stack:
        entry, stack = stack
        entries.append(entry)
    return tuple(entries)
