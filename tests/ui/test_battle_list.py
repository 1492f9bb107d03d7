from tests.ui.screens import play_until


def test_an_older_turns_battles_are_sent_only_once_it_is_opened(screen, campaign):
    for turn in (1, 2):
        play_until(campaign, turn, "citadel")
        campaign.organiser.go_to(turn=turn, phase="challenges")
        campaign.organiser.add_battle(["Ann", "Boris"], points=1000)
    play_until(campaign, 3, "citadel")
    tab = screen("Ann").open("battles")

    def turns_shown():
        html = "".join(tab.views.values())
        return {each.turn for each in campaign.state.battles.values() if f'id="battle-{each.id}"' in html}

    assert turns_shown() == {2}
    tab.press("open_turn", turn=1)
    assert turns_shown() == {1, 2}
