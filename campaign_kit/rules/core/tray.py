"""The tray: each person's latest line on each subject. All of it is sealed until it is played."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Any

import msgspec
from msgspec import structs

from .draft import Draft
from .members import member_in
from .messages import Message, message
from .post import Fate, Slip, Subject, Upshot, is_before
from .state import State

Lines = dict[Subject, dict[int | None, Slip]]  # by member


def _lines(state: State, player: int) -> Lines:
    if not state.tray:
        index: dict[tuple[int, int], Lines] = {}
        for slip in state.slips.values():
            if slip.status in ("read", "mend"):
                holder = _holder(state, slip.player) if slip.hand_overs is None else slip.hand_overs
                own = index.setdefault((slip.player, holder), {})
                own.setdefault(slip.subject, {})[slip.member] = slip
        state.tray.update(index)  # at once, since readers take no lock
    return state.tray.get((player, _holder(state, player)), {})


def _holder(state: State, player: int) -> int:
    return state.players[player].hand_overs if player in state.players else 0


def latest(state: State, player: int, member: int | None, subject: Subject) -> Slip | None:
    """That person's own, whether it can be played or not."""
    return _lines(state, player).get(subject, {}).get(member)


def latest_of(state: State, player: int) -> list[Slip]:
    """Those of all the empire's people, in the order in which they came."""
    slips = (slip for each in _lines(state, player).values() for slip in each.values())
    return sorted(slips, key=lambda slip: slip.id)


def in_force(state: State, player: int, subject: Subject) -> Slip | None:
    """The line that speaks for the empire: of a team's, the last that was sent.

    Of a battle's result, though, the member whose game it is has the last word, once he gives one.
    """
    found, lines = None, list(_lines(state, player).get(subject, {}).values())
    if lines[1:] and subject[0] == "result" and (battle := state.battles.get(subject[1])):
        fighter = member_in(state, battle.side(player)) if player in battle.players else None
        his = (each for each in lines if fighter and (each.member, each.status) == (fighter.id, "read"))
        lines = [each for each in his if each.meaning] or lines
    for slip in sorted(lines, key=lambda slip: slip.id):
        if slip.status == "read" and not (found and is_before(slip.sent, found.sent)):
            found = slip
    return None if found is None or fate_of(state, found).void else found


def all_in_force(state: State, player: int, *kinds: str) -> Iterator[Slip]:
    for subject in _lines(state, player):
        if subject[0] in kinds and (slip := in_force(state, player, subject)):
            yield slip


def name_of(state: State, slip: Slip) -> str:
    if slip.member in state.members:
        return state.members[slip.member].name
    return state.name(slip.player) if slip.player in state.players else slip.typed


def fate_of(state: State, slip: Slip) -> Fate:
    return state.fates.get(slip.id) or Fate(slip.id)


def is_open(state: State, slip: Slip) -> bool:
    """Whether anything may yet come of it."""
    return slip.id not in state.fates or not state.fates[slip.id].done


def is_released(state: State, slip: Slip) -> bool:
    """What is pasted is played by nothing but the organiser's press."""
    return slip.via != "post" or slip.id <= state.post.released


def recent(state: State) -> list[Slip]:
    """All that has been filed since the last dispatch."""
    since = takewhile(lambda slip: slip.id > state.post.last_slip, reversed(state.slips.values()))
    return list(since)[::-1]


def is_sent_out(state: State) -> bool:
    """Whether players have had a dispatch of this turn, or of the set-up that is still going on."""
    return state.post.turn == state.turn and (state.setting_up or not state.post.setup)


def is_his_own(state: State, slip: Slip) -> bool:
    """False once the empire has changed hands, or an undo has taken its player away."""
    return slip.player in state.players and slip.hand_overs in (None, _holder(state, slip.player))


def emptied(state: State, *but: str) -> State:
    """For a look ahead that must tell nothing of what anybody has sent, but for lines of these kinds."""
    kept = {key: slip for key, slip in state.slips.items() if slip.kind in but} if but else {}
    return State(**state.parts() | {"slips": kept}) if state.slips else state


def written(value: object) -> str:
    return msgspec.json.encode(value).decode()


@lru_cache(maxsize=4096)
def read(meaning: str, kind: Any = Any) -> Any:
    return msgspec.json.decode(meaning, type=kind)


def file(draft: Draft, slips: Iterable[Slip]) -> list[Slip]:
    """Each gets an id that no undo gives back, and is tied to the empire and the map as they are now."""
    filed = []
    for slip in slips:
        draft.last_slip += 1
        now = {"hand_overs": _holder(draft, slip.player), "slid": draft.about.slid}
        filed.append(draft.put(structs.replace(slip, id=draft.last_slip, **now)))
    return filed


def note(draft: Draft, slip: Slip, *upshots: Upshot, done: bool = False, void: bool = False) -> None:
    old = fate_of(draft, slip)
    new = tuple(each for each in upshots if each not in old.upshots)
    draft.put(Fate(slip.id, (*old.upshots, *new), old.done or done or void, old.void or void))


def played(draft: Draft, slip: Slip) -> None:
    note(draft, slip, Upshot("played"), done=True)


def outdate(draft: Draft, players: Iterable[int], subject: Subject, stands: Callable[[Slip], bool]) -> None:
    """What has just been settled is later than these players' lines, unless one `stands` with it."""
    lines = (slip for player in players for slip in _lines(draft, player).get(subject, {}).values())
    for slip in [
        each for each in lines if each.status == "read" and is_open(draft, each) and not stands(each)
    ]:
        lapse(draft, slip, message("upshot.changed_since"), void=True)


def lapse(draft: Draft, slip: Slip, why: Message, *, void: bool = False) -> None:
    note(draft, slip, Upshot("lapsed", why=why), done=True, void=void)
