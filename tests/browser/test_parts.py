"""An organiser leaves parts of the game out, in mid-campaign, and takes it back."""

from playwright.sync_api import expect

from campaign_kit import Campaign
from tests.helpers import bots_play

OFF = ("citadel", "events", "mines", "seasonal", "heroes", "home_guard")


def test_parts_are_folded_away_and_leave_every_open_tab_when_switched_off(serve, open_tab, tmp_path):
    served = serve(Campaign.create(tmp_path / "club", {"Ann": "Skaven", "Boris": "Dwarfs"}, seed=1), lan=True)
    bots_play(served.campaign, lambda each: each.phase == "events")
    tab, phone = open_tab(served.url()), open_tab(served.url("Ann"), phone=True, language="ru")
    expect(phone.page.locator(".now-phases")).to_contain_text("Цитадель")
    tab.press(tab.button("Organiser"))
    tab.press(tab.button("House rules"))
    expect(tab.page.locator("[name=rule_armies]")).to_be_hidden()
    tab.page.get_by_text("Leave parts of the game out").click()
    for name in OFF:
        tab.page.check(f"[name=rule_{name}][value=False]")
    tab.page.check("[name=rule_move][value='1']")
    tab.page.fill("[name=rule_armies]", "1")
    tab.screenshot("parts-form")
    tab.press("#house-rules .club-rules-foot button.primary")
    expect(tab.page.locator("dialog.question")).to_contain_text("Ann III")
    tab.confirm()

    expect(phone.page.locator(".now-phases")).not_to_contain_text("Цитадель")
    expect(phone.page.locator(".dash-when")).to_have_text("Ход 1 из 12 · Ann")
    assert len(served.campaign.state.armies_of(min(served.campaign.state.players))) == 1
    assert not phone.scrolls_sideways()
    phone.screenshot("parts-phone")

    tab.press("#house-rules .org-outcome button")
    expect(phone.page.locator(".now-phases")).to_contain_text("Цитадель")
    assert served.campaign.state.rules.armies == 3
