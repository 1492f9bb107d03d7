import shutil
from random import Random

import pytest

from campaign_kit import Campaign, simulate
from tests.helpers import bot_move


@pytest.fixture(scope="package")
def played(tmp_path_factory):
    """Four bots, amid the battles of turn 4."""
    folder = tmp_path_factory.mktemp("played") / "club"
    with simulate(folder, players=4, seed=1, turns=3) as campaign:
        random = Random(1)
        while campaign.state.clock.phase != "battles":
            bot_move(campaign, random)
    return folder


@pytest.fixture
def club(played, tmp_path):
    with Campaign.open(shutil.copytree(played, tmp_path / "club")) as campaign:
        yield campaign


@pytest.fixture
def exported(tmp_path):
    def export(campaign, ending, language="en"):
        return campaign.export(tmp_path / f"out.{ending}", language).read_bytes()

    return export
