from campaign_kit.rules.actions import ChoosePlayer
from tests.ui.screens import ids, play_until


def test_the_card_tells_a_player_whom_he_is_made_to_challenge(screen, campaign):
    play_until(campaign, 1, "citadel")
    campaign.organiser.go_to(turn=1, phase="movement")
    campaign.organiser.add_effect("Ann", "dictate_challenge")
    for name in ("Boris", "Clara"):
        campaign.seat("Ann").do(ChoosePlayer(ids(campaign)[name]))
    campaign.organiser.close_phase()
    while not campaign.seat("Boris").pending:
        campaign.do(campaign.pending[0].options[-1])
    assert "(Boris). Boris must challenge Clara" in screen("Boris").text
