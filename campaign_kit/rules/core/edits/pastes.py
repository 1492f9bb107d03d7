"""Keeping track of which replies have been taken."""

from ..actions import Edit
from ..draft import Draft
from ..post import Paste


class NotePaste(Edit, frozen=True):
    marks: tuple[str, ...]
    names: tuple[str, ...]
    sent: tuple[tuple[str, str, str], ...] = ()

    def apply(self, draft: Draft) -> None:
        draft.put(Paste(draft.new_id(), self.marks, self.sent))
        draft.log("replies_taken", names=self.names)
