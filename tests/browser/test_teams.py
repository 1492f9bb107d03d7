from playwright.sync_api import expect

from tests.browser.playing import now
from tests.browser.test_accessibility import serious
from tests.campaign.club import club, quiet_tables, rows


def test_a_club_sets_up_teams_and_scores_and_a_member_reports_from_her_phone(
    serve, open_tab, tmp_path, monkeypatch
):
    monkeypatch.setattr("campaign_kit.ui.server.lan_addresses", lambda: ["127.0.0.1"])
    campaign = club(tmp_path / "club", phase="challenges")
    quiet_tables(campaign)
    campaign.organiser.set_site("B3", "The Great Town", worth=10)
    served = serve(campaign, lan=True)
    host = open_tab(served.url())
    page = host.page
    host.press(host.button("Organiser"))

    host.press(host.button("House rules"))
    page.get_by_label("A score for each side").check()
    host.press("#rule-tie_breaks > summary")
    page.select_option("[name=rule_tie_breaks_0]", "wins")
    page.select_option("[name=rule_tie_breaks_1]", "between")
    host.screenshot("teams-rules")
    host.press(host.button("Change the rules"))
    assert campaign.state.rules.tie_breaks == ("wins", "between")

    host.press(host.button("People"))
    host.press("#members > summary")
    for name, race in (("Kai", "Skaven"), ("Lea", ""), ("boris", "")):
        page.fill("#add-member [name=name]", name)
        page.fill("#add-member [name=race]", race)
        host.press(host.button("Add a member"))
    expect(page.locator("#add-member")).to_contain_text("already called")
    host.press("#alliances > summary")
    page.fill("#add-alliance [name=name]", "Order")
    for name in ("Ann", "Clara"):
        page.locator("#add-alliance").get_by_label(name, exact=True).check()
    host.press(host.button("Form the alliance"))
    host.screenshot("teams-people")
    assert serious(host, "teams-people") == []

    host.press(host.button("Phones and backups"))
    host.press(page.locator("#phones button", has_text="Lea"))
    host.screenshot("teams-links")
    lea = open_tab(page.locator("#code code").inner_text(), phone=True)

    host.press(host.button("Tables"))
    host.press(host.button("Rewards by margin"))
    host.press(host.button("Add a row"))
    page.fill(".tables-editor [name=margin]", "10")
    page.fill(".tables-editor [name=name_en]", "Rout")
    page.select_option(".tables-editor [name=effect-0]", "take_hex")
    page.locator("[name=effect-0-words][value=beaten]").check()
    host.screenshot("teams-margins")
    assert serious(host, "teams-margins") == []
    host.press(host.button("Save"))

    campaign.organiser.add_battle(["Ann", "Boris"], points=1000)
    campaign.organiser.go_to(1, "battles")
    mine, theirs = (now(lea).get_by_label(f"Score: {name}") for name in ("Ann", "Boris"))
    expect(now(lea).get_by_label("Playing for Ann").locator("option:checked")).to_have_text("Lea")
    mine.fill("15")
    victory = now(lea).locator("form .now-roll .primary").first
    lea.press(victory)
    expect(now(lea)).to_contain_text("Type this side's score.")
    theirs.fill("5")
    lea.screenshot("teams-report-phone")
    assert serious(lea, "teams-report-phone") == []
    lea.press(victory)
    assert rows(campaign, "battles", "member", "score", "result") == [
        ("Lea", 15, "win"),
        ("Boris", 5, "loss"),
    ]
    assert any("a hex to take" in each.prompt for each in campaign.pending)
    expect(lea.page.locator(".dash-members tr.lit td.number")).to_have_text(["1", "1", "0", "0"])
    expect(lea.page.locator(".dash-alliances td.number").first).to_have_text("23")
    assert not lea.scrolls_sideways()
    lea.screenshot("teams-standings-phone")
    assert serious(lea, "teams-standings-phone") == []

    lea.press(lea.button("Armies"))
    expect(lea.page.locator(".armies h2", has_text="Lea I")).to_be_visible()
    lea.screenshot("teams-roster-phone")
    host.press(host.button("Battles").first)
    host.choose(page.get_by_label("Playing for Ann"), label="Kai")
    expect(page.locator(".battles-card h3")).to_contain_text("Kai (Ann)")
    host.screenshot("teams-battles")
    wall = open_tab(served.url(view="projector"), language="ru")
    expect(wall.page.locator(".wall-people")).to_contain_text("Kai 1–0–0")
    wall.screenshot("teams-projector")

    campaign.organiser.remove_member("Lea")
    expect(lea.page.locator(".dash-when")).not_to_contain_text("Lea")
