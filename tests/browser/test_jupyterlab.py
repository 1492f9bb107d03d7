"""play.ipynb in real JupyterLab, started as `python run.py lab` starts it, with other hosts blocked."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import polars as pl
import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign, drawing
from campaign_kit.words import say
from tests.browser.driving import Tab
from tests.helpers import bot_move

ROOT = Path(__file__).parents[2]
PATIENCE = 90  # seconds
CHART = """() => Bokeh.documents.flatMap(each => [...each.all_models])
    .filter(model => model.type === "Title").at(-1)?.text"""


def eventually(found, page=None):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline
        page.wait_for_timeout(100) if page else time.sleep(0.1)
    return result


@pytest.fixture
def lab(tmp_path):
    """Starts JupyterLab on a copy of a notebook, and gives the address that it would open."""
    started = []

    def start(name):
        shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
        homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        variables = {**os.environ, "PYTHONPATH": str(ROOT), **{each: str(tmp_path / each) for each in homes}}
        command = [sys.executable, "-m", "jupyterlab", str(tmp_path / "notebooks" / name)]
        command += ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"]
        command += ["--LabApp.extension_manager=readonly"]  # the usual one can ask PyPI
        settings = tmp_path / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        started.append(subprocess.Popen(command, cwd=tmp_path, env=variables))
        runtime = tmp_path / "JUPYTER_RUNTIME_DIR"
        opener = eventually(
            lambda: "".join(f.read_text() for f in runtime.glob("jpserver-file-to-run-*.html"))
        )
        return opener.partition("url=")[2].partition('"')[0]

    yield start
    for process in started:
        process.terminate()
        process.wait(PATIENCE)


def run_all(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'",
        timeout=1000 * PATIENCE,
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")


def block_other_ports(tab, url):
    """Gives the list of what was asked of them all the same."""
    asked, jupyter = [], urlsplit(url).netloc

    def is_other(address):
        return urlsplit(address).scheme in ("http", "https", "ws") and urlsplit(address).netloc != jupyter

    tab.context.route(is_other, lambda route: (asked.append(route.request.url), route.abort()))
    tab.page.on("websocket", lambda socket: is_other(socket.url) and asked.append(socket.url))
    return asked


def in_kernel(page, code):
    """What it prints."""
    return page.evaluate(
        """async code => {
            const run = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code });
            let printed = "";
            run.onIOPub = ({ content }) => (printed += content.text ?? content.evalue ?? "");
            await run.done;
            return printed.trim();
        }""",
        code,
    )


def show_cell(page, source):
    """JupyterLab draws only the cells near the screen."""
    page.evaluate(
        """source => {
            const book = jupyterapp.shell.currentWidget.content;
            const index = book.widgets.findIndex(cell => cell.model.sharedModel.source.startsWith(source));
            return book.scrollToItem(index, "start");
        }""",
        source,
    )


@pytest.mark.long
def test_cells_need_no_port_but_jupyter_s_and_follow_each_other_and_a_phone(browser, lab, tmp_path):
    folder = tmp_path / "campaigns" / "demo"
    with Campaign.create(folder, {"Ann": "Dwarfs", "Boris": "Bretonnia", "Clara": "Skaven"}, seed=1) as made:
        random = Random(1)
        while made.pending[0]._step.kind != "move_roll":
            bot_move(made, random)
        player, rolls = made.pending[0].player, made.frames["rolls"].height
    tab, url = Tab(browser), lab("play.ipynb")
    page, elsewhere = tab.page, block_other_ports(tab, url)
    page.goto(url)
    run_all(page)

    show_cell(page, "campaign.dashboard()")
    dashboard = page.locator("[data-page]", has=page.locator(".masthead"))
    dashboard.locator("#now").wait_for(timeout=1000 * PATIENCE)
    expect(dashboard.locator("[data-hex]").first).to_be_visible()
    tab.screenshot("lab-dashboard", full_page=False)

    show_cell(page, "import ipywidgets")
    own = page.locator(".jp-OutputArea-output", has=page.locator(".map-alone"))
    own.get_by_role("button", name="relics").click()
    eventually(lambda: page.evaluate(CHART) == "relics", page)
    own.locator("#now [data-do=roll]").first.click()
    expect(own.locator(".map-alone .glow").first).to_be_attached()
    tab.screenshot("lab-own-page", full_page=False)
    eventually(lambda: pl.read_parquet(folder / "rolls.parquet").height == rolls + 1, page)

    watcher = Campaign.open(folder, read_only=True)
    decision, state = watcher.pending[0], watcher.state
    assert decision.player == player
    move = next(each for each in decision.options if not state.armies_at(each.to))
    army = state.army_name(move.army)
    show_cell(page, "campaign.map()")
    card = page.locator(".leaflet-top.leaflet-right")
    expect(card).to_contain_text(decision.prompt)
    picture = page.locator("img.leaflet-image-layer").first
    picture.scroll_into_view_if_needed()
    tab.screenshot("lab-map", full_page=False)

    on_screen, box, (x, y) = picture.bounding_box(), drawing.bounds(state.hexes), drawing.centre(move.to)
    scale = on_screen["width"] / box.width
    page.mouse.click(on_screen["x"] + (x - box.x) * scale, on_screen["y"] + (y - box.y) * scale)
    eventually(lambda: pl.read_parquet(folder / "armies.parquet").filter(army=army, hex=move.to).height, page)
    show_cell(page, "campaign.dashboard()")
    moved = say("log.moved", army=army, start=state.armies[move.army].hex, hex=move.to)
    expect(dashboard.locator("main")).to_contain_text(moved)

    # A phone's presses reach the cells from the server's thread.
    link = in_kernel(page, f"print(campaign.serve().link({player!r}))")
    show_cell(page, "import ipywidgets")
    heading = own.get_by_text("Turn 1: waiting for")
    expect(heading).to_contain_text(player)
    phone = Tab(browser, phone=True).goto(link)
    phone.press(phone.button("Leave the rest where they are"))
    expect(heading).not_to_contain_text(player)
    expect(own.locator("#now [data-do=roll]").first).to_be_visible()
    expect(own.locator(".map-alone .glow")).to_have_count(0)
    phone.context.close()
    tab.context.close()
    assert elsewhere == []
