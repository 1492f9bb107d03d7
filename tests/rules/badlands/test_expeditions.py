import pytest

from campaign_kit.rules.badlands.actions import Build, Claim, Seize
from tests.rules.scenario import SUMMER, War, refused

MET = {"Ann I": "D2", "Boris I": "D2"}
REST = "The rest do nothing"


def expeditions(armies, war=None):
    return (war or War()).place(armies).begin("expeditions")


def buildable(war):
    return [
        label.rpartition(" a ")[2].split(" at ")[0] for label in war.offered if label.startswith("Ann I ")
    ]


def nobody_acts(war):
    return war.asked == ("citadel_flight", "")


def tunnelled(war=None):
    war = (war or War(races={"Ann": "Skaven"})).begin("movement").roll(1, 1, 1).choose("Tunnel Ann I to L9")
    return war.skip_to("expeditions")


def test_an_army_claims_any_unowned_hex_with_its_building():
    war = expeditions({"Ann I": "L9"}, War().land("L9", None, "mine"))
    assert war.choose("Ann I claims L9").holding("L9") == ("Ann", "mine")


def test_an_army_may_do_nothing():
    assert expeditions({"Ann I": "D2"}).choose(REST).holding("D2") == (None, None)


def test_the_smallest_empire_acts_first():
    war = expeditions({"Ann I": "D2", "Boris I": "D3"}, War().land("D1", "Ann"))
    assert war.asked == ("expedition", "Boris")


def test_an_army_that_retreated_does_nothing_but_one_that_repelled_an_attack_still_acts():
    war = War().clash("C2").report("Ann").rout(1).choose("D2")
    assert nobody_acts(war.choose("Ann I builds a mine at C2"))
    assert war.holding("D2") == (None, None)


def test_an_army_does_one_thing_a_turn():
    war = expeditions({"Ann I": "D2", "Ann II": "C2"}).choose("Ann I claims D2")
    with refused("army_has_acted"):
        war.do(Build(war.army("Ann I").id, "mine"))


def test_a_player_acts_on_a_hex_once_a_turn():
    assert nobody_acts(expeditions({"Ann I": "D2", "Ann II": "D2"}).choose("Ann I claims D2"))
    assert nobody_acts(expeditions({"Ann I": "G2", "Ann II": "G2"}).choose("Ann I tries to seize G2").roll(6))


@pytest.mark.parametrize(
    ("cities", "standing", "offered"),
    [
        ("built", None, ["fortress", "mine", "wizard's tower", "city"]),
        ("built", "mine", ["fortress", "wizard's tower", "city"]),
        ("from_fortress", None, ["fortress", "mine", "wizard's tower"]),
        ("from_fortress", "mine", ["fortress", "wizard's tower"]),
        ("from_fortress", "fortress", ["mine", "wizard's tower", "city"]),
        ("never", None, ["fortress", "mine", "wizard's tower"]),
        ("never", "fortress", ["mine", "wizard's tower"]),
    ],
)
def test_what_an_army_may_build(cities, standing, offered):
    assert buildable(expeditions({"Ann I": "C2"}, War(cities=cities).land("C2", "Ann", standing))) == offered


def test_a_capital_is_never_replaced():
    assert nobody_acts(expeditions({}))


def test_a_player_replaces_one_building_a_season():
    war = War().land("C2", "Ann", "mine").land("C3", "Ann", "mine")
    expeditions({"Ann I": "C2", "Ann II": "C3"}, war).choose("Ann II replaces the mine at C3 with a city")
    assert (war.holding("C3"), war.state.turn) == (("Ann", "city"), 3)
    assert war.begin("expeditions").state.turn == 4  # with nothing to ask
    assert "city" in buildable(expeditions({"Ann I": "C2"}, war))


def test_a_replacement_does_not_stop_a_player_building_on_a_bare_hex():
    war = expeditions({"Ann I": "C2", "Ann II": "C3"}, War().land("C3", "Ann", "mine"))
    assert "mine" in buildable(war.choose("Ann II replaces the mine at C3 with a city"))


def test_one_press_takes_every_suggestion():
    war = expeditions({"Ann I": "D2", "Ann II": "C2", "Ann III": "G2"}).choose("Do as suggested").roll(1)
    assert [war.holding(name) for name in ("D2", "C2", "G2")] == [
        ("Ann", None),
        ("Ann", "mine"),
        ("Ann", None),
    ]


# Stand-offs and truces


@pytest.mark.parametrize(
    ("die", "ann", "boris"),
    [(1, None, "F6"), (2, "F5", "F6"), (3, "F5", "F6"), (4, "F6", "F5"), (5, "F6", "F5"), (6, "F6", None)],
)
def test_two_armies_that_fought_no_battle_must_roll(die, ann, boris):
    war = War()
    for name in ("E6", "E7", "G6", "G7", "F7"):
        war.change(war.hex(name), impassable=True)
    expeditions({"Ann I": "F6", "Boris I": "F6"}, war).roll(die, of="stand_off", by="Ann")
    assert (war.army("Ann I").hex, war.army("Boris I").hex) == (ann, boris)


def test_a_stand_off_is_the_whole_action_of_the_army_that_rolls_but_not_of_the_other():
    assert nobody_acts(expeditions(MET).roll(6))
    assert "Boris I claims D2" in expeditions(MET).roll(1).offered


def test_the_first_row_that_fits_when_the_army_acts_decides():
    war = expeditions(MET | {"Ann II": "D2"}).choose("Ann I faces down Boris I").roll(6)
    assert "Ann II claims D2" in war.offered


def test_leaving_the_rest_does_not_avoid_a_stand_off_or_the_choice_of_a_foe():
    war = expeditions(MET | {"Ann II": "C2", "Clara I": "D2"}, War(3))
    with refused("not_now"):
        war.do(Claim(war.army("Ann I").id))
    assert war.choose(REST).offered == ["Ann I faces down Boris I", "Ann I faces down Clara I"]


def test_a_pair_of_armies_rolls_once_a_turn():
    assert expeditions(MET).roll(4).skip("retreat").asked[0] != "stand_off"


def test_the_same_pair_rolls_again_in_a_later_turn():
    war = expeditions({"Ann I": "F6", "Boris I": "F6"}).roll(4).finish_turn()
    assert expeditions(MET, war).asked == ("stand_off", "Ann")


def test_summer_saves_an_army_from_a_stand_off():
    assert expeditions(MET, War(turn=SUMMER)).roll(6).asked == ("refuge", "Boris")


def test_mutual_allies_have_a_truce_and_neither_takes_the_hex():
    assert nobody_acts(expeditions(MET, War(3).allies("Ann", "Boris")))
    assert nobody_acts(expeditions({"Ann I": "I2", "Boris I": "I2"}, War(3).allies("Ann", "Boris")))


def test_there_is_no_truce_if_only_one_named_the_other_or_the_club_has_none():
    for war in (
        War(3).set("Ann", ally="Boris"),
        War(3).set("Boris", ally="Ann"),
        War(3, ally_truce=False).allies("Ann", "Boris"),
    ):
        assert expeditions(MET, war).asked == ("stand_off", "Ann")


@pytest.mark.parametrize("where", ["D2", "C2", "E2"])
def test_armies_that_drew_and_still_share_a_hex_do_nothing(where):
    assert nobody_acts(War().clash(where).report(None))


def test_an_army_that_drew_from_afar_may_claim_but_not_seize():
    war = (
        War().place({"Ann I": "E2", "Boris I": "H5"}).begin("challenges").choose("Boris I at H5").report(None)
    )
    assert (war.asked, war.offered[1]) == (("expedition", "Boris"), "Boris I claims H5")


# Seizing


@pytest.mark.parametrize(("die", "owner"), [(4, "Ann"), (5, "Boris")])
def test_the_owner_keeps_a_hex_on_a_total_of_6_and_a_building_changes_hands_with_it(die, owner):
    war = expeditions({"Ann I": "E2"}, War().land("D2", "Ann").land("E2", "Boris", "mine"))
    assert war.choose("Ann I tries to seize E2").roll(die, by="Boris").holding("E2") == (owner, "mine")


@pytest.mark.parametrize(("die", "owner"), [(1, "Ann"), (2, "Boris")])
def test_relics_are_offered_before_the_roll_and_go_to_the_attacker_whatever_it_shows(die, owner):
    war = expeditions({"Ann I": "G2"}, War().set("Boris", relics=3)).choose("Ann I tries to seize G2")
    assert war.offered == ["Pay nothing", "Pay 1 relic", "Pay 2 relics", "Pay 3 relics"]
    assert war.choose("Pay 2 relics").roll(die).holding("G2") == (owner, None)
    assert (war.player("Ann").relics, war.player("Boris").relics) == (2, 1)


@pytest.mark.parametrize(("saves", "owner"), [(False, "Ann"), (True, "Boris")])
def test_a_bare_border_hex_always_falls_unless_a_six_always_saves(saves, owner):
    war = expeditions({"Ann I": "D2"}, War(six_always_saves=saves).land("D2", "Boris"))
    assert war.choose("Ann I tries to seize D2").roll(6).holding("D2") == (owner, None)


def test_a_hex_is_not_seized_from_under_its_owners_army():
    war = War().clash("E2").report("Ann").skip("victor").skip("loser").skip("rout")
    with refused("not_now"):
        war.do(Seize(war.army("Ann I").id))


AT_THE_GATES = {"Ann I": "F2", "Boris I": "B9", "Boris II": None, "Boris III": None}


def test_a_capital_is_safe_by_default():
    assert expeditions(AT_THE_GATES).asked == ("expedition", "Boris")


def test_a_seized_capital_becomes_a_city_and_its_player_plays_on():
    war = expeditions(AT_THE_GATES, War(capitals="seizable")).choose("Ann I tries to seize F2").roll(3)
    assert (war.holding("F2"), war.asked) == (("Ann", "city"), ("expedition", "Boris"))


def test_a_player_with_no_hexes_is_out():
    war = War(3, capitals="seizable")
    for name in ("E2", "E3", "F1", "F3", "G2", "G3"):
        war.land(name, None)
    expeditions(AT_THE_GATES, war).choose(REST, "Ann I tries to seize F2").roll(3)
    assert war.army("Boris I").hex is None
    while war.state.turn < 5:
        assert war.skip().asked[1] != "Boris"


@pytest.mark.parametrize("building", ["fortress", "city"])
def test_with_sieges_a_stronghold_falls_only_to_the_winner_of_a_battle_on_it(building):
    def besieged(sieges=True):
        return War(sieges=sieges).land("E2", "Boris", building)

    assert "Ann I tries to seize E2" in expeditions({"Ann I": "E2"}, besieged(sieges=False)).offered
    assert nobody_acts(expeditions({"Ann I": "E2"}, besieged()))
    assert "Ann I tries to seize E2" in besieged().clash("E2").report("Ann").rout(6).offered
    elsewhere = besieged().place({"Ann II": "E2"}).clash("D2").report("Ann").rout(6)
    assert "Ann II tries to seize E2" not in elsewhere.offered


def test_with_sieges_a_mine_still_falls_to_anyone():
    war = expeditions({"Ann I": "E2"}, War(sieges=True).land("E2", "Boris", "mine"))
    assert "Ann I tries to seize E2" in war.offered


# Skaven


@pytest.mark.parametrize("die", [1, 2])
def test_a_tunnel_collapses_on_1_or_2(die):
    war = tunnelled().roll(die, of="tunnel_roll")
    assert (war.army("Ann I").removed, war.holding("L9")) == (True, (None, None))


@pytest.mark.parametrize("die", [3, 4])
def test_on_3_or_4_the_army_acts_as_usual(die):
    assert nobody_acts(tunnelled().roll(die).choose("Ann I claims L9"))


@pytest.mark.parametrize("die", [5, 6])
def test_on_5_or_6_a_mine_comes_after_it_acts(die):
    assert tunnelled().roll(die).choose("Ann I claims L9", "L9").holding("L9") == ("Ann", "mine")


def test_summer_saves_an_army_from_its_tunnel():
    assert tunnelled(War(turn=SUMMER, races={"Ann": "Skaven"})).roll(1).asked == ("refuge", "Ann")


def test_skaven_who_walked_do_not_roll():
    assert expeditions({"Ann I": "D2"}, War(races={"Ann": "Skaven"})).asked == ("expedition", "Ann")


# Suggestions


def test_a_border_is_fortified_and_an_allys_land_is_left_alone():
    war = War(3).set("Ann", ally="Clara").land("A2", "Ann", "mine")
    war.land("H5", "Ann").land("H6", "Boris").land("G5", "Ann").land("G6", "Clara").land("L9", "Ann")
    expeditions({"Ann I": "H5", "Ann II": "L9", "Ann III": "G6"}, war).choose("Do as suggested")
    assert [war.holding(name) for name in ("H5", "L9", "G6")] == [
        ("Ann", "city"),
        ("Ann", "tower"),
        ("Clara", None),
    ]
