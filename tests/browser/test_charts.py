from random import Random

import pytest
from playwright.sync_api import expect

from campaign_kit.analysis.simulation import bot_players
from campaign_kit.keeper.new import create_store
from tests.helpers import bot_move, campaign_in

HOSTILE = "</script><img src=x onerror=nope()>"


@pytest.mark.parametrize(("phone", "language", "title"), [(False, "en", "Charts"), (True, "ru", "Графики")])
def test_the_charts_fit_the_screen_and_follow_play(serve, open_tab, tmp_path, phone, language, title):
    players = {HOSTILE: "Skaven", **bot_players(7, 1)}
    campaign, random = campaign_in(create_store(tmp_path / "c", players, seed=1, durable=False)), Random(1)
    while campaign.state.turn < 7:
        bot_move(campaign, random)
    tab = open_tab(serve(campaign).url(), phone=phone, language=language)
    tab.press(tab.button(title))
    expect(tab.page.locator(".ck-chart .ck-note")).to_have_count(6)
    expect(tab.page.locator(".ck-ends")).to_contain_text(HOSTILE)
    assert not tab.scrolls_sideways()
    tab.screenshot(f"charts-{language}")
    turns = tab.page.locator(".ck-lines .ck-axis span")
    expect(turns.first).to_have_text("6")
    while campaign.state.turn < 8:
        bot_move(campaign, random)
    expect(turns.first).to_have_text("7")
