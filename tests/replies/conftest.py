import pytest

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
