"""What people say after their replies. It is not played, but may be a correction, so it is shown."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from campaign_kit.rules.core import limits, tray
from campaign_kit.rules.core.post import Sent, Slip, is_before
from campaign_kit.rules.core.state import State

from .reading.finding import MAX_LINES, Reply, Talk
from .reading.lines import may_be_an_order
from .reading.people import People
from .reading.places import places_of
from .senders import Senders

_KEPT = 300  # characters of one message


def talk_in_tray(state: State) -> list[Slip]:
    return [each for each in tray.recent(state) if each.status == "talk" and tray.is_his_own(state, each)]


def new_talk(
    state: State, people: People, senders: Senders, found: Sequence[Reply | Talk], new: Iterable[Slip]
) -> list[Slip]:
    """Of those who have replied since the last dispatch, in the `new` lines or before them."""
    first = _first_lines([*tray.recent(state), *new])
    begins = _beginnings(found, min((each.heading for each in first.values()), default=0))
    known = {_identity(each, each.sent) for each in state.slips.values() if each.status == "talk"}
    known |= {_identity(each, None) for each in talk_in_tray(state)}
    kept: defaultdict[object, list[Slip]] = defaultdict(list)
    for at, said in enumerate(found):
        if not isinstance(said, Talk) or (reply := _reply_of(said, first, people, senders)) is None:
            continue
        is_below = at > begins.get(said.sender or said.under, -1)
        if not is_before(reply.sent, said.sent) and (is_before(said.sent, reply.sent) or not is_below):
            continue
        slip = _slip(state, said, reply)
        if known.isdisjoint((_identity(slip, slip.sent), _identity(slip, None))):
            known.add(_identity(slip, None))
            kept[slip.player, slip.member].append(slip)
    return [slip for own in kept.values() for slip in own[:MAX_LINES]]


def _first_lines(slips: list[Slip]) -> dict[object, Slip]:
    """By chat name, and by person. One that is in doubt counts only where there is no other."""
    first: dict[object, Slip] = {}
    lines = (each for each in slips if each.player and each.status != "talk")
    for slip in sorted(lines, key=lambda each: each.status == "doubt"):
        for key in filter(None, (slip.sender, (slip.player, slip.member))):
            if key not in first or (slip.status != "doubt" and is_before(slip.sent, first[key].sent)):
                first[key] = slip
    return first


def _beginnings(found: Sequence[Reply | Talk], turn: int) -> dict[str, int]:
    """Where each one's first reply for this turn stands in the paste, or with none his last."""
    replies = [(at, each) for at, each in enumerate(found) if isinstance(each, Reply)]
    own = [(at, each) for at, each in replies if each.name and each.doubt not in ("quoted", "forwarded")]
    last = {each.sender or each.name: at for at, each in own}
    return last | {each.sender or each.name: at for at, each in reversed(own) if each.turn >= turn}


def _reply_of(said: Talk, first: dict[object, Slip], people: People, senders: Senders) -> Slip | None:
    if said.sender:
        return first.get(said.sender[:100]) or first.get(senders.whose(said.sender))
    return first.get(people.named(said.under)[1:]) if people.knows(said.under) else None


def _slip(state: State, said: Talk, reply: Slip) -> Slip:
    text = limits.clean_text(said.text[:_KEPT]) + "…" * (len(said.text) > _KEPT)
    return Slip(
        0, reply.player, "talk", member=reply.member, status="talk", sent=said.sent, typed=text,
        sealed=may_be_an_order(text) or may_be_an_order(places_of(state).coded(text)),
    )  # fmt: skip


def _identity(slip: Slip, sent: Sent | None) -> object:
    return slip.player, slip.member, slip.typed, sent
