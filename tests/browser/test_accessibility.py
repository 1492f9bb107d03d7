import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.playing import form_on_show, now, play_one
from tests.helpers import make_demo


def serious(tab, screen):
    found = Axe().run(tab.page).response["violations"]
    return [
        (screen, each["id"], node["html"][:200])
        for each in found
        for node in each["nodes"]
        if each["impact"] in ("serious", "critical")
    ]


@pytest.fixture
def demo(serve, tmp_path):
    return serve(make_demo(tmp_path / "demo", "en"))


def test_the_scan_notices_a_button_with_no_name(serve, open_tab):
    tab = open_tab(serve(None).url())
    faults = serious(tab, "start")
    tab.press(tab.button("New campaign"))
    assert faults + serious(tab, "new campaign") == []

    tab.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault[1] for fault in serious(tab, "broken")] == ["button-name"]


@pytest.mark.long
def test_every_tab_and_section_of_the_organisers(demo, open_tab):
    tab, faults = open_tab(demo.url()), []
    for name in tab.page.locator("[data-do=open_tab]").all_inner_texts():
        tab.press(tab.page.locator("[data-do=open_tab]", has_text=name))
        faults += serious(tab, name)
        tab.screenshot(f"tab-{name}")
    sections = tab.page.locator("main nav").first.locator("button")
    assert sections.count() > 5
    for section in sections.all():
        tab.press(section)
        faults += serious(tab, section.inner_text())
        tab.screenshot(f"organiser-{section.inner_text()}")
    assert faults == []


@pytest.mark.long
def test_the_now_cards_forms_on_a_phone(demo, open_tab):
    tab, faults, seen = open_tab(demo.url(), phone=True, language="ru"), [], set()
    while not {"report", "roll", "expedition"} <= seen:
        if (form := form_on_show(tab)) not in seen:
            seen.add(form)
            faults += serious(tab, form)
            assert not tab.scrolls_sideways(), now(tab).inner_text()
        play_one(tab)
    assert faults == []
