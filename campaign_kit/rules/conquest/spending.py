"""Where a round's empire points went, since a result that earned them may be corrected.

Each is a `Spoil` of no battle. The round that earned the points is its `turn`, or a purchase's `shares`.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager

from ..core.counters import change_counter
from ..core.draft import Draft
from ..core.ledger import Spoil
from ..core.messages import Text
from ..core.spoils import noting
from ..core.state import State
from ..core.vocabulary import Effect
from .treasury import EMPIRE_POINTS


def _of(state: State, player: int) -> list[Spoil]:
    return [each for each in state.spoils.values() if (each.player, each.battle) == (player, None)]


def purchases(state: State, player: int, turn: int) -> list[Spoil]:
    """Those that this round's points paid for, or that its wins may have allowed."""
    return [each for each in _of(state, player) if turn in dict(each.shares)]


def rounds_in_hand(state: State, player: int) -> list[int]:
    """Those whose points he holds, and whose beaten rivals he may conquer from."""
    return sorted({state.turn, *(each.turn for each in paid_late(state, player))})


def beaten_in(state: State, player: int, turns: Iterable[int]) -> set[int]:
    battles = (each for turn in turns for each in state.battles_of_turn(turn) if player in each.players)
    return {other for battle in battles for other in battle.beaten_by(player)}


def let_go(state: State, player: int, turn: int) -> list[Spoil]:
    """Points that he did not spend. Its effect has what still counts, and its `counts` what it was."""
    unnamed = (each for each in _of(state, player) if each.turn == turn and not each.shares)
    return [each for each in unnamed if each.counts and each.counts[0][2] < 0]


def paid_late(state: State, player: int) -> list[Spoil]:
    """Points that missed their round's tally, or came back from a purchase, and are still in his hand."""
    return [each for each in _of(state, player) if each.effect.amount > 0 and not each.counts]


def with_amount(draft: Draft, spoil: Spoil, points: int) -> None:
    draft.edit(spoil, effect=Effect(EMPIRE_POINTS, points))


def earmark(draft: Draft, player: int, turn: int, points: int) -> None:
    """So many of the points in his hand are that round's."""
    if points > 0:
        draft.put(Spoil(draft.new_id(), turn, player, Effect(EMPIRE_POINTS, points), Text()))


def recall(draft: Draft, player: int, turn: int) -> int:
    """Strikes out what he let go, as that choice no longer stands, and returns how much it was."""
    unused = let_go(draft, player, turn)
    for each in unused:
        draft.drop(each)
    return -sum(each.effect.amount for each in unused)


def draw_on(draft: Draft, earmarked: Iterable[Spoil], points: int) -> Counter[int]:
    """How many of the points each round gives. The present one gives whatever these lack."""
    shares: Counter[int] = Counter()
    for each in earmarked:
        share = min(each.effect.amount, points - shares.total())
        shares[each.turn] += share
        if share == each.effect.amount:
            draft.drop(each)
        elif share:
            with_amount(draft, each, each.effect.amount - share)
    shares[draft.turn] += points - shares.total()
    return +shares


def spending(draft: Draft, player: int, points: int, on: Text) -> AbstractContextManager[None]:
    """What was paid late is spent first."""
    turns = rounds_in_hand(draft, player)
    drawn = draw_on(draft, paid_late(draft, player), points)
    shares, price = tuple((turn, drawn[turn]) for turn in turns), Effect(EMPIRE_POINTS, -points)
    return noting(draft, draft.put(Spoil(draft.new_id(), draft.turn, player, price, on, shares=shares)).id)


def give_up(draft: Draft, player: int, points: int) -> None:
    """Each round's share is let go under that round. Whatever he keeps is no round's any more."""
    for turn, share in draw_on(draft, paid_late(draft, player), points).items():
        unused = draft.put(Spoil(draft.new_id(), turn, player, Effect(EMPIRE_POINTS, -share), Text()))
        with noting(draft, unused.id):
            change_counter(draft, player, EMPIRE_POINTS, -share)
    for each in paid_late(draft, player):
        draft.drop(each)
