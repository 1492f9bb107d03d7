"""The organiser's screens in the games that have no armies on the map, and need no race."""

import pytest

from campaign_kit import Campaign


@pytest.fixture
def campaign(tmp_path):
    rules = {"placing": "drawn", "in_order": False}
    names = ["Ann", "Boris", "Clara"]
    with Campaign.create(tmp_path / "club", names, system="mighty_empires", house_rules=rules) as campaign:
        yield campaign


def test_people_join_change_and_take_over_with_no_race(campaign, screen):
    tab = screen().open("organiser", "people")
    tab.press("change", {"name": "Anna", "race": "Orcs"})
    tab.press("change", {"race": ""})
    tab.press("hand_over", {"name": "Eve"})
    tab.press("join", {"name": "Dmitri"})
    players = [(each.name, each.race) for each in campaign.state.players.values()]
    assert players == [("Eve", ""), ("Boris", ""), ("Clara", ""), ("Dmitri", "")]
    assert "Dmitri joins the campaign." in tab.open("log").text


def test_an_event_that_was_aimed_is_told_as_it_falls_on_its_victim(campaign, screen):
    campaign.seat("Ann").pick_event("Diplomacy")
    campaign.seat("Ann").choose("Boris")
    assert "Diplomacy: Boris may not challenge Ann this round." in screen().open("share").text


def test_no_army_or_mine_is_named_where_the_game_has_none(campaign, screen, tmp_path):
    organiser = campaign.organiser
    organiser.add_member("Ann", "Kai")
    while campaign.phase != "battles":
        campaign.do(campaign.pending[0].options[0])
    organiser.assign_member(next(each.number for each in campaign.battles if "Ann" in each.players), "Kai")
    post = campaign.export(tmp_path / "post.txt").read_text(encoding="utf-8")
    assert "Kai (Ann) fields" in post and "Played 0" not in post
    assert "Ann I" not in post + screen().open("battles").text

    organiser.go_to(turn=2)
    assert "(with the news of turn 1)" in campaign.export(tmp_path / "post.txt").read_text(encoding="utf-8")
