"""Positions to draw, made without playing."""

from random import Random

from msgspec.structs import replace

from campaign_kit.rules.core.capitals import capital_spots
from campaign_kit.rules.core.colours import COLOURS
from campaign_kit.rules.core.grid import Grid
from campaign_kit.rules.core.hexes import neighbours
from campaign_kit.rules.core.maps import generate_map
from campaign_kit.rules.core.records import About, Army, Battle, Clock, Player, Side
from campaign_kit.rules.core.state import State

NAMES = ("Ann", "Борис", "Clara", "Дмитрий", "Eve", "Fyodor", "Greta", "Hal")
RACES = ("Skaven", "Bretonnia", "Dwarfs", "Wood Elves", "Tomb Kings")


def war(count=4, seed=1, **size):
    """A campaign in its fifth turn, with one of everything that the map can show."""
    random = Random(seed)
    hexes = generate_map(count, seed, **size)
    players, armies = {}, {}

    def change(name, **fields):
        hexes[name] = replace(hexes[name], **fields)

    def free(names):
        return [name for name in names if name in hexes and not (hexes[name].owner or hexes[name].impassable)]

    for player in range(1, count + 1):
        name = NAMES[(player - 1) % 8] + (f" {player}" if player > 8 else "")
        players[player] = Player(player, name, RACES[player % 5], COLOURS[player - 1], player)
        capital = random.choice(capital_spots(Grid(hexes), hexes, count - player))
        change(capital, owner=player, building="capital")
        buildings = ("mine", None, "fortress", None, ("city", "tower")[player % 2], None)
        for near, building in zip(random.sample(neighbours(capital), 6), buildings, strict=True):
            change(near, owner=player, building=building)
    for player in players:
        land = [name for name, place in hexes.items() if place.owner == player]
        for name in free(neighbours(random.choice(land)))[:3]:
            change(name, owner=player)
        for number in (1, 2, 3):
            army = 100 + 3 * player + number
            armies[army] = Army(army, player, number, hex=random.choice(land))
    field = armies[104].hex
    armies[107] = replace(armies[107], hex=field)
    citadel, site, other = random.sample(free(hexes), 3)
    change(site, site="The Howling Stones")
    change(other, site="Курган забытого короля")
    return State(
        about=About("Blood and Dust"),
        clock=Clock(5, "battles", citadel),
        players=players,
        hexes=hexes,
        armies=armies,
        battles={500: Battle(500, 1, 5, (Side(1, 1, 104), Side(2, 2, 107)), field)},
    )


def edited(state, collection, key, **fields):
    records = getattr(state, collection)
    return State(**{**state.parts(), collection: {**records, key: replace(records[key], **fields)}})
