import pytest

from campaign_kit.keeper.lookup import person
from campaign_kit.keeper.new import create_store
from tests.campaign.club import club, play_until, rows
from tests.helpers import campaign_in, keeper_of
from tests.ui.screens import Screen, ids


@pytest.fixture
def campaign(tmp_path):
    """Red and Blue, of two members each, are paired for their first round."""
    store = create_store(tmp_path / "club", ["Red", "Blue"], seed=1, system="conquest", durable=False)
    with campaign_in(store) as campaign:
        for team, member in (("Red", "Kai"), ("Red", "Lea"), ("Blue", "Max"), ("Blue", "Ned")):
            campaign.organiser.add_member(team, member)
        play_until(campaign, lambda: campaign.phase == "battles")
        yield campaign


@pytest.fixture
def phone(campaign, server, join):
    def open_(name):
        return Screen(join(server.links.for_player(*person(campaign.state, name)).token, view=""))

    return open_


def test_a_member_is_asked_for_his_own_battle_and_its_grade(campaign, phone, screen):
    red = ids(campaign)["Red"]
    for member in ("Lea", "Kai"):
        phone(member).press("answer", {"margin": "26"}, winner=red)
        assert rows(campaign, "battles", "result", "reported_by", member=member) == [("win", member)]

    desk = screen().open("organiser", "battles")
    desk.press("pick", {"battle": str(min(campaign.state.battles))})
    assert desk.attempt("correct")["problem"]
    desk.press("correct", {"margin": "51"})
    play_until(campaign, lambda: campaign.turn == 2)
    assert rows(campaign, "players", "hexes", player="Red") == [(3 + 2 + 3,)]
    assert "The teams' members" in desk.open("charts").text

    desk.open("organiser", "battles").press("pick", {"battle": str(min(campaign.state.battles))})
    desk.press("correct", {"verdict": "drawn", "margin": "51"})  # the form always has a grade picked
    assert not campaign.state.battles[min(campaign.state.battles)].winners


def test_a_new_date_on_screen_keeps_a_grade_that_has_left_the_table(campaign, screen):
    campaign.report("Kai", grade="Clear win")
    campaign.organiser.remove_row("margins", 26)
    battle = next(each for each in campaign.state.battles.values() if each.played)
    desk = screen().open("organiser", "battles")
    desk.press("pick", {"battle": str(battle.id)})
    desk.press("correct", {"date": "May"})
    assert rows(campaign, "battles", "grade", member="Kai") == [("Clear win",)]


def test_a_win_that_becomes_a_forfeit_loses_the_score_that_the_form_held(campaign, screen):
    campaign.report("Kai", scores={"Red": 76, "Blue": 50})
    battle = next(each for each in campaign.state.battles.values() if each.played)
    desk = screen().open("organiser", "battles")
    desk.press("pick", {"battle": str(battle.id)})
    desk.press("correct", {"verdict": f"forfeit-{ids(campaign)['Red']}"})
    assert rows(campaign, "battles", "result", "score", member="Kai") == [("win", None)]


def test_the_organiser_corrects_a_score_and_writes_down_a_members_game(campaign, screen):
    red, blue = ids(campaign).values()
    campaign.report("Kai", scores={"Red": 12, "Blue": 8})
    battle = next(each for each in campaign.state.battles.values() if each.played)
    desk = screen().open("organiser", "battles")
    desk.press("pick", {"battle": str(battle.id)})
    assert "lower score" in str(desk.attempt("correct", {"verdict": f"won-{blue}"})["problem"])
    desk.press("correct", {"verdict": f"won-{blue}", f"score-{red}": "8", f"score-{blue}": "12"})
    assert rows(campaign, "battles", "result", "score", member="Kai") == [("loss", 8)]

    campaign.organiser.set_house_rules(scores=True)
    desk.press("start", tab="recorded")
    sides = {"player-0": str(red), "player-1": str(blue), "points-0": "500", "points-1": "500"}
    desk.press("preview", sides, purpose="recorded")
    lea = str(person(campaign.state, "Lea")[1])
    desk.press("save", {"member-0": lea, "winner": "draw", "score-0": "10", "score-1": "10"})
    assert rows(campaign, "battles", "member", "score", kind="recorded") == [("Lea", 10), ("Blue", 10)]


def test_a_member_is_renamed_sent_away_and_taken_back_on_screen(campaign, screen, phone):
    kai = person(campaign.state, "Kai")[1]
    desk = screen().open("organiser", "people")
    desk.press("change_member", {"name": "<Kay>", "race": "Orks"}, member=kai)
    assert "<Kay> (Red)" in phone("<Kay>").text
    assert "<Kay>" not in desk.client.html
    desk.press("remove_member", member=kai)
    assert not phone("<Kay>").controls("answer")
    desk.press("add_member", name="<Kay>")
    assert phone("<Kay>").controls("answer")

    lea = phone("Lea").open("armies")
    assert lea.controls("add")
    lea.press("choose_player", {"player": str(kai)})
    assert "<Kay> I" in lea.text
    assert not lea.controls("add")


def test_a_score_is_entered_from_paper(server, screen, tmp_path):
    with club(tmp_path / "paper", phase="challenges", scores=True) as campaign:
        server.open(keeper_of(campaign))
        campaign.organiser.add_battle(["Ann", "Boris"], points=1000)
        campaign.organiser.add_battle(["Ann", "Clara"], points=1000)
        campaign.organiser.go_to(1, "battles")
        battle, boris = min(campaign.state.battles), ids(campaign)["Boris"]
        desk = screen().open("organiser", "turn")
        cells = {f"verdict-{battle}": f"won-{boris}", f"scores-{battle}": "five"}
        assert "15-5" in str(desk.attempt("enter", cells)["problem"])
        desk.press("enter", cells | {f"scores-{battle}": "6 : 14"})
        drawn = {"draw": True, "scores": {"Ann": 11, "Clara": 9}}
        campaign.organiser.enter_paper(results={("Ann", "Clara"): drawn}, fill_in=True)
        assert rows(campaign, "battles", "score") == [(6,), (14,), (11,), (9,)]
