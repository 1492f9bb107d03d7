"""The Now card's forms for the games in which results buy land."""

import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign
from tests.browser.playing import GLOWING, form_on_show, now, play_one, tap_hex
from tests.browser.test_accessibility import serious

NAMES = ["Ann", "Boris", "Clara", "Dmitri", "Eve"]


def player(campaign, name):
    return next(each for each in campaign.state.players.values() if each.name == name)


def started(served, open_tab, game, names, **house_rules):
    """From the start page, with names alone."""
    tab = open_tab(served.url())
    tab.press(tab.button("New campaign"))
    tab.press(f"[name=game][value={game}]")
    for row, name in enumerate(names):
        tab.page.locator(f"[name=player_{row}]").fill(name)
    tab.screenshot(f"new-{game}")
    tab.press("[data-key=rules] > summary")
    for name, value in house_rules.items():
        tab.page.locator(f"[name=rule_{name}]").fill(str(value))
    tab.button("Start the campaign").click()
    return tab.reloaded()


@pytest.mark.usefixtures("machine_home")
def test_teams_on_phones_play_conquest_from_the_start_page_to_a_winner(serve, open_tab):
    served = serve(None)
    tab = started(served, open_tab, "conquest", ["Red", "Blue"], rounds=2)
    campaign = served.campaign
    assert form_on_show(tab) == "draw_pairs"
    for team, name in (("Red", "Ann"), ("Red", "Boris"), ("Blue", "Clara"), ("Blue", "Dmitri")):
        campaign.organiser.add_member(team, name)
    phones = [open_tab(served.url(name), phone=True) for name in ("Ann", "Boris")]
    for _ in range(2):
        tab.settle().press(tab.button("Draw the pairs"))
        for phone in phones:
            phone.settle().screenshot("team-report-phone")
            phone.press(now(phone).locator("form .primary", has_text="Red"))
            expect(now(phone)).to_have_attribute("data-form", "hex")
            play_one(phone)
    expect(now(phones[0])).to_contain_text("Red")
    phones[0].screenshot("won-phone")
    assert campaign.state.clock.winners == (player(campaign, "Red").id,)
    assert campaign.standings.select("player", "hexes", "won").row(0) == ("Red", 7, 4)


@pytest.mark.usefixtures("machine_home")
def test_mighty_empires_is_played_from_the_start_page_to_a_winner(serve, open_tab):
    served = serve(None)
    tab = started(served, open_tab, "mighty_empires", NAMES[:2], victory_size=3)
    campaign = served.campaign
    while not campaign.state.clock.over:
        assert tab.presses < 60
        if form_on_show(tab) == "buy":
            claims = [each.hex for each in campaign.pending[0].options if getattr(each, "price", 0) > 1]
            tap_hex(tab, claims[0]) if claims else tab.press(now(tab).locator("[data-values*=Finish]"))
        elif now(tab).locator("[data-do=choose]").count() and form_on_show(tab) != "hex":
            tab.press(now(tab).locator("[data-do=choose]").last)
        else:
            play_one(tab)
    (winner,) = campaign.state.clock.winners
    assert campaign.state.size(winner) == 3
    expect(now(tab)).to_contain_text(campaign.state.name(winner))
    tab.screenshot("won")


def test_pairs_are_drawn_and_the_winner_taps_his_spoils(serve, open_tab, tmp_path):
    campaign = Campaign.create(tmp_path / "club", NAMES, system="conquest", seed=1)
    served = serve(campaign)
    tab = open_tab(served.url())
    now(tab).get_by_label("Eve").uncheck()
    tab.screenshot("draw")
    assert serious(tab, "draw") == []
    tab.press(tab.button("Draw the pairs"))
    battles = campaign.state.battles_of_turn()
    assert sorted(campaign.state.name(key) for each in battles for key in each.players) == NAMES[:4]

    phone = open_tab(served.url("Ann"), phone=True)
    now(phone).get_by_label("Clear win").check()
    phone.screenshot("report-phone")
    phone.press(now(phone).locator("form .primary", has_text="Ann"))
    expect(now(phone).locator("h2")).to_contain_text("Ann has 2 hexes to take")
    phone.screenshot("spoils-phone")
    tab.settle().screenshot("battles")
    name = campaign.seat("Ann").pending[0].options[0].hex
    tap_hex(phone, name)
    assert campaign.state.hexes[name].owner == player(campaign, "Ann").id


def test_an_open_round_is_entered_by_its_players_and_ended_by_the_organiser(serve, open_tab, tmp_path):
    campaign = Campaign.create(tmp_path / "club", NAMES, system="conquest", house_rules={"pairing": "open"})
    served = serve(campaign)
    tab, phone = open_tab(served.url()), open_tab(served.url("Ann"), phone=True, language="ru")
    tab.screenshot("open")
    phone.screenshot("meet-phone")
    assert serious(tab, "open round") + serious(phone, "meet") == []
    phone.press(now(phone).locator(".now-option", has_text="Eve"))
    expect(now(phone)).to_have_attribute("data-form", "report")

    tab.press(tab.button("Enter their game"))
    expect(tab.page.get_by_text("This game is entered already")).to_be_visible()
    tab.press(tab.button("End the round")).confirm()
    campaign.report(draw=True)
    assert campaign.turn == 2


def test_a_round_of_mighty_empires(serve, open_tab, tmp_path):
    rules = {"placing": "drawn", "first_gold": 300}
    campaign = Campaign.create(
        tmp_path / "club", NAMES[:3], system="mighty_empires", seed=2, house_rules=rules
    )
    first, second, third = (
        campaign.state.name(p.id) for p in sorted(campaign.state.players.values(), key=lambda p: p.order)
    )
    served = serve(campaign)
    tab, phone = open_tab(served.url()), open_tab(served.url(third), phone=True)
    tab.screenshot("picks")
    for event in ("Scouts", "Land Grab"):
        tab.press(now(tab).locator(".now-option", has_text=event))
    phone.settle().screenshot("picks-phone")
    assert serious(phone, "picks") == []
    expect(now(phone).locator(".now-option")).to_have_count(6)
    phone.press(now(phone).locator(".now-option", has_text="Elite Army"))
    tab.settle().press(now(tab).locator(".now-option .dash-player", has_text=third))
    tab.screenshot("challenge")
    tab.press(now(tab).locator(".now-option .dash-player", has_text=third))
    phone.settle().press(phone.button("One battle against them all"))

    now(phone).locator("[name=gold]").fill("251")
    phone.press(phone.button("Hire troops"))
    expect(phone.page.get_by_text("At most 250 gold")).to_be_visible()
    now(phone).locator("[name=gold]").fill("120")
    phone.screenshot("hire-phone")
    assert serious(phone, "hire") == []
    phone.press(phone.button("Hire troops"))
    expect(now(phone).locator(".now-sum b")).to_have_text(["1000", "1000", "2120"])
    phone.press(now(phone).locator("form .primary", has_text=third))

    for name in (first, second):
        campaign.finish(player=name)
    expect(phone.page.locator(GLOWING).first).to_be_attached()
    phone.screenshot("buy-phone")
    assert serious(phone, "buy") == []
    tab.settle().screenshot("buy")
    claim = next(each for each in campaign.pending[0].options if each.price == 2).hex
    tap_hex(phone, claim)
    assert campaign.state.size(player(campaign, third).id) == 3
    phone.press(phone.button("Raid (1)"))
    phone.screenshot("raid-phone")
    assert not phone.scrolls_sideways()


def test_standings_with_many_columns_keep_names_whole_on_a_phone(serve, open_tab, tmp_path):
    rules = {"placing": "drawn", "first_gold": 200}
    campaign = Campaign.create(tmp_path / "club", ["Север", "Юг"], system="mighty_empires", house_rules=rules)
    campaign.organiser.add_counter("репутация")
    chronicle = campaign.export(tmp_path / "war.html", "ru")
    phone = open_tab(serve(campaign).url("Юг"), phone=True, language="ru")
    for show in (phone.settle, lambda: phone.page.goto(chronicle.as_uri())):
        show()
        name = phone.page.locator("#standings table").get_by_text("Север")
        assert name.bounding_box()["height"] < 35
        assert not phone.scrolls_sideways()
