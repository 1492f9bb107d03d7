"""In Python a place's name is good wherever a label is."""

import io

import polars as pl
import pytest
from msgspec import structs
from openpyxl import load_workbook

from campaign_kit import Campaign, CampaignError
from campaign_kit.drawing import map_svg
from campaign_kit.publish.export import publication
from campaign_kit.rules.core.actions import ChooseHex
from campaign_kit.ui.notebook.shading import Shading
from tests.helpers import bots_play, campaign_in, keeper_of
from tests.rules.drawn import NAMES, PLAYERS, layout, store_on


@pytest.fixture
def campaign(tmp_path):
    with campaign_in(store_on(tmp_path / "club", "regions", "badlands", citadel=False)) as campaign:
        bots_play(campaign, lambda _: isinstance(campaign.pending[0].options[0], ChooseHex))
        yield campaign


def sheets(campaign):
    book = load_workbook(io.BytesIO(publication(keeper_of(campaign), "xlsx", "en")))
    return {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in book}


def test_a_place_is_chosen_by_name_and_the_log_follows_a_new_one(campaign):
    option = campaign.pending[0].options[0]
    name = campaign.state.atlas.called(option.hex)
    campaign.choose(name.upper())
    campaign.undo()
    option = campaign.pending[0].options[0]
    campaign.do(ChooseHex(name, step=option.step, stamp=option.stamp))
    assert campaign.state.hexes[option.hex].building == "capital"
    assert campaign.frames["log"]["text"].str.contains(f"capital at {name}.", literal=True).sum() == 3
    campaign.organiser.set_place(name, name="Newtown")
    assert campaign.frames["log"]["text"].str.contains("capital at Newtown.", literal=True).sum() == 3
    with pytest.raises(CampaignError, match=r"Is it Old Ruins\?"):
        campaign.choose("Old Runis")


def test_an_army_goes_by_the_place_where_it_stands(campaign):
    bots_play(campaign, lambda _: not campaign.state.setting_up)
    for army in campaign.frames["armies"]["army"]:
        campaign.organiser.place_army(army, "Keep" if army == "Ann II" else "Keep Valley")
    campaign.organiser.place_army("keep", "ile noire")
    where = campaign.frames["armies"].join(campaign.frames["hexes"], on="hex")
    assert where.filter(name="Île Noire")["army"].to_list() == ["Ann II"]


def test_maps_are_selected_and_shaded_by_name(campaign):
    state, view = campaign.state, campaign.view("map")
    view.selected = "old ruins"
    assert view.selected == "R2"
    frame = pl.DataFrame({"hex": ["Old Ruins", "R3"], "gold": [1, 2]})
    assert list(Shading(frame, None, state).colours(None)) == ["R2", "R3"]
    by_name = map_svg(state, shade={"Old Ruins": "red"}, glow=["Keep"])
    assert by_name == map_svg(state, shade={"R2": "red"}, glow=["R11"]) != map_svg(state)


def test_the_tables_have_names_and_borders(campaign):
    assert tuple(campaign.frames["hexes"]["name"]) == NAMES
    links = set(campaign.frames["links"].rows())
    assert links == {(other, one) for one, other in links} and ("R1", "R12") in links and len(links) == 36
    book = sheets(campaign)
    assert ("Ashford", "Keep Valley") in book["links"]
    assert [row[0] for row in book["regions"]] == ["region", *NAMES]


def test_a_grids_workbook_gains_nothing(tmp_path):
    with Campaign.create(tmp_path / "club", dict(PLAYERS), seed=1) as campaign:
        book = sheets(campaign)
        assert "links" not in book and book["hexes"][0][0] == "hex" and "name" not in book["hexes"][0]
        assert ("A1", "A2") in campaign.frames["links"].rows()


def test_a_homeland_stays_on_its_own_island(tmp_path):
    routes = layout("routes")
    isle = {"R1", "R2"}
    links = tuple(each for each in routes.links if len(isle & set(each.ends)) != 1)
    ground = structs.replace(routes, links=links)
    with campaign_in(store_on(tmp_path, ground, "badlands", citadel=False)) as campaign:
        bots_play(campaign, lambda _: isinstance(campaign.pending[0].options[0], ChooseHex))
        campaign.choose("Ashford")
        assert campaign.frames["hexes"].drop_nulls("owner")["name"].to_list() == ["Ashford", "Old Ruins"]
