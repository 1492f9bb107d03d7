import zipfile

import pytest
from playwright.sync_api import expect

from campaign_kit import simulate
from tests.browser.driving import PHONE
from tests.browser.test_accessibility import serious
from tests.campaign.club import club as new_club
from tests.helpers import bots_play
from tests.publish.test_dispatch import sent

CLIPBOARD = "navigator.clipboard.readText()"


@pytest.fixture
def club(tmp_path):
    with simulate(tmp_path / "club", players=4, seed=1, turns=4) as campaign:
        campaign.organiser.set_player("Clara", name="</script><b>")
        yield campaign


def page_of(club, name, tmp_path):
    (path := tmp_path / f"{name}.html").write_text(sent(club)[path.name], encoding="utf-8")
    return path.as_uri()


def test_one_press_sends_out_and_another_saves_all_pages(club, serve, open_tab):
    served = serve(club)
    tab, boris = open_tab(served.url()), open_tab(served.url("Boris"), phone=True)
    tab.context.grant_permissions(["clipboard-read"])
    for each in (tab, boris):
        each.press(each.button("Share"))
    expect(boris.page.locator(".post")).to_have_count(0)
    tab.screenshot("send-out-unused")

    tab.press(tab.button("Send out"))
    boris.page.get_by_label("Write to me by post in").select_option("ru")
    expect(tab.page.get_by_label("The language of Boris")).to_have_value("ru")
    expect(boris.page.locator(".post textarea")).to_have_count(0)
    tab.press(tab.button("Copy: Boris"))
    assert "\nBoris, ход 5\n" in tab.page.evaluate(CLIPBOARD)
    assert serious(tab, "send out") == []
    tab.screenshot("send-out")
    with tab.page.expect_download() as saved:
        tab.page.get_by_role("link", name="Save all pages").click()
    with zipfile.ZipFile(saved.value.path()) as pages:
        assert {name: pages.read(name).decode() for name in pages.namelist()} == {
            name: text for name, text in sent(club).items() if name.endswith(".html")
        }
    assert tab.page.request.get(served.url().replace("/?", "/post/map.png?")).body().startswith(b"\x89PNG")
    address = served.url("Boris").replace("/?", "/post/pages.zip?")
    assert boris.page.request.get(address).status == 403

    phone = open_tab(served.url(), phone=True, language="ru")
    phone.press(phone.page.locator("[data-do=open_tab]", has_text="Поделиться"))
    assert not phone.scrolls_sideways()
    phone.screenshot("send-out-phone", full_page=False)

    bots_play(club, lambda _: club.phase == "challenges")
    expect(tab.button("Send out")).to_be_visible()
    tab.press(tab.button("Battles"))
    tab.press(tab.button("Copy result").first)
    assert f"(battle {next(each.number for each in club.battles if each.turn == 4)}): " in tab.page.evaluate(
        CLIPBOARD
    )


def test_a_player_taps_out_his_orders_and_then_his_result(club, open_tab, tmp_path):
    tab = open_tab(phone=True)
    tab.context.grant_permissions(["clipboard-read"])
    page, written = tab.page, tab.page.locator("#written")
    page.goto(page_of(club, "Ann", tmp_path))
    expect(written).to_have_value("Ann, turn 5")
    first, second = (page.locator(f"[data-opening^='army {number} ']") for number in ("I", "II"))
    spot = first.locator(".spot").last
    spot.tap()
    move = spot.get_attribute("data-pick")
    first.get_by_label("Challenge").first.select_option(label="</script><b>")
    first.locator("summary").tap()
    first.locator("details select").last.select_option("build mine")
    second.locator("select").nth(2).select_option("claim")
    reply = (
        "Ann, turn 5\n"
        f"army I (for turn 5): {move}; challenge </script><b>; else stay, build mine\n"
        "army II (for turn 5): stay; claim"
    )
    page.reload()
    tab.button("Copy the reply").tap()
    assert page.evaluate(CLIPBOARD) == reply
    assert not tab.scrolls_sideways() and serious(tab, "orders") == []
    tab.screenshot("own-page-orders")
    club.organiser.take_replies(reply)
    given = club.seat("Ann").orders.given[5]["Ann I"]
    assert (f"to {given['to']}", given["challenge"]) == (move, "</script><b>")
    assert given["fallback"]["expedition"] == "mine"

    bots_play(club, lambda _: club.phase == "battles")
    club.organiser.set_language("Ann", "ru")
    page.goto(page_of(club, "Ann", tmp_path))
    page.get_by_label("Победа").first.tap()
    page.get_by_label("пал", exact=True).first.tap()
    page.get_by_label("Размер").first.fill("1500")
    page.get_by_label("Как это было").first.fill("Мост\nустоял. $&")
    heading, result, story = written.input_value().split("\n")
    assert heading == "Ann, ход 5" and story.endswith(": Мост устоял. $&")
    assert "): победа; павшие " in result and result.endswith("; 1500 очков")
    assert not tab.scrolls_sideways() and serious(tab, "result") == []
    tab.screenshot("own-page-result")


def test_a_page_is_whole_without_scripts(club, browser, tmp_path):
    with browser.new_context(java_script_enabled=False, **PHONE) as context:
        page = context.new_page()
        page.goto(page_of(club, "Ann", tmp_path))
        expect(page.locator(".window").first).to_contain_text("%")
        bots_play(club, lambda _: club.phase == "battles")
        page.goto(page_of(club, "Ann", tmp_path))
        expect(page.locator("pre")).to_contain_text("Ann, turn 5")
        for part in ("#map svg", "#sheets .sum", "#armies", "#heroes"):
            expect(page.locator(part).first).to_be_visible()
        expect(page.locator("input:visible, select:visible, textarea:visible, button:visible")).to_have_count(
            0
        )


def test_the_loser_of_a_finale_names_its_winner_and_every_score(open_tab, tmp_path):
    with new_club(tmp_path / "club", turn=3, phase="end_of_turn", finales=True, scores=True) as club:
        page = open_tab(phone=True).page
        page.goto(page_of(club, "Ann", tmp_path))
        expect(page.locator("form")).to_contain_text("against 2000, 2000.")
        expect(page.get_by_text("Change this turn's expeditions")).to_have_count(0)
        page.get_by_label("Clara won").tap()
        for name, score in (("Ann", "3"), ("Boris", "5"), ("Clara", "12")):
            page.get_by_label(f"Score: {name}").fill(score)
        club.organiser.take_replies(page.locator("#written").input_value())
        club.organiser.answer_for_absent()
        (finale,) = club.state.battles.values()
        assert {club.state.name(side.player): (side.result, side.score) for side in finale.sides} == {
            "Ann": ("loss", 3), "Boris": ("loss", 5), "Clara": ("win", 12)
        }  # fmt: skip
