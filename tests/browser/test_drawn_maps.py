"""A map of regions on a page of its own, with one region too small for a thumb."""

import socket
from types import SimpleNamespace

import panel as pn
import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign
from campaign_kit.drawing import geometry_for
from campaign_kit.ui.hex_map import HexMap
from tests.browser.test_hex_map import PAGE, middle, place, wait_for_server
from tests.drawing.wars import edited
from tests.rules.drawn import NAMES, PLAYERS, founded_on

SPECK = ((((500, 470), (512, 470), (512, 482), (500, 482)),),)  # it lies within Keep
LAND = edited(founded_on("regions"), "places", "R9", shape=SPECK)


def table(heard):
    board = HexMap(height=520)
    board.show(LAND)

    def hear(*told):
        heard.append(told)
        count.object = f"Heard {len(heard)}"

    def take(tool):
        board.param.update(tool=tool, borders=True, dots=[((100, 100),)])

    for listen in (board.on_tap, board.on_points, board.on_drag):
        listen(hear)
    presses = {"Draw": lambda _: take("draw"), "Drag": lambda _: take("drag")}
    presses["Cards"] = lambda _: board.show(founded_on("territories"))
    buttons = (pn.widgets.Button(label=label, on_click=press) for label, press in presses.items())
    count, page = pn.pane.Str(), pn.Template(PAGE)
    page.add_panel("table", pn.Column(board, pn.FlexBox(*buttons), count, sizing_mode="stretch_width"))
    return page


@pytest.fixture
def site():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    heard, host = [], f"127.0.0.1:{port}"
    server = pn.serve(
        lambda: table(heard), port=port, address="127.0.0.1", websocket_origin=host, threaded=True, show=False
    )
    wait_for_server(port)
    yield SimpleNamespace(url=f"http://{host}", heard=heard)
    server.stop()


def told(page, site, count):
    expect(page.get_by_text(f"Heard {count}")).to_be_visible()
    return site.heard[-1]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def test_a_thumb_finds_a_small_region_and_a_near_miss(site, open_tab):
    tab = open_tab(phone=True)
    page = tab.page
    page.goto(site.url)
    x, y = middle(place(page, "R9"))
    assert place(page, "R9").bounding_box()["width"] < 6
    page.touchscreen.tap(x + 9, y)
    assert told(page, site, 1) == ("R9", None)
    page.touchscreen.tap(x + 30, y - 8)
    assert told(page, site, 2) == ("R11", None)
    coast = place(page, "R2").bounding_box()
    page.touchscreen.tap(coast["x"] + coast["width"] / 2, coast["y"] - 6)
    assert told(page, site, 3) == ("R2", None)
    for _ in range(8):
        tab.button("Zoom in").tap()
    assert place(page, "R9").bounding_box()["width"] >= 44


def test_keys_and_the_editors_tools(site, open_tab):
    tab = open_tab()
    page = tab.page
    page.goto(site.url)
    expect(page.locator("[data-hex]")).to_have_count(len(NAMES))
    for key in ("ArrowUp",) * 4 + ("ArrowLeft",) * 4 + ("ArrowRight", "Enter"):
        page.get_by_role("application").press(key)
    assert told(page, site, 1) == ("R2", None)
    expect(page.locator(".spoken")).to_contain_text("Old Ruins, hills")

    tab.button("Drag").click()
    expect(page.locator(".frame.painting .guides path")).not_to_have_count(0)
    drag(page, middle(place(page, "R1")), middle(place(page, "R7")))
    assert told(page, site, 2)[:2] == ("R1", "R7")
    page.mouse.click(5 + page.get_by_role("application").bounding_box()["x"], 100)
    [(x, _)], under = told(page, site, 3)
    assert x < 0 and under is None

    tab.button("Draw").click()
    page.locator("[data-tool=draw]").wait_for()
    drag(page, middle(place(page, "R1")), middle(place(page, "R3")))
    stroke, under = told(page, site, 4)
    assert under == "R1" and len(stroke) > 4 and geometry_for(LAND).at(*stroke[-1]) == "R3"

    tab.button("Cards").click()
    expect(page.locator("#ck-unclaimed")).to_have_count(1)


def test_undo_and_redo_cross_a_change_of_map(serve, open_tab, tmp_path):
    campaign = Campaign.create(tmp_path / "club", dict(PLAYERS), system="conquest", seed=1)
    hexes = len(campaign.state.hexes)
    campaign.organiser.load_map(list(NAMES))
    tab = open_tab(serve(campaign).url())
    places = tab.page.locator("[data-hex]")
    expect(places).to_have_count(len(NAMES))
    tab.press("[data-do=undo]")
    expect(places).to_have_count(hexes)
    tab.press("[data-do=redo]")
    expect(places).to_have_count(len(NAMES))
