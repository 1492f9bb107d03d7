import pytest

from campaign_kit import Campaign
from tests.campaign.club import cell, clock, club, log, prompts, quiet_tables, rows


@pytest.fixture
def campaign(tmp_path):
    with club(tmp_path, 3, phase="movement") as campaign:
        quiet_tables(campaign)
        yield campaign


def test_it_enters_up_to_a_question_and_goes_on_once_that_is_answered_also_after_a_restart(campaign):
    grid = {"Ann": {"moves": {"I": "B3"}, "challenge": "Clara"}, "Clara": {"moves": {"I": "J3"}}}
    [warning] = campaign.organiser.enter_paper(grid)
    assert warning.endswith("Boris rolls for movement.")
    assert cell(campaign, "armies", "hex", army="Ann I") == "B3"
    campaign.close()
    with Campaign.open(campaign.folder) as campaign:
        campaign.seat("Boris").roll()
        campaign.seat("Boris").stay()
        assert cell(campaign, "armies", "hex", army="Clara I") == "J3"
        assert rows(campaign, "battles", "player") == [("Ann",), ("Clara",)]
        campaign.undo()
        assert cell(campaign, "armies", "hex", army="Clara I") == "J2"


def test_a_wrong_cell_beyond_the_question_waits_to_be_corrected(campaign):
    organiser = campaign.organiser
    organiser.enter_paper(
        {"Clara": {"dice": {"movement": [1, 1, 1]}, "moves": {"I": "J5"}, "challenge": "Ann"}}
    )
    organiser.enter_paper({"Ann": {"moves": {}}})
    campaign.roll()
    campaign.stay()
    organiser.add_note("Nothing to do with it")
    assert sum("stopped at row “Clara”" in line and "J5 is further" in line for line in log(campaign)) == 1
    organiser.enter_paper({"Clara": {"moves": {"I": "J3"}}}, fill_in=True)
    assert cell(campaign, "armies", "hex", army="Clara I") == "J3"
    assert rows(campaign, "battles", "player") == [("Clara",), ("Ann",)]


def test_cells_that_wait_can_be_dropped_and_lapse_with_their_turn(campaign):
    for leave in (campaign.organiser.enter_paper, lambda: campaign.organiser.go_to(2, "movement")):
        campaign.organiser.enter_paper({"Clara": {"moves": {"I": "J3"}}})
        leave()
        assert not campaign.state.about.paper
    assert "Row “Clara”: the turn had no use for what was in the cell “moves”." in log(campaign)


def test_a_blank_result_leaves_the_battle_open_and_the_expeditions_wait_for_it(campaign):
    grid = {"Ann": {"moves": {"I": "B4"}, "challenge": "Boris", "expeditions": {"I": "take"}}}
    campaign.organiser.enter_paper(grid, fill_in=True)
    assert clock(campaign) == (1, "battles")
    assert [battle.status for battle in campaign.battles] == ["agreed"]
    assert sum("The program chose" in line for line in log(campaign)) >= 4
    campaign.report("Ann")
    assert cell(campaign, "hexes", "owner", hex="B4") == "Ann"


@pytest.mark.parametrize("bound", [True, False])
def test_a_blank_hex_is_the_one_that_the_two_share(campaign, bound):
    campaign.organiser.set_player("Ann", ally=None if bound else "Boris")
    campaign.organiser.add_effect("Ann", "challenge_anyone")
    grid = {"Ann": {"moves": {"III": "D3"}, "challenge": "Boris"}, "Boris": {"moves": {"II": "D3"}}}
    campaign.organiser.enter_paper(grid, fill_in=True)
    campaign.organiser.close_phase()
    assert rows(campaign, "battles", "army", "hex") == [("Ann III", "D3"), ("Boris II", "D3")]


def test_of_two_shared_hexes_it_asks_which(campaign):
    moves = {"I": "D3", "II": "D2"}
    grid = {"Ann": {"moves": moves, "challenge": "Boris"}, "Boris": {"moves": moves}, "Clara": {"moves": {}}}
    campaign.organiser.enter_paper(grid)
    assert not campaign.battles and len(campaign.pending[0].options) == 2


def test_a_blank_row_is_played_from_its_players_orders(campaign):
    campaign.organiser.add_effect("Boris", "move 3", until="never")
    campaign.seat("Boris").orders.give({"I": {"to": "F5"}})
    campaign.organiser.enter_paper({"Ann": {"moves": {}}, "Clara": {"moves": {"I": "J3"}}}, fill_in=True)
    assert [cell(campaign, "armies", "hex", army=name) for name in ("Boris I", "Clara I")] == ["F5", "J3"]


def test_dice_wait_for_the_earlier_battle_that_they_may_belong_to(campaign):
    campaign.organiser.add_battle(["Ann", "Boris"], points=500)
    campaign.organiser.add_battle(["Ann", "Clara"], points=500)
    campaign.organiser.go_to(phase="battles")
    campaign.organiser.enter_paper(
        {"Ann": {"dice": {"aftermath": [6]}}}, {("Ann", "Clara"): {"winner": "Ann"}}
    )
    assert not campaign.rolls and "Boris" in prompts(campaign)[0]


@pytest.mark.parametrize("go_on", ["close_phase", "answer_for_absent"])
def test_going_on_without_one_player_enters_the_cells_that_waited_behind_him(campaign, go_on):
    campaign.organiser.enter_paper({"Clara": {"moves": {"I": "J3"}, "challenge": "Ann"}})
    while clock(campaign) in ((1, "movement"), (1, "challenges")):
        getattr(campaign.organiser, go_on)()
    assert cell(campaign, "armies", "hex", army="Clara I") == "J3"
    assert rows(campaign, "battles", "player") == [("Clara",), ("Ann",)]
    assert not campaign.state.about.paper and not [line for line in log(campaign) if "no use" in line]


def test_closing_a_phase_goes_past_a_wrong_cell_and_says_so(campaign):
    wrong = {"dice": {"movement": [1, 1, 1]}, "moves": {"I": "F7"}}
    campaign.organiser.enter_paper({"Boris": wrong, "Clara": {"moves": {"I": "J3"}}})
    campaign.organiser.close_phase()
    assert [cell(campaign, "armies", "hex", army=name) for name in ("Boris I", "Clara I")] == ["F2", "J3"]
    assert "Row “Boris”: the turn had no use for what was in the cell “moves”." in log(campaign)


def test_a_clubs_own_building_is_put_up_from_paper_and_by_orders(campaign):
    campaign.organiser.set_building("Great Idol", buildable=True)
    campaign.seat("Boris").orders.give({"I": {"to": "F3", "expedition": "great idol"}})
    row = {"moves": {"I": "B3"}, "expeditions": {"I": "Great Idol"}}
    campaign.organiser.enter_paper({"Ann": row}, fill_in=True)
    assert rows(campaign, "hexes", "hex", building="Great Idol") == [("B3",), ("F3",)]
