import pytest
from playwright.sync_api import expect

from campaign_kit.replies.telling import in_tray
from tests.browser.test_send_out import page_of
from tests.helpers import bots_play, campaign_in
from tests.rules.drawn import store_on


@pytest.fixture
def club(tmp_path):
    with campaign_in(store_on(tmp_path / "club", "regions", "badlands", citadel=False)) as campaign:
        bots_play(campaign, lambda _: not campaign.state.setting_up)
        campaign.organiser.place_army("Ann I", "Dunmore")
        yield campaign


def test_a_place_that_is_tapped_on_a_players_page_is_read_back(club, open_tab, tmp_path):
    tab = open_tab(phone=True)
    tab.page.goto(page_of(club, "Ann", tmp_path))
    army = tab.page.locator("[data-opening^='army I ']").first
    army.locator(".spot[data-pick*='John']").click()
    written = tab.page.locator("#written")
    expect(written).to_have_value("Ann, turn 1\narmy I (for turn 1): to “St. John's Wood”")
    tab.screenshot("named-page")
    club.organiser.take_replies(written.input_value(), play=False)
    (order,) = in_tray(club.state)
    assert order.status == "read" and '"R3"' in order.meaning


def test_the_paper_grid_shows_and_offers_names(club, serve, open_tab):
    served = serve(club)
    for phone in (False, True):
        tab = open_tab(served.url(), phone=phone)
        tab.press(tab.page.locator("[data-do=open_tab]", has_text="Organiser"))
        tab.press(tab.page.locator("[data-do=open_section]", has_text="Turn"))
        cell = tab.page.get_by_placeholder("Dunmore").first
        cell.scroll_into_view_if_needed()
        assert cell.evaluate("field => field.list.options.length") == 12
        assert not tab.scrolls_sideways()
        tab.screenshot(f"named-paper-{'phone' if phone else 'laptop'}", full_page=False)
