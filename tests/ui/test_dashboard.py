from tests.helpers import shown_by
from tests.ui.clients import move
from tests.ui.screens import ids, play_until


def test_the_masthead_names_no_turn_until_the_set_up_is_over(screen, campaign):
    assert "Set-up" in screen().views[0] and "Turn 1" not in screen().views[0]
    play_until(campaign, 1, "citadel")
    assert "Turn 1 of 12" in screen().views[0]


def test_only_the_host_can_leave_for_the_start_page(screen, server):
    ann = screen("Ann")
    assert not ann.controls("to_start_page") and ann.forge(0, "to_start_page", {})["problem"]
    assert shown_by(server)
    screen().press("to_start_page")
    assert shown_by(server) is None


def test_the_now_card_tells_the_season_and_the_effects_of_whoever_decides(screen, campaign):
    play_until(campaign, 1, "events")
    [first] = campaign.pending[0].players
    other = next(name for name in ids(campaign) if name != first)
    campaign.organiser.add_effect(first, "defence 1", name="High walls", text="Keep them.")
    campaign.organiser.add_effect(other, "defence 1", name="Deep moats")
    text = screen().text
    assert "In force: Spring, High walls Spring." in text
    assert f"High walls ({first}). Keep them." in text


def test_a_dictated_challenge_is_told_to_the_one_who_must_make_it(screen, campaign):
    play_until(campaign, 1, "events")
    campaign.do(campaign.pending[0].options[0], dice=[5, 2])
    tab = screen()
    tab.press("choose")
    tab.press("choose")
    [order] = [each for each in campaign.state.lasting.values() if each.effect.name == "dictate_challenge"]
    campaign.organiser.go_to(phase="movement")
    bound = campaign.state.name(order.player)
    while bound not in campaign.pending[0].players:
        move(campaign)
    assert f"Forged Letters ({bound}). " in screen().text


def test_a_newcomer_with_no_capital_is_pointed_to_the_now_card(screen, campaign):
    play_until(campaign, 1, "citadel")
    tab = screen().open("organiser", "people")
    tab.press("join", {"name": "Gus", "race": "Skaven"})
    assert "Gus has no land yet" in tab.text and not tab.controls("come_back")


def test_a_deadline_ends_with_its_turn_and_the_log_says_so(screen, campaign):
    campaign.organiser.set_campaign(deadline="Friday")
    play_until(campaign, 1, "events")
    assert campaign.state.about.deadline == "Friday"
    play_until(campaign, 2, "citadel")
    assert campaign.state.about.deadline == ""
    assert "The deadline “Friday” ends with its turn." in screen().text
