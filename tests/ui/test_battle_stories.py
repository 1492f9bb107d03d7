import base64
import io
import re

import pytest
from PIL import Image

from campaign_kit import CampaignError
from campaign_kit.rules.core.edits.corrections import CorrectBattle
from campaign_kit.rules.core.edits.stories import AddStory, ChangePhoto
from tests.ui.clients import get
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


def photo(colour):
    Image.new("RGB", (40, 30), colour).save(file := io.BytesIO(), "JPEG")
    return {"name": f"{colour}.jpg", "data": base64.b64encode(file.getvalue()).decode(), "picture": True}


def test_photographs_are_added_replaced_and_removed_by_the_battle_s_own_players(screen, campaign, battle):
    def photos():
        return campaign.state.battles[battle].photos

    with pytest.raises(CampaignError, match="no result"):
        campaign.seat("Ann").do(AddStory(battle, "Too soon."))
    ann, boris = screen("Ann"), screen("Boris").open("battles")
    ann.press("answer", {"photo": photo("red")}, winner=ids(campaign)["Ann"])
    boris.client.until("views")
    told = boris.press("add_story", {"photo": photo("blue"), "date": "2026-03-01"})["toast"]
    assert "1 photograph" in told and "date" in told and "story" not in told
    red, blue = photos()
    assert "already" in boris.attempt("add_story", {"photo": photo("red")})["problem"]
    assert boris.attempt("add_story", {"photo": photo("red") | {"data": "AAAA"}})["field"] == "photo"
    assert boris.attempt("add_story", {"photo": photo("pink") | {"picture": False}})["field"] == "photo"

    boris.press("replace_photo", {"photo": photo("green")}, old=red)
    green, _ = photos()
    assert photos() == (green, blue) and green != red
    for tab in (screen("Clara").open("battles"), screen("").open("battles")):
        assert not tab.controls("add_story") and not tab.controls("remove_photo")
        ((view, _, _),) = tab.controls("choose_player")
        assert tab.forge(view, "add_story", {"battle": battle, "photo": photo("black")})["problem"]
        assert tab.forge(view, "remove_photo", {"battle": battle, "old": blue})["problem"]
    assert len(list((campaign.folder / "pictures").iterdir())) == 3

    boris.press("remove_photo", old=green)
    assert photos() == (blue,)
    with pytest.raises(CampaignError, match="meanwhile"):
        campaign.seat("Ann").do(ChangePhoto(battle, green))
    with pytest.raises(CampaignError, match="up to 12"):
        campaign.seat("Ann").do(AddStory(battle, photos=tuple(f"{n}.jpg" for n in range(12))))


def test_a_removed_photograph_is_not_served_or_published(screen, server, campaign, battle, tmp_path):
    def shown():
        served = [get(f"{server.url}pictures/{name}")[0] for name in names]
        campaign.export(page := tmp_path / "chronicle.html")
        return served, page.read_text(encoding="utf-8").count('<img src="data:image/jpeg')

    ann = screen("Ann")
    ann.press("answer", {"photo": photo("red")}, winner=ids(campaign)["Ann"])
    ann.open("battles").press("add_story", {"photo": photo("blue")})
    names = campaign.state.battles[battle].photos
    ann.press("remove_photo", old=names[0])
    assert shown() == ([404, 200], 1)
    campaign.undo()
    assert shown() == ([200, 200], 2)


def test_a_player_corrects_the_size_before_and_after_the_result_and_nothing_else(screen, campaign, battle):
    ann = screen("Ann")
    ann.press("resize", {"size": "200"})
    assert campaign.state.battles[battle].agreed == 200
    ann.press("answer", winner=ids(campaign)["Ann"])
    before = [side.force.fielded for side in campaign.state.battles[battle].sides]
    ann.open("battles").press("resize", {"size": "2000"})
    assert max(before) < 2000 <= min(side.force.fielded for side in campaign.state.battles[battle].sides)

    assert not screen("Clara").open("battles").controls("resize")
    for name, edit in (
        ("Clara", CorrectBattle(battle, points=500)),
        ("Ann", CorrectBattle(battle, points=500, verdict="drawn")),
    ):
        with pytest.raises(CampaignError, match="organiser"):
            campaign.seat(name).do(edit)
