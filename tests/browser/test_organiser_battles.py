from playwright.sync_api import expect

from campaign_kit import Campaign
from campaign_kit.analysis.simulation import bot_players
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.vocabulary import Effect
from tests.browser.playing import GLOWING, ON_SCREEN, now, play_one
from tests.ui.screens import ids, play_until


def go(tab, name, section=None):
    tab.press(f'[data-do=open_tab][data-values*="{name}"]')
    if section:
        tab.press(f'[data-do=open_section][data-values*="{section}"]')
    return tab


def plan(tab, button, players, typed):
    tab.press(tab.button(button))
    for place, name in enumerate(players):
        tab.choose(f"#planner [name=player-{place}]", label=name)
    for field, text in typed.items():
        tab.page.fill(f"#planner [name={field}]", text)
    tab.page.keyboard.press("Tab")
    return tab.page.locator("#planner .battles-fielded dd")


def test_odd_battles_are_added_by_clicking_and_the_finale_pays_its_reward(served, open_tab):
    campaign = served.campaign
    play_until(campaign, 1, "citadel")
    campaign.organiser.go_to(turn=3, phase="mines")
    tab = go(open_tab(served.url()), "organiser", "battles")

    bonuses = {"points": "1250", "bonus-0": "350", "bonus-1": "100"}
    fielded = plan(tab, "Three-way", ["Ann", "Boris", "Clara"], bonuses)
    expect(fielded).to_have_text(["1562", "1350", "1250"])
    tab.press("[name=uncapped]")
    expect(fielded).to_have_text(["1600", "1350", "1250"])
    tab.press(tab.button("Add the battle"))

    sizes = {"points-0": "250", "points-1": "250", "points-2": "500"}
    expect(plan(tab, "Two against one", ["Ann", "Boris", "Dmitri"], sizes)).to_have_text(
        ["250", "250", "500"]
    )
    tab.press(tab.button("Add the battle"))

    plan(tab, "Season's finale", ["Ann", "Clara", "Boris", "Dmitri"], {"points": "1000"})
    tab.choose("#planner [name=effect-0]", label="Gain or lose relics")
    tab.page.fill("#planner [name=effect-0-amount]", "7")
    tab.press(tab.button("Add the finale"))
    expect(tab.page.locator("#awaited li.plan-awaited")).to_have_count(3)

    state = campaign.state
    three_way, two_on_one, finale = state.battles.values()
    assert [force.fielded for force in forces(state, three_way)] == [1600, 1350, 1250]
    assert [(side.team, side.agreed) for side in two_on_one.sides] == [(0, 250), (0, 250), (1, 500)]
    assert (finale.kind, finale.rewards) == ("finale", (Effect("relics", 7),))

    play_until(campaign, 3, "end_of_turn")
    before = campaign.state.players
    go(tab, "map")
    expect(now(tab)).to_contain_text("Ann + Clara")
    while campaign.state.turn == 3:
        play_one(tab)
    gains = {each.name: each.relics - before[each.id].relics for each in campaign.state.players.values()}
    assert [name for name, gain in gains.items() if gain >= 7] == ["Ann", "Clara"]


def test_the_leader_forfeits_three_games_and_the_turn_goes_on_without_four_results(serve, open_tab, tmp_path):
    campaign = Campaign.create(tmp_path / "club", bot_players(6, seed=1), seed=1)
    play_until(campaign, 1, "citadel")
    campaign.organiser.go_to(turn=2, phase="mines")
    leader, *others = ids(campaign)
    pairs = [(leader, other) for other in others[:3]]
    pairs += [(one, other) for one in others for other in others if one < other][:9]
    for pair in pairs:
        campaign.organiser.add_battle(pair, points=1000)
    play_until(campaign, 2, "battles")
    tab = go(open_tab(serve(campaign).url()), "organiser", "battles")

    for _ in range(3):
        tab.press(tab.button(f"{leader} forfeits").first)
        tab.page.mouse.move(0, 0)
        tab.page.wait_for_timeout(500)  # the next button is where this one was, and that is no double click

    go(tab, "organiser", "turn")
    for battle in campaign.state.battles_of_turn()[3:8]:
        tab.choose(f"[name=verdict-{battle.id}]", f"won-{battle.players[0]}")
    tab.press(tab.button("Enter it all"))
    expect(tab.page.locator("#closing")).to_contain_text("4 battles will count as not played")
    tab.press(tab.button("Close the phase")).confirm()

    battles = campaign.state.battles_of_turn(2)
    assert [each.status for each in battles] == ["forfeit"] * 3 + ["fought"] * 5 + ["not_played"] * 4
    assert [each.sides[0].result for each in battles[:3]] == ["loss"] * 3
    assert campaign.state.clock.phase != "battles" and campaign.pending


def test_the_grid_keeps_its_typing_and_a_table_is_typed_in_from_the_keyboard(served, open_tab):
    campaign = served.campaign
    play_until(campaign, 1, "events")
    tab, boris = go(open_tab(served.url()), "organiser", "turn"), ids(campaign)["Boris"]
    row, keys = tab.page.locator(f"[data-key=row-{boris}]"), tab.page.keyboard
    row.locator(f"[name=dice-mines-{boris}]").fill("9")
    tab.press(tab.button("Enter it all"))
    expect(row.locator(".problem")).to_contain_text("9")
    tab.screenshot("grid-problem")
    tab.page.reload()
    expect(row.locator(f"[name=dice-mines-{boris}]")).to_have_value("9")

    go(tab.settle(), "tables").press(tab.button("Loser's table"))
    tab.press(tab.button("Type in the whole table"))
    for rolls, name, following in (("1-4", "Flee", "5"), ("5", "Rally", "6")):
        for text, key in ((rolls, "Tab"), (name, "Enter")):
            keys.type(text)
            keys.press(key)
        expect(tab.page.locator("[name=rolls]:focus")).to_have_value(following)
    tab.screenshot("retyping")
    assert [row.name.en for row in campaign.state.tables["loser"].rows][:2] == ["Flee", "Rally"]


def test_a_player_points_at_the_map_to_give_orders_on_a_phone(served, open_tab):
    campaign = served.campaign
    play_until(campaign, 2, "citadel")
    tab = go(open_tab(served.url("Boris"), phone=True), "orders")
    glowing = tab.page.locator(f"#orders {GLOWING}")
    expect(glowing.first).to_be_attached()
    target = next(name for name in glowing.evaluate_all(ON_SCREEN) if not campaign.state.armies_at(name))
    tab.press(f'#orders [data-hex="{target}"]')
    expect(tab.page.locator("[name=plan-to]")).to_have_value(target)
    tab.press(tab.button("Give these orders"))
    tab.screenshot("orders-phone")
    assert next(iter(campaign.seat("Boris").orders.given[2].values()))["to"] == target
    assert not tab.scrolls_sideways()
