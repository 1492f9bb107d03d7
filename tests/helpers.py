"""What the tests of several packages share."""

import io
import time
import zipfile
from random import Random

import pytest

from campaign_kit import CampaignError
from campaign_kit.analysis import demo, simulation
from campaign_kit.campaign.campaign import campaign_of
from campaign_kit.campaign.seat import Seat
from campaign_kit.keeper import Actor, Keeper


def keeper_of(campaign):
    return campaign and campaign._keeper


def store_of(campaign):
    return campaign._keeper.store


def campaign_in(store):
    return campaign_of(Keeper(store))


def seat_at(campaign, **rights):
    """With no rights given, a watcher's."""
    return Seat(campaign, Actor(keeper_of(campaign), **rights))


def make_demo(folder, language="en"):
    return campaign_of(demo.make_demo(folder, language))


def shown_by(server):
    return server.keeper and campaign_of(server.keeper)


def bot_move(campaign, random):
    simulation.bot_move(keeper_of(campaign), random)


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
