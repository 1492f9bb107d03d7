"""A press in Chromium, timed until its result is on screen."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

# The headless build shows every tab at once, as twelve phones would. A window's tabs hide each other.
CHROMIUM = shutil.which("chromium-headless-shell")
LAPTOP: ViewportSize = {"width": 1366, "height": 768}
READY = "[data-hex].glow"
_DOUBLE_TAP_SECONDS = 0.3  # a press that comes sooner after another may be taken for the same
_STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
_UNCOVERED = """hexes => hexes.filter(hex => {
    const box = hex.getBoundingClientRect();
    return hex.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === hex;
}).map(hex => hex.dataset.hex)"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


def timed(tabs: Sequence[Page], target: Locator, watched: str) -> float:
    """From a press in the first of the tabs until the last of them has repainted."""
    target.hover()
    for tab in tabs:
        tab.locator(watched).evaluate(_STOPWATCH)
    rest(tabs)
    tabs[0].mouse.down()
    tabs[0].mouse.up()
    painted = max(tab.evaluate("window.painted") for tab in tabs)
    return float(painted - tabs[0].evaluate("window.pressed"))


def rest(tabs: Sequence[Page]) -> None:
    """For all of them to finish, so that each press starts from rest."""
    time.sleep(0.25 + 0.01 * len(tabs))


def move_army(tabs: Sequence[Page]) -> float:
    """A real move, with its rules and its save, which is then undone."""
    page = tabs[0]
    name = page.locator(READY).evaluate_all(_UNCOVERED)[0]
    elapsed = timed(tabs, page.locator(f'[data-hex="{name}"]'), ".stage .armies")
    time.sleep(_DOUBLE_TAP_SECONDS)
    page.locator("[data-do=undo]").click()
    for tab in tabs:
        tab.locator("#latest", has_text="Undone").wait_for()
    return elapsed


def fetch(url: str, path: str) -> None:
    """With the rights of the address's key, if it has one."""
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc)) as connection:
        connection.request("GET", f"{path}?{address.query}", headers={"Accept-Encoding": "gzip"})
        answer = connection.getresponse()
        answer.read()
    if answer.status != 200 and (address.query or answer.status != 429):
        raise RuntimeError(f"{path} answered {answer.status}")
