"""In Chromium: the first page, from a press to the repainted map, and the memory that it all takes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from .campaigns import copy_of
from .figures import Figure, milliseconds
from .pressing import LAPTOP, READY, chromium, fetch, move_army, rest, timed
from .servers import served

ROWS = ("first-page", "repaint", "memory")
TABS, ROUNDS, PRESSES = 12, 5, 3
MEMORY_TARGET_MB = 500
_SHARED = ("post.txt", "orders.html", "map.svg", "map.png", "chronicle.html", "tables.xlsx")
_EXPORTS = (*(f"/share/{name}" for name in _SHARED), "/campaign.zip")
_BARE_READY = "button"
_BYTES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((sum, each) => sum + each.transferSize, 0)"""


def figures(usual: Path, large: Path, scratch: Path, wanted: Collection[str]) -> Iterator[Figure]:
    copies = [copy_of(each, scratch / "pages") for each in (usual, large)]
    with ExitStack() as stack:
        (bare, _), (ours, _), (big, big_process) = (
            stack.enter_context(served(each)) for each in (None, *copies)
        )
        browser = stack.enter_context(chromium())
        if "first-page" in wanted:
            yield from _first_pages(browser, bare, ours)
        if "repaint" in wanted:
            yield from _repaints(browser, bare, ours, big)
        if "memory" in wanted:
            if "repaint" not in wanted:
                _tabs(browser, big, READY, TABS)
            yield _memory(big, psutil.Process(big_process))


def regions_figure(usual: Path, regions: Path, scratch: Path) -> Figure:
    with ExitStack() as stack:
        urls = [
            stack.enter_context(served(copy_of(each, scratch / "traced")))[0] for each in (usual, regions)
        ]
        browser = stack.enter_context(chromium())
        theirs, ours = _in_turn(*(partial(move_army, _tabs(browser, url, READY, 1)) for url in urls))
    return Figure("press to repaint, 300 traced regions", "usual", ours, theirs, "ms", 1.5)


def _repaints(browser: Browser, bare: str, usual: str, large: str) -> Iterator[Figure]:
    beside = "a bare Panel button and label"
    label, small = _tabs(browser, bare, _BARE_READY, 1), _tabs(browser, usual, READY, 1)
    theirs, ours = _in_turn(partial(_press_button, label), partial(move_army, small))
    yield Figure("press to repaint, one tab", beside, ours, theirs, "ms", 1.5)
    label += _tabs(browser, bare, _BARE_READY, TABS - 1)
    small += _tabs(browser, usual, READY, TABS - 1)
    big = _tabs(browser, large, READY, TABS)
    theirs, ours, larger = _in_turn(
        partial(_press_button, label), partial(move_army, small), partial(move_army, big)
    )
    yield Figure(f"press until the last of {TABS} tabs has repainted", beside, ours, theirs, "ms", 2)
    yield Figure("the same, large", "usual", larger, ours, "ms", 2)


def _in_turn(*presses: Callable[[], float]) -> Iterator[tuple[float, ...]]:
    """For each kind of press, its median in each round."""
    rounds = [[median(press() for _ in range(PRESSES)) for press in presses] for _ in range(ROUNDS)]
    return zip(*rounds, strict=True)


def _tabs(browser: Browser, url: str, ready: str, count: int) -> list[Page]:
    context = browser.new_context(viewport=LAPTOP)
    context.set_default_timeout(120_000)
    tabs = [context.new_page() for _ in range(count)]
    for tab in tabs:
        tab.goto(url)
        tab.locator(ready).first.wait_for()
    return tabs


def _press_button(tabs: Sequence[Page]) -> float:
    return timed(tabs, tabs[0].locator("button"), ".label")


def _memory(url: str, server: psutil.Process) -> Figure:
    """The export process shares its libraries with the server, so only what it adds is counted."""
    most = 0
    for path in _EXPORTS:
        fetch(url, path)
        added = sum(child.memory_full_info().uss for child in server.children(recursive=True))
        most = max(most, server.memory_info().rss + added)
    what = f"memory of the server and its export process, large, {TABS} tabs, after every export"
    return Figure(what, "the limit", [most / 1e6], [MEMORY_TARGET_MB], "MB", 1)


def _first_pages(browser: Browser, bare: str, ours: str) -> Iterator[Figure]:
    for url, ready in ((ours, READY), (bare, _BARE_READY)):
        _cold(browser, url, ready)  # it is the browser's cache that is to be cold, and not the server's
    rounds = [(*_cold(browser, ours, READY), *_cold(browser, bare, _BARE_READY)) for _ in range(ROUNDS)]
    our_time, our_bytes, bare_time, bare_bytes = zip(*rounds, strict=True)
    yield Figure("first usable page, cold cache: time", "a bare Panel page", our_time, bare_time, "ms", 2)
    yield Figure("the same: bytes", "a bare Panel page", our_bytes, bare_bytes, "kB", 2)


def _cold(browser: Browser, url: str, ready: str) -> tuple[float, float]:
    """Milliseconds, and kilobytes over HTTP and the websocket."""
    with browser.new_context(viewport=LAPTOP) as context:
        page, frames = context.new_page(), []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda data: frames.append(len(data))))
        rest([page])

        def load() -> None:
            page.goto(url, wait_until="commit")
            page.locator(ready).first.wait_for()

        return milliseconds(load), (page.evaluate(_BYTES) + sum(frames)) / 1000
