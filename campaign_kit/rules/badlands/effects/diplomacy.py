"""Effects on allies, enemies and who must challenge whom."""

from ...core.actions import ChoosePlayer
from ...core.agenda import choice, least, who
from ...core.caution import by_goodwill
from ...core.draft import Draft
from ...core.records import Lasting, Step
from ...core.state import State
from ...core.subjects import effect_of, rival_of, source_of
from .lasting import turn_for


def _strangers(state: State, step: Step) -> list[ChoosePlayer]:
    player = state.players[who(step)]
    return [ChoosePlayer(key) for key in state.opponents(player.id) if key not in (player.ally, player.enemy)]


def _size(state: State, step: Step, option: ChoosePlayer) -> int:
    return len(state.empire(option.player))


# The largest empire is the safest ally, and the smallest the safest enemy.
@choice("new_ally", among=_strangers, sensible=least(lambda *about: -_size(*about)))
def new_ally(draft: Draft, step: Step, action: ChoosePlayer) -> None:
    draft.edit(draft.players[who(step)], ally=action.player, ally_story="")
    draft.log("new_ally", player=draft.name(step.player), other=draft.name(action.player))


@choice("new_enemy", among=_strangers, sensible=least(_size))
def new_enemy(draft: Draft, step: Step, action: ChoosePlayer) -> None:
    draft.edit(draft.players[who(step)], enemy=action.player, enemy_story="")
    draft.log("new_enemy", player=draft.name(step.player), other=draft.name(action.player))


def _opponents(state: State, step: Step) -> list[ChoosePlayer]:
    return [ChoosePlayer(other) for other in state.opponents(who(step))]


@choice("dictate_challenge", among=_opponents, sensible=least(by_goodwill))
def choose_challenger(draft: Draft, step: Step, action: ChoosePlayer) -> None:
    draft.log("challenger_chosen", player=draft.name(step.player), other=draft.name(action.player))
    draft.then(
        "dictate_target", player=step.player, other=action.player, effect=step.effect, source=step.source
    )


def _targets(state: State, step: Step) -> list[ChoosePlayer]:
    return [ChoosePlayer(other) for other in state.opponents(rival_of(step))]


@choice("dictate_target", among=_targets, sensible=least(by_goodwill))
def choose_target(draft: Draft, step: Step, action: ChoosePlayer) -> None:
    turn = turn_for(draft, "challenges")
    draft.put(
        Lasting(
            draft.new_id(), effect_of(step), source_of(step), "turn", turn, step.other, other=action.player
        )
    )
    draft.log("must_challenge", player=draft.name(step.other), other=draft.name(action.player))
