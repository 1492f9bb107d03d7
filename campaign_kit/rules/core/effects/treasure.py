"""Relics, lumps of extra points, and what waits for a player's next battle."""

from ..actions import ChooseBattle, ChoosePlayer, battle_label
from ..agenda import automatic, choice, first, least, who
from ..caution import by_goodwill
from ..draft import Draft
from ..records import Lasting, Step
from ..state import State
from ..subjects import effect_of, source_of
from .rows import credit, rivals


def change_relics(draft: Draft, player: int, change: int) -> int:
    """Nobody has fewer than none. Returns the change that was made."""
    holder = draft.players[player]
    change = max(change, -holder.relics)
    if change:
        draft.edit(holder, relics=holder.relics + change)
        draft.log("gained_relics" if change > 0 else "lost_relics", player=holder.name, count=abs(change))
    return change


@automatic("relics")
def relics(draft: Draft, step: Step) -> None:
    change = change_relics(draft, who(step), effect_of(step).amount)
    credit(draft, step, relics=change)
    if not change:
        draft.log("no_target", source=source_of(step).name)


def _relic_holders(state: State, step: Step) -> list[ChoosePlayer]:
    return [ChoosePlayer(other) for other in rivals(state, step) if state.players[other].relics]


@choice("steal_relic", among=_relic_holders, sensible=least(by_goodwill))
def steal_relic(draft: Draft, step: Step, action: ChoosePlayer) -> None:
    change_relics(draft, action.player, -1)
    credit(draft, step, relics=change_relics(draft, who(step), 1))


@automatic("points")
def gain_points(draft: Draft, step: Step) -> None:
    effect = effect_of(step)
    later = "next_turn" in effect.words or draft.after(draft.system.battle_phase)
    turn = draft.turn + later
    lump = draft.put(Lasting(draft.new_id(), effect, source_of(step), "turn", turn, step.player))
    credit(draft, step, points=effect.amount)
    draft.log("points_next_turn" if later else "points", player=draft.name(step.player), count=effect.amount)
    if not later and not draft.before(draft.system.bonus_phase):
        ask_where_points_go(draft, lump)


def hand_out_points(draft: Draft) -> None:
    """For the start of a game's `bonus_phase`."""
    for lump in list(draft.lasting.values()):
        if lump.effect.name == "points" and lump.turn == draft.turn and lump.battle is None:
            ask_where_points_go(draft, lump)


def ask_where_points_go(draft: Draft, lump: Lasting) -> None:
    draft.then("assign_points", player=lump.player, lasting=lump.id, effect=lump.effect)


def _own_battles(state: State, step: Step) -> list[ChooseBattle]:
    unfought = (
        battle
        for battle in state.battles_of_turn()
        if not (battle.settled or battle.postponed) and battle.kind != "finale"
    )
    return [ChooseBattle(battle.id) for battle in unfought if step.player in battle.players]


def _no_battle(draft: Draft, step: Step) -> None:
    draft.log("points_unused", player=draft.name(step.player), count=effect_of(step).amount)


@choice("assign_points", among=_own_battles, sensible=first, otherwise=_no_battle)
def assign_points(draft: Draft, step: Step, action: ChooseBattle) -> None:
    lump = draft.edit(draft.lasting[step.lasting or 0], battle=action.battle)
    battle = battle_label(draft, action.battle)
    draft.log("points_assigned", player=draft.name(step.player), count=lump.effect.amount, battle=battle)


@automatic("battle_note", "outnumber")
def hold_for_battle(draft: Draft, step: Step) -> None:
    effect, source = effect_of(step), source_of(step)
    draft.put(
        Lasting(
            draft.new_id(), effect, source, "battle", player=step.player, hero=step.hero, other=step.other
        )
    )
