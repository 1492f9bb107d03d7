from playwright.sync_api import expect

from campaign_kit.ui.server import page as pages

REFUSE_NUMBERS = 'if (location.hostname !== "localhost") window.WebSocket = class extends EventTarget {}'


def test_a_page_whose_socket_never_opens_says_so_and_offers_the_computer_s_name(
    served, open_tab, monkeypatch
):
    monkeypatch.setattr(pages.Page, "_other_name", lambda _: "localhost")  # a name that does lead here
    tab = open_tab(phone=True, language="ru")
    page = tab.page
    page.clock.install()
    page.add_init_script(REFUSE_NUMBERS)
    page.goto(served.url("Ann"))
    page.clock.fast_forward(11_000)
    expect(page.get_by_role("heading")).to_have_text("Карта не загружается")
    tab.screenshot("no-socket")

    with page.expect_navigation():
        page.clock.fast_forward(30_000)
    page.clock.fast_forward(60_000)
    expect(page.get_by_role("heading")).to_have_text("Карта не загружается")
    page.evaluate("window.same = true")
    with page.expect_response("**/alive"):
        page.clock.fast_forward(60_000)
    page.wait_for_timeout(300)
    assert page.evaluate("window.same"), "it reloaded more than once"

    page.get_by_role("link", name="Открыть localhost").tap()
    page.wait_for_url("http://localhost:*/*")
    expect(tab.settle().page.locator(".dash-when")).to_contain_text("Ann")
