"""Taking replies in: a paste or a dropped export, a preview, one press to confirm, and the receipt."""

from itertools import groupby
from operator import attrgetter
from typing import Any, ClassVar

import param

from campaign_kit.errors import CampaignError
from campaign_kit.publish.dispatch.chat import split
from campaign_kit.replies.intake import Intake
from campaign_kit.replies.reading.exports import MAX_FILE, in_order
from campaign_kit.replies.reading.finding import Reply, find_replies
from campaign_kit.replies.receipt import take, written
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.ui.kit import Form, View, organiser_handler


class RepliesView(View):
    """The pasted text leaves the screen once it is read, since it holds everybody's orders."""

    template = "replies.html"
    remembered = ("found", "again", "receipt", "pastes")
    remembered_as: ClassVar = {"found": list[Reply], "receipt": list[Message]}

    found: list[Reply] = param.Parameter([])  # type: ignore[assignment]
    again = param.Boolean(False)
    opened: frozenset[int] = param.Parameter(frozenset())  # type: ignore[assignment]
    receipt: list[Message] = param.Parameter([])  # type: ignore[assignment]
    pastes = param.Integer(0, doc="The latest paste when the receipt was written. An undo makes it untrue.")

    @property
    def _latest_paste(self) -> int:
        return max(self.state.pastes, default=0)

    def context(self) -> dict[str, Any]:
        intake = Intake(self.keeper, self.found, again=self.again) if self.found else None
        verdicts = groupby(intake.verdicts if intake else (), attrgetter("writer"))
        senders = {each.writer: each.reply.sender for each in intake.letters} if intake else {}
        receipt = self.receipt if self.pastes == self._latest_paste and not intake else []
        return {
            "state": self.state,
            "intake": intake,
            "writers": [(writer, senders[writer], list(own)) for writer, own in verdicts],
            "receipt": split("\n".join(written(receipt, self.visit.language))) if receipt else [],
            "revision": self.keeper.store.revision if intake else 0,
            "limit": MAX_FILE,
        }

    @organiser_handler
    def read_text(self, form: Form) -> None:
        with form.about("chat"):
            self._preview(form.pasted("chat"))

    @organiser_handler
    def read_files(self, form: Form) -> None:
        files = {each.name: each for each in form.files("export", MAX_FILE)}
        with form.about("export"):
            self._preview(*(files[name].data for name in in_order(list(files))))

    def _preview(self, *given: str | bytes) -> None:
        found = find_replies(*given)
        intake = Intake(self.keeper, found)
        if not (intake.verdicts or intake.taken_before):
            raise CampaignError("replies.none_found", turn=self.state.turn)
        # Replies that came in private chats are pasted one by one, and taken together.
        shown = {(each.name, each.turn, each.lines) for each in self.found}
        more = [each for each in found if (each.name, each.turn, each.lines) not in shown]
        self.param.update(found=[*self.found, *more], again=False, opened=frozenset())

    @organiser_handler
    def read_again(self, form: Form) -> None:
        self.again = True

    @organiser_handler
    def unseal(self, form: Form) -> None:
        player = form.choice("player", self.state.players)
        self.keeper.orders.open(self.actor.author, player)
        self.opened |= {player}

    @organiser_handler
    def confirm(self, form: Form) -> Message:
        with self.keeper.lock:
            if not self.found or form.number("revision") != self.keeper.store.revision:
                raise CampaignError("take_in.moved_on")
            receipt = take(self.actor, self.found, form.texts("ruling"), again=self.again)
        self.param.update(found=[], receipt=receipt, pastes=self._latest_paste)
        return message("take_in.done")

    @organiser_handler
    def cancel(self, form: Form) -> None:
        self.found = []

    @organiser_handler
    def put_away(self, form: Form) -> None:
        self.receipt = []
