"""The Map tab on a phone, in the browser's own bars: less height than the screen has."""

import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign
from campaign_kit.rules.badlands.actions import Move
from campaign_kit.rules.core.actions import ChooseHex
from tests.browser.conftest import PLAYERS
from tests.browser.playing import GLOWING, form_on_show, now, play_one
from tests.browser.test_accessibility import serious
from tests.helpers import bots_play

WINDOW = {"width": 375, "height": 700}


def edges(locator):
    return locator.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def answered_by_tapping(campaign):
    options = campaign.pending[0].options
    return campaign.phase != "setup" and isinstance(options[0], Move | ChooseHex)


@pytest.mark.parametrize(("system", "language"), [("badlands", "ru"), ("conquest", "en")])
def test_a_players_task_and_the_map_share_the_first_screen(serve, open_tab, tmp_path, system, language):
    campaign = Campaign.create(tmp_path / "club", PLAYERS, system=system, seed=1)
    served = serve(bots_play(campaign, answered_by_tapping))
    tab = open_tab(phone=True, language=language)
    page = tab.page
    page.set_viewport_size(WINDOW)
    tab.goto(served.url(campaign.pending[0].player))
    expect(page.locator(GLOWING).first).to_be_attached()
    tab.screenshot(f"phone-{system}", full_page=False)
    tab.screenshot(f"phone-{system}-whole")

    assert len({each["top"] for each in edges(page.locator("[data-do=open_tab]"))}) == 1
    task, ground, buttons, rest = (
        edges(page.locator(part))[0] for part in (".now-task", ".hex-map .frame", ".controls", ".now-rest")
    )
    assert task["bottom"] <= ground["top"] < ground["bottom"] <= min(rest["top"], WINDOW["height"])
    assert ground["right"] <= buttons["left"] or ground["bottom"] <= buttons["top"]
    assert not tab.scrolls_sideways() and serious(tab, system) == []

    revision, form = campaign.revision, form_on_show(tab)
    assert play_one(tab) == form and campaign.revision == revision + 1 and tab.presses == 1

    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    tab.screenshot(f"phone-{system}-scrolled", full_page=False)
    tab.press(".dash-banner")
    expect(now(tab).locator("h2")).to_be_in_viewport()

    last = page.locator("[data-do=open_tab]").last
    tab.press(last)
    page.reload()
    tab.settle().screenshot(f"phone-{system}-last-tab", full_page=False)
    expect(last).to_be_in_viewport(ratio=0.95)
