import re

import pytest

from campaign_kit import CampaignError
from campaign_kit.rules.core.edits.battles import AddStory
from tests.ui.screens import ids, play_until


@pytest.fixture
def battle(campaign):
    """Between Ann and Boris, and waiting for its result."""
    play_until(campaign, 1, "citadel")
    campaign.organiser.go_to(turn=1, phase="challenges")
    campaign.organiser.add_battle(["Ann", "Boris"], points=1000)
    while campaign.state.clock.phase != "battles":
        campaign.organiser.close_phase()
    (key,) = campaign.state.battles
    return key


def drafts(tab):
    return re.findall('data-draft="([^"]+)"', "".join(tab.views.values()))


def test_a_story_outlives_the_opponents_report_and_is_added_to_theirs(screen, campaign, battle):
    ann, boris = screen("Ann"), screen("Boris")
    half_written = drafts(ann)
    boris.press("answer", {"story": "We won."}, winner=ids(campaign)["Boris"])
    assert ann.attempt("answer", winner=ids(campaign)["Ann"])["problem"]
    assert drafts(ann) == half_written != []

    assert "Write a story" in ann.attempt("add_story")["problem"]
    ann.press("add_story", {"story": "Barely."})
    boris.open("battles").press("add_story", {"story": "Still."})
    assert campaign.state.battles[battle].story == "We won.\n\nBarely.\n\nStill."


def test_only_its_players_add_to_a_battle_and_never_over_a_photograph(screen, campaign, battle):
    with pytest.raises(CampaignError, match="no result"):
        campaign.seat("Ann").do(AddStory(battle, "Too soon."))
    campaign.report("Ann")
    campaign.seat("Ann").do(AddStory(battle, photo="first.jpg"))
    with pytest.raises(CampaignError, match="already"):
        campaign.seat("Boris").do(AddStory(battle, photo="second.jpg"))
    for tab in (screen("Clara").open("battles"), screen("").open("battles")):
        assert not tab.controls("add_story")
        ((view, _, _),) = tab.controls("choose_player")
        assert tab.forge(view, "add_story", {"battle": battle, "story": "Lies."})["problem"]
    assert (campaign.state.battles[battle].story, campaign.state.battles[battle].photo) == ("", "first.jpg")
