from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.capitals import capital_spots
from campaign_kit.rules.core.colours import COLOURS
from campaign_kit.rules.core.grid import Grid
from campaign_kit.rules.core.hexes import distance, neighbours
from campaign_kit.rules.core.maps import SHAPES, generate_map
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import TERRAINS, Hex
from campaign_kit.words import say
from tests.rules.scenario import plains


def settle_everyone(hexes, players, random):
    for player in range(players):
        capital = random.choice(capital_spots(Grid(hexes), hexes, players - player - 1))
        for name in (capital, *neighbours(capital)):
            assert hexes[name].owner is None and not hexes[name].impassable
            hexes[name] = replace(hexes[name], owner=player)
    assert sum(place.owner is not None for place in hexes.values()) == 7 * players


def test_a_seed_gives_one_map_and_another_seed_another():
    assert generate_map(8, 1) == generate_map(8, 1) != generate_map(8, 2)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("players", [2, 3, 5, 8, 12, 30, 60])
def test_land_is_one_piece_with_room_for_everyone(players, shape):
    for seed in range(4 if players < 30 else 1):
        hexes = generate_map(players, seed, shape=shape)
        land = {name for name, place in hexes.items() if not place.impassable}
        assert 12 * players <= len(land) <= max(18 * players, 95)
        reached = [min(land)]
        for name in reached:
            land.discard(name)
            reached += (found := [near for near in neighbours(name) if near in land])
            land.difference_update(found)
        assert not land
        settle_everyone(hexes, players, Random(seed))


def test_terrain_comes_in_ranges_and_patches():
    hexes = generate_map(30, 1, 50, 30)
    counts = Counter(place.terrain for place in hexes.values())
    assert len(hexes) == 1500 and set(counts) == set(TERRAINS) - {"river"}
    for kind in ("mountains", "marsh", "wastes", "forest"):
        patch = {name for name, place in hexes.items() if place.terrain == kind}
        assert sum(not patch.isdisjoint(neighbours(name)) for name in patch) > 0.95 * len(patch)


@pytest.mark.parametrize(("players", "columns", "rows"), [(4, 7, 6), (8, 10, 8), (12, 12, 10), (30, 18, 15)])
def test_a_tight_map_has_no_dead_end(players, columns, rows):
    for seed in range(5):
        settle_everyone(generate_map(players, seed, columns, rows), players, Random(seed))


@pytest.mark.parametrize("seed", range(12))
def test_spots_are_exactly_those_that_leave_room(seed):
    hexes = plains(9, 7)
    for name in Random(seed).sample(sorted(hexes), 3):
        hexes[name] = replace(hexes[name], impassable=True)
    free = {name for name, place in hexes.items() if not place.impassable}
    legal = [name for name in free if len(free.intersection(neighbours(name))) == 6]
    packings = (
        four for four in combinations(legal, 4) if all(distance(*pair) > 2 for pair in combinations(four, 2))
    )
    if expected := {name for four in packings for name in four}:
        assert set(capital_spots(Grid(hexes), hexes, 3)) == expected
    else:
        with pytest.raises(Refusal):
            capital_spots(Grid(hexes), hexes, 3)


def test_fixed_starts_are_the_spots_until_they_run_out():
    hexes = plains(6, 5) | {"A1": Hex("A1", start=True), "F5": Hex("F5", start=True, owner=1)}
    assert capital_spots(Grid(hexes), hexes, 0) == ("A1",)
    assert "C3" in capital_spots(Grid(hexes), hexes | {"A1": Hex("A1", start=True, owner=2)}, 0)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ((8, 1, 6, 6), "no room for 8"),
        ((61, 1), "from 2 to 60"),
        ((4, 1, 100, 100), "at most 5000"),
        ((4, 1, 0, 8), "from 3 to 100"),
        ((4, 1, None, None, "torus"), "torus"),
    ],
)
def test_an_impossible_map_is_refused(arguments, why):
    with pytest.raises(Refusal) as refusal:
        generate_map(*arguments)
    assert why in say(refusal.value.message)


def test_one_side_may_be_left_to_suit_the_players():
    hexes = generate_map(8, 1, rows=6)
    assert "A6" in hexes and "A7" not in hexes and len(hexes) == 120


def test_every_player_has_a_colour_of_their_own():
    assert len(set(COLOURS)) == limits.PLAYERS
