"""The masthead's Undo and Redo."""

from typing import Any

from campaign_kit.rules.core.messages import Message, message
from campaign_kit.ui.kit import Form, View, handler


class UndoButton(View):
    def context(self) -> dict[str, Any]:
        return {
            "can_undo": self.actor.can_undo,
            "can_redo": self.actor.is_organiser and bool(self.keeper.store.history.redoable),
            "revision": self.keeper.store.revision,
        }

    @handler
    def undo(self, form: Form) -> Message:
        self.actor.undo(revision=form.number("revision"))
        return self._told("history.undid")

    @handler
    def redo(self, form: Form) -> Message:
        self.actor.redo(revision=form.number("revision"))
        return self._told("history.redid")

    def _told(self, key: str) -> Message:
        entries = self.keeper.store.entries
        return message(key, what=entries[entries[-1].target or 0].headline or message("history.something"))
