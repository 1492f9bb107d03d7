"""A press in Chromium, timed until its result is on screen."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP: ViewportSize = {"width": 1366, "height": 768}
READY = "[data-hex].glow"
QUIET_SECONDS = 0.6  # for all the tabs to finish, so that each press starts from rest
_STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
_UNCOVERED = """hexes => hexes.filter(hex => {
    const box = hex.getBoundingClientRect();
    return hex.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === hex;
}).map(hex => hex.dataset.hex)"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


def timed(page: Page, target: Locator, watched: Locator) -> float:
    target.hover()
    time.sleep(QUIET_SECONDS)
    watched.evaluate(_STOPWATCH)
    page.mouse.down()
    page.mouse.up()
    return float(page.evaluate("window.elapsed"))


def move_army(page: Page) -> float:
    """A real move, with its rules and its save, which is then undone."""
    name = page.locator(READY).evaluate_all(_UNCOVERED)[0]
    elapsed = timed(page, page.locator(f'[data-hex="{name}"]'), page.locator(".stage .armies"))
    time.sleep(QUIET_SECONDS)
    page.locator("[data-do=undo]").click()
    page.locator("#latest", has_text="Undone").wait_for()
    return elapsed
