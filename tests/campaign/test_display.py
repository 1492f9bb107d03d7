import subprocess
import sys
from html import escape
from random import Random

import pytest

from campaign_kit import Campaign
from campaign_kit.campaign.display import command_for
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.core.agenda import options
from tests.helpers import bot_move, campaign_in
from tests.rules.wars import ASKED, examples

HOSTILE = "</script><b>"


@pytest.mark.parametrize(("language", "turn"), [("en", "Turn 4 of 12"), ("ru", "Ход 4 из 12")])
def test_everything_displays_with_names_as_text(tmp_path, language, turn):
    players = {HOSTILE: "Skaven", "=1+1": HOSTILE, "Clara": "Dwarfs"}
    with campaign_in(create_store(tmp_path / "c", players, seed=1, name=HOSTILE, durable=False)) as campaign:
        campaign.language, random, shown = language, Random(1), []
        while campaign.state.turn < 4:
            shown += [*campaign.pending, *campaign.battles[-1:]]
            bot_move(campaign, random)
        cards = [each._repr_html_() for each in (campaign, *shown, *campaign.rolls)]
    assert turn in cards[0]
    assert escape(HOSTILE) in cards[0]
    assert not [card for card in cards if "</script>" in card]
    assert repr(campaign.rolls[0]).startswith(
        f"<Roll {list(campaign.rolls[0].dice)}: {HOSTILE}: order of set-up"
    )
    won = next(battle for battle in campaign.battles if battle.winners)
    assert repr(won).endswith(f"{won.players[0]} v {won.players[1]} at {won.hex}, won by {won.winners[0]}>")


def test_a_decision_shows_its_odds_and_how_to_answer(tmp_path):
    with Campaign.create(tmp_path / "c", {"Ann": "Skaven", "Boris": "Dwarfs"}) as campaign:
        card = campaign.pending[0]._repr_html_()
    assert card.count("17%") == 6
    assert ".roll()" in card


def test_the_package_loads_without_panel_or_widgets():
    code = "import sys, campaign_kit; print({'panel', 'ipyleaflet', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("kind", ASKED)
def test_every_option_has_the_method_that_its_card_names(kind):
    named = {command_for(option) for option in options(*examples()[0][kind])}
    assert named - set(dir(Campaign)) == set()
