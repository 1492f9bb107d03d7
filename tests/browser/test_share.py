import re
import threading

import pytest
from playwright.sync_api import expect

from campaign_kit import simulate
from campaign_kit.drawing import pieces
from campaign_kit.ui.server import exports
from tests.helpers import store_of

# What the large map's layer holds, and these pieces, as the browser writes them.
SAME_PIECES = """([name, pieces]) => {
    const shown = document.querySelector(`[data-layer=${name}]`), wanted = shown.cloneNode();
    wanted.innerHTML = pieces;
    const written = (group) => [...group.children].map((each) => each.outerHTML).sort().join();
    return written(shown) === written(wanted);
}"""


@pytest.fixture
def club(tmp_path):
    with simulate(tmp_path / "club", players=4, seed=1, turns=3) as campaign:
        campaign.organiser.set_player("Ann", name="</script><b>")
        campaign.organiser.set_campaign(name="../a</script>")
        yield campaign


def test_the_chronicles_map_steps_through_the_turns(club, open_tab, tmp_path):
    club.organiser.resize_map("east", 1)
    states = {**store_of(club).turn_ends(), 4: club.state}
    tab = open_tab(phone=True)
    page = tab.page
    page.goto(club.export(tmp_path / "chronicle.html").as_uri())

    def shows(turn):
        expect(page.locator("#atlas-title")).to_contain_text(f"Turn {turn}")
        expect(page.locator("#atlas aside a:visible")).to_have_attribute("href", f"#turn-{turn}")
        for layer in ("terrain", "empires", "buildings", "labels"):
            assert page.evaluate(SAME_PIECES, [layer, "".join(pieces(states[turn], layer).values())])

    shows(4)
    page.tap("#atlas-back")
    shows(3)
    assert page.locator("[data-army]").count(), "a season's last turn shows where the armies stood"
    page.locator("#atlas-turn").fill("1")
    shows(1)
    page.tap("#turn-2 [data-step]")
    shows(2)
    page.tap("#atlas-play")
    shows(4)
    expect(page.locator("#atlas-play")).to_have_text("Play")
    page.tap("#atlas-in")
    assert page.locator("#atlas-frame > svg").bounding_box()["width"] > 600
    assert not tab.scrolls_sideways()


def test_the_chronicle_reads_without_scripts(club, browser, tmp_path):
    page = browser.new_page(java_script_enabled=False)
    page.goto(club.export(tmp_path / "chronicle.html").as_uri())
    expect(page.locator("#atlas-frame")).to_be_visible()
    expect(page.locator(".chapter > aside > svg:visible")).to_have_count(5)
    expect(page.locator("button:visible")).to_have_count(0)
    page.close()


def test_the_organiser_sets_a_deadline_copies_the_post_and_saves_every_file(club, serve, open_tab):
    served = serve(club)
    tab = open_tab(served.url())
    page = tab.page
    tab.press(tab.button("Share"))
    page.get_by_label("Deadline for this turn").fill("Friday")
    tab.press(tab.button("Set the deadline"))
    tab.press(tab.button("Markdown"))
    post = page.locator("#share-post")
    expect(post).to_have_value(re.compile(r"\*\*Deadline:\*\* Friday"))
    page.wait_for_function("document.querySelector('.share-map img').naturalWidth > 0")
    tab.screenshot("share-laptop")

    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain HTTP
    tab.button("Copy").click()
    expect(page.locator(".toast")).to_contain_text("Copied.")
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'chat'}))")
    page.locator("#chat").press("ControlOrMeta+v")
    expect(page.locator("#chat")).to_have_value(post.input_value())

    saved = {}
    for link in page.locator(".share a[download]").all():
        with page.expect_download() as download:
            link.click()
        saved[download.value.suggested_filename] = download.value.path().read_bytes()[:4]
    assert saved == {
        "_a__script_ - status, turn 4.md": b"# \\.",
        "_a__script_ - map, turn 4.png": b"\x89PNG",
        "_a__script_ - map, turn 4.svg": b"<svg",
        "_a__script_ - map, turn 4.geojson": b'{"ty',
        "_a__script_ - chronicle.html": b"<!do",
        "_a__script_ - tables, turn 4.xlsx": b"PK\x03\x04",
    }
    expect(page.get_by_role("progressbar")).to_have_count(0)
    with tab.context.expect_page() as opened:
        page.get_by_text("Open to print").click()
    expect(opened.value.locator("section")).to_have_count(4)

    phone = open_tab(served.url("Boris"), phone=True, language="ru")
    phone.press("[data-do=open_tab][data-values*=share]")
    expect(phone.page.locator("#share-post")).to_have_value(re.compile("Срок: Friday"))
    expect(phone.page.locator("[name=deadline]")).to_have_count(0)
    assert not phone.scrolls_sideways()
    phone.screenshot("share-phone")


def test_a_file_that_is_slow_to_make_shows_progress_until_it_comes(club, serve, open_tab, monkeypatch):
    allowed, make = threading.Event(), exports._Printer.make
    monkeypatch.setattr(exports._Printer, "make", lambda *given: allowed.wait(60) and make(*given))
    tab = open_tab(serve(club).url("Boris"), phone=True, language="ru")
    tab.press("[data-do=open_tab][data-values*=share]")
    progress = tab.page.get_by_role("progressbar", name="Готовим файл…")
    with tab.page.expect_download(timeout=60_000) as download:
        tab.page.locator("a[download][href*=xlsx]").click(no_wait_after=True)
        expect(progress).to_be_visible()
        tab.screenshot("making-a-file")
        allowed.set()
    assert download.value.path().read_bytes().startswith(b"PK")
    expect(progress).to_have_count(0)
    assert "ready" not in tab.page.evaluate("document.cookie")
