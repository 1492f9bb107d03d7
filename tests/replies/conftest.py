import pytest

from campaign_kit import Campaign
from tests.campaign.club import club, quiet_tables
from tests.replies.posting import FIRST, file, send_out
from tests.replies.test_choices import play


@pytest.fixture
def sent_out(tmp_path):
    with club(tmp_path) as campaign:
        quiet_tables(campaign)
        send_out(campaign)
        yield campaign


@pytest.fixture
def at_war(sent_out):
    """Boris has challenged Clara, and battle 1 is sent out."""
    file(sent_out, FIRST)
    play(sent_out)
    return sent_out


@pytest.fixture
def teams(tmp_path):
    """Al is drawn for battle 1, and Ann for battle 2."""
    with Campaign.create(tmp_path, ["Red", "Blue"], system="conquest", seed=1) as campaign:
        for team, name in (("Red", "Ann"), ("Red", "Al"), ("Blue", "Boris"), ("Blue", "Bea")):
            campaign.organiser.add_member(team, name)
        send_out(campaign)
        yield campaign
