import logging
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from campaign_kit import Campaign
from tests.browser.driving import OWN_HOSTS, Served, Tab

PLAYERS = {"Ann": "Skaven", "Boris": "Bretonnia", "Clara": "Dwarfs", "Dmitri": "Wood Elves"}
# The first is the same engine without a window's furniture, which costs more than most tests do.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# No other name or address resolves, so an attempt is seen by the tab and never leaves the machine.
NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, " + ", ".join(f"EXCLUDE {h}" for h in OWN_HOSTS)

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, so it is stopped before other packages' tests."""
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if chromium is None:
        why = "BROWSER TESTS DID NOT RUN: there is no `chromium` on PATH"
        if os.environ.get("CI") == "true":
            pytest.fail(why)
        pytest.skip(why)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[NO_OTHER_HOSTS, "--no-proxy-server"]
        )
        yield browser
        browser.close()


@pytest.fixture
def serve(tmp_path, caplog):
    """`serve(campaign)`, or `serve(None)` for the start page. A fault that the server logs fails the test."""
    started = []

    def start(campaign, *, lan=False):
        started.append(Served(campaign, tmp_path / "home", lan))
        return started[-1]

    yield start
    for each in started:
        each.stop()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def served(serve, tmp_path):
    """A new campaign of four players."""
    return serve(Campaign.create(tmp_path / "club", players=PLAYERS, seed=1))


@pytest.fixture
def open_tab(browser, serve):
    """`open_tab(url, phone=False, language="en")`, each in a browser profile of its own."""
    tabs = []

    def open_(url=None, **options):
        tabs.append(Tab(browser, **options))
        return tabs[-1].goto(url) if url else tabs[-1]

    yield open_
    for tab in tabs:
        tab.context.close()
    assert not [fault for tab in tabs for fault in tab.faults]
