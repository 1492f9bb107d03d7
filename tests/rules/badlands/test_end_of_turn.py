import pytest

from campaign_kit.rules.core.actions import RollDice
from tests.rules.scenario import SUMMER, War, refused


def last_turn(players=3, **house_rules):
    return War(players, turn=1, turns_per_season=1, seasons=1, **house_rules)


def places(war):
    scores = war.state.standings[war.state.turn].scores
    return [(war.state.name(score.player), score.place) for score in scores]


def test_twelve_turns_three_to_a_season_from_spring():
    war = War(turn=1).begin("citadel")
    while not war.state.clock.over:
        war.skip()
    seasons = [turn["season"].en for turn in war.logged("log.turn_begins")]
    assert seasons == ["Spring"] * 3 + ["Summer"] * 3 + ["Autumn"] * 3 + ["Winter"] * 3
    with refused("campaign_over"):
        war.do(RollDice(), 1)


def test_more_seasons_wrap_round():
    war = War(turn=8, turns_per_season=2, seasons=5).begin("end_of_turn")
    assert (war.state.turn, war.state.season().name.en) == (9, "Spring")
    assert war.begin("end_of_turn").begin("end_of_turn").state.clock.over


def test_armies_stay_through_a_season_and_leave_at_its_end_even_orcs_in_summer():
    war = War(turn=SUMMER, races={"Ann": "Orcs & Goblins"}).place({"Ann I": "D2"}).begin("end_of_turn")
    assert war.army("Ann I").hex == "D2"
    assert {army.hex for army in war.begin("end_of_turn").state.armies.values()} == {None}


def test_armies_reset_each_turn_except_those_removed_in_the_season():
    war = War(turn=1, armies_reset="turn").place({"Ann II": None}).begin("end_of_turn").skip_to("movement")
    war.choose("A2", "A3", "F2", "F2", "F2")
    assert [army.hex for army in war.state.armies_of(war.id("Ann"))] == ["A2", None, "A3"]
    assert war.finish_turn().finish_turn().skip_to("movement").choose("A2", "C2").army("Ann II").hex == "C2"


def test_a_retreat_is_forgotten_with_its_turn():
    war = War().clash().report("Ann").rout(1).choose("E2").finish_turn().begin("expeditions").skip()
    assert "Boris I builds a mine at E2" in war.offered


def test_a_finale_has_everybody_and_no_hex_and_comes_before_prisoners_and_armies_go_home():
    war = War(3, turn=3, finales=True)
    war.change(war.hero("Clara I"), status="captured").begin("end_of_turn")
    assert (len(war.battle().sides), war.battle().hex, war.battle().side(war.id("Clara")).heroes) == (
        3,
        None,
        (),
    )
    assert war.army("Ann I").hex == "B2"
    assert sorted(kind for kind, _ in war.report("Ann").open) == ["loser", "loser", "victor"]
    assert (war.finish_turn().hero("Clara I").status, war.army("Ann I").hex) == ("active", None)


@pytest.mark.parametrize(("turn", "finales"), [(3, False), (2, True)])
def test_there_is_no_finale_by_default_or_in_mid_season(turn, finales):
    assert not War(turn=turn, finales=finales).begin("end_of_turn").battles


@pytest.mark.parametrize(("victory", "order"), [("hexes", "Boris Ann Clara"), ("relics", "Clara Boris Ann")])
def test_most_hexes_then_relics_or_most_relics_then_hexes(victory, order):
    war = last_turn(victory=victory).land("D1", "Ann").land("D2", "Boris").set("Boris", relics=1)
    war.set("Clara", relics=2).begin("end_of_turn")
    assert places(war) == list(zip(order.split(), (1, 2, 3), strict=True))
    assert war.winners == order.split()[:1]


def test_a_player_left_alone_fights_no_finale():
    war = last_turn(2, victory="finale")
    for name in war.state.empire(war.id("Boris")):
        war.land(name, None)
    assert (war.begin("end_of_turn").battles, war.winners) == ([], ["Ann"])


def test_hexes_break_a_tie_on_relics():
    assert last_turn(victory="relics").land("D1", "Clara").begin("end_of_turn").winners == ["Clara"]


def test_players_who_are_still_level_share_the_place():
    war = last_turn().land("D1", "Ann").land("D2", "Clara").begin("end_of_turn")
    assert (places(war), war.winners) == ([("Ann", 1), ("Clara", 1), ("Boris", 3)], ["Ann", "Clara"])


def test_a_player_who_is_out_does_not_win_on_relics():
    war = last_turn(victory="relics").set("Boris", relics=9).set("Ann", relics=1)
    for name in war.state.empire(war.id("Boris")):
        war.land(name, None)
    assert places(war.begin("end_of_turn")) == [("Ann", 1), ("Clara", 2), ("Boris", 3)]


def test_the_winner_of_the_last_finale_wins():
    war = War(3, turn=1, turns_per_season=1, seasons=2, victory="finale").land("D1", "Ann")
    war.begin("end_of_turn").report("Boris").finish_turn().begin("end_of_turn").report("Clara")
    assert war.finish_turn().winners == ["Clara"]


def test_with_no_decisive_finale_most_hexes_wins():
    def finale():
        return last_turn(victory="finale").land("D1", "Boris").begin("end_of_turn")

    assert finale().report(None).winners == finale().skip("agree").skip("report").winners == ["Boris"]


def test_first_to_n_hexes_is_checked_at_each_turns_end():
    war = War(victory="first_to", victory_hexes=8).begin("end_of_turn")
    war.place({"Ann I": "D2", "Boris I": "D5"}).begin("expeditions").choose("Ann I claims D2")
    assert not war.state.clock.over
    assert war.choose("The rest do nothing").winners == ["Ann"]


def test_n_hexes_end_no_campaign_that_is_won_another_way():
    assert not War(victory_hexes=7).begin("end_of_turn").state.clock.over


def test_if_nobody_reaches_n_hexes_most_hexes_wins_when_the_calendar_ends():
    assert last_turn(victory="first_to").land("D1", "Boris").begin("end_of_turn").winners == ["Boris"]
