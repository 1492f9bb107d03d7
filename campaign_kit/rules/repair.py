"""After an edit, nothing is left pointing at something that is gone."""

from msgspec import structs

from .fighting import call_off, open_battle
from .game import Game
from .records import PHASES, Battle, Lasting, Step

_POINTERS = {"army": "armies", "hero": "heroes", "battle": "battles", "hex": "hexes"}
_OWED_TO_ANOTHER = ("ransom", "keep_hex")  # the organiser answers these for an owner who has left


def repair(game: Game) -> None:
    if game.clock.citadel and game.clock.citadel not in game.hexes:
        game.amend("clock", citadel=None)
    for army in list(game.armies.values()):
        if army.hex and (army.hex not in game.hexes or game.players[army.player].left):
            game.edit(army, hex=None)
    for battle in list(game.battles.values()):
        if not battle.settled:
            _repair_battle(game, battle)
    for lasting in list(game.lasting.values()):
        _repair_lasting(game, lasting)
    for step in list(game.steps.values()):
        if step.kind == "roll_off":
            _repair_roll_off(game, step)
        elif _orphaned(game, step):
            game.drop(step)
    _reopen_battles(game)


def _repair_battle(game: Game, battle: Battle) -> None:
    sides = tuple(
        structs.replace(side, army=None, heroes=())
        if side.army is not None and game.armies[side.army].disbanded
        else side
        for side in battle.sides
        if not game.players[side.player].left
    )
    where = battle.hex if battle.hex in game.hexes else None
    if len({side.team for side in sides}) < 2:
        call_off(game, battle)
    elif (sides, where) != (battle.sides, battle.hex):
        game.edit(battle, sides=sides, hex=where)


def _repair_lasting(game: Game, lasting: Lasting) -> None:
    battle = game.battles.get(lasting.battle) if lasting.battle else None
    if lasting.battle and (not battle or battle.settled or lasting.player not in battle.players):
        lasting = game.edit(lasting, battle=None)
    if _points_nowhere(game, lasting) or (lasting.unit is not None and lasting.unit not in game.units):
        game.drop(lasting)


def _repair_roll_off(game: Game, step: Step) -> None:
    """It goes on without those who have left, and lapses once every capital is placed."""
    players = tuple(key for key in step.players if not game.players[key].left)
    scores = tuple(score for key, score in zip(step.players, step.numbers, strict=False) if key in players)
    if len(players) < 2 or all(game.capital(key) for key in game.players if not game.players[key].left):
        game.drop(step)
    elif players != step.players:
        scores = scores[: len(players) - 1]
        game.edit(step, player=players[len(scores)], players=players, numbers=scores)


def _points_nowhere(game: Game, record: Step | Lasting) -> bool:
    keys = ((getattr(record, field), getattr(game, collection)) for field, collection in _POINTERS.items())
    return any(key is not None and key not in records for key, records in keys)


def _orphaned(game: Game, step: Step) -> bool:
    if _points_nowhere(game, step):
        return True
    if step.player is not None and game.players[step.player].left and step.kind not in _OWED_TO_ANOTHER:
        return True
    if (step.item and step.item not in game.items) or (step.lasting and step.lasting not in game.lasting):
        return True
    if step.battle is None:
        return False
    battle = game.battles[step.battle]
    if step.kind in ("agree", "await_result", "weather_roll", "report", "pick_army"):
        return battle.settled or step.player not in battle.players
    return battle.status == "not_played"


def _reopen_battles(game: Game) -> None:
    """A battle that should be under way gets its decision back, if that was dropped with a player."""
    phase = PHASES.index(game.clock.phase)
    waiting = {step.battle for step in game.steps.values()}
    for battle in game.battles_of_turn():
        due = PHASES.index(battle.phase)
        if phase >= due and not battle.settled and battle.id not in waiting:
            open_battle(game, battle)
