"""Who leads, and what ends a campaign before its last round."""

from ..core.agenda import automatic, who
from ..core.draft import Draft
from ..core.records import Player, Step
from ..core.state import State
from ..core.turns import win_early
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
    fallen = step.other if rules.knock_out_wins else None
    if draft.clock.over or not (fallen or (rules.sudden_victory and is_won(draft))):
        return
    for each in list(draft.steps.values()):
        draft.edit(each, halted=True)
    win_early(draft, (who(step),) if fallen else (), fallen)
