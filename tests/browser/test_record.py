from playwright.sync_api import expect

from tests.browser.playing import now
from tests.browser.test_organiser_battles import go
from tests.ui.screens import ids, play_until


def test_a_hand_over_a_leaver_and_a_forgotten_mine_on_screen(served, open_tab):
    campaign, organiser = served.campaign, served.campaign.organiser
    play_until(campaign, 1, "citadel")
    first, *_ = mines = campaign.state.built(campaign.state.smallest_first()[0].id, None)[:2]
    organiser.record_battle({"Ann": 2200, "Clara": 2050}, winner="Clara", turn=3)
    organiser.go_to(turn=5)
    play_until(campaign, 6, "battles")
    organiser.hand_over("Clara", "Zoe", race="Lizardmen")
    organiser.add_battle([["Ann", "Boris"], ["Zoe", "Dmitri"]], points=1000, bonus={"Ann": 1000})
    organiser.set_hex(mines, owner="Ann", building="mine")

    tab = go(open_tab(served.url()), "organiser", "turn")
    tab.choose("#rolling [name=player]", label="Ann")
    tab.page.fill("#rolling [name=dice]", "3")
    tab.press(tab.button("Roll now"))
    expect(tab.page.locator("body")).to_contain_text("Give one die for each")
    tab.screenshot("record-rolling")
    tab.choose("#rolling [name=mine]", first).press(tab.button("Roll now"))
    assert campaign.frames["mines"].select("hex", "roll").row(-1) == (first, 3)

    phone = go(open_tab(served.url("Zoe"), phone=True), "battles")
    expect(phone.page.locator(".battles")).to_contain_text("the team's cut from 3000 to 2500")
    phone.press('summary:has-text("Turn 3")')
    expect(phone.page.locator('[data-key="turn-3"]')).to_contain_text("Ann v Clara")
    expect(phone.page.locator('[data-key="turn-3"]')).not_to_contain_text("Zoe")
    assert not phone.scrolls_sideways()
    phone.screenshot("record-battles")

    organiser.remove_player("Dmitri")
    go(tab, "charts")
    expect(tab.page.locator(".ck-lines")).not_to_contain_text("Dmitri")
    expect(tab.page.locator(".ck-matrix")).to_contain_text("Clara")
    tab.screenshot("record-charts")

    organiser.place_army("Zoe I", campaign.state.empire(ids(campaign)["Dmitri"])[0])
    organiser.go_to(12, "expeditions")
    organiser.set_hex(campaign.state.empire(ids(campaign)["Dmitri"])[0], building=None)
    while campaign.pending[0].player != "Zoe":
        campaign.stay()
    campaign.seize("Zoe I")
    phone.press(phone.button("Your move"))
    expect(now(phone)).to_contain_text("Zoe does it, since Dmitri has left")
    phone.screenshot("record-leaver")
    organiser.end_campaign()
    organiser.set_hex([name for name, place in campaign.state.hexes.items() if not place.owner], owner="Zoe")
    expect(tab.press(tab.button("Map")).page.locator("h2", has_text="Zoe")).to_be_visible()
    tab.screenshot("record-winner")
