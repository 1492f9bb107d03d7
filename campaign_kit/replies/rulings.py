"""The organiser's word on a line that waits for her. It files a line, and plays nothing."""

from collections.abc import Collection
from datetime import datetime

from msgspec import structs

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper.batch import Batch
from campaign_kit.rules.core import limits, tray
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.post import Slip
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tray import name_of

from .intake import slips_of
from .meanings import Meanings
from .reading.lines import lines_in
from .reading.people import People, Person
from .reading.times import is_ahead
from .senders import Senders
from .telling import in_tray


def accept(batch: Batch, ids: Collection[int]) -> None:
    """Takes lines that were in doubt as their writer's latest, or a refused one as it was probably meant."""
    state, slips = batch.state, _waiting(batch, ids)
    first = slips[0]
    writer = Person(name_of(state, first), first.player, first.member)
    lines = [line for slip in slips for line in lines_in(slip.offer or slip.typed)]
    # She teaches a chat name that is nobody's. One who has relayed a reply is not trusted with the next.
    senders = Senders(state, People(state))
    is_relayed = first.status == "doubt" and first.why and first.why.key != "replies.other_sender"
    sender = (
        first.sender
        if senders.is_new(first.sender) and not senders.whose(first.sender) and not is_relayed
        else ""
    )
    sent = None if is_ahead(first.sent, datetime.now()) else first.sent
    found = slips_of(Meanings(batch.history), writer, first.heading, lines)
    if not found:
        raise CampaignError("take_in.moved_on")
    taken = (structs.replace(each, sender=sender, sent=sent) for each in found)
    batch.file(taken, message("log.lines_accepted", player=writer.name), undoable=True, done=slips)


def add_to_story(batch: Batch, ids: Collection[int]) -> None:
    state, (left, *_) = batch.state, _waiting(batch, ids)
    if left.kind != "left" or left.key not in state.battles:
        raise CampaignError("take_in.moved_on")
    told = tray.latest(state, left.player, left.member, ("story", left.key, 0))
    told = told if told and told.status == "read" and tray.is_open(state, told) else None
    with refusals_as_errors():
        story = limits.clean_text("\n".join((tray.read(told.meaning) if told else "", left.typed)))
    whole = structs.replace(
        told or left, kind="story", turn=0, meaning=tray.written(story), status="read", why=None, sealed=False
    )
    batch.file(
        [whole], message("log.lines_accepted", player=name_of(state, left)), undoable=True, done=[left]
    )


def set_aside(batch: Batch, ids: Collection[int]) -> None:
    slips = _waiting(batch, ids)
    said = message("log.lines_set_aside", player=name_of(batch.state, slips[0]))
    batch.file((), said, undoable=True, done=slips, why=message("upshot.set_aside"))


def _waiting(batch: Batch, ids: Collection[int]) -> list[Slip]:
    """Of one person's, all still in the tray."""
    batch.require_organiser()
    state: State = batch.state
    slips = [each for each in in_tray(state) if each.id in ids and each.status != "read"]
    if not slips or len(slips) != len(set(ids)) or len({(each.player, each.member) for each in slips}) > 1:
        raise CampaignError("take_in.moved_on")
    return slips
