"""What the tests of several packages share."""

import io
import time
import zipfile
from random import Random

import pytest

from campaign_kit import CampaignError
from campaign_kit.analysis.simulation import bot_move


def bots_play(campaign, until):
    random = Random(1)
    while not until(campaign):
        bot_move(campaign, random)
    return campaign


def refusal(act, *arguments, **named):
    """The key of the error that this call must raise."""
    with pytest.raises(CampaignError) as error:
        act(*arguments, **named)
    return error.value.message.key


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
