"""Clubs that play on squares, on two maps, or on a map from a file."""

import json
import math
from io import BytesIO
from itertools import combinations

import pytest
import shapely
from msgspec import structs
from PIL import Image

from campaign_kit import Campaign, CampaignError, play_trials
from campaign_kit.cartography.networks import network
from campaign_kit.cartography.shapes import geometry_of
from campaign_kit.rules.core.layouts import hexes_of, layout_of
from campaign_kit.rules.core.records import Picture
from campaign_kit.storage.map_files import MapFile, beside, read_map
from campaign_kit.storage.pictures import prepared_picture
from tests.campaign.realms import key, offered
from tests.rules.drawn import KINDS, layout

TWO = ("Ann", "Boris")


def conquest(folder, map, players=TWO, **house_rules):
    return Campaign.create(folder, players, system="conquest", seed=1, map=map, house_rules=house_rules)


def borders(campaign):
    atlas = campaign.state.atlas
    return {(atlas.called(one), atlas.called(other)) for one, other in atlas.borders()}


def pictured(kind, colour, **placing):
    Image.new("RGB", (200, 120), colour).save(file := BytesIO(), "PNG")
    name, contents = prepared_picture(file.getvalue())
    picture = Picture(name, width=20, height=12, outside=(((5, 5),),), **placing)
    first, *others = (whole := layout(kind)).plots
    plots = (structs.replace(first, taps=(((90, 90), (95, 99)),)), *others)
    return MapFile(structs.replace(whole, plots=plots, picture=picture), contents)


def start_from(campaign, capitals):
    campaign.organiser.set_hex(campaign.state.hexes, owner=None, building=None, impassable=False)
    for player, place in capitals.items():
        campaign.organiser.set_hex(place, owner=player, building="capital")


def test_a_planet_and_its_moon_touch_only_at_their_spaceports(tmp_path):
    with conquest(tmp_path / "club", {"columns": 6, "rows": 5}) as campaign:
        organiser, planet = campaign.organiser, set(campaign.state.hexes)
        organiser.add_map({"columns": 5, "rows": 5})
        moon = set(campaign.state.hexes) - planet
        assert (len(planet), len(moon)) == (30, 25)
        start_from(campaign, {"Ann": "A1", "Boris": "A5"})
        organiser.link("F3", "I3")
        assert {(one, other) for one, other in borders(campaign) if one in planet and other in moon} == {
            ("F3", "I3")
        }

        def win():
            campaign.draw_pairs()
            campaign.report("Ann")
            return set(offered(campaign))

        assert not win() & moon
        campaign.choose("A2")
        organiser.set_hex("F3", owner="Ann")
        assert win() & moon == {"I3"}
        campaign.choose("I3")
        assert campaign.state.hexes["I3"].owner == key(campaign, "Ann")


@pytest.mark.parametrize(
    ("corners", "around"),
    [(False, "F5 G4 G6 H5"), (True, "F4 F5 F6 G4 G6 H4 H5 H6")],
    ids=["sides", "corners"],
)
def test_fourteen_players_on_fourteen_squares_by_nine(tmp_path, corners, around):
    board = {"kind": "squares", "columns": 14, "rows": 9, "corners": corners}
    players = ["Ann", *(f"Player {number}" for number in range(13))]
    with conquest(tmp_path / "club", board, players) as campaign:
        assert len(campaign.state.hexes) == 126
        homes = [f"{column}{row}" for column in "ACEGIKM" for row in (1, 9)]
        start_from(campaign, dict(zip(players, ["G5", *homes], strict=False)))
        campaign.draw_pairs()
        games = campaign.state.battles_of_turn()
        assert len(games) == 7
        for game in games:
            result = {"winner": "Ann"} if key(campaign, "Ann") in game.players else {"draw": True}
            campaign.report(battle=game.number, **result)
        assert sorted(offered(campaign)) == around.split()
        campaign.choose("H5")
        assert set(campaign.state.empire(key(campaign, "Ann"))) == {"G5", "H5"}


@pytest.mark.parametrize("kind", [*KINDS, "hexes"])
def test_every_kind_comes_back_from_each_file(tmp_path, kind):
    ground = (
        None if kind == "hexes" else pictured(kind, "red") if kind == "regions" else MapFile(layout(kind))
    )
    with conquest(tmp_path / "club", ground) as campaign:
        organiser, ids = campaign.organiser, campaign.state.atlas.ordered(campaign.state.hexes)
        organiser.set_site(ids[2], "Башня", note='A "tall" one', effects="points_each_battle 50")
        start_from(campaign, {"Ann": ids[3], "Boris": ids[5]})
        organiser.set_hex(ids[6], impassable=True)
        if kind != "territories":
            organiser.link(ids[1], ids[-2])
            organiser.unlink(ids[0], ids[1])
        organiser.save_map(tmp_path / "club.map.json")
        organiser.save_setup(tmp_path / "club.setup.json")
        was = layout_of(campaign.state)
        sources = [
            {"map": tmp_path / "club.map.json"},
            {"like": tmp_path / "club.setup.json"},
            {"like": campaign},
        ]
        for number, source in enumerate(sources):
            with Campaign.create(tmp_path / str(number), TWO, system="conquest", **source) as new:
                assert layout_of(new.state) == was

        file = campaign.export(tmp_path / "map.geojson")
        features = json.loads(file.read_bytes())["features"]
        assert [each["id"] for each in features if each["properties"]["owner"] == "Ann"] == [ids[3]]
        with conquest(tmp_path / "again", file, ("Clara", "Dmitri")) as new:
            now = layout_of(new.state)
            assert (now.kind, set(now.links), borders(new)) == (was.kind, set(was.links), borders(campaign))
            for old, plot in zip(was.plots, now.plots, strict=True):
                assert structs.replace(plot, shape=()) == structs.replace(old, shape=(), taps=())
                assert geometry_of(plot.shape).equals(geometry_of(old.shape))

        if kind != "territories":  # as another program saves it again
            plain = read_map({"type": "FeatureCollection", "features": features})
            with conquest(tmp_path / "foreign", plain) as new:
                assert borders(new) == borders(campaign)


def test_only_a_map_that_needs_it_has_the_new_format(tmp_path):
    with conquest(tmp_path / "club", None) as campaign:
        campaign.organiser.save_map(file := tmp_path / "club.map.json")
        assert json.loads(file.read_bytes()).keys() == {"format", "version", "hexes"}
        assert json.loads(file.read_bytes())["version"] == 1
        campaign.organiser.link("A1", "D4")
        campaign.organiser.save_map(file)
        assert json.loads(file.read_bytes())["version"] == 2


def test_two_drawn_maps_lie_side_by_side_on_one_picture():
    first, second = pictured("regions", "red"), pictured("routes", "blue", x=-3, rotation=90)
    both, contents = beside(first, second)
    assert (both.kind, both.plots[:12], len(both.links)) == ("regions", first.layout.plots, 36)
    assert [each.name for each in both.plots[12:14]] == ["Ashford 2", "Old Ruins 2"]
    picture, image = both.picture, Image.open(BytesIO(contents))

    def colour(x, y):
        across, down = (x / 50 - picture.x) / picture.width, (y / 50 - picture.y) / picture.height
        *channels, alpha = image.getpixel((across * image.width, down * image.height))
        return "rgb"[channels.index(max(channels))] if alpha else None

    assert {colour(*each.point) for each in both.plots[:12]} == {"r"}
    # Turned upright, the second picture lies under all but its map's last column.
    assert [colour(*each.point) for each in both.plots[12:15]] == ["b"] * 3
    assert colour(1_050, 300) is None
    moved = [now - then for now, then in zip(both.plots[12].point, second.layout.plots[0].point, strict=True)]
    assert both.plots[12].taps[0][0] == (90 + moved[0], 90 + moved[1])
    assert picture.outside == (((5, 5),), ((5 + moved[0], 5 + moved[1]),))


@pytest.mark.parametrize("kind", ["hexes", "squares", "routes"])
def test_a_generated_second_map_leaves_the_first_as_it_was(tmp_path, kind):
    with conquest(tmp_path / "club", {"kind": kind}) as campaign:
        before, was = campaign.state, borders(campaign)
        campaign.organiser.add_map()
        state = campaign.state
        assert {name: state.hexes[name] for name in before.hexes} == before.hexes != state.hexes
        assert {each for each in borders(campaign) if state.atlas.named(each[0]) in before.hexes} == was


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda organiser: organiser.add_map(MapFile(layout("regions"))), "only beside a grid"),
        (lambda organiser: organiser.add_map(["Moon"]), "no positions"),
        (lambda organiser: organiser.add_map({"columns": 99, "rows": 5}), "at most 100 columns"),
        (lambda organiser: organiser.add_map({"kind": "squares", "colums": 3}), "no “colums”"),
        (lambda organiser: organiser.new_map(kind="triangles"), "“triangles”"),
        (lambda organiser: organiser.new_map(corners=True), "no “corners”"),
        (lambda organiser: organiser.new_map(kind="routes", names="elves"), "“elves”"),
        (lambda organiser: organiser.new_map(0, kind="squares"), "0"),
        (
            lambda organiser: organiser.load_map(b"name,owner\nAsh,Nobody Known\nBay,"),
            "not one of the players",
        ),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, call, why):
    with conquest(tmp_path / "club", None) as campaign:
        with pytest.raises(CampaignError, match=why):
            call(campaign.organiser)
        assert campaign.revision == 0


@pytest.mark.parametrize(
    ("players", "names", "language"), [(2, "land", "ru"), (8, "stars", "en"), (60, "land", "en")]
)
def test_a_network_is_whole_and_untangled(players, names, language):
    made = network(players, 5, names, language)
    assert len(hexes_of(made)) >= 6 * players
    points = {plot.hex: plot.point for plot in made.plots}
    routes = shapely.MultiLineString([[points[end] for end in each.ends] for each in made.links])
    assert routes.is_simple
    assert routes.buffer(1).geom_type == "Polygon"
    assert {end for each in made.links for end in each.ends} == points.keys()
    assert min(math.dist(*each) for each in combinations(points.values(), 2)) > 130
    assert len({plot.terrain for plot in made.plots}) > 4
    assert {plot.name.isascii() for plot in made.plots} == {language == "en"}
    assert made == network(players, 5, names, language) != network(players, 6, names, language)


def test_trials_take_the_same_maps():
    assert play_trials(3, 1, system="conquest", map={"kind": "routes"}, workers=1).height == 3


@pytest.mark.parametrize("names", [["A", "B"], ["A", "a", "B"], [f"P{each}" for each in range(1001)]])
def test_a_map_with_no_hexes_is_refused_without_the_word(tmp_path, names):
    with pytest.raises(CampaignError, match=r"\bplaces?\b"):
        Campaign.create(tmp_path, ["Ann", "Boris", "Clara"], system="conquest", map=names)


def test_loading_a_map_tells_of_the_site_that_it_wipes(tmp_path):
    names = [*"ABCDEFGH"]
    with Campaign.create(tmp_path, ["Ann", "Boris"], system="conquest", map=names) as campaign:
        assert campaign.organiser.load_map(names) == []
        campaign.organiser.set_site("C", "The Forge")
        assert "The Forge" in " ".join(campaign.organiser.load_map(names))
