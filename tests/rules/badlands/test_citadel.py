import pytest

from tests.rules.scenario import War


def flight(start, direction, distance, *, missing=(), **house_rules):
    war = War(**house_rules)
    war.change(war.hex("H5"), impassable=True)
    with war.editing() as game:
        game.amend("clock", citadel=start)
        for name in missing:
            game.drop(game.hexes[name])
    return war.begin("citadel").roll(direction, distance).state.clock.citadel


@pytest.mark.parametrize(
    ("direction", "where"), [(1, "F3"), (2, "H4"), (3, "H6"), (4, "F7"), (5, "D6"), (6, "D4")]
)
def test_the_first_die_is_the_direction_from_north_clockwise_and_the_second_the_distance(direction, where):
    assert flight("F5", direction, 2) == where


@pytest.mark.parametrize("edge", ["stop", "wrap"])
def test_it_flies_over_gaps_impassable_hexes_and_empires(edge):
    assert flight("H7", 1, 4, missing=["H6"], citadel_edge=edge) == "H3"
    assert flight("F5", 1, 4, citadel_edge=edge) == "F1"


@pytest.mark.parametrize(
    ("start", "direction", "distance", "stops", "wraps"),
    [
        ("H2", 1, 3, "H1", "H8"),
        ("H9", 4, 1, "H9", "H1"),
        ("K5", 3, 2, "L5", "C1"),
        ("A1", 2, 6, "A1", "A1"),  # a corner, whose line is one hex long
        ("A2", 2, 4, "C1", "B1"),
    ],
)
def test_it_stops_at_the_edge_or_comes_back_at_the_far_end_of_its_line(
    start, direction, distance, stops, wraps
):
    assert flight(start, direction, distance) == stops
    assert flight(start, direction, distance, citadel_edge="wrap") == wraps


def test_on_a_ragged_map_it_never_ends_over_a_gap():
    assert flight("H7", 1, 2, missing=["H5", "H4"]) == "H6"
    assert flight("H4", 1, 2, missing=["H1", "H2", "H9"], citadel_edge="wrap") == "H8"
