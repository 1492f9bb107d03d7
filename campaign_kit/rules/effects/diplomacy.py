"""Effects on allies, enemies and who must challenge whom."""

from ..actions import ChoosePlayer
from ..agenda import choice, who
from ..game import Game
from ..records import Lasting, Step
from ..state import State
from ..subjects import effect_of, rival_of, source_of
from .lasting import turn_for


def _strangers(state: State, step: Step) -> list[ChoosePlayer]:
    player = state.players[who(step)]
    return [ChoosePlayer(key) for key in state.opponents(player.id) if key not in (player.ally, player.enemy)]


@choice("new_ally", "new_enemy", among=_strangers)
def new_bond(game: Game, step: Step, action: ChoosePlayer) -> None:
    bond = step.kind.removeprefix("new_")
    game.edit(game.players[who(step)], **{bond: action.player, f"{bond}_story": ""})
    game.log(step.kind, player=game.name(step.player), other=game.name(action.player))


def _opponents(state: State, step: Step) -> list[ChoosePlayer]:
    return [ChoosePlayer(other) for other in state.opponents(who(step))]


@choice("dictate_challenge", among=_opponents)
def choose_challenger(game: Game, step: Step, action: ChoosePlayer) -> None:
    game.then(
        "dictate_target", player=step.player, other=action.player, effect=step.effect, source=step.source
    )


def _targets(state: State, step: Step) -> list[ChoosePlayer]:
    return [ChoosePlayer(other) for other in state.opponents(rival_of(step))]


@choice("dictate_target", among=_targets)
def choose_target(game: Game, step: Step, action: ChoosePlayer) -> None:
    turn = turn_for(game, "challenges")
    game.put(
        Lasting(
            game.new_id(), effect_of(step), source_of(step), "turn", turn, step.other, other=action.player
        )
    )
    game.log("must_challenge", player=game.name(step.other), other=game.name(action.player))
