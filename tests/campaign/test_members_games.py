"""A member's game is his own: his race counts in it, and he is the one who is waited for."""

import pytest

from campaign_kit.publish.battle_sheet import battle_sheet
from campaign_kit.words import say
from tests.campaign.club import club, quiet_tables


@pytest.fixture
def campaign(tmp_path):
    """The empires are Dwarfs, whom this club gives 50 points."""
    with club(tmp_path / "club", phase="challenges") as campaign:
        quiet_tables(campaign)
        campaign.organiser.set_row("races", "Dwarfs", effects="points_each_battle 50")
        campaign.organiser.set_row("races", "Orcs & Goblins", effects="points_each_battle 200")
        campaign.organiser.add_member("Ann", "Lea")
        yield campaign


def kai_plays(campaign, race):
    campaign.organiser.add_member("Ann", "Kai", race=race)
    campaign.organiser.add_battle(["Ann", "Boris"], points=1000)
    campaign.organiser.go_to(phase="battles")
    campaign.organiser.assign_member(1, "Kai")


@pytest.mark.parametrize(("race", "fielded"), [("", 1050), ("Orcs & Goblins", 1200), ("Orks", 1000)])
def test_he_fields_his_own_races_points(campaign, race, fielded):
    kai_plays(campaign, race)
    assert campaign.battles[-1].fielded == {"Ann": fielded, "Boris": 1050}


@pytest.mark.parametrize(
    ("empire", "race", "rerolls"), [("Dwarfs", "Vampire Counts", True), ("Vampire Counts", "Kislev", False)]
)
def test_his_fallen_hero_rolls_by_his_race_and_the_sheet_says_so(campaign, empire, race, rerolls):
    campaign.organiser.set_player("Ann", race=empire)
    kai_plays(campaign, race)
    (battle,) = campaign.state.battles.values()
    remarks = [say(each.name) for each in battle_sheet(campaign.state, battle).sides[0].remarks]
    assert ("Vampire Counts" in remarks) == rerolls
    campaign.report(draw=True, heroes_lost=campaign.state.heroes[battle.sides[0].heroes[0]].name)
    campaign.do(campaign.seat("Kai").pending[0].options[0], dice=[1])
    assert any(step.kind == "keep_or_reroll" for step in campaign.state.steps.values()) == rerolls


def test_he_is_waited_for_by_name_until_he_leaves(campaign, tmp_path):
    kai_plays(campaign, "")
    assert campaign.waiting_for == ["Kai", "Boris"]
    assert "Waiting for: Kai, Boris" in campaign.export(tmp_path / "post.txt").read_text(encoding="utf-8")
    campaign.organiser.add_member("Ann", "Max")
    campaign.organiser.remove_member("Kai")
    assert campaign.waiting_for == ["Ann", "Boris"]


def test_the_chronicle_gives_his_score_once_with_the_battle(campaign, tmp_path):
    kai_plays(campaign, "")
    campaign.report("Kai", scores={"Kai": 7171, "Boris": 3})
    assert campaign.export(tmp_path / "war.html").read_text(encoding="utf-8").count("7171") == 1
