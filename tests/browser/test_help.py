from playwright.sync_api import expect

from tests.browser.test_accessibility import serious


def open_help(tab, name):
    """The tab goes on in the window that opens."""
    with tab.context.expect_page() as opened:
        tab.page.get_by_role("link", name=name, exact=True).click()
    tab.page = opened.value
    tab.page.wait_for_load_state()
    return tab.page


def test_the_organiser_reads_about_her_screen(served, serve, open_tab):
    tab = open_tab(served.url())
    tab.press(tab.button("Organiser")).press(tab.button("History"))
    tab.screenshot("help-link-laptop", full_page=False)
    page = open_help(tab, "Help")
    expect(page.locator(":target")).to_contain_text("History")
    expect(page.locator(":target")).to_be_in_viewport()
    tab.screenshot("help-laptop", full_page=False)
    page.get_by_role("navigation").get_by_role("link", name="Club night").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Club night")
    assert serious(tab, "help") == []

    page = open_help(open_tab(serve(None).url()), "Help")
    expect(page.get_by_role("heading", level=1)).to_have_text("The organiser's guide")
    assert page.locator("article img").evaluate("picture => picture.naturalWidth") > 0


def test_a_player_reads_his_page_on_a_phone_in_russian(served, open_tab):
    tab = open_tab(served.url("Ann"), phone=True, language="ru")
    tab.press(tab.button("Битвы"))
    tab.screenshot("help-link-phone", full_page=False)
    page = open_help(tab, "Справка")
    assert "key" not in page.url
    expect(page.locator(":target")).to_have_text("Битвы")
    expect(page.locator(":target")).to_be_in_viewport()
    tab.screenshot("help-phone", full_page=False)
    page.get_by_role("link", name="Все слова для ответа").click()
    expect(page.locator(":target")).to_have_text("A reply")
    assert not tab.scrolls_sideways()
    tab.screenshot("help-phone-table", full_page=False)
