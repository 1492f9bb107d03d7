"""The campaign as it stood after any action, and undoing or redoing as far as there."""

from typing import Any

import param

from campaign_kit.rules.core.messages import message
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.history import History
from campaign_kit.ui.hex_map import HexMap
from campaign_kit.ui.kit import Form, View, Visit, organiser_handler

from .desk import Look, show_on

_LISTED = 300


class Timeline:
    """The actions that stand, of which the last is at `now`, and then those that can be redone."""

    def __init__(self, history: History) -> None:
        self.entries: list[Entry] = [history.entries[0], *reversed(history.undoable), *history.redoable]
        self.now = len(history.undoable)

    def place_of(self, revision: int | None) -> int:
        return next((at for at, entry in enumerate(self.entries) if entry.revision == revision), self.now)

    def phases(self) -> list[tuple[int, int, str]]:
        """Place, turn and phase wherever one begins. An entry has those of just before it."""
        clocks = [(entry.turn, entry.phase) for entry in self.entries[1:]]
        return [(at, *clock) for at, clock in enumerate(clocks) if not at or clock != clocks[at - 1]]

    def turns(self) -> list[int]:
        phases = self.phases()
        return [at for index, (at, turn, _) in enumerate(phases) if not index or turn != phases[index - 1][1]]


class HistorySection(View):
    after = param.Integer(None, doc="The revision on show. None follows the present.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.map = HexMap(margin=0)

    def context(self) -> dict[str, Any]:
        history = self.keeper.store.history
        line = Timeline(history)
        at, phases = line.place_of(self.after), line.phases()
        state = history.state if at == line.now else history.state_at(line.entries[at].revision)
        show_on(self.map, Look(state), self.visit.language)
        between = line.entries[at + 1 : line.now + 1][::-1] or line.entries[line.now + 1 : at + 1]
        return {
            "state": state,
            "line": line,
            "at": at,
            "phases": [
                (place, message("timeline.phase", turn=turn, phase=message(f"phase.{phase}")))
                for place, turn, phase in phases
            ],
            "phase": max((place for place, *_ in phases if place <= at), default=0),
            "between": between[:_LISTED],
            "count": len(between),
            "revision": history.revision,
        }

    @organiser_handler
    def look_at(self, form: Form) -> None:
        self._go(self._line(), form.number("at"))

    @organiser_handler
    def step(self, form: Form) -> None:
        line = self._line()
        self._go(line, line.place_of(self.after) + form.choice("by", (-1, 1)))

    @organiser_handler
    def step_turn(self, form: Form) -> None:
        line = self._line()
        at, stops = line.place_of(self.after), {*line.turns(), line.now, len(line.entries) - 1}
        if form.choice("by", (-1, 1)) < 0:
            self._go(line, max((stop for stop in stops if stop < at), default=0))
        else:
            self._go(line, min((stop for stop in stops if stop > at), default=at))

    @organiser_handler
    def undo_to(self, form: Form) -> str:
        count = form.number("count", 1)
        self.actor.undo(count, revision=form.number("revision"))
        self.after = None
        return self.say("timeline.undone", count=count)

    @organiser_handler
    def redo_to(self, form: Form) -> str:
        count = form.number("count", 1)
        self.actor.redo(count, revision=form.number("revision"))
        self.after = None
        return self.say("timeline.redone", count=count)

    def _line(self) -> Timeline:
        return Timeline(self.keeper.store.history)

    def _go(self, line: Timeline, at: int) -> None:
        at, way = min(max(at, 0), len(line.entries) - 1), 1 if at > line.place_of(self.after) else -1
        while at + 1 < len(line.entries) and line.entries[at + 1].joined:  # a paste has no middle to stop at
            at += way
        self.after = None if at == line.now else line.entries[at].revision
