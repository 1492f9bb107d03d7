"""The end of a turn, of a season, and of the campaign."""

from ..effects.heroes import set_free
from ..fighting import declare, open_battle, side_of
from ..game import Game
from ..players import first_army, standings
from ..records import Standing


def begin(game: Game) -> None:
    finales = [battle for battle in game.battles_of_turn() if battle.kind == "finale"]
    wanted = game.rules.finales or game.rules.victory == "finale"
    players = [player.id for player in reversed(game.smallest_first())]
    if game.season_ends and wanted and not finales and len(players) > 1:
        sides = tuple(side_of(game, each, team, first_army(game, each)) for team, each in enumerate(players))
        finales = [declare(game, sides, kind="finale")]
    for battle in finales:
        if not battle.settled:
            open_battle(game, battle)


def finish(game: Game) -> bool:
    """Close the turn. True if that ends the campaign."""
    game.phase = "end_of_turn"
    if game.season_ends:
        end_season(game)
    clear_turn(game, game.turn + 1)
    scores = game.put(Standing(game.turn, standings(game))).scores
    rules = game.rules
    reached = rules.victory == "first_to" and any(score.hexes >= rules.victory_hexes for score in scores)
    if reached or game.turn >= rules.turns:
        winners = tuple(score.player for score in scores if score.place == 1)
        game.amend("clock", over=True, winners=winners)
        game.log("victory", winners=tuple(map(game.name, winners)))
    return game.clock.over


def end_season(game: Game) -> None:
    for hero in [hero for hero in game.heroes.values() if hero.status == "captured"]:
        set_free(game, hero)
    for army in list(game.armies.values()):
        if not army.disbanded:
            game.edit(army, hex=None, removed=army.extra)
    for player in [player for player in game.players.values() if player.replaced]:
        game.edit(player, replaced=False)
    for lasting in [each for each in game.lasting.values() if each.until == "season"]:
        game.drop(lasting)
    game.log("season_ends", season=game.season().name)


def clear_turn(game: Game, next_turn: int) -> None:
    """Forget what held only until `next_turn`."""
    if deadline := game.about.deadline:
        game.amend("about", deadline="")
        game.log("deadline_lapsed", deadline=deadline)
    for army in list(game.armies.values()):
        if army.retreated or army.tunnelled or army.faced:
            game.edit(army, retreated=False, tunnelled=False, faced=())
        if army.hex and game.rules.armies_reset == "turn":
            game.edit(army, hex=None)
    for lasting in list(game.lasting.values()):
        if lasting.until == "turn" and lasting.turn < next_turn:
            game.drop(lasting)
    for hero in list(game.heroes.values()):
        if hero.status == "recovering" and hero.back <= next_turn:
            game.edit(hero, status="active", back=0)
            game.log("recovered", hero=hero.name)
