import pytest

from campaign_kit.rules.core.actions import ChooseHex, Introduce
from campaign_kit.rules.core.founding import found
from campaign_kit.storage.table_files import shipped_tables
from tests.rules.scenario import War, plains, refused


def new(*names, hexes=None):
    war = War()
    entrants = [(name, "Dwarfs") for name in names]
    war.state = found("Test", entrants, shipped_tables(), hexes=hexes or plains()).state
    return war


def with_capitals():
    return new("Ann", "Boris").roll(6).roll(1).choose("B2", "F2")


def test_each_player_has_a_colour_and_three_armies_led_by_a_general_and_two_lieutenants():
    war = new("Ann", "Boris")
    heroes = [war.hero(f"Ann {number}") for number in ("I", "II", "III")]
    assert [hero.rank for hero in heroes] == ["general", "lieutenant", "lieutenant"]
    assert len({hero.name for hero in war.state.heroes.values()}) == len(war.state.armies) == 6
    assert war.player("Ann").colour != war.player("Boris").colour


@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ((2, 6, 4, 1), "Boris Clara Ann Dmitri"),
        ((3, 6, 3, 1, 2, 5), "Boris Clara Ann Dmitri"),
        ((3, 6, 3, 1, 4, 4, 6, 1), "Boris Ann Clara Dmitri"),
        ((2, 5, 2, 5, 1, 2, 5, 6), "Dmitri Boris Clara Ann"),
    ],
)
def test_the_highest_roll_sets_up_first_and_only_tied_players_roll_again(dice, order):
    war = new("Ann", "Boris", "Clara", "Dmitri")
    for die in dice:
        war.roll(die)
    assert war.logged("log.order") == [{"players": tuple(order.split())}]
    assert war.asked == ("place_capital", order.split()[0])


def test_a_capital_brings_the_six_hexes_around_it():
    war = with_capitals()
    assert war.state.empire(war.id("Ann")) == ("A2", "A3", "B1", "B2", "B3", "C2", "C3")
    assert war.holding("B2") == ("Ann", "capital")


@pytest.mark.parametrize("spot", ["A5", "F1", "D2", "B4", "C3"])
def test_a_capital_has_all_six_neighbours_and_borders_no_empire(spot):
    war = new("Ann", "Boris").roll(6).roll(1).choose("B2")
    with refused("not_an_option"):
        war.do(ChooseHex(spot))


def test_only_spots_that_leave_room_for_the_rest_are_offered():
    war = new("Ann", "Boris", hexes=plains(3, 7)).roll(6).roll(1)
    assert war.offered == ["B2", "B3", "B5", "B6"]  # B4 would leave no room


def test_a_mine_a_fortress_and_three_armies_go_in_the_empire():
    war = with_capitals()
    assert (war.asked, war.offered) == (("place_mine", "Ann"), ["A2", "A3", "B1", "B3", "C2", "C3"])
    war.choose("A2")
    assert (war.asked, war.offered) == (("place_fortress", "Ann"), ["A3", "B1", "B3", "C2", "C3"])
    war.choose("C2")
    assert war.offered == ["A2", "A3", "B1", "B2", "B3", "C2", "C3"]
    war.choose("B2", "B2", "C3")
    assert [war.hex("A2").building, war.hex("C2").building] == ["mine", "fortress"]
    assert [army.hex for army in war.state.armies_of(war.id("Ann"))] == ["B2", "B2", "C3"]
    assert war.asked == ("place_mine", "Boris")


def test_the_citadel_appears_on_an_unowned_hex_and_turn_one_does_not_place_armies_again():
    war = with_capitals().choose("A2", "C2", "B2", "B2", "B2", "E2", "E3", "F2", "F2", "F2")
    war.roll(1, 1, 1, 2)
    assert war.state.clock.citadel == "A4"  # the second unowned hex, since A2 and A3 are Ann's
    assert war.skip_to("movement").asked == ("move_roll", "Ann")


def test_heroes_an_ally_and_an_enemy_are_named_with_their_stories_and_need_not_be_mutual():
    war = new("Ann", "Boris", "Clara")
    heroes = (("Grim", "Old."), ("Tam", ""), ("Ula", ""))
    war.do(Introduce(war.id("Boris"), war.id("Clara"), heroes, "Kin.", "Theft."))
    ann = war.player("Ann")
    assert (ann.ally, ann.enemy) == (war.id("Boris"), war.id("Clara"))
    assert (ann.ally_story, ann.enemy_story) == ("Kin.", "Theft.")
    assert (war.hero("Ann I").name, war.hero("Ann I").story) == ("Grim", "Old.")
    assert war.player("Boris").ally is None


@pytest.mark.parametrize(
    ("ally", "enemy", "why"), [("Ann", "Boris", "own_ally"), ("Boris", "Boris", "ally_is_enemy")]
)
def test_an_ally_and_an_enemy_are_two_other_players(ally, enemy, why):
    war = new("Ann", "Boris", "Clara")
    with refused(why):
        war.do(Introduce(war.id(ally), war.id(enemy)))


def test_of_two_players_each_is_the_others_enemy_and_has_no_ally():
    war = new("Ann", "Boris")
    with refused("no_ally_for_two"):
        war.do(Introduce(war.id("Boris"), None))
    war.do(Introduce(None, None)).choose("Confirm")
    assert [(each.ally, each.enemy) for each in war.state.players.values()] == [
        (None, war.id("Boris")),
        (None, war.id("Ann")),
    ]
