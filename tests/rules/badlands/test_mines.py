import pytest

from campaign_kit.rules.badlands.actions import GiveItem
from tests.rules.scenario import War, refused


def mining(players=2):
    war = War(players).land("A2", "Ann", "mine").land("D9", "Boris").land("E9", "Boris")
    return war.place({"Ann I": "D2", "Boris I": "D2"})


def test_every_mine_rolls_and_none_waits_for_another():
    war = mining().land("A3", "Ann", "mine").land("G2", "Boris", "mine").land("L9", None, "mine")
    assert war.begin("mines").open == [("mine", "Ann"), ("mine", "Ann"), ("mine", "Boris")]


def test_a_1_destroys_the_mine():
    assert mining().begin("mines").roll(1).holding("A2") == ("Ann", None)


@pytest.mark.parametrize(("die", "second", "fielded"), [(2, 1, 2050), (3, 4, 2200), (4, 6, 2300)])
def test_2_to_4_pay_d6_times_50_into_an_only_battle_unasked(die, second, fielded):
    war = mining().begin("challenges").roll(die).roll(second)
    assert (war.asked, war.fielded()) == (("agree", "Ann"), [fielded, 2000])


def test_each_mines_points_are_one_lump_for_one_battle():
    war = mining(3).land("A3", "Ann", "mine").begin("challenges")
    war.choose("Challenge Ann at J2 with Clara I").skip_to("mine").roll(2).roll(6)
    assert war.offered == ["Ann v Boris at D2", "Clara v Ann at J2"]
    war.choose("Clara v Ann at J2").roll(2).roll(1).choose("Ann v Boris at D2")
    assert (war.fielded(1), war.fielded(2)) == ([2050, 2000], [2000, 2300])


def test_points_lapse_with_no_battle_or_an_unplayed_one():
    for war in (mining().begin("mines"), mining().begin("challenges")):
        war.roll(2).roll(6).finish_turn().clash()
        assert war.fielded(len(war.battles)) == [2000, 2000]


@pytest.mark.parametrize(("die", "second", "worth"), [(5, 1, 10), (6, 6, 60)])
def test_5_and_6_give_a_relic_and_an_item_that_the_player_names_and_gives(die, second, worth):
    war = mining().begin("mines").roll(die).roll(second)
    with refused("not_your_hero"):
        war.do(GiveItem(war.hero("Boris I").id))
    (item,) = war.do(GiveItem(war.hero("Ann II").id, "Fang")).state.items.values()
    assert (item.name, item.worth, item.hero) == ("Fang", worth, war.hero("Ann II").id)
    assert war.player("Ann").relics == 1


def test_an_item_may_be_kept_for_later():
    (item,) = mining().begin("mines").roll(5).roll(3).choose("Keep it for later").state.items.values()
    assert (item.hero, item.lost) == (None, False)
