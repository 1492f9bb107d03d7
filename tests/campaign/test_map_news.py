"""What the organiser is told when the map changes, and what the log says afterwards."""

import polars as pl
import pytest
from msgspec.structs import replace

from campaign_kit import Campaign, drawing
from campaign_kit.rules.core.boards import squares
from campaign_kit.rules.core.edits.maps import Redraw, ReplaceMap, border_news, pieces_apart
from campaign_kit.rules.core.geography import Link
from campaign_kit.rules.core.layouts import bare_state
from campaign_kit.rules.core.losses import doubt_of
from campaign_kit.words import say, voice_of
from tests.rules import drawn

ROAD = {"name": ["Port", "Hive", "Mines", "Moor"], "borders": ["Hive", "Mines", "Moor", None]}


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(
        tmp_path / "club", ["Ann", "Boris"], system="conquest", map=pl.DataFrame(ROAD)
    ) as made:
        yield made


def log(campaign):
    return "\n".join(campaign.frames["log"]["text"])


def test_a_map_in_pieces_is_warned_of_as_it_is_loaded(campaign):
    assert pieces_apart(campaign.state) is None
    told = campaign.organiser.load_map(pl.DataFrame(ROAD | {"borders": ["Hive", None, "Moor", None]}))
    assert any("2 pieces that nothing joins, such as those with: Port, Mines." in each for each in told)
    assert pieces_apart(drawn.founded_on("territories")) is None


def test_a_redrawn_map_says_which_borders_came_and_went():
    layout = drawn.layout("regions")
    links = (*(each for each in layout.links if each.id != "R1 R2"), Link("R1 R4"))
    before, after = bare_state(layout), bare_state(replace(layout, links=links))
    assert [say(each, voice_of(after, "en")) for each in border_news(before.atlas, after.atlas)] == [
        "New borders: Ashford – Dunmore.",
        "Borders that are gone: Ashford – Old Ruins.",
    ]


@pytest.mark.parametrize("kind", ["squares", "hexes"])
def test_the_log_keeps_old_names_and_words_under_a_wide_grid(campaign, kind):
    campaign.organiser.load_map(pl.DataFrame(ROAD))
    campaign.organiser.link("Port", "Moor")
    campaign.organiser.new_map(kind=kind, columns=20, rows=6)
    campaign.organiser.link("R1", "R4")
    for words in ("each other: Port, Moor.", "each other: R1, R4.", "new map: 4 places."):
        assert words in log(campaign)


def test_places_that_went_with_a_map_are_not_called_by_the_new_maps_word(campaign):
    campaign.organiser.set_site("Hive", "Shrine")
    told = campaign.organiser.new_map(kind="squares", columns=8, rows=6)
    assert any(each.startswith("Gone with the old map") and "Hive" in each for each in told)


def test_the_question_before_a_new_map_names_worth_terrain_and_links():
    layout = drawn.layout("regions")
    layout = replace(layout, plots=(replace(layout.plots[0], worth=3, terrain="marsh"), *layout.plots[1:]))
    state = drawn.founded_on(layout)
    asked = say(doubt_of(state, ReplaceMap(squares(6, 4))), voice_of(state, "en"))
    for words in ("Worth lost: Ashford", "Terrain lost: Ashford", "borders lost: Ashford – Keep Valley."):
        assert words in asked
    assert doubt_of(state, ReplaceMap(layout)) is doubt_of(state, Redraw(layout)) is None


def test_with_no_map_nothing_speaks_of_one_and_unclaimed_is_said_once():
    state = drawn.founded_on("territories")
    assert "map" not in say("rule.win_hex", voice_of(state, "en"))
    assert len(drawing.geometry_for(cards := bare_state(drawn.layout("territories"))).headings[None]) > 1
    assert drawing.map_svg(cards, "en").count('unclaimed" x=') == 1
