"""Mines: each one rolls, and every lump of points is given to a battle."""

from ..core.draft import Draft
from ..core.effects.treasure import ask_where_points_go


def begin(draft: Draft) -> None:
    for lump in list(draft.lasting.values()):
        if lump.effect.name == "points" and lump.turn == draft.turn and lump.battle is None:
            ask_where_points_go(draft, lump)
    for player in draft.smallest_first():
        roll_mines(draft, player.id)


def roll_mines(draft: Draft, player: int) -> None:
    for name in draft.built(player, "mine"):
        draft.aside("mine", "mines", player=player, hex=name)
