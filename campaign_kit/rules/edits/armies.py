"""Where armies stand, which there are, and who leads them."""

from ..actions import Edit
from ..game import Game
from ..limits import clean_name, clean_text
from ..messages import Refusal
from ..phases.movement import raise_army
from ..records import Army, Hero
from ..state import State

MOST_ARMIES = 30


def _army(state: State, key: int) -> Army:
    army = state.find("armies", key)
    if army.disbanded:
        raise Refusal("army_disbanded", army=state.army_name(key))
    return army


def put_army(game: Game, army: Army, where: str) -> None:
    place, name = game.find("hexes", where), game.army_name(army.id)
    if game.players[army.player].left:
        raise Refusal("player_has_left", player=game.name(army.player))
    game.edit(army, hex=place.id, removed=False)
    game.log("moved" if army.hex else "placed", army=name, start=army.hex or "", hex=place.id)
    if place.impassable:
        game.warn("impassable_in_use", hexes=place.id)


class PlaceArmy(Edit, frozen=True):
    """Place or move an army, or bring a removed one back. With no hex, its player chooses one at home."""

    army: int
    hex: str | None = None

    def apply(self, game: Game) -> None:
        army = _army(game, self.army)
        if self.hex is None:
            game.edit(army, hex=None, removed=False)
            game.log("army_recalled", army=game.army_name(army.id))
            game.then("place_army", player=army.player, army=army.id)
            return
        put_army(game, army, self.hex)
        armies = game.armies_of(army.player)
        if all(each.hex or each.removed for each in armies) and not any(map(game.at_home, armies)):
            game.warn("nobody_home", player=game.name(army.player))


class RemoveArmy(Edit, frozen=True):
    """Off the map until the next season, whatever the season or the race."""

    army: int

    def apply(self, game: Game) -> None:
        army = _army(game, self.army)
        _stand_down(game, army)
        game.log("removed", army=game.army_name(army.id))


def _stand_down(game: Game, army: Army) -> None:
    game.edit(army, hex=None, removed=True)
    for step in [step for step in game.steps.values() if step.kind == "refuge" and step.army == army.id]:
        game.drop(step)


class RaiseArmy(Edit, frozen=True):
    """One more army. `leader` names a new Hero of Legend to lead it."""

    player: int
    hex: str | None = None
    leader: str = ""
    for_season: bool = False

    def apply(self, game: Game) -> None:
        player = game.find("players", self.player)
        if len(game.armies_of(player.id)) >= MOST_ARMIES:
            raise Refusal("too_many_armies", limit=MOST_ARMIES)
        army = raise_army(game, player.id, extra=self.for_season)
        game.log("army_raised", player=player.name, army=game.army_name(army.id))
        if clean_text(self.leader):
            hero = game.put(Hero(game.new_id(), player.id, clean_name(self.leader), "lieutenant"))
            SetLeader(army.id, hero.id).apply(game)
        if self.hex is None:
            game.then("place_army", player=player.id, army=army.id)
        else:
            put_army(game, army, self.hex)


class DisbandArmy(Edit, frozen=True):
    """For good. Its heroes stay with their player, and its roster comes back if it is raised again."""

    army: int

    def apply(self, game: Game) -> None:
        army = _army(game, self.army)
        _stand_down(game, army)
        game.edit(army, extra=True, hero=None)
        for hero in [each for each in game.heroes.values() if each.army == army.id and each.status != "dead"]:
            game.edit(hero, army=None)
        game.log("army_disbanded", army=game.army_name(army.id))


class SetLeader(Edit, frozen=True):
    """If the hero leads another army, the two leaders change places."""

    army: int
    hero: int | None

    def apply(self, game: Game) -> None:
        army = _army(game, self.army)
        if self.hero is None:
            game.edit(army, hero=None)
            game.log("leaderless", army=game.army_name(army.id))
            return
        hero = game.find("heroes", self.hero)
        if hero.player != army.player or hero.status == "dead":
            raise Refusal("bad_leader")
        for other in [each for each in game.armies.values() if each.hero == hero.id and each.id != army.id]:
            _lead(game, other, army.hero)
        _lead(game, army, hero.id)


def _lead(game: Game, army: Army, hero: int | None) -> None:
    game.edit(army, hero=hero)
    if hero is not None:
        game.edit(game.heroes[hero], army=army.id)
        for unit in [unit for unit in game.units.values() if unit.hero == hero]:
            game.edit(unit, army=army.id)
        game.log("leads", hero=game.heroes[hero].name, army=game.army_name(army.id))
