import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import serious
from tests.browser.test_organiser_position import section, stroke, tool
from tests.campaign.club import club


def add(tab, part, name, **fields):
    tab.press(f"#own-{part} summary")
    form = tab.page.locator(f"#own-{part} form").last
    for field, value in {"name": name, **fields}.items():
        form.locator(f"[name={field}]").fill(value)
    tab.press(form.get_by_role("button", name="Add"))
    expect(tab.page.locator(f"#own-{part} summary")).to_contain_text(name)


@pytest.mark.long
def test_an_organiser_makes_the_clubs_own_things_and_a_phone_plays_with_them(serve, open_tab, tmp_path):
    served = serve(club(tmp_path / "club"))
    campaign, tab = served.campaign, open_tab(served.url())
    page, phone = tab.page, open_tab(served.url("Ann"), phone=True, language="ru")
    section(tab, "own")
    tab.press("#own-sizes summary")
    page.fill("[name=points_0]", "750")
    tab.press("#own-sizes .primary")
    add(tab, "counters", "gold")
    add(tab, "buildings", "monument", worth="2")
    add(tab, "marks", "fortified")
    add(tab, "tables", "Scenarios", results="Battleline\nAmbush\n\nWatchtower")
    tab.press("#own-names summary")
    relics = page.locator("#own-names form").first
    relics.locator("[name=en_0]").fill("shard")
    tab.press(relics.get_by_role("button"))
    expect(relics.locator(".problem")).to_contain_text("every form")
    forms = {"en_1": "shards", "ru_0": "осколок", "ru_1": "осколка", "ru_2": "осколков", "ru_3": "осколки"}
    for field, form in forms.items():
        relics.locator(f"[name={field}]").fill(form)
    tab.press(relics.get_by_role("button"))
    expect(phone.page.locator("#standings thead")).to_contain_text("Осколки")
    tab.screenshot("own-section")
    assert serious(tab, "own-section") == []

    section(tab, "position")
    tab.press("[data-do=pick_tool][data-values*=lands]")
    for brush, where in (("monument", "B3"), ("fortified", "B3"), ("fortified", "F2")):
        if tool(tab, re.compile(f"^{brush}$")).get_attribute("aria-pressed") == "false":
            tab.press(tool(tab, re.compile(f"^{brush}$")))
        stroke(tab, where)
    expect(phone.page.locator('use[href="#ck-own-shield"]')).to_have_count(2)
    tab.screenshot("own-marks")
    assert serious(tab, "own-marks") == []
    tab.press(tab.button("Counters"))
    page.get_by_label("Ann: gold").fill("+50")
    page.keyboard.press("Enter")
    expect(phone.page.locator("#standings tr.lit td.number")).to_have_text(["1", "8", "7", "0", "50"])

    campaign.organiser.add_battle(["Ann", "Boris"], hex="B3")
    campaign.organiser.go_to(phase="battles")
    expect(phone.page.locator("#now h2")).to_contain_text("Scenarios")
    phone.screenshot("own-roll-phone")
    phone.press("#now [data-key=typed-dice] summary")
    phone.page.fill("[name=dice]", "4")
    phone.press("#now form[data-do=type_dice] button")
    expect(phone.page.locator("#now .notice")).to_contain_text("Scenarios: Ambush")
    phone.press(phone.page.get_by_text("Другой размер этой битвы"))
    phone.page.fill("[name=size]", "1000")
    phone.press("#now form[data-do=resize] button")
    expect(phone.page.locator(".now-sum b")).to_have_text(["1000", "1000"])
    phone.screenshot("own-report-phone")
    assert not phone.scrolls_sideways()

    tab.press("[data-do=open_tab][data-values*=tables]")
    tab.press(tab.button("Scenarios (D6)"))
    tab.press(page.get_by_role("button", name="Edit: Ambush"))
    tab.choose("[name=effect-0]", label="Gain or lose: Gold")
    page.fill("[name=effect-0-amount]", "25")
    tab.screenshot("own-table")
    tab.press(tab.button("Save"))
    assert "counter 25 gold" in (campaign.folder / "tables" / "Scenarios (D6).csv").read_text("utf-8")

    small = open_tab(served.url(), phone=True, language="ru")
    section(small, "own")
    for part in ("sizes", "buildings", "tables", "names"):
        small.press(f"#own-{part} summary")
    small.screenshot("own-section-phone")
    assert not small.scrolls_sideways()
