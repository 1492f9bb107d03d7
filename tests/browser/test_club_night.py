import io
import logging
import re
import zipfile
from random import Random

import polars as pl
import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign
from tests.browser.playing import form_on_show, now, play_one
from tests.helpers import bot_move, store_of

PLAYERS = {"Ann": "Dwarfs", "Boris": "Bretonnia", "Clara": "Wood Elves"}
STORY = "They came at dawn, and we"


def listen(tab):
    """All that reaches this tab: its pages, and every websocket frame."""
    heard = []
    tab.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame)))
    )
    tab.page.on("load", lambda page: heard.append(page.content()))
    return heard


@pytest.mark.long
def test_an_organiser_three_phones_and_a_watcher_play_a_turn_across_a_restart(
    serve, open_tab, tmp_path, monkeypatch, caplog
):
    # Links then point at loopback, whatever network this machine is on.
    monkeypatch.setattr("campaign_kit.ui.server.lan_addresses", lambda: ["127.0.0.1"])
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "campaign_kit")
    campaign, random = Campaign.create(tmp_path / "club", players=PLAYERS, seed=1), Random(1)
    while campaign.state.clock.phase == "setup":
        bot_move(campaign, random)
    served = serve(campaign)

    organiser = open_tab(served.url())
    organiser.press(organiser.button("Organiser"))
    organiser.press(organiser.button("Phones and backups"))
    organiser.screenshot("club-phones-off")
    organiser.press(organiser.button("Let phones in"))
    links, phones = {}, {}
    for name in PLAYERS:
        organiser.press(organiser.page.locator("#phones button", has_text=name))
        expect(organiser.page.locator("#code .club-qr")).to_be_visible()
        links[name] = organiser.page.locator("#code code").inner_text()
        phones[name] = open_tab(links[name], phone=True, language="ru" if name == "Boris" else "en")
    organiser.screenshot("club-phones-on")
    watcher = open_tab(phone=True)
    heard = listen(watcher)
    watcher.goto(served.server.url)
    organiser.press(organiser.button("Map").first)

    restarted = False
    while served.campaign.state.turn == 1:
        name = served.campaign.pending[0].player
        tab = phones.get(name, organiser)
        phases = "|".join(decision.phase for decision in served.campaign.pending)
        expect(now(tab)).to_have_attribute("data-phase", re.compile(phases))
        expect(now(tab)).not_to_have_attribute("data-form", "waiting")
        if form_on_show(tab) == "report" and not restarted:
            restarted = True
            tab.press(now(tab).locator("[data-key^=story] summary"))
            now(tab).locator("[name=story]").fill(STORY)
            served.stop()
            expect(tab.page.locator("#offline")).not_to_be_empty()
            served.restart()
            for each in (organiser, watcher, *phones.values()):
                each.reloaded()
            expect(now(tab).locator("[name=story]")).to_have_value(STORY)
        play_one(tab, moves=False)
        assert not tab.scrolls_sideways()

    campaign = served.campaign
    assert [battle.story for battle in campaign.state.battles.values()].count(STORY) == 1
    assert {entry.author.name for entry in store_of(campaign).entries} >= set(PLAYERS)
    for tab in (organiser, watcher, *phones.values()):
        expect(tab.page.locator(".dash-when")).to_contain_text(
            "Ход 2" if tab is phones["Boris"] else "Turn 2"
        )
    expect(now(watcher).locator("[data-do]")).to_have_count(0)

    organiser.press(organiser.button("Organiser"))
    with organiser.page.expect_download() as download:
        organiser.page.get_by_role("link", name="Download the campaign as a zip").click()
    zipped = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes()))
    organiser.press(organiser.page.locator("#phones button", has_text="Ann"))
    organiser.press(organiser.button("Revoke and make a new link")).confirm()
    expect(phones["Ann"].page.locator(".dash-when")).to_contain_text("watching")

    tokens = [url.split("key=")[1] for url in (*links.values(), served.url("Ann"), served.url())]
    served.stop()
    tables = [str(pl.read_parquet(file).rows()) for file in campaign.folder.glob("*.parquet")]
    packed = [zipped.read(name).decode("latin-1") for name in zipped.namelist()]
    for texts, sample in (
        (heard, "Clara"),
        (tables, "Clara"),
        (packed, "Clara"),
        ([caplog.text], "campaign.zip"),
    ):
        text = "".join(texts)
        assert sample in text
        assert not [token for token in tokens if token in text]
