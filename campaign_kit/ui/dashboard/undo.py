"""The masthead's undo button."""

from typing import Any

from campaign_kit.rules.core.messages import Message, message
from campaign_kit.ui.kit import Form, View, handler


class UndoButton(View):
    def context(self) -> dict[str, Any]:
        return {"can_undo": self.actor.can_undo, "revision": self.keeper.store.revision}

    @handler
    def undo(self, form: Form) -> Message:
        store = self.keeper.store
        self.actor.undo(revision=form.number("revision"))
        undone = store.entries[store.entries[-1].target or 0]
        return message("history.undid", what=undone.headline or message("history.something"))
