"""The odds against the rules' worked numbers, and against icepool's own arithmetic."""

from fractions import Fraction

import pytest
from icepool import d3, d6
from icepool import map as combine

from campaign_kit.rules.badlands.movement import distances, reach_chances
from campaign_kit.rules.badlands.seizing import keep_chance
from campaign_kit.rules.core import hexes, odds
from campaign_kit.rules.core.agenda import options
from campaign_kit.words import say
from tests.rules.scenario import WINTER, War

d66 = 10 * d6 + d6


def spread(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


def shown(war):
    return {say(label): chance for label, chance in odds.roll_odds(war.state, war.step())}


def outpost(bordering=True, near=(), race="Dwarfs", **house_rules):
    """Boris holds H5, far from his capital, with these buildings next to it."""
    war = (
        War(3, races={"Ann": race}, **house_rules)
        .land("H5", "Boris")
        .land("H6", "Ann" if bordering else None)
    )
    for name, building in zip(("H4", "G5", "G6", "I5"), near, strict=False):
        war.land(name, "Boris", building)
    return war


def keeps(war, relics=0):
    return keep_chance(war.state, "H5", war.id("Ann"), relics)


@pytest.mark.parametrize(
    ("position", "relics", "modifier", "sixths"),
    [
        ({"bordering": False}, 0, 0, 1),
        ({}, 0, -1, 0),
        ({"near": ["fortress"]}, 0, -1 + 1, 1),
        ({"near": ["city"]}, 0, -1 + 2, 2),
        ({"near": ["fortress", "city"]}, 2, -1 + 1 + 2 + 2, 5),
        ({"near": ["city"], "race": "Warriors of Chaos"}, 0, -1 + 2 - 1, 1),
        ({"near": ["capital"]}, 0, -1 + 2, 2),
        ({"near": ["mine", "tower"]}, 0, -1, 0),
        ({"near": ["fortress", "fortress", "city", "capital"]}, 0, -1 + 1 + 2, 3),
        ({"near": ["fortress", "fortress", "city", "capital"], "defences_stack": True}, 0, -1 + 2 + 4, 6),
    ],
)
def test_the_chance_to_keep_a_hex(position, relics, modifier, sixths):
    assert keeps(outpost(**position), relics) == Fraction(sixths, 6) == (d6 + modifier).probability(">=", 6)


def test_only_the_owners_buildings_count_and_one_on_the_hex_does():
    assert keeps(outpost().land("H4", "Clara", "city").land("G5", None, "fortress")) == 0
    assert keeps(outpost().land("H5", "Boris", "city")) == Fraction(2, 6)


def test_chaos_is_no_weaker_in_defence():
    war = outpost(bordering=False)
    assert keeps(war.change(war.player("Boris"), race="Warriors of Chaos")) == Fraction(1, 6)


@pytest.mark.parametrize("six_saves", [False, True])
def test_each_relic_of_ransom_shows_its_odds(six_saves):
    war = (
        outpost(six_always_saves=six_saves).set("Boris", relics=7).place({"Ann I": "H5"}).begin("expeditions")
    )
    step, seize = war.step(), options(war.state, war.step())[1]
    assert odds.option_odds(war.state, step, seize)[0][1] == (Fraction(5, 6) if six_saves else 1)
    step = war.choose("Ann I tries to seize H5").step()
    found = [odds.option_odds(war.state, step, offer)[0][1] for offer in options(war.state, step)]
    held = [
        d6.map(lambda die, n=n: die - 1 + n >= 6 or (six_saves and die == 6), star=False) for n in range(8)
    ]
    assert found == [each.probability(True) for each in held]


def test_a_stand_off():
    fates = ["own army is removed", *["own army retreats"] * 2, *["theirs retreats"] * 2, "theirs is removed"]
    war = War().place({"Ann I": "D2", "Boris I": "D2"}).begin("expeditions")
    assert shown(war) == spread(d6.map(lambda die: fates[die - 1]))


def test_a_rout_and_the_weather():
    war = War(turn=WINTER).clash().skip("agree")
    assert shown(war)["foul weather"] == d6.probability("<=", 2)
    assert shown(war.skip().report("Ann").skip().skip())["it is removed"] == d6.probability(">=", 4)


@pytest.mark.parametrize(
    ("race", "events", "die"),
    [
        ("Dwarfs", [], d3),
        ("Bretonnia", [], d3 + 1),
        ("Dwarfs", ["slow_march"], d3.lowest(2)),
        ("Bretonnia", ["swift_march"], d3.highest(2) + 1),
        ("Dwarfs", ["slow_march", "swift_march"], d3),
        ("Bretonnia", ["forced_march"], 2 @ d3 + 1),
        ("Dwarfs", ["slow_march", "forced_march"], 2 @ d3.lowest(2)),
    ],
)
def test_reaching_a_hex_under_each_kind_of_march(race, events, die):
    war = War(races={"Ann": race}).place({"Ann I": "F5"})
    for event in events:
        war.grant("Ann", event)
    war.begin("movement")
    if "forced_march" in events:
        war.choose("Ann I at F5")
    expected = {
        name: die.probability(">=", hexes.distance("F5", name)) for name in war.state.hexes if name != "F5"
    }
    assert distances(war.state, war.army("Ann I").id) == spread(die)
    assert reach_chances(war.state, war.army("Ann I").id) == {n: p for n, p in expected.items() if p}


@pytest.mark.parametrize("edge", ["stop", "wrap"])
def test_where_the_citadel_lands(edge):
    """Worked out in axial coordinates, in which each of the six lines is straight."""
    steps = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))

    def land(direction, distance):
        across, down = steps[direction - 1]
        points = ((7 + across * n, 3 + down * n, n) for n in range(-12, 13))  # H7 is (7, 3)
        line = {n: hexes.label(q, r + q // 2) for q, r, n in points if 0 <= q < 12 and 0 <= r + q // 2 < 9}
        first, last = min(line), max(line)
        return line[min(distance, last) if edge == "stop" else first + (distance - first) % len(line)]

    assert shown(War(citadel_edge=edge).begin("citadel")) == spread(combine(land, d6, d6))


def test_the_citadel_appears_on_each_unowned_hex_equally_often():
    war = War()
    with war.editing() as game:
        game.amend("clock", citadel=None)
        for name in [name for name, place in game.hexes.items() if not place.owner][11:]:
            game.drop(game.hexes[name])
    start, perches = war.begin("citadel").state, []
    for first in range(1, 7):
        for second in range(1, 7):
            war.state = start
            perches.append(war.roll(first, second).state.clock.citadel)
    unowned = [name for name, place in start.hexes.items() if not place.owner]
    assert [perches.count(name) for name in (*unowned, None)] == [3] * 12  # three throws are made again


def test_the_rows_of_tables():
    assert list(shown(War().begin("events")).values()) == list(spread(d66).values())
    mines = d6.map(lambda die: "Cave-in" if die == 1 else "Rich Seam" if die <= 4 else "Buried Vault")
    war = War().land("A2", "Ann", "mine").begin("mines")
    assert shown(war) == spread(mines)
    assert shown(war.roll(3)) == {str(points): chance for points, chance in spread(d6 * 50).items()}
