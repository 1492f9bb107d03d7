"""The organiser's editor on maps of each kind, and the sketch that New campaign shares with it."""

import base64
import threading
from types import SimpleNamespace

import pytest

from campaign_kit import Campaign
from campaign_kit.cartography import mending, tracing
from campaign_kit.drawing import geometry_for
from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.edits.maps import Redraw
from campaign_kit.rules.core.layouts import Layout, Plot, layout_of
from campaign_kit.rules.core.records import Picture
from campaign_kit.storage.map_files import MapFile
from campaign_kit.storage.pictures import prepared_picture
from campaign_kit.ui.organiser.map import MapSection, bench
from tests.browser.test_map_editor import MIDDLES, SEA, borders, island, names
from tests.rules import drawn

TABLE = {"name": "a.csv", "data": base64.b64encode(b"name,borders\nPort,Hive\nHive,Mines\nMines,\n").decode()}


@pytest.fixture
def campaign(tmp_path, request):
    game = getattr(request, "param", "conquest")
    with Campaign.create(
        tmp_path / "club", {"Ann": "Skaven", "Boris": "Dwarfs"}, system=game, seed=1
    ) as made:
        yield made


@pytest.fixture
def editor(screen, monkeypatch):
    """Opens the Map section. Its `desk` is what a tap on the map goes to."""
    desks, make = [], MapSection.__init__
    monkeypatch.setattr(MapSection, "__init__", lambda desk, visit: desks.append(desk) or make(desk, visit))

    def open_(tool=None):
        tab = screen().open("organiser", "map")
        if tool:
            tab.press("pick_tool", tool=tool)
        tab.desk = desks[-1]
        return tab

    return open_


def tools(tab):
    return [values["tool"] for _, values, _ in tab.controls("pick_tool")]


def tap(tab, campaign, *places):
    for each in places:
        tab.desk._in_hand.tap(campaign.state.atlas.named(each), None)
    tab.press("give_reason")  # so that the screen has caught up


def wait_for_tracing():
    bench._tracer.submit(lambda: None).result(60)


@pytest.fixture
def traced(campaign):
    campaign.organiser.trace_map(island(), MIDDLES, outside=[SEA])
    return campaign


def test_far_hexes_are_linked_and_near_ones_cut_and_each_step_is_undone(editor, campaign):
    tab = editor("links")
    assert tools(tab) == ["size", "ground", "sites", "links", "picture", "files"]
    tap(tab, campaign, "A1", "F4", "A1", "A2")
    assert campaign.state.atlas.neighbours("A1") == ("B1", "F4")
    campaign.undo()
    assert campaign.state.atlas.neighbours("A1") == ("A2", "B1", "F4")


@pytest.mark.parametrize("kind", drawn.KINDS)
def test_terrain_and_sites_go_on_every_kind(editor, campaign, kind):
    campaign.organiser.load_map(MapFile(drawn.layout(kind)))
    tab, first = editor("ground"), next(iter(campaign.state.hexes))
    tab.press("pick_brush", brush="terrain marsh")
    tab.desk._in_hand.paint([first])
    tab.press("pick_tool", tool="sites")
    tap(tab, campaign, first)
    tab.press("set_site", {"name": "Shrine"})
    assert (campaign.state.hexes[first].terrain, campaign.state.hexes[first].site) == ("marsh", "Shrine")


def test_corners_come_and_go_and_a_wall_stays(editor, campaign):
    campaign.organiser.new_map(6, 6, kind="squares")
    tab = editor("links")
    tap(tab, campaign, "B2", "B3")
    for corners, count in ((["on"], 7), ([], 3)):
        tab.press("set_corners", {"corners": corners})
        assert len(campaign.state.atlas.neighbours("B2")) == count


def test_another_kind_of_map_is_asked_about_and_owners_stay_by_name(editor, traced):
    ann = next(iter(traced.state.players))
    held = {traced.state.atlas.called(each) for each in traced.state.empire(ann)}
    tab = editor("size")
    assert tools(tab) == ["places", "size", "ground", "sites", "files"]
    tab.press("set_map", {"kind": "territories"})
    assert "paste the names" in tab.attempt("use_choice")["problem"]
    tab.press("set_map", {"names": ", ".join(MIDDLES)}, nth=1)
    assert "picture" in tab.agree("use_choice")
    state = traced.state
    assert (state.about.kind, {state.atlas.called(each) for each in state.empire(ann)}) == (
        "territories",
        held,
    )


def test_territories_are_added_renamed_given_a_worth_and_removed(editor, campaign):
    campaign.organiser.load_map(["Port", "Hive", "Mines"])
    campaign.organiser.set_hex("Port", owner="Ann")
    tab = editor()
    assert "twice" in tab.attempt("paste_names", {"names_0": "Docks\nport"})["problem"]
    tab.press("paste_names", {"names_0": "1. Docks\n2. Spire"})
    tap(tab, campaign, "Port")
    tab.attempt("rename", {"name": "Hive"})
    tap(tab, campaign, "Mines")
    assert "Port: “Hive” was not saved." in tab.text
    tab.press("correct")
    tab.press("rename", {"name": "<b>Haven"})
    assert "not saved" not in tab.text
    tab.press("set_worth", {"worth": "3"})
    assert names(campaign.state) == ["<b>Haven", "Hive", "Mines", "Docks", "Spire"]
    assert (campaign.state.hexes["R1"].worth, campaign.state.name(campaign.state.hexes["R1"].owner)) == (
        3,
        "Ann",
    )
    assert "Ann (<b>Haven)" in tab.agree("remove")
    assert len(campaign.state.hexes) == 4


@pytest.mark.parametrize("campaign", ["badlands"], indirect=True)
def test_badlands_takes_a_file_once_the_citadel_is_off_and_then_a_second_map(editor, campaign):
    tab = editor("files")
    assert "six directions" in tab.attempt("load", {"map": dict(TABLE)})["problem"]
    tab.agree("switch_citadel_off")
    assert tab.agree("load", {"map": dict(TABLE)})
    tab.agree("load_beside", {"map": dict(TABLE)})
    assert names(campaign.state) == ["Port", "Hive", "Mines", "Port 2", "Hive 2", "Mines 2"]


def test_a_removed_regions_ground_goes_to_its_neighbours_in_one_step(editor, traced):
    before, tab = traced.state, editor()
    tap(tab, traced, "Brook")
    tab.agree("remove")
    wait_for_tracing()
    assert "Brook" not in names(traced.state)
    assert borders(traced.state) - borders(before)
    traced.undo()
    assert (traced.state.places, traced.state.hexes) == (before.places, before.hexes)


def test_ground_is_given_by_a_stroke_or_put_outside_and_a_dot_is_rubbed_out(editor, traced):
    tab, before = editor(), traced.state
    pens, at = (
        tab.desk._in_hand.pens,
        {name: before.places[before.atlas.named(name)].point for name in MIDDLES},
    )
    speck = (at["Brook"][0] - 40, at["Brook"][1])

    def after(mode, *stroke, on=None):
        tab.press("pick_mode", mode=mode)
        pens.point(stroke, on)
        wait_for_tracing()
        return geometry_for(traced.state).at(*speck)

    assert after("mend", at["Ashford"], speck, on="R1") == "R1"
    assert after("rub", speck) == "R2"
    assert after("outside", speck) is None
    assert after("region", speck) == "R13"
    with pytest.raises(CampaignError, match="off the picture"):
        after("region", (-500, 0))
    capital = before.capital(next(iter(before.players)))
    with pytest.raises(CampaignError, match="only dot"):
        after("rub", before.places[capital].taps[0][0])


def test_a_pasted_list_swaps_names_and_leaves_the_owners(editor, traced):
    before, tab = traced.state, editor()
    assert "13 names" in tab.attempt("paste_names", {"names_0": "\n".join("abcdefghijklm")})["problem"]
    tab.press("paste_names", {"names_0": "Brook\nAshford"})
    wait_for_tracing()
    assert names(traced.state)[:3] == ["Brook", "Ashford", "Crag"]
    assert traced.state.hexes == before.hexes


def test_a_change_that_is_overtaken_by_another_organisers_is_dropped(editor, traced, monkeypatch):
    go, mend = threading.Event(), tracing.mend
    monkeypatch.setattr(tracing, "mend", lambda *given: go.wait(30) and mend(*given))
    tab = editor()
    tab.press("paste_names", {"names_0": "Mine"})
    assert tab.client.html.count("<progress") == 1
    traced.organiser.set_place("Lund", name="Theirs")
    go.set()
    wait_for_tracing()
    assert names(traced.state)[::11] == ["Ashford", "Theirs"]


def test_a_sketch_takes_back_one_tap_at_a_time_and_ends_at_the_usual_scale():
    file, contents = prepared_picture(island())
    quiet = SimpleNamespace(refresh=lambda: None, complain=pytest.fail)
    sketch = bench.Sketch(quiet, MapFile(Layout((), Picture(file, width=40, height=28), "regions"), contents))
    with pytest.raises(CampaignError, match="nothing on it"):
        sketch.finished()
    for number, (name, (x, y)) in enumerate([*MIDDLES.items(), ("Sea", SEA)], 1):
        plot = Plot(f"R{number}", name=name, taps=(((2 * x, 2 * y),),))
        sketch.do(Redraw(mending.with_plots(layout_of(sketch.state), [plot])))
    sketch.undo()
    wait_for_tracing()
    plots = sketch.finished().layout.plots
    assert [each.name for each in plots] == list(MIDDLES)
    assert 130 < plots[1].point[0] - plots[0].point[0] < 220


@pytest.mark.parametrize(
    "text", ["Port\n\nOld Hive\n", "Port, Old Hive", "Port\t3\nOld Hive\t1", "- Port\n- Old Hive"]
)
def test_a_list_of_names_is_read_however_it_was_copied(text):
    assert mending.listed_names(text) == ["Port", "Old Hive"]


def test_a_mend_says_which_borders_it_made(editor, traced):
    tab = editor()
    tap(tab, traced, "Fenwick")
    tab.agree("remove")
    wait_for_tracing()
    tab.press("give_reason")
    assert "New borders: " in tab.text
