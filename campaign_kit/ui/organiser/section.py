"""What the organiser's screens share. Their templates import `pieces.html` with context."""

from collections.abc import Iterable

import param

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.losses import doubt_of
from campaign_kit.rules.core.messages import Message, joined
from campaign_kit.storage.entries import Entry
from campaign_kit.ui.kit import Form, View, derived, go_on_anyway, organiser_handler

from . import effects

_LINES_IN_TOAST = 3


class Section(View):
    """`send` asks about an edit and makes it. The `outcome` macro shows its warnings, and a way back."""

    sent = param.Integer(None, doc="The revision that the last edit made here led to.")
    _made: Entry | None = None
    _pressed: Form | None = None  # while its handler runs

    # For the templates
    effects_on_offer = staticmethod(effects.on_offer)
    offer_key = staticmethod(effects.offer_key)
    picker_lines = staticmethod(effects.picker_lines)

    @derived
    def outcome(self) -> Entry | None:
        """The last edit made here, while nothing has happened since."""
        return self._made if self.sent == self.keeper.store.revision else None

    def options(self, section: str, names: Iterable[str]) -> list[tuple[str, str]]:
        """For a select or radios: each name with its words from this section of the catalogue."""
        return [(name, self.say(f"{section}.{name}")) for name in names]

    def press(self, name: str, form: Form) -> object:
        self._pressed = form
        try:
            return super().press(name, form)
        finally:
            self._pressed = None

    def send(self, edit: Edit, form: Form | None = None, dice: Iterable[int] | None = None) -> str:
        """Do it, with the form's `reason`. Returns what was logged and its warnings, for a toast."""
        self.ask(edit, form=form)
        return self.make(edit, form.text("reason") if form else "", dice)

    def ask(self, edit: Edit, otherwise: Message | None = None, form: Form | None = None) -> None:
        """If it looks like a slip or would destroy anything, she is told what, and must say yes.

        A view that was lent `send` gives the `form` of its own press.
        """
        pressed = self._pressed if form is None else form
        assert pressed is not None, "only a press can be asked about"
        state = self.keeper.state
        doubts = [each for each in (edit.doubts(state), doubt_of(state, edit)) if each]
        pressed.confirm(go_on_anyway(joined("loss.and", doubts)) if doubts else otherwise)

    def make(self, edit: Edit, reason: str, dice: Iterable[int] | None) -> str:
        self._made = entry = self.actor.do(edit, dice, reason)
        self.sent = self.keeper.store.revision
        told = [line.message for line in entry.lines]
        warnings = [each for each in told if each.is_warning]
        news = [each for each in told if each not in warnings][:_LINES_IN_TOAST]
        return " ".join(map(self.say, (*news, *warnings))) or self.say("organiser.done")

    @organiser_handler
    def take_back(self, form: Form) -> str:
        """Along with the orders in advance that the edit set off."""
        if not (entry := self.outcome):
            raise CampaignError("seat.moved_on")
        seen = form.number("revision")
        self.actor.undo(seen - entry.revision + 1, revision=seen)
        return self.say("organiser.undone")
