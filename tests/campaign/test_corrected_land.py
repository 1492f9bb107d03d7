"""In Badlands, what was done at a battle's hex on the strength of its result is named by a correction."""

import pytest

from tests.campaign.club import cell, club, log

TOOK = "Boris acted on the old result after the battle. Boris took D2 from Ann."


def fought(campaign, keeps):
    organiser = campaign.organiser
    organiser.set_hex("D2", owner="Ann", building="city")
    for army in ("Ann I", "Boris I"):
        organiser.place_army(army, "D2")
    organiser.add_battle(["Ann", "Boris"], points=1000, hex="D2")
    organiser.go_to(phase="battles")
    campaign.report("Boris", scores={"Ann": 50, "Boris": 70})
    while campaign.phase != "expeditions" or not any(
        each.kind == "keep_hex" for each in campaign.state.steps.values()
    ):
        asked = campaign.pending[0]
        seize = next((each for each in asked.options if "seize" in str(each).lower()), None)
        campaign.do(seize or asked.options[-1 if campaign.phase == "expeditions" else 0])
    campaign.roll(dice=[6 if keeps else 1])


@pytest.fixture
def campaign(tmp_path):
    with club(tmp_path, 2) as campaign:
        yield campaign


def test_a_seized_hex_is_named_and_returned(campaign):
    fought(campaign, keeps=False)
    assert "The score is 70–50." in log(campaign)
    campaign.organiser.correct_battle(1, winner="Ann")
    assert TOOK in campaign.organiser.to_settle()
    campaign.organiser.return_spoils(1)
    assert cell(campaign, "hexes", "owner", hex="D2") == "Ann"


def test_the_task_goes_when_the_result_is_put_back(campaign):
    fought(campaign, keeps=False)
    campaign.organiser.correct_battle(1, draw=True)
    campaign.organiser.correct_battle(1, winner="Boris")
    assert not campaign.organiser.to_settle()


def test_a_hex_that_held_is_no_task(campaign):
    fought(campaign, keeps=True)
    assert not any("D2" in each for each in campaign.organiser.correct_battle(1, winner="Ann"))


def test_a_hex_that_would_go_back_to_a_leaver_is_said_to_be_nobodys(campaign):
    fought(campaign, keeps=False)
    campaign.organiser.remove_player("Ann", free_lands=True)
    campaign.organiser.correct_battle(1, draw=True)
    assert f"{TOOK} Ann has left, so D2 will be nobody's if it is returned." in campaign.organiser.to_settle()
