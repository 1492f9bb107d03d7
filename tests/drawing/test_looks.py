import io
import math
import re
from contextlib import closing
from itertools import combinations

import pytest
from PIL import Image, ImageStat

from campaign_kit import Campaign, CampaignError
from campaign_kit.analysis.demos import demo_in
from campaign_kit.analysis.questions import Analysis
from campaign_kit.drawing import changes, definitions, describe, map_png, map_svg
from campaign_kit.drawing.sheet import rastered
from campaign_kit.looks import LOOKS, USUAL, in_look, look_of, on_paper
from campaign_kit.looks.look import luminance
from campaign_kit.rules.core.colours import COLOURS
from campaign_kit.rules.core.records import LOOK_NAMES, TERRAINS
from campaign_kit.words import catalogue, say, voice_of
from tests.drawing.wars import edited
from tests.rules.drawn import founded_on

PLAYERS = {"Ann": "Skaven", "Boris": "Dwarfs"}
KINDS = ("squares", "regions", "routes", "territories")


@pytest.fixture
def club(tmp_path):
    with Campaign.create(tmp_path / "club", PLAYERS, seed=1) as campaign:
        yield campaign


def ids(svg):
    return set(re.findall(r' id="([^"]+)"', svg))


def brightness(png):
    return ImageStat.Stat(Image.open(io.BytesIO(png)).convert("L")).mean[0]


def test_a_look_is_logged_saved_and_undone(club):
    before = club.state
    club.organiser.set_campaign(look="stars")
    assert "look is now “Stars”" in str(club.frames["log"].row(-1))
    assert changes(before, club.state) is None  # so an open map is sent whole
    club.undo()
    assert map_svg(club.state) == map_svg(before)


@pytest.mark.parametrize("wrong", ["Space", "", "stars-printed"])
def test_an_unknown_look_is_refused(club, wrong):
    before = club.state
    with pytest.raises(CampaignError, match="parchment, stars, plain"):
        club.organiser.set_campaign(name="Renamed", look=wrong)
    assert club.state is before


def test_a_set_up_and_a_sequel_keep_the_look(club, tmp_path):
    club.organiser.set_campaign(look="plain")
    club.organiser.save_setup(file := tmp_path / "ours.setup.json")
    for number, like in enumerate((file, club.folder)):
        with Campaign.create(tmp_path / str(number), PLAYERS, like=like) as sequel:
            assert sequel.state.about.look == "plain"
    with pytest.raises(CampaignError, match="no look called “neon”"):
        Campaign.create(tmp_path / "bad", PLAYERS, like=file.read_bytes().replace(b'"plain"', b'"neon"'))


def test_every_look_has_every_part():
    assert tuple(LOOKS) == LOOK_NAMES
    for look in LOOKS.values():
        assert look.screen.keys() == USUAL.screen.keys()
        assert tuple(look.palette.ground) == TERRAINS
        assert look.terms.phrases.keys() <= catalogue().keys()
        wanted = {look.id(each.removeprefix("ck-")) for each in ids(definitions(USUAL)) - {"ck-haze"}}
        assert wanted <= ids(definitions(look))


@pytest.mark.parametrize("kind", KINDS)
def test_maps_in_different_looks_share_no_definition(kind):
    states = [in_look(founded_on(kind), name) for name in LOOKS]
    maps = [map_svg(state) for state in (*states, on_paper(states[1]))]
    for svg in maps:
        assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) <= ids(svg)
    assert not any(ids(one) & ids(other) for one, other in combinations(maps, 2))


def test_players_colours_show_on_the_sky_and_stay_apart():
    stars = LOOKS["stars"]
    shown = [stars.colour(each) for each in COLOURS]
    assert min(map(luminance, shown)) + 0.05 >= 4 * (luminance(stars.palette.paper) + 0.05)
    assert len(set(shown)) == len(COLOURS)
    first = [tuple(bytes.fromhex(each[1:])) for each in shown[:12]]
    assert min(math.dist(*pair) for pair in combinations(first, 2)) > 50


def test_under_the_stars_terrain_and_places_have_their_own_names(club):
    state = in_look(edited(club.state, "hexes", "B2", terrain="marsh"), "stars")
    assert "nebula" in describe(state, "B2", "en") and "туманность" in describe(state, "B2", "ru")
    routes = in_look(founded_on("routes"), "stars")
    counted = [say("game.hexes", voice_of(each, "en"), count=2) for each in (state, routes)]
    assert counted == ["2 hexes", "2 worlds"]


def test_the_sky_is_dark_but_not_on_paper(club, tmp_path):
    club.organiser.set_campaign(look="stars")
    assert brightness(map_png(club.state, width=200)) < 60
    assert brightness(map_png(club.state, width=200, legend=False)) < 60
    form = club.export(tmp_path / "orders.html").read_text(encoding="utf-8")
    printed = on_paper(club.state)
    assert definitions(look_of(printed)) in form
    assert brightness(rastered(map_svg(printed, legend=False), 200)) > 150


@pytest.mark.parametrize(("look", "kind"), [("stars", "routes"), ("plain", "squares")])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_demo_is_a_few_rounds_in(tmp_path, look, kind, language):
    with closing(demo_in(look, tmp_path / "demo", language)) as keeper:
        state = keeper.state
        assert (state.about.look, state.about.kind, state.turn) == (look, kind, 4)
        assert keeper.pending and sum(bool(battle.story) for battle in state.battles.values()) >= 3
        assert bool(re.search("[А-я]", state.about.name)) == (language == "ru")


def test_a_chart_takes_the_look(tmp_path):
    demo_in("stars", tmp_path / "demo", "en").close()
    with Campaign.open(tmp_path / "demo") as campaign:
        chart = Analysis(campaign).contested_hexes()
        svg = chart.save(tmp_path / "chart.svg").read_text(encoding="utf-8")
    paper = LOOKS["stars"].screen["--paper"]
    assert paper in chart.html and paper in svg
    assert "var(" not in svg and "#808080" not in svg
