import base64
import io
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image

from campaign_kit import drawing
from campaign_kit.drawing import LAYERS, changes, map_png, map_svg, pieces, raster
from campaign_kit.drawing.emblems import coat
from campaign_kit.drawing.geometry.grid import CORNERS, bounds, centre, hex_at, outline
from campaign_kit.drawing.lettering import FONT_FILE
from campaign_kit.errors import CampaignError
from campaign_kit.looks import USUAL
from campaign_kit.rules.core.hexes import neighbours
from campaign_kit.rules.core.records import BUILDINGS, TERRAINS, About, Army, Hex, Picture
from campaign_kit.rules.core.state import State
from tests.drawing.wars import edited, war

WAR = war()
SVG = "{http://www.w3.org/2000/svg}"


def but(state, **parts):
    return State(**{**state.parts(), **parts})


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def pixel(state, name, **options):
    box = bounds(state.hexes)
    image = Image.open(io.BytesIO(map_png(state, legend=False, width=round(box.width), **options)))
    x, y = centre(name)
    return image.convert("RGBA").getpixel((round(x - box.x), round(y - box.y)))


def test_a_point_is_in_the_hex_that_is_drawn_there():
    for name in (*WAR.hexes, "CV100"):
        x, y = centre(name)
        assert {hex_at(x + 0.97 * across, y + 0.97 * down) for across, down in CORNERS} == {name}
    assert [hex_at(*point) for point in ((2, 2), (-5, 40), (1e9, 0), (float("nan"), 0))] == [None] * 4


def test_an_empire_has_one_outline_and_one_more_for_a_hole():
    assert outline(["C3", *neighbours("C3")]).count("M") == 1
    assert outline(neighbours("C3")).count("M") == 2


def test_all_the_art_that_is_used_exists():
    state = WAR
    for name, terrain, building in zip(WAR.hexes, TERRAINS, BUILDINGS * 2, strict=False):
        state = edited(state, "hexes", name, terrain=terrain, building=building)
    root = ElementTree.fromstring(map_svg(edited(state, "hexes", "B7", start=True, owner=None)))
    used = {element.get("href")[1:] for element in root.iter(f"{SVG}use")}
    assert {f"ck-{name}" for name in (*BUILDINGS, "citadel", "battle", "site", "impassable")} <= used
    assert used <= {element.get("id") for element in root.iter()}


def test_the_legend_is_in_the_readers_language():
    assert {"Turn 5", "fortress", "Борис", "B7"} <= set(texts(map_svg(WAR, "en")))
    assert {"Ход 5", "крепость", "Летающая Цитадель"} <= set(texts(map_svg(WAR, "ru")))
    assert "Борис" not in texts(map_svg(WAR, legend=False))


def test_users_text_stays_text():
    name = '"></text><b>&'
    state = edited(edited(WAR, "players", 1, name=name, colour='"/><b/>'), "hexes", "A1", site=name)
    svg = map_svg(but(state, about=About(f"{name}\x00", picture=Picture("a"))), picture=name)
    assert [words.strip() for words in texts(svg)].count(name) == 3
    assert "<b" not in svg + drawing.emblem_svg(state, 1)


def test_sixty_players_differ_without_their_colours():
    assert len({coat(USUAL, number, "#000000").emblem() for number in range(60)}) == 60


def test_a_crowd_of_armies_all_get_banners():
    state = but(WAR, armies={n: Army(n, 1 + n % 4, n, hex="B2") for n in range(1, 10)})
    assert pieces(state, "armies")["B2"].count("data-army") == 9


def test_only_a_battle_still_to_be_fought_is_marked():
    assert "ck-battle" in drawing.layer_svg(WAR, "armies")
    assert "ck-battle" not in drawing.layer_svg(edited(WAR, "battles", 500, status="fought"), "armies")


def test_shading_and_layers_reach_the_picture():
    assert pixel(WAR, "B2", layers=())[3] == 0
    assert pixel(WAR, "B2", layers=(), shade={"B2": "blue", "Z99": "red"})[:3] == (0, 0, 255)
    assert pixel(WAR, "B2", layers=(), glow=["B2"])[3] > 0
    with pytest.raises(CampaignError, match="cannot be shaded"):
        map_svg(WAR, shade={"B2": "url(#x)"})
    with pytest.raises(CampaignError, match="no layer “roads”"):
        map_svg(WAR, layers=["roads"])


def test_a_clubs_picture_replaces_the_terrain():
    file = io.BytesIO()
    Image.new("RGB", (4, 4), "#ff00ff").save(file, "PNG")
    url = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    state = but(WAR, about=About(picture=Picture("ours.png", width=2, height=2)))
    assert pixel(state, "A1", layers=["terrain"], picture=url) == (255, 0, 255, 255)
    assert pixel(state, "E1", layers=["terrain"], picture=url)[3] == 0


def test_cyrillic_is_drawn_with_the_shipped_font():
    def picture(site):
        return map_png(State(hexes={"A1": Hex("A1", site=site)}), legend=False, width=200)

    assert picture("Гора") != picture("Нора")


def test_a_campaign_with_no_map_yet_can_be_drawn():
    assert "Campaign map" in texts(map_svg(State()))


def test_a_river_meets_the_next_hex_at_their_shared_side_and_follows_its_edits():
    land = {name: Hex(name) for name in (f"{column}{row}" for column in "ABCDE" for row in range(1, 6))}
    run = ("A1", "B1", "C2", "C3", "D3", "E4")
    state = State(hexes=land | {name: Hex(name, "river") for name in run})
    scale, box = 3, bounds(land)
    png = map_png(state, legend=False, layers=["terrain"], width=round(box.width * scale))
    picture = Image.open(io.BytesIO(png)).convert("RGB")

    def is_water(one, other):
        x, y = (sum(pair) / 2 for pair in zip(centre(one), centre(other), strict=True))
        red, _, blue = picture.getpixel(((x - box.x) * scale, (y - box.y) * scale))
        return blue > red + 30

    sides = [(name, near) for name in land for near in neighbours(name) if near in land and name < near]
    assert [side for side in sides if is_water(*side)] == list(pairwise(run))
    assert set(changes(state, edited(state, "hexes", "C3", terrain="hills"))["terrain"]) == {"C2", "C3", "D3"}


def test_a_move_changes_two_pieces_and_is_worked_out_once():
    after = edited(WAR, "armies", 113, hex="A1")
    found = changes(WAR, after)
    assert {layer: set(keys) for layer, keys in found.items()} == {"armies": {"A1", WAR.armies[113].hex}}
    assert changes(WAR, after) is found
    assert changes(WAR, war(9)) is None


@pytest.mark.parametrize("picture", [None, "ours.png"])
def test_changes_turn_any_state_into_any_other(picture):
    random = Random(1)
    states = [but(WAR, about=About(picture=Picture("a") if picture else None))]
    for _ in range(80):
        state, name = states[-1], random.choice(list(WAR.hexes))
        player, army = random.choice(list(WAR.players)), random.choice(list(WAR.armies))
        edits = [
            edited(state, "hexes", name, owner=random.choice([None, player])),
            edited(state, "hexes", name, terrain=random.choice(TERRAINS), impassable=random.random() < 0.5),
            edited(state, "hexes", name, building=random.choice(BUILDINGS), site="Old Well"),
            edited(state, "armies", army, hex=random.choice([None, name])),
            edited(state, "players", player, colour=f"#{random.getrandbits(24):06x}"),
            edited(state, "battles", 500, status=random.choice(["agreed", "fought"])),
            but(state, clock=replace(state.clock, citadel=name)),
            but(state, about=About(picture=Picture("a", x=random.random()) if picture else None)),
        ]
        states.append(random.choice(edits))
    shown = states[0]
    held = {layer: dict(pieces(shown, layer, picture)) for layer in LAYERS}
    for state in states + random.sample(states, 30):
        for layer, differing in changes(shown, state, picture).items():
            held[layer] = {key: piece for key, piece in (held[layer] | differing).items() if piece}
        assert held == {layer: pieces(state, layer, picture) for layer in LAYERS}
        shown = state


@pytest.mark.parametrize("legend", [True, False])
def test_both_wrappers_of_resvg_draw_the_same_pixels(legend):
    pytest.importorskip("resvg", reason="it has no build for this Python")
    svg = map_svg(WAR, "ru", legend=legend)
    size = tuple(float(ElementTree.fromstring(svg).get(side)) for side in ("width", "height"))
    one, other = (
        Image.open(io.BytesIO(draw(svg, size, 333, str(FONT_FILE), False)))
        for draw in (raster.by_resvg, raster.by_resvg_py)
    )
    assert (one.size, one.tobytes()) == (other.size, other.tobytes())
