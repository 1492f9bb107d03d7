"""The tray: a paste files lines, and one press plays them and sends the next month out."""

from typing import Any, NamedTuple

import param

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import orders, post
from campaign_kit.publish.dispatch.chat import split
from campaign_kit.replies import receipt, rulings
from campaign_kit.replies.reading.exports import MAX_FILE, in_order
from campaign_kit.replies.talk import talk_in_tray
from campaign_kit.replies.telling import Row, awaited, in_tray, near_words, rows
from campaign_kit.rules.core import accounts, tray
from campaign_kit.rules.core.agenda import holding_steps, is_battle
from campaign_kit.rules.core.members import members_of
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.post import Slip
from campaign_kit.ui.kit import Form, View, Visit, organiser_handler
from campaign_kit.ui.now.absence import Unfought
from campaign_kit.words import voice_of


class Writer(NamedTuple):
    """`note` tells him alone why his sealed lines are refused."""

    name: str
    player: int
    rows: list[Row]
    note: str
    talk: list[Slip]


class RepliesView(View):
    """The pasted text leaves the screen once it is read, since it holds everybody's orders."""

    template = "replies.html"

    opened: frozenset[int] = param.Parameter(frozenset(), doc="The sealed lines that she has opened.")  # type: ignore[assignment]
    not_filed: tuple[int, list[Message]] = param.Parameter(
        (0, []), doc="Of the paste that left this revision."
    )  # type: ignore[assignment]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.unfought = Unfought(visit)

    def context(self) -> dict[str, Any]:
        history = self.keeper.store.history
        state = history.state
        listed = rows(state, in_tray(state))
        silent = [self._silent(each) for each in awaited(state)]
        differing = [
            each
            for each in state.battles
            if accounts.reports_of(state, each) and accounts.disagree(state, each)
        ]
        needs_her = len(differing) + sum(row.slips[0].status != "read" for row in listed)
        names = dict.fromkeys(row.name for row in listed)
        voice = voice_of(state, self.visit.language)
        return {
            "state": state,
            "writers": [self._writer([row for row in listed if row.name == name]) for name in names],
            "replied": len({row.name for row in listed if row.slips[0].player not in (0, *awaited(state))}),
            "silent": silent,
            "needs_her": needs_her,
            "may_play": post.has_unplayed(state) or (tray.is_sent_out(state) and bool(state.to_come)),
            "warning": self._warning(silent, needs_her),
            "receipt": split("\n".join(receipt.written(receipt.summary(state), voice))) if listed else [],
            "not_filed": self.not_filed[1] if self.not_filed[0] == history.revision else [],
            "revision": history.revision,
            "near_words": near_words,
            "limit": MAX_FILE,
        }

    def _silent(self, player: int) -> str:
        state = self.keeper.state
        team = ", ".join(each.name for each in members_of(state, player))
        return f"{state.name(player)} ({team})" if team else state.name(player)

    def _warning(self, silent: list[str], needs_her: int) -> str:
        parts = [self.say("take_in.ask_silent", names=silent)] * bool(silent)
        parts += [self.say("take_in.ask_waiting", count=needs_her)] * bool(needs_her)
        state = self.keeper.state
        if heirs := tuple(map(state.name, dict.fromkeys(state.post.heirs))):
            parts.append(self.say("take_in.ask_heirs", names=heirs))
        due = {step.battle or 0 for step in holding_steps(state) if is_battle(step)}
        if unreported := sum(not accounts.reports_of(state, each) for each in due):
            parts.append(self.say("take_in.ask_unfought", count=unreported))
        return " ".join([*parts, self.say("take_in.ask_play")]) if parts else ""

    def _writer(self, own: list[Row]) -> Writer:
        state, first = self.keeper.state, own[0].slips[0]
        person = state.members.get(first.member or 0) or state.players.get(first.player)
        refused = [row for row in own if row.mark == "refused" and row.sealed]
        lines = [message("take_in.to_mend", about=row.about, why=row.sealed[0]) for row in refused]
        voice = voice_of(state, (person and person.language) or self.visit.language)
        talk = [each for each in talk_in_tray(state) if tray.name_of(state, each) == own[0].name]
        return Writer(own[0].name, first.player, own, "\n".join(receipt.written(lines, voice)), talk)

    @organiser_handler
    def read_text(self, form: Form) -> Message:
        with form.about("chat"):
            return self._file(form.pasted("chat"))

    @organiser_handler
    def read_files(self, form: Form) -> Message:
        files = {each.name: each for each in form.files("export", MAX_FILE)}
        with form.about("export"):
            return self._file(*(files[name].data for name in in_order(list(files))))

    def _file(self, *given: str | bytes) -> Message:
        with self.actor.batch() as batch:
            intake = receipt.read(batch, given)
            if intake.is_empty:
                raise CampaignError(intake.nothing_found)
            filed = intake.file(batch)
        self.not_filed = batch.revision, receipt.not_filed(batch.state, intake)
        if filed:
            return message("take_in.filed", count=len(filed))
        return message("take_in.only_talk" if intake.talk else "take_in.nothing_new")

    @organiser_handler
    def unseal(self, form: Form) -> None:
        player = form.choice("player", self.state.players)
        with self.actor.batch() as batch:
            orders.unseal(batch, player)
        self.opened |= {each.id for each in batch.state.slips.values() if each.player == player}

    @organiser_handler
    def rule(self, form: Form) -> None:
        ways = {"accept": rulings.accept, "story": rulings.add_to_story, "aside": rulings.set_aside}
        ids = [int(each) for each in form.text("lines").split() if each.isdecimal()]
        with self.actor.batch() as batch:
            ways[form.choice("way", ways)](batch, ids)

    @organiser_handler
    def play(self, form: Form) -> Message:
        """A second press, or one from a stale screen, must not play what she has not seen."""
        with self.actor.batch(whole=True) as batch:
            if form.number("revision") != batch.revision:
                raise CampaignError("take_in.moved_on")
            post.play_on(batch, closing=True)
            post.send_out(batch)
        is_new = batch.state.post.revision != batch.history.state.post.revision
        return message("take_in.played" if is_new else "take_in.stays_open")
