import pytest

from campaign_kit.rules.core import hexes
from tests.rules.scenario import plains, refused


@pytest.mark.parametrize(
    ("name", "place"), [("A1", (0, 0)), ("B7", (1, 6)), ("Z3", (25, 2)), ("AA3", (26, 2))]
)
def test_a_hex_is_named_by_column_and_row(name, place):
    assert (hexes.label(*place), hexes.position(name)) == (name, place)


def test_columns_b_d_f_sit_half_a_hex_lower():
    assert hexes.neighbours("B2") == ("A2", "A3", "B1", "B3", "C2", "C3")
    assert hexes.neighbours("C2") == ("B1", "B2", "C1", "C3", "D1", "D2")


def test_distance_is_the_fewest_steps():
    grid, seen, edge, steps = plains(), {"E4"}, {"E4"}, 0
    while edge:
        assert {hexes.distance("E4", name) for name in edge} == {steps}
        edge = {near for name in edge for near in hexes.neighbours(name) if near in grid} - seen
        seen, steps = seen | edge, steps + 1


def test_a_name_may_be_typed_loosely_or_on_a_russian_keyboard():
    assert hexes.tidy(" b7 ") == hexes.tidy("в7") == "B7"
    with refused("not_a_hex"):
        hexes.tidy("7B")
