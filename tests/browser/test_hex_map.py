"""The map on a page of its own, where a tap on a banner offers moves and a tap on a hex makes one."""

import socket
import time
from types import SimpleNamespace

import panel as pn
import pytest
from playwright.sync_api import expect

from campaign_kit.drawing.geometry.grid import centre
from campaign_kit.rules.core.hexes import neighbours
from campaign_kit.ui.hex_map import HexMap
from tests.drawing.wars import edited, war

WAR = edited(war(8), "armies", 110, hex="F5")
PAGE = """{% extends base %}
{% block postamble %}<meta name="viewport" content="width=device-width, initial-scale=1">{% endblock %}"""


def wait_for_server(port):
    for _ in range(200):
        with socket.socket() as knock:
            if knock.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)


def table(heard):
    board = HexMap(height=520)
    board.show(WAR)
    holder = pn.Column(board, sizing_mode="stretch_width")

    def tapped(name, army):
        heard.append((name, army))
        board.glow = list(neighbours(name)) if army else []
        board.show(WAR if army else edited(WAR, "armies", 110, hex=name))

    def painted(names):
        heard.append(names)
        board.glow = names

    board.on_tap(tapped)
    board.on_paint(painted)
    presses = {
        "Paint": lambda _: board.param.update(painting=True, language="ru"),
        "Larger": lambda _: board.show(war(12)),
        "Hide": lambda _: holder.clear(),
        "Bring back": lambda _: holder.append(board),
    }
    page = pn.Template(PAGE)
    buttons = pn.FlexBox(
        *(pn.widgets.Button(label=label, on_click=press) for label, press in presses.items())
    )
    page.add_panel("table", pn.Column(holder, buttons, sizing_mode="stretch_width"))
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


def place(page, name):
    return page.locator(f'[data-hex="{name}"]')


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_army_on(page, name):
    banner = page.locator('[data-army="110"]').locator("..")
    expect(banner).to_have_attribute("transform", "translate({:g} {:g})".format(*centre(name)))


def test_with_a_mouse_and_keys(site, open_tab):
    tab = open_tab()
    page = tab.page
    page.goto(site.url)
    page.locator('[data-army="110"]').click()
    expect(page.locator(".glow")).to_have_count(6)
    tab.button("Zoom in").click()
    zoomed = place(page, "G5").bounding_box()
    place(page, "G5").click()
    expect_army_on(page, "G5")
    assert site.heard == [("F5", 110), ("G5", None)]

    tab.button("Hide").click()
    expect(place(page, "G5")).to_have_count(0)
    tab.button("Bring back").click()
    expect_army_on(page, "G5")
    assert place(page, "G5").bounding_box() == pytest.approx(zoomed, abs=1)

    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        page.get_by_role("application").press(key)
    expect_army_on(page, "F4")
    expect(page.locator(".spoken")).to_contain_text("F4, ")

    tab.button("Paint").click()
    tab.button("Показать всю карту").click()
    page.mouse.move(*middle(place(page, "B2")))
    page.mouse.down()
    page.mouse.move(*middle(place(page, "B5")))
    page.mouse.up()
    expect(page.locator(".glow")).to_have_count(4)
    assert site.heard[-1] == ["B2", "B3", "B4", "B5"]

    tab.button("Larger").click()
    expect(page.locator("[data-hex]")).to_have_count(len(war(12).hexes))


def test_with_fingers(site, open_tab):
    tab = open_tab(phone=True)
    page = tab.page
    page.goto(site.url)
    assert place(page, "G5").bounding_box()["width"] < 44
    page.locator('[data-army="110"]').tap()
    expect(page.locator(".glow")).to_have_count(6)
    before = place(page, "G5").bounding_box()["width"]
    assert before >= 44

    fingers = tab.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 40), ("touchMove", 50), ("touchMove", 60), ("touchEnd", 0)):
        points = [{"x": 195 + side * gap, "y": 260, "id": side + 1} for side in (-1, 1) if gap]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    place(page, "G5").tap()
    expect_army_on(page, "G5")
    assert place(page, "G5").bounding_box()["width"] == pytest.approx(1.5 * before, rel=0.03)
    assert site.heard == [("F5", 110), ("G5", None)]
