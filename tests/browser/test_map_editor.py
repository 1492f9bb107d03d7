"""Maps of each kind, made by tapping: on New campaign, and later in the organiser's editor."""

import io
from itertools import product

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from campaign_kit import Campaign
from campaign_kit.cartography.tracing import Placing
from tests.browser.playing import form_on_show, play_one
from tests.browser.test_accessibility import serious

pytestmark = pytest.mark.usefixtures("machine_home")

SIZE = (1000, 700)
CELLS = [(column, row) for row, column in product(range(3), range(4))]
NAMES = "Ashford Brook Crag Dunmore Elm Fenwick Glen Holt Irth Jarrow Keep Lund".split()  # noqa: SIM905
MIDDLES = {name: (200 + 200 * x, 180 + 170 * y) for name, (x, y) in zip(NAMES, CELLS, strict=True)}
SEA = (30, 30)
BORDERS = {
    frozenset((NAMES[CELLS.index(one)], NAMES[CELLS.index(other)]))
    for one, other in product(CELLS, CELLS)
    if abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
}
# From a share of the way across and down the picture, or the map with none, to the screen.
ON_SCREEN = """(stage, [x, y]) => {
    stage.getRootNode().host.scrollIntoView({block: "nearest"});
    const box = stage.querySelector('use[href="#ck-picture"]')?.getBoundingClientRect() ?? stage.parentElement.getBoundingClientRect();
    return [box.x + x * box.width, box.y + y * box.height];
}"""  # noqa: E501


def island():
    """Twelve regions with crooked borders, four by three, in a sea."""

    def corner(x, y):
        return 100 + 200 * x + (x * 7 + y * 13) % 5 * 12 - 24, 95 + 170 * y + (x * 11 + y * 3) % 5 * 12 - 24

    picture = Image.new("RGB", SIZE, "#a9cbe0")
    pen = ImageDraw.Draw(picture)
    for x, y in CELLS:
        edge = [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)]
        pen.polygon(edge, fill=("#e9dcb0", "#cfdca8", "#e5c9a5")[(x + 2 * y) % 3], outline="#3a2f22", width=2)
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def spot(tab, pixel):
    return tab.page.locator(".stage").evaluate(ON_SCREEN, [pixel[0] / SIZE[0], pixel[1] / SIZE[1]])


def tap(tab, pixel):
    (tab.page.touchscreen.tap if tab.phone else tab.page.mouse.click)(*spot(tab, pixel))
    tab.presses += 1


def drag(tab, start, end):
    tab.page.mouse.move(*spot(tab, start))
    tab.page.mouse.down()
    tab.page.mouse.move(*spot(tab, end), steps=8)
    tab.page.mouse.up()


def mode(tab, name, tool):
    tab.press(f"[data-do=pick_mode][data-values*={name}]")
    expect(tab.page.locator(".frame")).to_have_attribute("data-tool", tool)


def count_is(tab, count):
    expect(tab.page.locator("#tally b")).to_contain_text(f"{count} ")


def traced(tab):
    expect(tab.page.locator("#tally progress")).to_have_count(0)


def new_campaign(served, open_tab, kind, game="conquest", **options):
    tab = open_tab(served.url(), **options)
    tab.press("[data-do=go][data-values*=new]")
    if game:
        tab.press(f"[name=game][value={game}]")
    for row, name in enumerate(("Ann", "Boris")):
        tab.page.locator(f"[name=player_{row}]").fill(name)
    return tab.choose("[name=kind]", kind)


def on_the_island(tab):
    tab.upload("[name=picture]", "island.png", island())
    expect(tab.page.locator(".frame")).to_have_attribute("data-tool", "tap")
    expect(tab.page.locator("#ck-picture")).to_be_attached()


def start(tab, served):
    tab.page.locator("[data-do=create]").click()
    tab.presses += 1
    tab.reloaded()
    return served.campaign.state


def borders(state):
    return {frozenset(map(state.atlas.called, pair)) for pair in state.atlas.borders()}


def names(state):
    return [state.atlas.called(each) for each in state.hexes]


def test_from_the_start_page_through_a_picture_to_a_first_battle_in_thirty_presses(serve, open_tab):
    served = serve(None)
    tab = new_campaign(served, open_tab, "regions")
    tab.screenshot("editor-new-regions")
    on_the_island(tab)
    for number, (name, middle) in enumerate(MIDDLES.items(), 1):
        tap(tab, middle)
        expect(tab.page.locator("#pens [name=name]:focus")).to_have_value(f"Region {number}")
        tab.page.keyboard.type(name)
    mode(tab, "outside", "draw")
    tap(tab, SEA)
    expect(tab.page.locator('.guides [stroke="#1d1710"]')).to_be_attached()
    traced(tab)
    tab.screenshot("editor-easel")
    assert not serious(tab, "easel")
    tab.press(tab.button("The map is ready"))
    tab.screenshot("editor-new-traced")
    state = start(tab, served)
    assert (state.about.kind, names(state), borders(state)) == ("regions", NAMES, BORDERS)
    while not any(each.played for each in served.campaign.state.battles.values()):
        assert tab.presses < 30
        tab.press(tab.button("Draw the pairs")) if form_on_show(tab) == "draw_pairs" else play_one(tab)
    tab.screenshot("editor-first-battle")


@pytest.mark.long
def test_on_a_phone_taps_are_taken_back_outlive_a_reload_and_are_mended_in_the_campaign(serve, open_tab):
    served = serve(None)
    tab = new_campaign(served, open_tab, "regions", phone=True, language="ru")
    on_the_island(tab)
    for number, pixel in enumerate([*list(MIDDLES.values())[:11], SEA], 1):
        tap(tab, pixel)
        count_is(tab, number)
    tab.press(tab.button("Отменить"))
    count_is(tab, 11)
    tab.page.reload()
    count_is(tab.settle(), 11)
    mode(tab, "outside", "draw")
    tap(tab, SEA)
    tab.press("#pens summary")
    tab.page.locator("#pens textarea").fill("\n".join(NAMES[:10]))
    tab.press(tab.button("Назвать так"))
    traced(tab)
    tab.screenshot("editor-easel-phone-ru")
    assert not tab.scrolls_sideways()
    tab.press(tab.button("Карта готова"))
    tab.screenshot("editor-new-phone-ru")
    assert names(start(tab, served)) == [*NAMES[:10], "Регион 11"]

    tab.press("[data-do=open_tab][data-values*=organiser]")
    tab.press("[data-do=open_section][data-values*=map]")
    mode(tab, "region", "tap")
    tap(tab, MIDDLES["Lund"])
    expect(tab.page.locator(".org-outcome")).to_contain_text("Регион 12")
    assert {"Регион 12", "Holt"} in borders(served.campaign.state)
    mode(tab, "border", "")
    tap(tab, MIDDLES["Ashford"])
    expect(tab.page.locator("#hint")).to_contain_text("Ashford")
    tab.screenshot("editor-borders-phone-ru")
    tap(tab, MIDDLES["Brook"])
    expect(tab.page.locator(".org-outcome")).to_contain_text("Больше не граничат")
    assert {"Ashford", "Brook"} not in borders(served.campaign.state)
    assert rows_of_tools(tab) == 1


def rows_of_tools(tab):
    return len({each.bounding_box()["y"] for each in tab.page.locator(".org-tools .button").all()})


def test_places_are_added_joined_and_moved_on_a_blank_sheet(serve, open_tab):
    served = serve(None)
    tab = new_campaign(served, open_tab, "routes")
    tab.press("[data-key=look] summary").press("[name=look][value=stars]")
    tab.screenshot("editor-new-routes")
    tab.press(tab.button("On a blank sheet"))
    expect(tab.page.locator(".frame")).to_have_attribute("data-tool", "drag")
    spots = [(300, 200), (500, 200), (700, 350), (500, 500)]
    for number, each in enumerate(spots, 1):
        tap(tab, each)
        count_is(tab, number)
    drag(tab, spots[0], spots[1])
    drag(tab, spots[1], spots[2])
    expect(tab.page.locator("#alone")).to_have_text("Nothing leads yet to: World 4.")
    mode(tab, "route", "drag")
    tap(tab, spots[2])
    tap(tab, spots[3])
    expect(tab.page.locator("#alone")).to_have_count(0)
    mode(tab, "move", "drag")
    drag(tab, spots[3], (300, 500))
    tab.screenshot("editor-easel-routes")
    tab.press(tab.button("The map is ready"))
    state = start(tab, served)
    assert (state.about.kind, state.about.look) == ("routes", "stars")
    assert borders(state) == {frozenset((f"World {n}", f"World {n + 1}")) for n in (1, 2, 3)}
    assert state.places["R4"].point[0] == state.places["R1"].point[0]


def test_places_on_a_picture_lie_where_they_were_tapped(serve, open_tab):
    served = serve(None)
    tab = new_campaign(served, open_tab, "routes").upload("[name=picture]", "island.png", island())
    expect(tab.page.locator("#ck-picture")).to_be_attached()
    for number, name in enumerate(("Ashford", "Fenwick", "Lund"), 1):
        tap(tab, MIDDLES[name])
        count_is(tab, number)
    drag(tab, MIDDLES["Ashford"], MIDDLES["Fenwick"])
    drag(tab, MIDDLES["Lund"], MIDDLES["Fenwick"])
    expect(tab.page.locator("#alone")).to_have_count(0)
    tab.screenshot("editor-easel-routes-picture")
    state = start(tab.press(tab.button("The map is ready")), served)
    placing = Placing(state.about.picture, SIZE)
    assert placing.to_pixel(state.places["R3"].point) == pytest.approx(MIDDLES["Lund"], abs=5)


def test_badlands_on_squares_says_why_not_and_drops_the_citadel_in_one_press(serve, open_tab):
    served = serve(None)
    tab = new_campaign(served, open_tab, "territories", game=None)
    for row, race in enumerate(("Skaven", "Dwarfs")):
        tab.page.locator(f"[name=race_{row}]").fill(race)
    expect(tab.page.locator("#obstacle")).to_contain_text("needs a map")
    tab.choose("[name=kind]", "squares")
    tab.page.locator("[name=columns]").fill("9")
    tab.page.locator("[name=rows]").fill("7")
    tab.press("[name=corners]")
    tab.screenshot("editor-new-squares")
    tab.press(tab.button("Play without the Citadel"))
    expect(tab.page.locator("#obstacle")).to_have_count(0)
    state = start(tab, served)
    assert (len(state.hexes), len(state.atlas.neighbours("B2")), state.has("citadel")) == (63, 8, False)


def test_a_table_of_places_and_then_a_list_of_names_after_a_change_of_mind(serve, open_tab):
    served = serve(None)
    tab = new_campaign(served, open_tab, "file")
    tab.upload("[name=map]", "ours.csv", b"name,borders\nPort,Hive\nHive,Mnes\nMines,\n")
    expect(tab.page.locator(".problem")).to_contain_text("Mnes")
    tab.upload("[name=map]", "ours.csv", b"name,borders\nPort,Hive\nHive,Mines\nMines,\n")
    expect(tab.page.locator("figcaption")).to_contain_text("ours.csv")
    tab.screenshot("editor-new-file")
    tab.choose("[name=kind]", "territories")
    tab.page.locator("[name=names]").fill("\n".join(NAMES))
    tab.page.reload()
    expect(tab.settle().page.locator("[name=names]")).to_have_value("\n".join(NAMES))
    tab.screenshot("editor-new-territories")
    state = start(tab, served)
    assert (state.about.kind, names(state)) == ("territories", NAMES)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_tools_of_a_hex_map_still_fit_one_row_on_a_phone(serve, open_tab, tmp_path, language):
    served = serve(Campaign.create(tmp_path / "club", ["Ann", "Boris"], system="conquest", seed=1))
    tab = open_tab(served.url(), phone=True, language=language)
    tab.press("[data-do=open_tab][data-values*=organiser]")
    tab.press("[data-do=open_section][data-values*=map]")
    tab.screenshot(f"editor-hexes-phone-{language}")
    assert rows_of_tools(tab) == 1
    assert tab.page.locator(".org-tools").evaluate("row => row.scrollWidth <= row.clientWidth")


def test_names_typed_without_waiting_are_whole_and_the_last_outlives_a_reload(serve, open_tab):
    served = serve(None)
    tab = new_campaign(served, open_tab, "regions")
    on_the_island(tab)
    wanted = [f"Old {name}" for name in NAMES]
    for number, (name, at) in enumerate(zip(wanted, [spot(tab, m) for m in MIDDLES.values()], strict=True)):
        tab.page.mouse.click(*at)
        tab.page.keyboard.type(name, delay=30 * (number % 3))
    expect(tab.page.locator("#pens [name=name]")).to_have_value(wanted[-1])
    tab.page.reload()
    expect(tab.settle().page.locator("#pens [name=name]")).to_have_value(wanted[-1])
    traced(tab)
    tab.press(tab.button("The map is ready"))
    assert names(start(tab, served)) == wanted


def test_a_refused_name_or_worth_stays_in_sight_and_is_asked_about(serve, open_tab):
    served = serve(None)
    tab = new_campaign(served, open_tab, "routes")
    tab.press(tab.button("On a blank sheet"))
    expect(tab.page.locator(".frame")).to_have_attribute("data-tool", "drag")
    for number, (at, name) in enumerate(
        [((300, 200), "Mine"), ((500, 200), "Mine"), ((700, 350), "Port")], 1
    ):
        tap(tab, at)
        count_is(tab, number)
        tab.page.keyboard.type(name)
    notes = tab.page.locator("#pens .notice.bad")
    expect(notes).to_contain_text("Place 2: “Mine” was not saved.")
    tab.page.locator("#pens [name=worth]").fill("1.5")
    tab.press(tab.button("The map is ready"))
    expect(tab.page.locator("dialog[open]")).to_contain_text("Port: “1.5” was not saved.")
    tab.page.reload()
    tab.settle()
    expect(notes).to_have_count(2)
    tab.screenshot("editor-refused")
    tab.press(tab.button("Correct it"))
    expect(tab.page.locator("#pens [name=name]")).to_have_value("Mine")
    tab.page.locator("#pens [name=name]").fill("Deep Mine")
    tab.page.keyboard.press("Enter")
    expect(notes).to_have_count(1)
    tab.press(tab.button("Leave it as it is"))
    tab.press(tab.button("The map is ready"))
    expect(tab.page.locator(".notice.warn")).to_contain_text("Nothing on this map is joined")
    assert names(start(tab, served)) == ["Mine", "Deep Mine", "Port"]
