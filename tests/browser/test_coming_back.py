"""The organiser's plans and sites come back after a reload, a Take back and an undo."""

from playwright.sync_api import expect

from tests.campaign.club import club


def test_a_site_and_a_battle_plan_come_back(serve, open_tab, tmp_path):
    campaign = club(tmp_path / "club", 3, phase="challenges")
    tab = open_tab(serve(campaign).url())
    page = tab.page

    def reload():
        page.reload()
        tab.settle()

    tab.press(tab.button("Organiser")).press("[data-do=open_section][data-values*=map]")
    tab.press("[data-do=pick_tool][data-values*=sites]").press('#organiser [data-hex="E5"]')
    name = page.locator("#tool [name=name]")
    name.fill("The Old Mill")
    effect = page.locator("#tool [name=effect-0]")
    (picked,) = effect.select_option(index=1)
    reload()
    tab.screenshot("site-back", full_page=False)
    expect(name).to_have_value("The Old Mill")
    expect(effect).to_have_value(picked)
    tab.press('#organiser [data-hex="E6"]')
    expect(name).to_have_value("")
    tab.press('#organiser [data-hex="E5"]')
    expect(name).to_have_value("The Old Mill")

    tab.press("[data-do=open_section][data-values*=battles]").press(tab.button("Three-way"))
    for place, player in enumerate(("Ann", "Boris", "Clara")):
        tab.choose(f"#planner [name=player-{place}]", label=player)
    points, bonus = (page.locator(f"#planner [name={each}]") for each in ("points", "bonus-2"))
    points.fill("1250")
    bonus.fill("100")
    tab.press(tab.button("Add the battle"))
    assert len(campaign.battles) == 1
    expect(points).to_have_value("")
    tab.press("#planner [data-do=take_back]")
    expect(points).to_have_value("1250")
    tab.press(tab.button("Add the battle"))
    reload()
    tab.press(tab.button("Undo"))
    tab.screenshot("plan-undone")
    expect(points).to_have_value("1250")
    expect(bonus).to_have_value("100")
