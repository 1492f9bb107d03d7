"""A battle's life: declared, opened for its players to settle, and concluded or called off."""

from typing import Any

from msgspec import structs

from .actions import Report, battle_label
from .effects.rows import queue_effects
from .effects.treasure import change_relics, lose_item
from .forces import bearing_on, carried, forces, must_take_part
from .game import Game
from .hexes import distance
from .limits import clean_text
from .messages import Refusal, Text
from .records import Battle, Result, Side
from .state import State
from .tables import Note

_REWARD = Note(Text("Spoils of the battle", "Награда за битву"))


def declare(game: Game, sides: tuple[Side, ...], **details: Any) -> Battle:
    """Add a battle. If its phase is already under way, `repair` opens it."""
    number = max((battle.number for battle in game.battles.values()), default=0) + 1
    return game.put(Battle(game.new_id(), number, details.pop("turn", game.turn), sides, **details))


def side_of(state: State, player: int, team: int, army: int | None) -> Side:
    return Side(player, team, army, state.heroes_in(army))


def edit_side(game: Game, battle: int, player: int, /, **changes: Any) -> Battle:
    record = game.battles[battle]
    sides = (structs.replace(side, **changes) if side.player == player else side for side in record.sides)
    return game.edit(record, sides=tuple(sides))


def attach_effects(game: Game, battle: Battle) -> None:
    """Give this battle the "next battle" effects that no earlier one has taken."""
    for lasting in list(game.lasting.values()):
        if lasting.until != "battle" or lasting.battle is not None or lasting.player not in battle.players:
            continue
        side = battle.side(lasting.player)
        if lasting.army in (None, side.army) and (lasting.hero is None or lasting.hero in side.heroes):
            game.edit(lasting, battle=battle.id)


def open_battle(game: Game, battle: Battle) -> None:
    if battle.kind == "finale":  # it may have been set turns ago
        for side in battle.sides:
            battle = edit_side(game, battle.id, side.player, heroes=game.heroes_in(side.army))
    attach_effects(game, battle)
    kind = "agree" if battle.status == "declared" else "await_result"
    game.aside(kind, battle.phase, player=battle.sides[0].player, battle=battle.id)


def call_off(game: Game, battle: Battle) -> None:
    """As if there had been no challenge: its effects are kept for another battle."""
    game.edit(battle, status="not_played")
    for lasting in list(game.lasting.values()):
        if lasting.battle == battle.id:
            game.edit(lasting, battle=None)
    game.log("not_played", battle=battle_label(game, battle.id))


def result_for(battle: Battle, side: Side, winner: int | None) -> Result:
    if winner is None:
        return "draw"
    return "win" if side.team == battle.side(winner).team else "loss"


def conclude_battle(game: Game, battle: Battle, report: Report) -> None:
    _check(battle, report)
    fielded = forces(game, battle, battle.agreed or game.rules.battle_points)
    assert fielded
    sides = tuple(
        structs.replace(
            side,
            result=result_for(battle, side, report.winner),
            force=force,
            units=() if report.forfeit else _lock_named_units(game, side),
            spent=bearing_on(game, battle, side),
            heroes_lost=tuple(hero for hero in side.heroes if hero in report.heroes_lost),
            duels_lost=tuple(hero for hero in side.heroes if hero in report.duels_lost),
        )
        for side, force in zip(battle.sides, fielded, strict=True)
    )
    battle = game.edit(
        battle,
        sides=sides,
        status="forfeit" if report.forfeit else "fought",
        date=clean_text(report.date),
        story=clean_text(report.story),
        photo=clean_text(report.photo),
        reported_by=game.author,
    )
    winners = tuple(map(game.name, battle.winners))
    outcome = "forfeited" if report.forfeit else "won" if winners else "drawn"
    game.log(outcome, battle=battle_label(game, battle.id), winners=winners)
    for side in sides:
        for lasting in side.spent:
            game.drop(lasting)
        _lose_duels(game, battle, side)
    if battle.storm and not report.forfeit:
        _storm_relics(game, battle)
    queue_aftermath(game, battle)


def _check(battle: Battle, report: Report) -> None:
    if report.winner is not None and report.winner not in battle.players:
        raise Refusal("winner_not_in_battle")
    present = [hero for side in battle.sides for hero in side.heroes]
    if any(hero not in present for hero in (*report.heroes_lost, *report.duels_lost)):
        raise Refusal("hero_not_in_battle")
    if report.forfeit and (report.winner is None or report.heroes_lost or report.duels_lost):
        raise Refusal("bad_forfeit")


def _lock_named_units(game: Game, side: Side) -> tuple[int, ...]:
    present = must_take_part(game, side)
    for unit in present:
        # A regiment that a table named in an army with no roster is a blank line, for its player to fill in.
        if not unit.locked and (unit.points or unit.equipment or unit.models > 1):
            game.edit(unit, locked=True)
    return tuple(unit.id for unit in present)


def _lose_duels(game: Game, battle: Battle, side: Side) -> None:
    for hero, item in carried(game, battle, side) if side.duels_lost else ():
        if hero in side.duels_lost and not item.lost:
            lose_item(game, item, hero, battle.id)


def storm_prize(state: State, battle: Battle) -> int:
    citadel = state.clock.citadel
    return 2 if citadel and battle.hex and distance(citadel, battle.hex) <= 1 else 1


def _storm_relics(game: Game, battle: Battle) -> None:
    for player in battle.players:
        change_relics(game, player, storm_prize(game, battle))


def queue_aftermath(game: Game, battle: Battle) -> None:
    """Each roll has a lane of its own, so that nobody waits for anybody."""
    winners = [side for side in battle.sides if side.result == "win"]
    losers = [side for side in battle.sides if side.result == "loss"]

    def queue(kind: str, side: Side, **fields: Any) -> None:
        other = next(each for each in (*winners, *battle.sides) if each.team != side.team)
        fields = {"player": side.player, "other": other.player, "army": side.army, **fields}
        game.aside(kind, "aftermath", battle=battle.id, **fields)

    for side in winners:
        queue("victor", side)
    for side in losers:
        queue("loser", side)
    for side in battle.sides:
        for hero in side.heroes_lost:
            queue("injury", side, hero=hero)
    for side in losers if battle.kind != "finale" else ():
        queue("rout", winners[0], other=side.player, army=side.army)
    for side in winners:
        queue_effects(game, battle.rewards, _REWARD, player=side.player, army=side.army, battle=battle.id)
