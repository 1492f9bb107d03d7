"""Mines: each one rolls, and every lump of points is given to a battle."""

from ..effects.treasure import ask_where_points_go
from ..game import Game


def begin(game: Game) -> None:
    for lump in list(game.lasting.values()):
        if lump.effect.name == "points" and lump.turn == game.turn and lump.battle is None:
            ask_where_points_go(game, lump)
    for player in game.smallest_first():
        roll_mines(game, player.id)


def roll_mines(game: Game, player: int) -> None:
    for name in game.built(player, "mine"):
        game.aside("mine", "mines", player=player, hex=name)
