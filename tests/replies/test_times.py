"""Chats are pasted in any order, and a player's latest word stands."""

from datetime import date, datetime

import pytest

from campaign_kit import Campaign
from campaign_kit.replies.reading.finding import find_replies
from campaign_kit.replies.reading.times import is_before, sent_at
from tests.campaign.club import club, quiet_tables
from tests.replies.apps import APPS

TODAY = date(2027, 1, 5)
OLD = "[20.12.2026, 09:30] Clara: Clara, turn 1\narmy I (for turn 1): to J3\narmy II: to K2\n"
NEW = "12/20/26, 9:05 PM - Clara: Clara, turn 1\narmy 1: to I2\n"


@pytest.mark.parametrize(
    "app", [each for each in APPS if each not in ("Telegram, Android", "Telegram, Mac", "Discord, compact")]
)
def test_a_reply_has_the_time_that_its_app_gives(app):
    (reply,) = find_replies(APPS[app]([("Boris", "hello"), ("Ann", "Ann, turn 5\nbattle 2: won")]))
    assert {f"{each:%H:%M}" for each in reply.sent} == {"21:01"}
    assert "Discord" in app or {f"{each:%d.%m}" for each in reply.sent} == {"25.12"}


@pytest.mark.parametrize(
    ("day", "clock", "meant"),
    [
        ("25/12", "12:10 am", "2026-12-25 00:10"),
        ("3 янв.", "12:10 PM", "2027-01-03 12:10"),
        ("Вчера", "9:10 вечера", "2027-01-04 21:10"),
        ("03.04.26", "21.10", "2026-04-03 21:10"),
        ("2026/04/03", "21:10", "2026-04-03 21:10"),
    ],
)
def test_a_time_is_read(day, clock, meant):
    assert sent_at(day, clock, TODAY) == (datetime.fromisoformat(meant),) * 2


def test_a_day_that_may_be_read_two_ways_is_earlier_only_if_it_is_so_in_both():
    one, two, three = (sent_at(day, "9:00", TODAY) for day in ("11/5/26", "12/3/26", "12/4/26"))
    assert is_before(two, three)
    assert not is_before(one, two) and not is_before(two, one)
    assert sent_at("31/31/26", "9:00", TODAY) is sent_at("today", "25:00", TODAY) is None


@pytest.mark.parametrize("pastes", [(NEW, OLD), (NEW + OLD,), (OLD, NEW + OLD), (OLD, NEW)])
def test_an_older_line_never_replaces_a_newer_one(tmp_path, pastes):
    with club(tmp_path) as campaign:
        quiet_tables(campaign)
    for text in pastes:
        with Campaign.open(tmp_path) as campaign:
            receipt = campaign.organiser.take_replies(text)
            given = campaign.seat("Clara").orders.given[1]
    assert {army: said["to"] for army, said in given.items()} == {"Clara I": "I2", "Clara II": "K2"}
    assert any("sent before" in line for line in receipt) == pastes[0].startswith(NEW)


def test_an_older_result_is_kept_beside_a_later_date_and_gives_way_to_a_later_result(tmp_path):
    with club(tmp_path) as campaign:
        campaign.organiser.add_battle(["Ann", "Boris"])
        for hour, line in ((12, "planned 14 March"), (11, "lost"), (10, "won")):
            campaign.organiser.take_replies(f"[20.12.2026, {hour}:00] A: Ann, turn 1\nbattle 1: {line}")
        assert [campaign.state.name(each.winner) for each in campaign.state.post.accounts] == ["Boris"]
