import re

import pytest

from campaign_kit.rules.core.hexes import distance
from campaign_kit.words import say
from tests.campaign.club import log
from tests.helpers import store_of
from tests.ui.screens import ids, play_until


@pytest.fixture
def army(campaign):
    """Ann's first, at home on a bare hex, just before turn 2's movement."""
    play_until(campaign, 1, "citadel")
    campaign.organiser.go_to(turn=2)
    state, ann = campaign.state, ids(campaign)["Ann"]
    for each in state.armies_of(ann):
        home = state.built(ann, None)[0] if each.number == 1 else state.capital(ann)
        campaign.organiser.place_army(state.army_name(each.id), home)
    return campaign.state.armies_of(ann)[0]


def far_from(state, army):
    return max(filter(state.passable, state.hexes), key=lambda name: distance(name, army.hex))


def orders(to):
    return {"plan-to": to, "plan-challenge": "anyone", "fallback-expedition": "fortress"}


def test_orders_are_read_back_and_the_fallback_holds_when_the_move_falls_short(screen, campaign, army):
    tab, far = screen("Ann").open("orders"), far_from(campaign.state, army)
    tab.press("leave", orders(far))
    assert f"Ann I: go to {far}, challenge whoever is there" in tab.text
    assert "If the move falls short: stay, build a fortress." in tab.text

    organiser = screen().open("organiser")
    while campaign.state.turn == 2:
        organiser.press("open_section", tab="turn")
        if campaign.state.clock.phase in ("movement", "expeditions"):
            campaign.do(campaign.pending[0].options[-1])
        else:
            organiser.agree("close_phase")
    assert campaign.state.armies[army.id].hex == army.hex
    assert campaign.state.hexes[army.hex].building == "fortress"


def test_nobody_else_is_sent_anything_and_nobody_else_can_withdraw_them(screen, campaign, army):
    others = [screen("Boris").open("orders"), screen(""), screen().open("orders")]
    campaign.seat("Ann").orders.give({})  # that she has handed in is no secret
    for tab in others:
        tab.forge(0, "nothing", {})

    def shown(tab):
        return [re.sub(r"revision&#34;: \d+", "", html) for html in tab.client.views.values()]

    before = list(map(shown, others))
    screen("Ann").open("orders").press("leave", orders(far_from(campaign.state, army)))

    for tab, views in zip(others, before, strict=True):
        assert tab.forge(0, "nothing", {})["problem"]  # all that was sent before it has been read
        assert shown(tab) == views
    boris, watcher, _ = others
    assert watcher.forge(0, "open_tab", {"tab": "orders"})["problem"]
    sheet = boris.controls("leave")[0][0]
    frame = next(view for view, html in boris.views.items() if 'id="orders"' in html)
    assert boris.forge(frame, "act_for", {"player": army.player})["problem"]
    assert boris.forge(sheet, "withdraw", {"player": army.player, "turn": 2})["problem"]
    assert boris.forge(sheet, "leave", {"player": army.player, "turn": 2, "army": army.id})["problem"]
    assert "Ann I:" not in boris.text and campaign.seat("Ann").orders.given


def test_an_organiser_enters_orders_for_a_player_who_then_withdraws_them(screen, campaign, army):
    tab = screen().open("orders")
    tab.press("act_for", player=army.player)
    tab.press("draft", {"plan-expedition": "mine"})
    tab.press("pick_army", nth=1)
    tab.press("leave", {"plan-challenge": ids(campaign)["Clara"]})
    assert log(campaign)[-1].endswith("entered orders for Ann, for turn 2.")
    given = campaign.seat("Ann").orders.given[2]
    assert (given["Ann I"]["expedition"], given["Ann II"]["challenge"]) == ("mine", "Clara")

    screen("Ann").open("orders").press("withdraw")
    assert not campaign.seat("Ann").orders.given


def test_a_player_gives_his_own_relics_and_frees_his_own_prisoner(screen, campaign, army):
    ann, boris, clara = ids(campaign).values()
    hero = next(each for each in campaign.state.heroes.values() if each.player == clara)
    campaign.organiser.set_player("Ann", relics=3)
    campaign.organiser.set_hero(hero.name, status="captured", captor="Ann")
    tab, thief = screen("Ann").open("orders"), screen("Boris").open("orders")
    frame = next(view for view, html in thief.views.items() if 'id="deals"' in html)
    assert thief.forge(frame, "give_relics", {"giver": ann, "receiver": boris, "count": 1})["problem"]
    assert thief.forge(frame, "free_prisoner", {"hero": hero.id})["problem"]

    tab.press("give_relics", {"receiver": boris, "count": "2"})
    tab.press("free_prisoner")
    assert [campaign.state.players[each].relics for each in (ann, boris)] == [1, 2]
    assert campaign.state.heroes[hero.id].status == "active"


def test_what_is_handed_in_is_sealed_and_each_look_is_in_the_log(screen, campaign, army):
    def looks():
        return sum("opened Ann's orders" in line for line in log(campaign))

    tab, far = screen().open("orders"), far_from(campaign.state, army)
    tab.press("act_for", player=army.player)
    assert looks() == 0  # there was nothing to see

    screen("Ann").open("orders").press("leave", orders(far))
    tab.forge(0, "nothing", {})
    assert "is sealed" in tab.text and f"go to {far}" not in tab.text
    tab.press("act_for", player=army.player)
    assert f"go to {far}" in tab.text and looks() == 1
    assert "Handed in for turn 2" in screen("Boris").open("orders").text

    campaign.undo()
    assert looks() == 1 and campaign.revision - 1 not in store_of(campaign).undone


def test_the_sheet_follows_the_clubs_move_and_offers_its_buildings(screen, campaign, army):
    campaign.organiser.set_building("Idol", buildable=True)
    campaign.organiser.set_house_rules(move="d6")
    state = campaign.state
    far = min(set(state.within(army.hex, 6)) - set(state.within(army.hex, 5)))
    tab = screen("Ann").open("orders")
    tab.press("leave", {"plan-to": far, "plan-expedition": "Idol"})
    assert f"go to {far}, build “Idol”" in tab.text and say("orders.too_far", hex=far) not in tab.text


def test_a_team_is_asked_about_re_rolls_if_a_members_race_has_them(screen, campaign, army):
    campaign.organiser.set_player("Ann", race="Dwarfs")
    campaign.organiser.add_member("Ann", "Lea")
    assert 'name="reroll"' not in "".join(screen("Ann").open("orders").views.values())
    campaign.organiser.add_member("Ann", "Kai", race="Vampire Counts")
    assert 'name="reroll"' in "".join(screen("Ann").open("orders").views.values())


def test_an_army_that_an_event_will_bring_takes_orders(screen, campaign, army, tmp_path):
    campaign.organiser.set_row("events", "11 to 66", name="Help", text="More.", effects="extra_army")
    campaign.dispatch(tmp_path / "out")
    tab = screen("Ann").open("orders")
    tab.press("leave", orders(far_from(campaign.state, army)))
    assert "Ann IV: stay" in tab.text
