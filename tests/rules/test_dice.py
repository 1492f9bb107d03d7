from random import Random

import pytest

from campaign_kit.rules.core.actions import RollDice, RollForEveryone
from campaign_kit.rules.core.dice import D3, D66, RandomDice
from campaign_kit.rules.core.engine import play
from tests.rules.scenario import War, refused


def test_a_d3_is_a_d6_halved_up_and_a_d66_is_tens_and_units():
    assert [D3.read((face,)) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]
    assert (D66.read((4, 2)), D66.read((2, 4))) == (42, 24)


def test_every_die_is_logged_with_who_rolled_it_why_and_which_way():
    war = War().event(42)
    rolled = play(war.state, RollDice(), RandomDice(Random(1)))
    typed, thrown = (line.throw for line in (*war.lines, *rolled.lines) if line.throw)
    assert (typed.name, typed.reason, typed.dice, typed.typed_in) == ("Ann", "event", (4, 2), True)
    assert (thrown.name, thrown.reason, len(thrown.dice), thrown.typed_in) == ("Boris", "event", 2, False)


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ((7, 1), "bad_die"),
        ((0, 1), "bad_die"),
        ((True, 1), "bad_die"),
        ((1,), "dice_count"),
        ((1, 1, 1), "dice_count"),
    ],
)
def test_typed_dice_must_fit_the_roll(dice, why):
    with refused(why):
        War().begin("events").roll(*dice)


def test_roll_for_everyone_makes_the_phases_rolls_and_no_later_ones():
    war = War(3).rewrite("events", "relics 1").begin("events")
    war.state = play(war.state, RollForEveryone(), RandomDice(Random(1))).state
    assert ([player.relics for player in war.state.players.values()], war.asked[0]) == (
        [1, 1, 1],
        "move_roll",
    )
    with refused("dice_for_everyone"):
        war.do(RollForEveryone(), 1, 1, 1)
