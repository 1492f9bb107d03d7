"""A result is put right on screen, and what would be lost is asked about first."""

import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign
from campaign_kit.storage.setup_files import write_setup
from tests.browser.playing import now, tap_hex
from tests.campaign.club import cell
from tests.campaign.realms import realms
from tests.campaign.test_correction_ends import halt

LAND = {"Ann": "A1:capital A2 A3", "Boris": "C1:capital C2 C3 B2"}


def score(tab, campaign, *figures):
    for player, figure in zip(campaign.state.players, figures, strict=True):
        tab.page.locator(f"[name=score-{player}]").fill(str(figure))


@pytest.mark.parametrize("phone", [False, True])
def test_a_battles_card_leads_to_its_correction_and_one_press_returns_the_hex(
    serve, open_tab, tmp_path, phone
):
    served = serve(campaign := realms(tmp_path / "club", LAND, "conquest", scores=True))
    campaign.draw_pairs()
    tab, size = open_tab(served.url(), phone=phone), "phone" if phone else "laptop"
    score(tab, campaign, 76, 50)
    tab.press(tab.button("A draw"))
    expect(tab.page.locator("dialog.question")).to_contain_text("yet the result is a draw")
    tab.screenshot(f"odd-score-{size}", full_page=False)
    tab.press(tab.button("Cancel"))
    tab.press(now(tab).locator("form .primary", has_text="Ann"))
    campaign.choose("A4"), campaign.choose("B2")

    tab.press(tab.page.locator("nav.tabs").first.get_by_role("button", name="Battles"))
    tab.press(tab.button("Correct"))
    score(tab, campaign, 70, 50)
    tab.page.keyboard.press("Tab")
    expect(tab.page.locator("#correcting")).to_contain_text("Ann took B2 from Boris")
    tab.screenshot(f"correcting-{size}")
    tab.press(tab.button("Correct the battle"))
    expect(tab.button("Undo the correction")).to_be_visible()
    expect(tab.button("Return it")).to_be_in_viewport(ratio=1)
    tab.screenshot(f"corrected-{size}", full_page=False)
    tab.page.reload()
    expect(tab.settle().page.locator(".dash-tasks")).to_contain_text("Ann took B2 from Boris")
    tab.screenshot(f"to-settle-{size}", full_page=False)
    assert not tab.scrolls_sideways()
    tab.press(tab.button("Return it"))
    expect(tab.page.locator(".dash-tasks")).to_have_count(0)
    assert cell(campaign, "hexes", "owner", hex="B2") == "Boris"


@pytest.mark.parametrize("phone", [False, True])
def test_an_early_victory_hides_what_is_open_and_a_return_brings_it_back(serve, open_tab, tmp_path, phone):
    served = serve(campaign := halt(tmp_path / "club"))
    tab, size = open_tab(served.url(), phone=phone), "phone" if phone else "laptop"
    campaign.organiser.correct_battle(1, grade="Narrow win")
    expect(tab.page.locator(".dash-tasks")).to_contain_text("Ann took A10")
    expect(tab.page.get_by_text("Waiting for")).to_have_count(0)
    tab.screenshot(f"halted-{size}")
    tab.press(tab.button("Return it"))
    expect(now(tab)).to_contain_text("Boris")
    tab.screenshot(f"resumed-{size}")
    assert not tab.scrolls_sideways()


def test_one_tap_on_a_mine_builds_nothing_and_a_yes_does(serve, open_tab, tmp_path):
    land = {"Ann": "A1:capital A2:mine", "Boris": "C1:capital C2 C3"}
    served = serve(campaign := realms(tmp_path / "club", land, picks=False, revenue=False, pairing="drawn"))
    campaign.draw_pairs(), campaign.report("Ann")
    tab = open_tab(served.url("Ann"), phone=True)
    tap_hex(tab, "A2")
    tab.press(now(tab).locator(".now-foes .primary"))
    expect(tab.page.locator("dialog.question")).to_contain_text("destroys the mine at A2")
    assert cell(campaign, "hexes", "building", hex="A2") == "mine"
    tab.confirm()
    assert cell(campaign, "hexes", "building", hex="A2") == "fortress"


def test_a_new_map_leaves_nothing_unsent(serve, open_tab, tmp_path):
    served = serve(Campaign.create(tmp_path / "club", ["Ann", "Boris"], system="conquest", seed=1))
    tab = open_tab(served.url())
    tab.press(tab.button("Organiser"))
    tab.press(tab.page.locator("[data-do=open_section]", has_text="Map"))
    tab.press(tab.button("Size"))
    tab.page.locator("[name=columns]").fill("12")
    tab.press(tab.button("Draw a new map")).confirm()
    expect(tab.page.locator("[name=columns]")).to_have_value("12")
    tab.screenshot("new-map")
    tab.press(tab.button("Log"))
    expect(tab.page.locator(".unsent")).to_have_count(0)


@pytest.mark.usefixtures("machine_home")
def test_a_set_up_file_outlives_a_reload_and_is_missed_aloud_after_a_restart(serve, open_tab, tmp_path):
    with Campaign.create(tmp_path / "old", ["X", "Y"], system="conquest", house_rules={"rounds": 9}) as old:
        setup = write_setup(old.state, old.folder)
    tab = open_tab((served := serve(None)).url())
    tab.press(tab.button("New campaign"))
    tab.press("[data-key=own] > summary")
    tab.upload("[name=setup]", "ours.setup.json", setup)
    tab.press("[data-key=list] > summary")
    tab.page.locator("[name=list_0]").fill("Ann, Boris, Clara, Dmitri, Eve")
    tab.press("[data-do=add_listed]")
    tab.page.reload()
    expect(tab.settle().page.locator("[name=rule_rounds]")).to_have_value("9")
    expect(tab.page.get_by_text("ours.setup.json")).to_be_visible()
    served.restart()
    tab.reloaded()
    expect(tab.page.get_by_text("before the program was restarted")).to_be_visible()
    tab.screenshot("file-lost")
    tab.upload("[name=setup]", "ours.setup.json", setup)
    tab.button("Start the campaign").click()
    tab.reloaded()
    assert (len(served.campaign.state.players), served.campaign.state.rules.rounds) == (5, 9)
