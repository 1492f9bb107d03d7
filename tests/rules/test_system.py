"""A game that has nothing of Badlands is played, overruled, saved, shown and exported by the same code."""

from dataclasses import replace
from random import Random

import pytest

from campaign_kit import Campaign, CampaignError
from campaign_kit.analysis.simulation import bot_move, play_out
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.core.dice import D66
from campaign_kit.rules.core.system import SYSTEMS, register
from campaign_kit.ui.server import Server
from tests.helpers import keeper_of
from tests.rules.skirmish import SKIRMISH, SkirmishRules
from tests.ui.clients import Client
from tests.ui.screens import Screen

PLAYERS = {"Ann": "Dwarfs", "Boris": "Bretonnia", "Clara": "Dwarfs", "Dmitri": "Skaven"}


@pytest.fixture
def campaign(tmp_path):
    """In its second turn."""
    register(SKIRMISH)
    create_store(tmp_path / "club", PLAYERS, seed=1, system="skirmish", durable=False).close()
    with Campaign.open(tmp_path / "club") as campaign:
        random = Random(1)
        while campaign.turn < 2:
            bot_move(keeper_of(campaign), random)
        yield campaign
    del SYSTEMS["skirmish"]


def test_bots_play_it_to_its_own_victory(campaign):
    *_, last = play_out(campaign.state, 1)
    state = last.state
    assert state.clock.over and {len(state.empire(each)) for each in state.clock.winners} == {10}
    assert not state.armies and not state.heroes and not state.clock.citadel


def test_it_has_its_own_options_which_are_saved_and_switch_its_parts_off(campaign):
    assert campaign.state.has("sieges") and not campaign.state.has("heroes")
    campaign.organiser.set_house_rules(sieges=False)
    with pytest.raises(CampaignError, match="finales"):
        campaign.organiser.set_house_rules(finales=True)
    campaign.close()
    with Campaign.open(campaign.folder) as again:
        assert again.state == campaign.state and again.state.rules == SkirmishRules(sieges=False)
        assert not again.state.has("sieges")
        again.undo()
        assert again.state.has("sieges")


def test_the_organiser_overrules_it_and_is_refused_what_it_lacks(campaign):
    organiser = campaign.organiser
    organiser.close_phase()
    organiser.go_to(7)
    assert (campaign.turn, campaign.phase, len(campaign.pending)) == (7, "battles", 2)
    organiser.remove_player("Dmitri")
    organiser.add_player("Eve", "Dwarfs")
    assert "Eve places a capital" in [each.prompt for each in campaign.pending]
    with pytest.raises(CampaignError, match="movement"):
        organiser.go_to(7, "movement")
    with pytest.raises(CampaignError, match="extra_army"):
        organiser.add_effect("Ann", "extra_army")
    organiser.end_campaign("Ann")
    assert not campaign.pending


@pytest.mark.parametrize("ending", ["html", "svg", "txt"])
def test_it_is_exported(campaign, tmp_path, ending):
    assert "Boris" in campaign.export(tmp_path / f"out.{ending}").read_text(encoding="utf-8")


def test_every_tab_and_section_is_drawn(campaign, tmp_path, caplog):
    server = Server(keeper_of(campaign), home=tmp_path / "home", port=0)
    screen = Screen(Client(server.organiser_url))
    try:
        assert "Challenges Battles" in screen.text and "Citadel" not in screen.text
        for handler in ("open_tab", "open_section"):
            tabs = [values["tab"] for _, values, _ in screen.controls(handler)]
            assert len(tabs) > 5 and "orders" not in tabs
            for tab in tabs:
                screen.press(handler, tab=tab)
    finally:
        screen.client.socket.shutdown()
        server.stop()
    assert not caplog.records


def test_two_games_cannot_mean_different_things_by_one_name():
    with pytest.raises(ValueError, match="victor"):
        register(replace(SKIRMISH, tables={"victor": D66}))
    assert "skirmish" not in SYSTEMS


def test_a_campaign_of_an_unknown_game_is_refused_by_name(campaign, monkeypatch):
    campaign.close()
    with monkeypatch.context() as patch, pytest.raises(CampaignError, match="skirmish"):
        patch.delitem(SYSTEMS, "skirmish")
        Campaign.open(campaign.folder)
