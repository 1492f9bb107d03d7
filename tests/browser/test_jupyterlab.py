"""Notebooks in one real JupyterLab, with other hosts and ports blocked."""

import re
import shutil
from random import Random

import nbformat
import polars as pl
import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign, drawing, simulate
from campaign_kit.words import say
from tests.browser.driving import Tab
from tests.browser.lab import (
    KERNEL,
    PATIENCE,
    ROOT,
    block_other_ports,
    command,
    eventually,
    in_kernel,
    jupyterlab,
    run_all,
    show_cell,
    wait_for_kernel,
)
from tests.helpers import bot_move

pytestmark = pytest.mark.long

CHART = """() => Bokeh.documents.flatMap(each => [...each.all_models])
    .filter(model => model.type === "Title").at(-1)?.text"""
OPENING = "import panel as pn\nfrom campaign_kit import Campaign\ncampaign = Campaign.open('club')"
PLAIN_EXTENSION = f"{OPENING}\npn.extension()"
AS_VS_CODE = f"import os\nos.environ['VSCODE_PID'] = '1'\n{OPENING}"
OWN_PAGE = """board = campaign.view("map", height=260)
pn.Column(
    pn.pane.Str(pn.bind("Revision {}".format, campaign.param.revision)),
    pn.bind(lambda name: pn.Row(pn.pane.Str(f"Tapped {name}")), board.param.selected),
    pn.Row(board, campaign.view("now", height=260)),
)"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with jupyterlab(home) as address:
        yield home, address


@pytest.fixture
def folder(lab, request):
    (folder := lab[0] / re.sub(r"\W", "", request.node.name[5:25] + request.node.name[-8:])).mkdir()
    return folder


@pytest.fixture
def run_notebook(browser, lab, folder):
    """Opens a notebook of the test's folder, runs it, and gives its tab."""
    (home, address), tab = lab, Tab(browser)
    elsewhere = block_other_ports(tab, address(folder.relative_to(home)))

    excused = []

    def run(name, *cells):
        if AS_VS_CODE in cells and OWN_PAGE in cells:  # there Panel's own panes ask for their style sheets
            excused.append(r"https://cdn\.holoviz\.org/panel/.*\.css")
        if PLAIN_EXTENSION in cells:  # which asks in vain
            excused.append(r"https://cdn\.")
        if cells:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
            cells = [nbformat.v4.new_code_cell(each) for each in cells]
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / name)
        assert tab.page.goto(address((folder / name).relative_to(home))).ok
        run_all(tab.page)
        return tab

    yield run
    tab.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    tab.context.close()
    assert [url for url in elsewhere if not any(re.match(each, url) for each in excused)] == []


def test_a_view_says_when_it_is_not_live_and_a_saved_notebook_is_small(run_notebook, folder):
    with simulate(folder / "club", players=4, turns=1) as made:
        revision = made.revision
    tab = run_notebook("own.ipynb", OPENING, "campaign.view('map', height=200)", OWN_PAGE)
    page = tab.page
    ready, still = page.locator("[data-page][data-ready]"), page.locator(".ck-still")
    own = page.locator(".jp-OutputArea-output", has_text="Revision")
    show_cell(page, "campaign.view")
    expect(ready).to_have_count(3)
    expect(still).to_be_hidden()
    command(page, "docmanager:save")
    saved = (folder / "own.ipynb").read_text(encoding="utf-8")
    assert "data:image/jpeg" in saved and "<td>Ann</td>" in saved
    assert len(saved) < 1_000_000

    own.locator("#now [data-do=roll]").first.click()
    in_kernel(page, "board.selected = 'C3'")
    expect(own).to_contain_text(f"Revision {revision + 1}")
    page.reload()
    wait_for_kernel(page)
    show_cell(page, "campaign.view")
    expect(own.locator("#now")).to_be_visible(timeout=30_000)
    expect(own.locator("[data-hex]").first).to_be_visible()
    expect(own).to_contain_text(f"Revision {revision + 1}")
    expect(own).to_contain_text("Tapped C3")
    in_kernel(page, "board.selected = 'D4'")
    expect(own).to_contain_text("Tapped D4")

    page.evaluate(f"{KERNEL}.restart()")
    own.locator("#now").scroll_into_view_if_needed()
    silent = own.get_by_role("alert").filter(has_text=say("notebook.no_kernel"))
    expect(silent).to_have_count(2, timeout=30_000)
    tab.screenshot("lab-restarted", full_page=False)
    page.reload()
    wait_for_kernel(page)
    show_cell(page, "campaign.view")
    expect(still.locator("img")).to_be_visible()
    expect(page.locator(".ck-output [data-offline]")).to_be_attached()
    expect(still).to_contain_text(say("notebook.still"))
    tab.screenshot("lab-reopened", full_page=False)
    show_cell(page, "board =")
    expect(silent).to_have_count(2, timeout=30_000)
    run_all(page)
    show_cell(page, "campaign.view")
    expect(ready).to_have_count(3)
    expect(silent).to_have_count(0)


def test_ipyleaflet_s_map_says_when_its_kernel_has_restarted(run_notebook, folder):
    simulate(folder / "club", players=4, turns=1).close()
    tab = run_notebook("leaflet.ipynb", OPENING, "campaign.map(height=400)")
    page = tab.page
    notice, roll = (
        page.get_by_text(say("notebook.restarted")),
        page.locator(".ck-map-card .widget-button").last,
    )
    expect(roll).to_be_visible()
    expect(notice).to_be_hidden()
    page.evaluate(f"{KERNEL}.restart()")
    expect(notice).to_be_visible()
    expect(roll).to_be_hidden()
    tab.screenshot("lab-map-restarted", full_page=False)
    run_all(page)
    expect(roll).to_be_visible()
    expect(notice).to_be_hidden()


def test_vs_code_s_route_through_jupyter_bokeh_loads_and_plays(run_notebook, folder):
    with simulate(folder / "club", players=4, turns=1) as made:
        rolls = len(made.rolls)
    tab = run_notebook("code.ipynb", AS_VS_CODE, "campaign.view('now')", "(board := campaign.view('map'))")
    page = tab.page
    assert in_kernel(page, "print(pn.config.comms)") == "vscode"
    show_cell(page, "campaign.view")
    page.locator("#now [data-do=roll]").first.click()
    eventually(lambda: in_kernel(page, "print(len(campaign.rolls))") == str(rolls + 1), page)
    expect(page.locator("#now")).to_contain_text(in_kernel(page, "print(campaign.pending[0].prompt)"))
    in_kernel(page, "board.selected = 'C3'")
    expect(page.locator("#hex-details h2")).to_contain_text("C3")
    page.get_by_role("button", name=say("notebook.earlier")).click()
    eventually(lambda: in_kernel(page, "print(board.turn)") == "1", page)
    tab.screenshot("lab-jupyter-bokeh", full_page=False)


@pytest.mark.parametrize("route", ["comms", "widgets"])
def test_every_output_follows_after_a_reload_and_scripts_are_saved_once(run_notebook, folder, route):
    simulate(folder / "club", players=4, turns=1).close()
    opening = AS_VS_CODE if route == "widgets" else OPENING
    apart = "pn.panel(pn.bind(lambda name: pn.Row(pn.pane.Str(f'Apart {name}')), board.param.selected))"
    tab = run_notebook(f"{route}.ipynb", opening, OWN_PAGE, apart, "pn.panel(campaign)")
    page = tab.page
    page.set_viewport_size({"width": 1300, "height": 1400})
    card = page.locator("[data-page] .ck-card")

    def expect_to_show(name):
        revision = in_kernel(page, "print(campaign.revision)")
        for words in (f"Tapped {name}", f"Apart {name}", f"Revision {revision}"):
            expect(page.get_by_text(words, exact=True)).to_be_visible(timeout=30_000)
        expect(card).to_contain_text(in_kernel(page, "print(campaign.pending[0].prompt)"))

    def play(name):
        in_kernel(page, f"board.selected = {name!r}; campaign.do(campaign.pending[0].options[0])")
        expect_to_show(name)

    expect(card).to_be_visible(timeout=60_000)
    run_all(page)  # which clears the output that had the scripts
    wait_for_kernel(page)
    expect(page.locator("[data-page][data-ready]")).to_have_count(3, timeout=30_000)
    play("C3")
    command(page, "docmanager:save")
    size = (folder / f"{route}.ipynb").stat().st_size
    assert size < (4_000_000 if route == "widgets" else 1_000_000)
    lost = page.get_by_text("model not found")
    for _ in range(3):  # now and then JupyterLab does not find a widget again
        page.reload()
        wait_for_kernel(page)
        eventually(lambda: lost.count() or (card.count() and page.get_by_text("Apart C3").count()), page)
        if not lost.count():
            break
    expect_to_show("C3")
    play("D4")
    tab.screenshot(f"lab-reloaded-{route}", full_page=False)
    page.evaluate(f"{KERNEL}.restart()")
    alert = page.locator("[data-page]", has=page.locator(".ck-card")).get_by_role("alert")
    expect(alert.filter(has_text=say("notebook.no_kernel"))).to_be_visible(timeout=30_000)
    tab.screenshot(f"lab-card-restarted-{route}", full_page=False)


def test_cells_need_no_port_but_jupyter_s_and_follow_each_other_and_a_phone(browser, run_notebook, folder):
    shutil.copytree(ROOT / "notebooks", folder / "notebooks")
    folder = folder / "campaigns" / "demo"
    with Campaign.create(folder, {"Ann": "Dwarfs", "Boris": "Bretonnia", "Clara": "Skaven"}, seed=1) as made:
        random = Random(1)
        while made.pending[0]._step.kind != "move_roll":
            bot_move(made, random)
        player, rolls = made.pending[0].player, made.frames["rolls"].height
    tab = run_notebook("notebooks/play.ipynb")
    page = tab.page

    show_cell(page, "campaign.dashboard()")
    dashboard = page.locator("[data-page]", has=page.locator(".masthead"))
    dashboard.locator("#now").wait_for(timeout=1000 * PATIENCE)
    expect(dashboard.locator("[data-hex]").first).to_be_visible()
    tab.screenshot("lab-dashboard", full_page=False)

    show_cell(page, "board =")
    own = page.locator(".jp-OutputArea-output", has=page.locator(".map-alone"))

    def table(name):
        """Polars opens a path more than once, and the kernel may replace the file in between."""
        return pl.read_parquet((folder / f"{name}.parquet").read_bytes())

    land = table("hexes").filter(owner="Boris", building="mine")["hex"][0]
    own.locator(f"[data-hex={land}]").click(force=True)
    eventually(lambda: page.evaluate(CHART) == "Hexes held by Boris", page)
    assert in_kernel(page, "print(board.selected)") == land
    own.locator("#now [data-do=roll]").first.click()
    expect(own.locator(".map-alone .glow").first).to_be_attached()
    tab.screenshot("lab-own-page", full_page=False)
    eventually(lambda: table("rolls").height == rolls + 1, page)

    watcher = Campaign.open(folder, read_only=True)
    decision, state = watcher.pending[0], watcher.state
    assert decision.player == player
    move = next(each for each in decision.options if not state.armies_at(each.to))
    army = state.army_name(move.army)
    show_cell(page, "leaflet =")
    card = page.locator(".leaflet-top.leaflet-right")
    expect(card).to_contain_text(decision.prompt)
    picture = page.locator("img.leaflet-image-layer").first
    picture.scroll_into_view_if_needed()
    tab.screenshot("lab-map", full_page=False)

    on_screen, box, (x, y) = (
        picture.bounding_box(),
        drawing.extent(state),
        drawing.geometry_for(state).centre(move.to),
    )
    scale = on_screen["width"] / box.width
    page.mouse.click(on_screen["x"] + (x - box.x) * scale, on_screen["y"] + (y - box.y) * scale)
    eventually(lambda: table("armies").filter(army=army, hex=move.to).height, page)
    assert in_kernel(page, "print(leaflet.selected)") == move.to
    tab.screenshot("lab-map-selected", full_page=False)
    show_cell(page, "campaign.dashboard()")
    moved = say("log.moved", army=army, start=state.armies[move.army].hex, hex=move.to)
    expect(dashboard.locator("main")).to_contain_text(moved)

    # A phone's presses reach the cells from the server's thread.
    link = in_kernel(page, f"print(campaign.serve().link({player!r}))")
    show_cell(page, "board =")
    heading = own.get_by_text("Turn 1: waiting for")
    expect(heading).to_contain_text(player)
    phone = Tab(browser, phone=True).goto(link)
    phone.press(phone.button("Leave the rest where they are"))
    expect(heading).not_to_contain_text(player)
    expect(own.locator("#now [data-do=roll]").first).to_be_visible()
    expect(own.locator(".map-alone .glow")).to_have_count(0)
    phone.context.close()


def test_views_load_with_no_internet_after_the_users_own_extension(run_notebook, folder):
    simulate(folder / "club", players=3, turns=1).close()
    tab = run_notebook("plain.ipynb", PLAIN_EXTENSION, "campaign.view('now')")
    expect(tab.page.locator("[data-page][data-ready]")).to_have_count(1, timeout=60_000)
