import pytest

from campaign_kit.rules.badlands.actions import Move
from tests.rules.scenario import War, refused

SKAVEN = {"Ann": "Skaven"}


def move(war, army, to, tunnel=False):
    return war.do(Move(war.army(army).id, to, tunnel))


def test_on_a_seasons_first_turn_all_armies_are_placed_smallest_first_before_anyone_moves():
    war = War(turn=3).land("D1", "Ann").place({"Boris III": None}).begin("end_of_turn").skip_to("movement")
    assert (war.asked, war.offered) == (("place_army", "Boris"), ["E2", "E3", "F1", "F2", "F3", "G2", "G3"])
    war.choose("E2", "E2", "G3", "D1", "B2", "B2")
    assert [army.hex for army in war.state.armies.values()] == ["D1", "B2", "B2", "E2", "E2", "G3"]
    assert war.asked == ("move_roll", "Boris")


@pytest.mark.parametrize(
    ("race", "dice", "reach"),
    [
        ("Dwarfs", (1, 3, 5), (1, 2, 3)),
        ("Dwarfs", (2, 4, 6), (1, 2, 3)),
        ("Bretonnia", (1, 4, 6), (2, 3, 4)),
        ("A race of our own", (1, 4, 6), (1, 2, 3)),
    ],
)
def test_each_army_has_its_own_d3_and_bretonnia_adds_one(race, dice, reach):
    assert War(races={"Ann": race}).begin("movement").roll(*dice).step().numbers == reach


def test_armies_move_in_any_order_once_each_up_to_their_roll():
    war = War().begin("movement").roll(1, 3, 5)
    with refused("too_far"):
        move(war, "Ann I", "D2")
    move(war, "Ann III", "C2")
    with refused("army_cannot_move"):
        move(war, "Ann III", "C3")
    with refused("army_cannot_move"):
        move(war, "Boris I", "E2")
    move(war, "Ann II", "D2").choose("Leave the rest where they are")
    assert [army.hex for army in war.state.armies_of(war.id("Ann"))] == ["B2", "D2", "C2"]
    assert war.asked == ("move_roll", "Boris")


def test_armies_terrain_and_the_citadel_do_not_block_the_way():
    war = War().place({"Ann I": "H9", "Boris I": "H8"})
    war.change(war.hex("H8"), terrain="mountains").begin("movement").roll(5, 1, 1)
    assert move(war, "Ann I", "H6").army("Ann I").hex == "H6"


def test_an_impassable_hex_is_neither_entered_nor_crossed():
    war = War().place({"Ann I": "H9"})
    war.change(war.hex("H8"), impassable=True).begin("movement").roll(3, 1, 1)
    with refused("impassable"):
        move(war, "Ann I", "H8")
    with refused("too_far"):
        move(war, "Ann I", "H7")


def test_the_last_army_at_home_may_leave_only_once_another_is_back():
    war = War().place({"Ann I": "D2", "Ann II": "D3"}).begin("movement").roll(6, 6, 6)
    with refused("last_army_at_home"):
        move(war, "Ann III", "D1")
    assert "Move Ann III to C2" in war.offered
    move(war, "Ann I", "C2")
    assert move(war, "Ann III", "D1").army("Ann III").hex == "D1"


def test_one_army_at_home_leaves_the_others_free():
    war = War().place({"Ann I": "D2", "Ann II": "D3"}).begin("movement").roll(1, 1, 1)
    assert move(war, "Ann I", "E2").army("Ann I").hex == "E2"


def test_a_player_with_no_army_at_home_is_warned_and_may_still_move():
    war = War().place({"Ann I": "D5", "Ann II": None, "Ann III": None}).begin("movement").roll(1)
    assert war.logged("warning.nobody_home") == [{"player": "Ann"}]
    assert move(war, "Ann I", "D6").army("Ann I").hex == "D6"


def test_skaven_send_one_army_a_turn_to_any_passable_hex():
    war = War(races=SKAVEN)
    war.change(war.hex("L8"), impassable=True).begin("movement").roll(1, 1, 1)
    with refused("impassable"):
        move(war, "Ann I", "L8", tunnel=True)
    assert move(war, "Ann I", "L9", tunnel=True).army("Ann I").hex == "L9"
    with refused("cannot_tunnel"):
        move(war, "Ann II", "L7", tunnel=True)
    assert "Tunnel Ann II to L7" in war.finish_turn().skip_to("movement").roll(1, 1, 1).offered


def test_the_last_army_at_home_may_not_tunnel_out():
    war = War(races=SKAVEN).place({"Ann II": None, "Ann III": None}).begin("movement").roll(1)
    with refused("last_army_at_home"):
        move(war, "Ann I", "L9", tunnel=True)


def test_an_army_does_not_tunnel_to_where_it_stands():
    with refused("already_there"):
        move(War(races=SKAVEN).begin("movement").roll(1, 1, 1), "Ann I", "B2", tunnel=True)


def test_other_races_do_not_tunnel():
    with refused("cannot_tunnel"):
        move(War().begin("movement").roll(1, 1, 1), "Ann I", "L9", tunnel=True)
