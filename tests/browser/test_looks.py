import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign
from campaign_kit.analysis.demos import demo_in
from tests.browser.test_accessibility import serious


def test_a_change_of_look_repaints_every_tab_and_can_be_undone(served, open_tab):
    organiser, phone = open_tab(served.url()), open_tab(served.url("Ann"), phone=True)
    expect(phone.page.locator("#ck-capital")).to_be_attached()
    organiser.press(organiser.page.locator("[data-do=open_tab]", has_text="Organiser"))
    organiser.press("#calendar [name=look][value=stars]")
    organiser.press("#calendar form[data-do=describe] button.button:not([type=button])")
    expect(phone.page.locator("#ck-stars-capital")).to_be_attached()
    expect(phone.page.locator("body")).to_have_css("background-color", "rgb(7, 10, 23)")
    organiser.screenshot("look-chosen")
    assert serious(organiser, "organiser") == []
    served.campaign.undo()
    expect(phone.page.locator("#ck-capital")).to_be_attached()
    expect(phone.page.locator("body")).to_have_css("background-color", "rgb(233, 220, 192)")


@pytest.mark.parametrize(("look", "label"), [("stars", "among the stars"), ("plain", "on a staff map")])
def test_the_start_page_opens_a_readable_demo_in_each_look(serve, open_tab, look, label):
    tab = open_tab(serve(None).url())
    tab.screenshot("start-demos")
    tab.button(f"A demo {label}").click()
    expect(tab.page.locator(f"#ck-{look}-capital")).to_be_attached()
    tab.settle().screenshot(f"demo-{look}")
    assert serious(tab, look) == []


def test_a_dark_battle_sheet_prints_in_dark_ink_on_white(serve, open_tab, tmp_path):
    demo_in("stars", tmp_path / "demo", "en").close()
    page = open_tab(serve(Campaign.open(tmp_path / "demo")).url()).page
    page.goto(page.get_by_role("link", name="Open the battle sheet").first.evaluate("link => link.href"))
    expect(page.locator("h1")).to_have_css("color", "rgb(230, 235, 248)")
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_have_css("color", "rgb(31, 38, 44)")
    for ground in ("body", ".paper"):
        expect(page.locator(ground)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
