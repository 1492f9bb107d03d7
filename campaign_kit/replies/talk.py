"""What people say after their replies. It is not played, but may be a correction, so it is shown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from campaign_kit.rules.core import limits, tray
from campaign_kit.rules.core.post import Slip, is_before
from campaign_kit.rules.core.state import State

from .reading.finding import MAX_LINES, Reply, Talk
from .reading.lines import may_be_an_order
from .reading.people import People

_KEPT = 300  # characters of one message


def talk_in_tray(state: State) -> list[Slip]:
    return [each for each in tray.recent(state) if each.status == "talk" and tray.is_his_own(state, each)]


def new_talk(state: State, people: People, found: Sequence[Reply | Talk], new: Iterable[Slip]) -> list[Slip]:
    """Of those who have replied since the last dispatch, in the `new` lines or before them."""
    known = {_identity(each, timed=False) for each in talk_in_tray(state)}
    known |= {_identity(each) for each in state.slips.values() if each.status == "talk" and each.sent}
    lines = [each for each in (*tray.recent(state), *new) if each.player and each.status != "talk"]
    slips, counts = [], Counter[object]()
    for slip in _after_replies(people, found, lines):
        if known.isdisjoint((_identity(slip), _identity(slip, timed=False))):
            known.add(_identity(slip, timed=False))
            counts[slip.player, slip.member] += 1
            slips += [slip] * (counts[slip.player, slip.member] <= MAX_LINES)
    return slips


def _after_replies(people: People, found: Sequence[Reply | Talk], lines: list[Slip]) -> Iterator[Slip]:
    first: dict[object, Slip] = {}  # by chat name, and by person
    for slip in sorted(lines, key=lambda each: each.status == "doubt"):
        for key in (slip.sender, (slip.player, slip.member)):
            if key not in first or (slip.status != "doubt" and is_before(slip.sent, first[key].sent)):
                first[key] = slip
    last = {each.sender or each.name: at for at, each in enumerate(found) if isinstance(each, Reply)}
    for at, said in enumerate(found):
        if not isinstance(said, Talk) or not (said.sender or people.knows(said.under)):
            continue
        reply = first.get(said.sender[:100] or people.named(said.under)[1:])
        if reply is None or is_before(said.sent, reply.sent):
            continue
        if is_before(reply.sent, said.sent) or at > last.get(said.sender or said.under, -1):
            text = limits.clean_text(said.text[:_KEPT]) + "…" * (len(said.text) > _KEPT)
            yield Slip(
                0, reply.player, "talk", member=reply.member, status="talk", sent=said.sent, typed=text,
                sealed=may_be_an_order(text),
            )  # fmt: skip


def _identity(slip: Slip, *, timed: bool = True) -> object:
    return slip.player, slip.member, slip.typed, slip.sent if timed else None
