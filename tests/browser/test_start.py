import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign, simulate
from campaign_kit.rules.core.maps import generate_map

pytestmark = pytest.mark.usefixtures("machine_home")


def entrant(tab, row):
    return tab.page.locator("#entrants li").nth(row).locator("input")


def test_a_new_campaign_keeps_its_typing_through_a_mistake_and_a_restart(serve, open_tab, machine_home):
    served = serve(None)
    tab = open_tab(served.url())
    expect(tab.page.locator("footer")).to_contain_text("unofficial fan tool")
    tab.screenshot("start")
    tab.press(tab.button("New campaign"))
    tab.page.get_by_label("The campaign's name").fill("../The <b>Salt</b> War")
    entrant(tab, 0).first.focus()
    for cell in ("Ann", "Skaven", "Boris", "Bretonnia", "Clara", "Pirates", "ann", "Dwarfs"):
        tab.page.keyboard.type(cell)
        tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#entrants li")).to_have_count(5)
    expect(tab.page.locator("#entrants")).to_contain_text("Born in the saddle")
    expect(tab.page.locator("#entrants")).to_contain_text("Not in the table of races")
    tab.press("[data-key=size] summary")
    tab.choose("[name=shape]", "island")
    tab.page.locator("[name=seed]").fill("7")
    tab.press("[data-key=rules] > summary")
    tab.press("[name=rule_sieges][value=True]")
    tab.press(tab.button("Start the campaign"))
    expect(tab.page.locator("#entrants li").nth(3).locator(".problem")).to_contain_text("ann")
    tab.screenshot("new-campaign")
    assert served.campaign is None

    served.restart()
    tab.reloaded()
    expect(entrant(tab, 2).last).to_have_value("Pirates")
    entrant(tab, 3).first.fill("Dmitri")
    tab.press(tab.page.get_by_label("Remove the row Boris"))
    folder = machine_home / "campaigns" / "The b Salt b War"
    expect(tab.page.locator("#folder")).to_contain_text(str(folder))
    tab.button("Start the campaign").click()
    tab.reloaded()
    state = served.campaign.state
    assert (served.campaign.folder, state.about.name) == (folder, "../The <b>Salt</b> War")
    assert [(each.name, each.race) for each in state.players.values()] == [
        ("Ann", "Skaven"),
        ("Clara", "Pirates"),
        ("Dmitri", "Dwarfs"),
    ]
    assert state.rules.sieges
    assert state.hexes == generate_map(3, 7, shape="island")
    assert state.about.seed is None

    tab.press(tab.button("Organiser"))
    tab.press(tab.button("Phones and backups"))
    tab.button("Close the campaign").click()
    tab.reloaded()
    expect(tab.page.locator("#recent")).to_contain_text("../The <b>Salt</b> War")
    tab.press(tab.button("New campaign"))
    expect(entrant(tab, 0).first).to_have_value("")
    expect(tab.page.get_by_label("The campaign's name")).to_have_value("")


def test_a_set_up_is_saved_and_another_club_starts_from_it(serve, open_tab, tmp_path):
    ours = Campaign.create(tmp_path / "Ours", ["X", "Y"], system="conquest", house_rules={"rounds": 9})
    ours.organiser.add_counter("glory")
    served = serve(ours)
    tab = open_tab(served.url(), language="ru")
    tab.press(tab.button("Организатор")).press(tab.button("Домашние правила"))
    with tab.page.expect_download() as saved:
        tab.press("#setup-file button")
    name, data, state = saved.value.suggested_filename, saved.value.path().read_bytes(), ours.state
    served.server.close_campaign()

    tab.reloaded().press(tab.button("Новая кампания")).press("[name=game][value=mighty_empires]")
    tab.screenshot("new-mighty-empires-ru")
    tab.press("[data-key=own] summary").upload("[name=setup]", name, data[:-9])
    expect(tab.page.locator("[data-key=own] .problem")).to_contain_text("повреждён")
    tab.upload("[name=setup]", name, data)
    expect(tab.page.locator("[data-key=own]")).to_contain_text("Ours.setup.json")
    expect(tab.page.locator("#game")).to_be_hidden()
    expect(tab.page.get_by_text("Не отправлено")).to_have_count(0)
    for row, player in enumerate(("Анна", "Борис")):
        entrant(tab, row).fill(player)
    tab.screenshot("new-from-set-up-ru")
    tab.button("Начать кампанию").click()
    tab.reloaded()
    theirs = served.campaign.state
    assert (theirs.rules, theirs.own, len(theirs.hexes)) == (state.rules, state.own, len(state.hexes))


def test_thirty_players_are_pasted_in_russian_on_a_narrow_screen(serve, open_tab):
    served = serve(None)
    tab = open_tab(served.url(), phone=True, language="ru")
    tab.screenshot("start-phone-ru")
    assert not tab.scrolls_sideways()
    tab.press(tab.button("Новая кампания"))
    tab.screenshot("new-campaign-phone-ru")
    tab.press("[data-key=list] summary")
    tab.page.locator("textarea").fill("\n".join(f"{n}. Игрок {n} — Скавены" for n in range(1, 31)))
    tab.press(tab.button("Добавить этих игроков"))
    expect(tab.page.locator("#entrants li")).to_have_count(31)
    assert not tab.scrolls_sideways()
    tab.button("Начать кампанию").click()
    tab.reloaded()
    state = served.campaign.state
    assert [each.name for each in state.players.values()] == [f"Игрок {n}" for n in range(1, 31)]
    assert all(state.traits(player, "tunnel") for player in state.players)


@pytest.mark.parametrize(("players", "size"), [(2, (1920, 1080)), (30, (1366, 768))])
def test_the_projector_fits_its_screen(serve, open_tab, tmp_path, players, size):
    served = serve(simulate(tmp_path / "war", players, turns=1 if players == 2 else 0), lan=True)
    tab = open_tab()
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    tab.goto(f"{served.server.url}?view=projector")
    served.campaign.do(served.campaign.pending[0].options[0])
    expect(tab.page.locator(".wall-waiting")).to_contain_text(served.campaign.pending[0].player)
    rows = tab.page.locator(".wall-standings li")
    expect(rows).to_have_count(players)
    for part in (rows.last, tab.page.locator(".wall-dice .dice").first, tab.page.locator(".wall-map")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(tab.page.locator("button:visible, input:visible, a:visible")).to_have_count(0)
    tab.screenshot(f"projector-{players}")
