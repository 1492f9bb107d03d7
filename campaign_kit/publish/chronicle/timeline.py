"""Which turn each line of the journal belongs to, and the position that each turn left."""

from collections import defaultdict

from msgspec import structs

from campaign_kit.rules.core.messages import Line, Message
from campaign_kit.rules.core.players import standings
from campaign_kit.rules.core.records import EARLIER, SETUP, Score
from campaign_kit.rules.core.sliding import Slid, realigned, renamed_since
from campaign_kit.rules.core.state import State
from campaign_kit.storage.beginning import beginning
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.history import History
from campaign_kit.words import with_places

SET_UP = EARLIER


class Timeline:
    """A campaign that began on paper has its `first_turn` later than 1. All before that is its set-up."""

    def __init__(self, history: History) -> None:
        self._history, self._ends = history, history.turn_ends()
        self._entries = (history.entries[0], *reversed(history.undoable))
        self.first_turn, self._begun = beginning(history)
        clock = history.state.clock
        self.current = SET_UP if clock.phase == SETUP else clock.turn
        self.lines: defaultdict[int, list[tuple[Entry, Line]]] = defaultdict(list)
        self._closings: dict[int, tuple[Entry, Slid]] = {}
        slid, today = (0, 0), history.state.about.slid
        for entry in self._entries:
            for change in entry.changes:
                if change.collection == "about":
                    slid = change.after.slid
                elif change.collection == "standings" and change.before is None:
                    self._closings[change.id] = entry, slid
            for line in history.told(entry).lines:
                is_typed_in = self.first_turn > 1 and entry.revision <= self._begun
                turn = SET_UP if line.phase == SETUP or is_typed_in else line.turn
                if slid != today:
                    line = structs.replace(line, message=_renamed(line.message, slid, today))
                self.lines[turn].append((entry, line))

    def position_after(self, turn: int) -> State | None:
        """None for a turn that was jumped over."""
        now = self._history.state
        if turn in self._ends and turn in self._closings and (turn != self.current or now.clock.over):
            state = now if turn == self.current else self._ends[turn]
            return _with_armies_afield(state, *self._closings[turn])
        if turn == self.current:
            return now
        if turn == SET_UP:
            return self._history.position_at(self._begun)
        return self._at(self.lines[turn][-1][0].revision) if self.lines[turn] else None

    def scores_after(self, turn: int, position: State) -> tuple[Score, ...]:
        """As they were recorded. The position may lack hexes that were cut from the map since."""
        now = self._history.state
        if turn == SET_UP != self.current:
            return standings(self._history.kept_state(self._begun))
        is_closed = turn in now.standings and turn != self.current
        return now.standings[turn].scores if is_closed else standings(position)

    def _at(self, revision: int) -> State:
        return realigned(self._history.state_at(revision), self._history.state.about.slid)


def _with_armies_afield(state: State, closing: Entry, slid: Slid) -> State:
    """Armies leave the map as a season closes, but its picture should show where they stood."""
    armies = dict(state.armies)
    for change in closing.changes:
        army = armies.get(change.id) if change.collection == "armies" and change.before else None
        if army and not army.hex and not army.removed and change.before.hex:
            where = renamed_since(change.before.hex, slid, state.about.slid)
            armies[army.id] = structs.replace(army, hex=where if where in state.hexes else None)
    return State(**{**state.parts(), "armies": armies})


def _renamed(told: Message, then: Slid, now: Slid) -> Message:
    """The story calls a hex what its maps call it."""
    return with_places(told, lambda name: renamed_since(name, then, now))
