"""Who leads, and what ends a campaign before its last round."""

from ..core.agenda import automatic
from ..core.draft import Draft
from ..core.fighting import call_off
from ..core.records import Player, Step
from ..core.state import State
from ..core.turns import clear_turn, end_campaign
from .house_rules import rules_of


def merit(state: State, player: Player) -> tuple[int, ...]:
    return (state.size(player.id),)


def is_won(state: State) -> bool:
    target, playing = rules_of(state).victory_size, list(filter(state.plays, state.players))
    return len(playing) == 1 or (target > 0 and any(state.size(player) >= target for player in playing))


@automatic("claim_victory")
def claim_victory(draft: Draft, step: Step) -> None:
    """After an empire has grown. `other` is a rival whom that knocked out."""
    rules = rules_of(draft)
    by_knock_out = rules.knock_out_wins and step.other is not None
    if draft.clock.over or not (by_knock_out or (rules.sudden_victory and is_won(draft))):
        return
    for each in list(draft.steps.values()):
        draft.drop(each)
    for battle in [each for each in draft.battles.values() if not each.settled]:
        call_off(draft, battle)
    clear_turn(draft, draft.turn + 1)
    end_campaign(draft, (step.player,) if by_knock_out and step.player else ())
