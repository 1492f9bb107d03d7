"""A press on the large campaign while visitors load the server, beside the same press with nobody there."""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

from .campaigns import copy_of
from .figures import Figure
from .pressing import LAPTOP, READY, chromium, fetch, move_army
from .servers import served

ROUNDS, PRESSES, PAGE_LOADS = 3, 5, 150
# Words that the log has never, seldom and all the time.
_SEARCHES = ("wyvern", "assassin", "move")
_GONE_SECONDS = 2  # for the server to see that the visitors have left


@contextmanager
def _searching(browser: Browser, address: str) -> Iterator[None]:
    with browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(120_000)
        for words in _SEARCHES:
            page = context.new_page()
            page.goto(address)
            page.get_by_role("button", name="Log", exact=True).click()
            page.locator("#log [name=words]").fill(words)
            page.keyboard.press("Enter")
            page.locator(f'#log [name=words][value="{words}"]').wait_for()
            page.locator("#log [role=status]").wait_for(state="detached")
        yield


@contextmanager
def _reloading(path: str, browser: Browser, address: str) -> Iterator[None]:
    """Each press makes a new revision, so the export is also being made all the time."""
    enough = threading.Event()

    def reload() -> None:
        while not enough.is_set():
            fetch(address, path)

    with ThreadPoolExecutor() as pool:
        watcher = pool.submit(reload)
        try:
            yield
        finally:
            enough.set()
        watcher.result()


@contextmanager
def _loading(browser: Browser, address: str) -> Iterator[None]:
    """They come during the presses, so that both making them and whatever they leave are counted."""

    def load() -> None:
        for _ in range(PAGE_LOADS):
            fetch(address, "/")
            time.sleep(0.02)

    with ThreadPoolExecutor() as pool:
        loads = pool.submit(load)
        yield
        loads.result()


ROWS: dict[str, tuple[str, Callable[[Browser, str], AbstractContextManager[None]]]] = {
    "log": ("three tabs with a Log search open", _searching),
    "chronicle": ("a watcher reloading the chronicle", partial(_reloading, "/share/chronicle.html")),
    "png": ("a watcher reloading the PNG", partial(_reloading, "/share/map.png")),
    "loads": (f"{PAGE_LOADS} page loads that open no socket", _loading),
}


def figures(large: Path, scratch: Path, wanted: Collection[str]) -> Iterator[Figure]:
    copy = copy_of(large, scratch / "visitors")
    with served(copy) as (url, _), chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        page.goto(url)
        page.locator(READY).first.wait_for(timeout=120_000)
        address, chosen = f"http://{urlsplit(url).netloc}/", [name for name in ROWS if name in wanted]
        alone, visited = [], {name: list[float]() for name in chosen}
        for _ in range(ROUNDS):
            time.sleep(_GONE_SECONDS)
            alone.append(_presses(page))
            for name in chosen:
                with ROWS[name][1](browser, address):
                    visited[name].append(_presses(page))
    for name in chosen:
        yield Figure(
            f"a press, large, with {ROWS[name][0]}", "nobody else there", visited[name], alone, "ms", 2
        )


def _presses(page: Page) -> float:
    page.bring_to_front()
    return median(move_army([page]) for _ in range(PRESSES))
