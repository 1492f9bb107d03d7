import re

import pytest

from campaign_kit import Campaign, CampaignError
from tests.helpers import make_demo


@pytest.mark.parametrize(("language", "letters"), [("en", "[A-Za-z]"), ("ru", "[А-я]")])
def test_the_demo_is_a_war_in_mid_battle(tmp_path, language, letters):
    with make_demo(tmp_path / "demo", language) as demo:
        state = demo.state
        assert (len(state.players), state.turn, state.clock.phase) == (8, 5, "battles")
        assert {battle.status for battle in state.battles_of_turn()} == {"fought", "agreed", "declared"}
        assert all(state.roster(army.id) for army in state.armies.values() if not army.extra)
        assert all(state.tables["races"].named(player.race) for player in state.players.values())
        told = {
            "heroes": [each.story for each in state.heroes.values() if each.story],
            "regiments": [each.title for each in state.units.values() if each.title],
            "items": [each.name for each in state.items.values() if each.name],
            "reports": [each.story for each in state.battles.values() if each.story],
            "sites": [each.site for each in state.hexes.values() if each.site],
        }
        for kind, texts in told.items():
            assert len(set(texts)) >= (2 if kind == "sites" else 6), kind
            assert all(re.search(letters, text) for text in texts), kind
        demo.do(demo.pending[0].options[0])


def test_the_demo_never_takes_a_real_campaigns_folder(tmp_path):
    Campaign.create(tmp_path / "club", {"Ann": "Skaven", "Boris": "Dwarfs"}).close()
    journal = (tmp_path / "club" / "journal.sqlite").read_bytes()
    with pytest.raises(CampaignError, match="already holds a campaign"):
        make_demo(tmp_path / "club")
    assert (tmp_path / "club" / "journal.sqlite").read_bytes() == journal
