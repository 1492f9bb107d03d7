"""Random events: each player rolls on the events table, smallest first."""

from ..game import Game


def begin(game: Game) -> None:
    for player in game.smallest_first():
        game.then("event", player=player.id)
