"""What the organiser's screens share. Their templates import `pieces.html` with context."""

from collections.abc import Iterable

import param

from campaign_kit.campaign import store_of
from campaign_kit.rules.actions import Action
from campaign_kit.rules.state import State
from campaign_kit.storage.entries import Entry
from campaign_kit.ui.kit import Form, View, organiser_handler

from . import effects

_LINES_IN_TOAST = 3


class Section(View):
    """`send` makes an edit, and the `outcome` macro keeps its warnings on show, with a way to undo it."""

    sent = param.Integer(None, doc="The revision of the last edit made here.")

    # For the templates
    effects_on_offer = staticmethod(effects.on_offer)
    picker_lines = staticmethod(effects.picker_lines)
    effect_label = staticmethod(effects.effect_label)

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def outcome(self) -> Entry | None:
        """The last edit made here, while nothing has happened since."""
        store = store_of(self.campaign)
        return store.entries[-1] if self.sent == store.revision else None

    def send(self, edit: Action, form: Form | None = None, dice: Iterable[int] | None = None) -> str:
        """Do it, with the form's `reason`. Returns what was logged and its warnings, for a toast."""
        self.seat.do(edit, dice, form.text("reason") if form else "")
        entry = store_of(self.campaign).entries[-1]
        self.sent = entry.revision
        told = [line.message for line in entry.lines]
        warnings = [each for each in told if each.key.startswith("warning.")]
        news = [each for each in told if each not in warnings][:_LINES_IN_TOAST]
        return " ".join(map(self.say, (*news, *warnings))) or self.say("organiser.done")

    @organiser_handler
    def take_back(self, form: Form) -> str:
        self.seat.undo(revision=form.number("revision"))
        return self.say("organiser.undone")
