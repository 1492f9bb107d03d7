import io
from random import Random

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from campaign_kit import Campaign
from tests.browser.playing import GLOWING, form_on_show, play_one
from tests.helpers import bot_move

PLAYERS = {"Ann": "Skaven", "Boris": "Bretonnia", "Clara": "Dwarfs"}


def club(tmp_path):
    campaign = Campaign.create(tmp_path / "club", PLAYERS, seed=1)
    campaign.organiser.new_map(12, 9, seed=4)
    campaign.organiser.set_hex(list(campaign.state.hexes), impassable=False)
    return campaign


def section(tab, name):
    if not tab.page.locator("#organiser").count():
        tab.press("[data-do=open_tab][data-values*=organiser]")
    tab.press(f"[data-do=open_section][data-values*={name}]")


def tool(tab, label):
    return tab.page.locator("#tool").get_by_role("button", name=label)


def hex_on(tab, name):
    return tab.page.locator(f'#organiser [data-hex="{name}"]')


def middle(tab, name):
    expect(hex_on(tab, name)).to_be_visible()
    box = hex_on(tab, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stroke(tab, *names):
    """A tap or a drag that makes an edit. It is no press that the page waits for, so wait for its outcome."""
    shown = "document.querySelector('[data-do=take_back]')?.dataset.values"
    before, mouse = tab.page.evaluate(shown), tab.page.mouse
    mouse.move(*middle(tab, names[0]))
    mouse.down()
    for name in names[1:]:
        mouse.move(*middle(tab, name))
    mouse.up()
    tab.presses += 1
    tab.page.wait_for_function(f"before => {shown} !== before", arg=before)


def test_after_an_auction_she_places_every_capital_with_one_tap_each(serve, open_tab, tmp_path):
    campaign = club(tmp_path)
    tab = open_tab(serve(campaign).url())
    section(tab, "position")
    tab.page.locator("#desk [name=reason]").fill("Auction")

    for player, name in zip(PLAYERS, ("B7", "E3", "J6"), strict=True):
        expect(tab.page.locator("#hint")).to_contain_text(player)
        stroke(tab, name)
    expect(tab.page.locator(".org-outcome")).to_contain_text("Reason: Auction")

    tab.press(tool(tab, "Clara"))  # she had misheard, and this is next door to Boris
    stroke(tab, "G3")
    expect(tab.page.locator(".org-outcome .warn")).to_be_visible()
    tab.press(tab.button("Take back"))

    state = campaign.state
    assert [(state.capital(key), len(state.empire(key))) for key in state.players] == [
        ("B7", 7), ("E3", 7), ("J6", 7),
    ]  # fmt: skip
    assert "roll_off" not in {step.kind for step in state.steps.values()}
    tab.press("[data-do=open_tab][data-values*=map]")
    while form_on_show(tab) != "hex":
        play_one(tab)
    assert "place_capital" not in {decision._step.kind for decision in campaign.pending}
    expect(tab.page.locator(GLOWING)).to_have_count(6)  # for a first mine


def test_a_campaign_on_paper_is_typed_in_and_goes_on_from_turn_five(serve, open_tab, tmp_path):
    campaign = club(tmp_path)
    tab = open_tab(serve(campaign).url())
    page = tab.page
    section(tab, "position")
    for name in ("B7", "E3", "J6"):
        stroke(tab, name)

    tab.press(tab.button("Paint"))
    tab.press(tool(tab, "Ann"))
    expect(page.locator(".frame.painting")).to_be_visible()
    stroke(tab, "D6", "D7", "D8")
    tab.press(tool(tab, "mine"))
    stroke(tab, "D7")
    tab.press(tool(tab, "fortress"))
    stroke(tab, "E4")

    tab.press(tab.button("Armies and Citadel"))
    expect(page.locator(".frame.painting")).to_have_count(0)
    camps = ["B7", "D8", "F5", "E3", "E2", "H2", "J6", "J7", "H8"]
    for name in (*camps, "G6"):  # the Citadel comes to hand last
        stroke(tab, name)
    tab.press(tool(tab, "Clara III"))
    tab.press(tab.button("Remove until next season")).confirm()

    tab.press(tab.button("Heroes"))
    tab.press(tool(tab, "Boris"))
    general = page.locator("#tool details").first
    tab.press(general.locator("summary"))
    general.get_by_label("Name", exact=True).fill("Duke Odo")
    tab.press(general.get_by_role("button", name="Rename"))
    general.get_by_label("Is now").select_option("captured")
    general.get_by_label("Held by").select_option(label="Ann")
    tab.press(general.get_by_role("button", name="Save"))

    tab.press(tab.button("Relics"))
    page.get_by_label("Relics of Ann").fill("3")
    page.keyboard.press("Tab")
    tab.press(tab.button("Clara: one relic more"))

    tab.press(tab.button("Bonuses"))
    page.get_by_label("Extra points for a battle").fill("150")
    tab.press(tab.button("Give"))
    tab.press(page.get_by_text("Something that lasts"))
    lasting = page.locator("[data-key=lasting]")
    expect(lasting.get_by_label("How much").first).to_be_hidden()
    lasting.locator("[name=effect-0]").select_option(label="Modifier to movement")
    lasting.get_by_label("How much").first.fill("-1")
    lasting.get_by_label("For how long").select_option("season")
    tab.press(tab.button("Put it in force"))

    tab.press(tab.button("Turn and phase"))
    page.locator("#tool [name=turn]").fill("5")
    page.locator("#tool [name=phase]").select_option("challenges")
    tab.press(tab.button("Go there"))

    state = campaign.state
    ann, boris, _ = state.players
    assert (state.turn, state.clock.phase, state.clock.citadel) == (5, "challenges", "G6")
    assert [len(state.empire(key)) for key in state.players] == [10, 7, 7]
    assert (state.built(ann, "mine"), state.built(boris, "fortress")) == (["D7"], ["E4"])
    assert [army.hex for army in state.armies.values()] == [*camps[:-1], None]
    assert [player.relics for player in state.players.values()] == [3, 0, 1]
    assert [(hero.name, hero.captor) for hero in state.heroes.values() if hero.captor] == [("Duke Odo", ann)]
    assert [(each.player, str(each.effect), each.until) for each in state.lasting.values()] == [
        (boris, "points 150", "turn"), (boris, "move -1", "season"),
    ]  # fmt: skip
    assert next(iter(state.lasting.values())).turn == 5
    assert tab.presses <= 40

    tab.press("[data-do=open_tab][data-values*=map]")
    assert play_one(tab) == "challenge"
    random = Random(1)
    while campaign.state.turn == 5:
        bot_move(campaign, random)


def test_her_picture_is_aligned_on_screen_and_saved_once(served, open_tab):
    campaign, drawing, file = served.campaign, Image.new("RGB", (600, 400), "tan"), io.BytesIO()
    ImageDraw.Draw(drawing).ellipse((100, 80, 500, 320), "seagreen")
    drawing.save(file, "PNG")
    tab = open_tab(served.url(), phone=True)
    section(tab, "map")
    tab.press(tab.button("Picture"))
    tab.upload("[name=picture]", "ours.png", file.getvalue())
    first, revision = campaign.state.about.picture, campaign.revision
    drawn = tab.page.locator('#organiser use[href="#ck-picture"]')
    placed = drawn.get_attribute("transform")

    for label in ("Move right", "Move right", "Move up", "Tilt clockwise"):
        tab.press(tab.button(label))
    tab.page.get_by_label("Opacity").fill("60")
    expect(drawn).to_have_attribute("opacity", "0.6")
    assert (drawn.get_attribute("transform") != placed, campaign.revision) == (True, revision)

    tab.press(tab.button("Keep it like this"))
    kept = campaign.state.about.picture
    assert (kept.x, kept.y, kept.rotation, kept.opacity) == (first.x + 0.4, first.y - 0.2, 0.2, 0.6)
    assert campaign.revision == revision + 1
    assert not tab.scrolls_sideways()
