"""Maps of regions, routes, squares and cards, and links on a grid."""

import io
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from msgspec import structs
from PIL import Image, ImageColor

from campaign_kit import Campaign
from campaign_kit.drawing import LAYERS, changes, describe, extent, geometry_for, map_png, map_svg, pieces
from campaign_kit.drawing.lettering import width
from campaign_kit.drawing.names import wrapped
from campaign_kit.markup import data_url
from campaign_kit.publish.export import publication
from campaign_kit.rules.core.geography import Link, link_id
from campaign_kit.rules.core.records import Picture
from campaign_kit.rules.core.state import State
from tests.drawing.wars import edited, war
from tests.helpers import bots_play, keeper_of
from tests.rules.drawn import KINDS, NAMES, PLAYERS, founded_on, keeper_on


def having(state, **parts):
    return State(**{**state.parts(), **parts})


def linked(state, one, other, **how):
    return having(state, links={**state.links, link_id(one, other): Link(link_id(one, other), **how)})


def owned(state, **owners):
    players = list(state.players)
    hexes = {
        name: structs.replace(place, owner=players[owners[name]] if name in owners else None, building=None)
        for name, place in state.hexes.items()
    }
    return having(state, hexes=hexes)


def on_picture(state):
    return having(state, about=structs.replace(state.about, picture=Picture("p.png", 0, 0, 22, 13)))


def colours(state, *points, **options):
    box = extent(state)
    image = Image.open(io.BytesIO(map_png(state, legend=False, width=round(box.width), **options)))
    return [image.convert("RGBA").getpixel((round(x - box.x), round(y - box.y))) for x, y in points]


def words(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("kind", KINDS)
def test_every_place_is_found_at_its_centre_and_has_its_name(kind):
    state = founded_on(kind)
    geometry, written = geometry_for(state), " ".join(words(map_svg(state, legend=False)))
    assert [geometry.at(*geometry.centre(name)) for name in state.hexes] == list(state.hexes)
    assert all(state.atlas.called(name) in written for name in state.hexes)
    assert geometry.at(-500, -500) is None and geometry.at(float("nan"), 0) is None


@pytest.mark.parametrize("kind", KINDS)
def test_the_pages_draw_the_map(tmp_path, kind):
    with closing(keeper_on(tmp_path / "club", kind)) as keeper:
        name = keeper.state.atlas.called(next(iter(keeper.state.hexes)))
        for ending in ("svg", "html"):
            assert f">{name}</text>" in publication(keeper, ending, "ru").decode()


def test_the_chronicle_steps_back_to_an_earlier_kind_of_map(tmp_path):
    with Campaign.create(tmp_path / "club", dict(PLAYERS), system="conquest", seed=1) as campaign:
        bots_play(campaign, lambda _: campaign.state.turn == 2)
        campaign.organiser.load_map(list(NAMES))
        bots_play(campaign, lambda _: campaign.state.turn == 3)
        page, _, steps = publication(keeper_of(campaign), "html", "en").decode().partition('id="atlas-steps"')
    assert ">Ashford</text>" in page and ">C3</text>" not in page and "C3\\u003c/text" in steps


def test_an_owner_has_the_island_and_not_the_lake():
    state, island, lake = owned(founded_on("regions"), R4=0, R6=0), (922, 88), (395, 319)
    assert [geometry_for(state).at(*each) for each in (island, lake)] == ["R4", None]
    on_island, in_lake = colours(state, island, lake, layers=["empires"])
    assert on_island[3] > 0 and in_lake[3] == 0


def test_neighbours_of_one_owner_have_one_edge():
    geometry = geometry_for(founded_on("regions"))
    assert [geometry.outline(land).count("z") for land in (["R1", "R2"], ["R1", "R3"])] == [1, 2]


def test_the_picture_shows_through_an_owners_colour():
    state, (x, y) = on_picture(owned(founded_on("regions"), R1=0)), (110, 170)
    seen = []
    for paper in ("white", "black"):
        Image.new("RGB", (4, 4), paper).save(file := io.BytesIO(), "PNG")
        seen += colours(state, (x, y), picture=data_url("png", file.getvalue()), layers=LAYERS[:2])
    assert seen[0] != ImageColor.getcolor("white", "RGBA") and seen[0][1] - seen[1][1] > 255 / 2
    assert extent(state).width >= 1100


def test_a_picture_with_no_places_yet_is_drawn():
    bare = on_picture(having(founded_on("regions"), hexes={}, places={}, links={}))
    assert extent(bare) == (0, 0, 1100, 650) and geometry_for(bare).forms() == []
    assert "p.png" in map_svg(bare, picture="p.png")


@pytest.mark.parametrize("kind", KINDS)
def test_the_changes_turn_one_picture_into_the_next(kind):
    first = founded_on(kind)
    name, player = next(iter(first.hexes)), next(iter(first.players))
    states = [first, edited(first, "hexes", name, terrain="river", worth=4)]
    states += [edited(states[-1], "players", player, name="Anna", colour="#123456")]
    states += [owned(states[-1], **{name: 1}), first]
    for before, after in pairwise(states):
        if (changed := changes(before, after)) is None:
            assert kind == "territories" and before.empire(player) != after.empire(player)
            continue
        for layer in LAYERS:
            shown = pieces(before, layer) | changed.get(layer, {})
            assert {key: art for key, art in shown.items() if art} == pieces(after, layer)


def test_another_map_with_the_same_ids_is_drawn_afresh():
    regions = founded_on("regions")
    assert changes(regions, founded_on("routes")) is None
    assert changes(regions, edited(regions, "places", "R1", name="Oxford")) is None
    assert changes(war(), linked(war(), "A1", "F5")) is None


def test_links_show_as_routes_and_barriers_on_a_grid_too():
    plain = war()
    assert "routes" not in pieces(plain, "terrain") and "barriers" not in pieces(plain, "buildings")
    state = linked(linked(plain, "A1", "F5"), "B2", "B3", touching=True, cut=True)
    assert "dasharray" in pieces(state, "terrain")["routes"] and "barriers" in pieces(state, "buildings")
    assert {"route", "closed border"} <= set(words(map_svg(state)))
    assert pieces(founded_on("regions"), "terrain")["routes"].count("Q") == 2  # the ferry, and its halo


def test_cards_lie_by_owner_with_the_unclaimed_last():
    state = owned(founded_on("territories"), R12=0, R7=0, R3=1)
    geometry = geometry_for(state)
    order = sorted(state.hexes, key=lambda name: geometry.centre(name)[::-1])
    assert order[:4] == ["R7", "R12", "R3", "R1"] and len(set(map(geometry.centre, order))) == len(NAMES)
    assert extent(state) == extent(owned(state, R1=2))
    assert "Свободные" in words(map_svg(state, "ru", legend=False))


def test_worth_is_shown_and_spoken_unless_it_is_1():
    plain = owned(founded_on("regions"))
    rich = edited(plain, "hexes", "R2", worth=7)
    assert "7" in words(map_svg(rich, legend=False)) and "1" not in words(map_svg(plain, legend=False))
    assert describe(rich, "R2", "en") == "Old Ruins, hills, worth 7"


@pytest.mark.parametrize("name", ["Keep", "The Very Long Marches of the Northern Kings", "Ж" * 100, "<b>&"])
def test_a_name_keeps_to_its_room(name):
    lines, size = wrapped(name, 20, 100)
    assert len(lines) <= 3 and size >= 9 and max(width(line, size) for line in lines) <= 115
    assert " ".join(lines) == name or len(name) == 100
    assert lines[0][:4] in "".join(words(map_svg(edited(founded_on("routes"), "places", "R1", name=name))))


def test_signs_shrink_in_a_small_region():
    speck = ((((0, 0), (30, 0), (30, 30), (0, 30)),),)
    geometry = geometry_for(edited(founded_on("regions"), "places", "R1", shape=speck))
    assert geometry.scale("R1") < 0.5 < geometry.scale("R2") and geometry.at(*geometry.centre("R1")) == "R1"


def test_a_map_of_hexes_loads_no_shapely():
    script = (
        "import sys, campaign_kit.drawing as drawing, tests.drawing.wars as wars;"
        "drawing.map_svg(wars.war()); sys.exit('shapely' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
