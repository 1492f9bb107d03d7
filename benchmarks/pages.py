"""In Chromium: from a press to the repainted map, and the first page."""

import shutil
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from .figures import Figure, milliseconds
from .pressing import LAPTOP, QUIET_SECONDS, READY, chromium, move_army, timed
from .servers import served

ROWS = ("repaint", "first-page")
TABS, ROUNDS, PRESSES = 12, 5, 6
MEMORY_TARGET_MB = 500
_BARE_READY = "button"
_BYTES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((sum, each) => sum + each.transferSize, 0)"""


def figures(usual: Path, large: Path, scratch: Path, wanted: Collection[str]) -> Iterator[Figure]:
    copies = [shutil.copytree(each, scratch / "pages" / each.name) for each in (usual, large)]
    with ExitStack() as stack:
        (bare, _), (ours, _), (big, big_process) = (
            stack.enter_context(served(each)) for each in (None, *copies)
        )
        browser = stack.enter_context(chromium())
        if "repaint" in wanted:
            yield from _repaints(browser, bare, ours, big)
            megabytes = psutil.Process(big_process).memory_info().rss / 1e6
            yield Figure(
                "memory of the server, large, 12 tabs", "the limit", [megabytes], [MEMORY_TARGET_MB], "MB", 1
            )
        if "first-page" in wanted:
            yield from _first_pages(browser, bare, ours)


def _repaints(browser: Browser, bare: str, usual: str, large: str) -> Iterator[Figure]:
    presses: list[tuple[Page, Callable[[Page], float]]] = [
        (_oldest_of_tabs(browser, bare, _BARE_READY), _press_button),
        (_oldest_of_tabs(browser, usual, READY), move_army),
        (_oldest_of_tabs(browser, large, READY), move_army),
    ]
    rounds = [[median(press(page) for _ in range(PRESSES)) for page, press in presses] for _ in range(ROUNDS)]
    label, small, big = zip(*rounds, strict=True)
    yield Figure(
        "press to repainted map, usual, 12 tabs", "a bare Panel button and label", small, label, "ms", 2
    )
    yield Figure("the same, large", "usual", big, small, "ms", 2)


def _oldest_of_tabs(browser: Browser, url: str, ready: str) -> Page:
    context = browser.new_context(viewport=LAPTOP)
    pages = [context.new_page() for _ in range(TABS)]
    for page in pages:
        page.goto(url)
        page.locator(ready).first.wait_for(timeout=120_000)
    pages[0].bring_to_front()
    return pages[0]


def _press_button(page: Page) -> float:
    return timed(page, page.locator("button"), page.locator(".label"))


def _first_pages(browser: Browser, bare: str, ours: str) -> Iterator[Figure]:
    for context in browser.contexts:
        for page in context.pages:
            page.goto("about:blank")
    rounds = [(*_cold(browser, ours, READY), *_cold(browser, bare, _BARE_READY)) for _ in range(ROUNDS)]
    our_time, our_bytes, bare_time, bare_bytes = zip(*rounds, strict=True)
    yield Figure("first usable page, cold cache: time", "a bare Panel page", our_time, bare_time, "ms", 2)
    yield Figure("the same: bytes", "a bare Panel page", our_bytes, bare_bytes, "kB", 2)


def _cold(browser: Browser, url: str, ready: str) -> tuple[float, float]:
    """Milliseconds, and kilobytes over HTTP and the websocket."""
    with browser.new_context(viewport=LAPTOP) as context:
        page, frames = context.new_page(), []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda data: frames.append(len(data))))
        time.sleep(QUIET_SECONDS)

        def load() -> None:
            page.goto(url, wait_until="commit")
            page.locator(ready).first.wait_for()

        return milliseconds(load), (page.evaluate(_BYTES) + sum(frames)) / 1000
