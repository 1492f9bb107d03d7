import pytest

from campaign_kit.rules.badlands.actions import Challenge
from campaign_kit.rules.core.actions import Pass
from campaign_kit.words import say
from tests.rules.scenario import War, refused

SHARED = {"Ann I": "D2", "Boris I": "D2"}
INVADED = {"Clara I": "A2"}
INVADING = {"Ann II": "C6"}


def challenge(war, opponent, where, army):
    return war.do(Challenge(war.id(opponent), where, war.army(army).id))


@pytest.mark.parametrize(
    ("armies", "battle"),
    [
        (SHARED | INVADED | INVADING, ("Ann", "Boris", "D2")),
        (INVADED | INVADING, ("Ann", "Clara", "A2")),
        (INVADING, ("Ann", "Dmitri", "C6")),
    ],
)
def test_a_shared_hex_binds_first_then_an_invader_then_ones_own_invasion(armies, battle):
    assert War(4).place(armies).begin("challenges").battles[0] == battle


@pytest.mark.parametrize(
    ("armies", "why"),
    [
        (SHARED, "their armies share a hex"),
        (INVADED, "Clara has an army in Ann's empire"),
        (INVADING, "Ann has an army in Dmitri's empire"),
    ],
)
def test_the_log_says_why_a_challenge_was_compulsory(armies, why):
    war = War(4).place(armies).begin("challenges")
    assert f"The challenge is compulsory: {why}." in [say(line.message, "en") for line in war.lines]


def test_among_equals_the_player_chooses_and_may_do_nothing_else():
    war = War(4).place({"Boris I": "C2", "Clara I": "A2"} | INVADING).begin("challenges")
    assert war.offered == ["Challenge Boris at C2", "Challenge Clara at A2"]
    with refused("bound_to_challenge"):
        challenge(war, "Dmitri", "C6", "Ann II")
    with refused("not_now"):
        war.do(Pass())


def test_only_a_priority_with_an_available_opponent_binds():
    war = War(4).place({"Boris I": "H2", "Clara I": "H2", "Dmitri I": "G3"}).begin("challenges")
    challenge(war, "Clara", "L9", "Ann I")
    assert war.battles[1] == ("Boris", "Dmitri", "G3")


def test_a_challenge_against_ones_ally_is_not_compulsory_but_it_binds_an_ally_who_named_another():
    war = War(3).set("Ann", ally="Boris").place(SHARED).begin("challenges")
    assert "Challenge Boris at D2 with Ann I" in war.offered
    assert war.choose("No challenge").battles == [("Boris", "Ann", "D2")]


def test_two_players_meet_once_a_turn_wherever_else_they_stand():
    war = War().place(SHARED | {"Boris II": "A2"}).begin("challenges")
    assert (war.battles, war.asked) == ([("Ann", "Boris", "D2")], ("agree", "Ann"))


def test_a_player_is_challenged_once_unless_the_group_allows_more():
    strict = War(3).place(SHARED).begin("challenges").skip()
    with refused("not_available"):
        challenge(strict, "Boris", "H2", "Clara I")
    lenient = War(3, repeat_challenges=True).place(SHARED).begin("challenges").skip()
    assert challenge(lenient, "Boris", "H2", "Clara I").battles[1] == ("Clara", "Boris", "H2")


def test_being_challenged_does_not_use_up_ones_own_challenge():
    war = War(3).place(SHARED).begin("challenges")
    challenge(war, "Clara", "H2", "Boris II")
    challenge(war, "Ann", "H5", "Clara I")
    assert [battle[:2] for battle in war.battles] == [("Ann", "Boris"), ("Boris", "Clara"), ("Clara", "Ann")]


def test_with_one_battle_each_nobody_in_a_battle_issues_or_receives_another():
    war = War(4, one_battle_each=True).place(SHARED | {"Boris II": "I2"}).begin("challenges")
    assert war.asked == ("challenge", "Clara")
    assert {label.split()[1] for label in war.offered[:-1]} == {"Dmitri"}


def test_an_allys_quarrel_is_fought_on_its_hex_with_ones_own_army_and_binds_nobody_again():
    war = War(3).set("Ann", ally="Boris").place({"Clara I": "G2"}).begin("challenges")
    war.choose("Challenge Clara at G2 for your ally with Ann II")
    assert war.asked == ("challenge", "Boris")
    war.choose("No challenge", "No challenge")
    assert (war.battles, war.armies_in()) == ([("Ann", "Clara", "G2")], ["Ann II", "Clara I"])


def test_another_quarrel_of_the_same_two_players_still_binds_when_an_ally_has_taken_up_one():
    war = War(3).set("Ann", ally="Boris").place({"Clara I": "G2", "Clara II": "G3"}).begin("challenges")
    war.choose("Challenge Clara at G2 for your ally with Ann II", "No challenge")
    assert war.battles[1] == ("Clara", "Boris", "G3")


def test_the_army_named_in_an_open_challenge_fights_though_others_stand_with_it():
    war = challenge(War().begin("challenges"), "Boris", "B2", "Ann III")
    assert (war.asked, war.armies_in()[0]) == (("pick_army", "Boris"), "Ann III")


def test_an_open_challenge_is_not_fought_on_an_impassable_hex():
    war = War()
    with refused("impassable"):
        challenge(war.change(war.hex("D2"), impassable=True).begin("challenges"), "Boris", "D2", "Ann I")


def test_an_ally_with_no_quarrel_has_none_to_take_up():
    war = War(3).set("Ann", ally="Boris").begin("challenges")
    with refused("not_allys_quarrel"):
        war.do(Challenge(war.id("Clara"), "G2", war.army("Ann I").id, for_ally=True))


def test_an_open_challenge_needs_an_army_with_no_battle_yet():
    war = War(3).place(SHARED).begin("challenges")
    with refused("no_free_army"):
        challenge(war, "Clara", "H2", "Boris I")
    alone = War(3).place(SHARED | {"Boris II": None, "Boris III": None}).begin("challenges")
    assert alone.asked == ("challenge", "Clara")


def test_either_of_two_armies_on_a_battles_hex_may_go_to_another_battle():
    war = War(3).place(SHARED | {"Boris II": "D2"}).begin("challenges")
    challenge(war, "Clara", "J2", "Boris I").skip().choose("Boris II at D2", "Clara I at J2")
    assert (war.armies_in(1), war.armies_in(2)) == (["Ann I", "Boris II"], ["Boris I", "Clara I"])


def test_an_army_on_the_named_hex_fights_whichever_was_named():
    war = War().place({"Ann III": "D2"}).begin("challenges")
    assert challenge(war, "Boris", "D2", "Ann I").choose("Boris II at F2").armies_in() == [
        "Ann III",
        "Boris II",
    ]


def test_with_two_armies_on_the_hex_a_side_picks_and_a_skip_picks_the_first():
    war = War().place(SHARED | {"Ann III": "D2"}).begin("challenges")
    assert war.offered == ["Ann I at D2", "Ann III at D2"]
    assert war.skip().armies_in() == ["Ann I", "Boris I"]


def test_a_side_with_no_army_there_picks_one_with_no_battle_which_does_not_move():
    war = War(3).place({"Boris I": "A2", "Ann I": "H5"}).begin("challenges").skip()
    challenge(war, "Ann", "H5", "Clara I")
    assert war.offered == ["Ann II at B2", "Ann III at B2"]
    war.choose("Ann III at B2")
    assert (war.armies_in(1), war.armies_in(2)) == (["Ann III", "Boris I"], ["Clara I", "Ann I"])
    assert war.army("Ann III").hex == "B2"


def test_with_no_army_to_pick_a_garrison_fights_with_no_hero_and_nothing_to_rout():
    war = (
        War().place({"Ann I": "E2", "Boris I": None, "Boris II": None, "Boris III": None}).begin("challenges")
    )
    assert (war.armies_in(), war.battle().sides[1].heroes) == (["Ann I", None], ())
    assert war.report("Ann").open == [("victor", "Ann"), ("loser", "Boris")]


@pytest.mark.parametrize("status", ["captured", "recovering"])
def test_an_army_carries_on_without_a_hero_who_is_away(status):
    war = War()
    war.change(war.hero("Ann I"), status=status, back=9).clash()
    assert [side.heroes for side in war.battle().sides] == [(), (war.hero("Boris I").id,)]
