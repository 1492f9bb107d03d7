import zipfile
from io import BytesIO

import pytest

from campaign_kit import Campaign, CampaignError
from campaign_kit.storage.archive import archive
from tests.campaign.club import cell, clock, club, log, prompts, quiet_tables, rows
from tests.helpers import keeper_of, seat_at, store_of


@pytest.fixture
def campaign(tmp_path):
    """Ann is about to move, and then Boris. Boris's armies go 4 to 6 hexes."""
    with club(tmp_path, 2, phase="movement") as campaign:
        quiet_tables(campaign)
        campaign.organiser.add_effect("Boris", "move 3", until="never")
        yield campaign


def ann_stays(campaign):
    campaign.roll(player="Ann")
    campaign.stay(player="Ann")


def test_they_are_played_as_his_own_actions_when_his_turn_comes_also_after_a_restart(campaign):
    campaign.seat("Boris").orders.give({"I": {"to": "F5", "expedition": "take"}})
    campaign.close()
    with Campaign.open(campaign.folder) as campaign:
        assert campaign.seat("Boris").orders.given[1]["Boris I"]["to"] == "F5"
        ann_stays(campaign)
        assert store_of(campaign).entries[-1].author.name == "Boris"
        assert "Army Boris I marches from F2 to F5." in log(campaign)
        campaign.decline()
        assert cell(campaign, "hexes", "owner", hex="F5") == "Boris"
        assert clock(campaign) == (2, "citadel")
        assert campaign.seat("Boris").orders.given == {}


def test_orders_that_a_crash_interrupted_are_played_on_opening(campaign, monkeypatch):
    campaign.seat("Boris").orders.give({"I": {"to": "F5"}})
    monkeypatch.setattr(keeper_of(campaign).orders, "carry_out", lambda: None)
    ann_stays(campaign)
    campaign.close()
    with Campaign.open(campaign.folder) as campaign:
        assert cell(campaign, "armies", "hex", army="Boris I") == "F5"


def test_nobody_else_can_see_them(campaign):
    before = archive(store_of(campaign))
    campaign.seat("Boris").orders.give({"I": {"to": "F5"}})
    with (
        zipfile.ZipFile(BytesIO(before)) as old,
        zipfile.ZipFile(BytesIO(archive(store_of(campaign)))) as new,
    ):
        assert [(each.filename, each.CRC) for each in old.filelist] == [
            (e.filename, e.CRC) for e in new.filelist
        ]
    assert campaign.seat("Ann").orders.given == {}
    with pytest.raises(CampaignError, match="You are watching"):
        seat_at(campaign).orders.cancel()
    with pytest.raises(CampaignError, match="Boris I"):
        campaign.seat("Ann").orders.give({"Boris I": {"to": "F5"}})


def test_an_undo_is_not_replayed_until_the_orders_are_given_again(campaign):
    orders, revision = {"I": {"to": "F5"}}, campaign.revision
    campaign.seat("Boris").orders.give(orders)
    ann_stays(campaign)
    campaign.undo(campaign.revision - revision - 2)
    campaign.organiser.add_note("Wait a moment")
    campaign.close()
    with Campaign.open(campaign.folder) as campaign:
        assert prompts(campaign) == ["Boris rolls for movement"]
        campaign.seat("Boris").orders.give(orders, turn=1)
        assert cell(campaign, "armies", "hex", army="Boris I") == "F5"


def test_after_an_undo_of_somebody_elses_move_they_are_played_again_in_their_turn(campaign):
    revision = campaign.revision
    campaign.seat("Boris").orders.give({"I": {"to": "F5"}})
    ann_stays(campaign)
    campaign.undo(campaign.revision - revision)
    ann_stays(campaign)
    assert cell(campaign, "armies", "hex", army="Boris I") == "F5"


def test_what_cannot_be_done_is_said_in_the_log(campaign):
    campaign.seat("Boris").orders.give({"I": {"to": "P9"}, "II": {"to": "F5", "expedition": "city"}})
    campaign.organiser.add_battle(["Ann", "Boris"])
    ann_stays(campaign)
    campaign.organiser.close_phase()
    assert "Army Boris I cannot go to P9, so its fallback holds." in log(campaign)
    assert "Army Boris II cannot carry out its order: build a city." in log(campaign)


def test_a_compulsory_challenge_is_made_whatever_the_orders_say(tmp_path):
    with club(tmp_path, 3) as campaign:
        campaign.organiser.place_army("Ann I", "F3")
        campaign.organiser.place_army("Ann II", "J3")
        campaign.organiser.go_to(phase="challenges")
        campaign.seat("Ann").orders.give({}, turn=1)
        assert rows(campaign, "battles", "player", "hex")[:2] == [("Ann", "F3"), ("Boris", "F3")]
        assert "The rules bind Ann to a challenge that the orders did not ask for." in log(campaign)


def test_an_heir_does_not_inherit_them(campaign):
    campaign.seat("Boris").orders.give({"I": {"to": "F5"}})
    campaign.organiser.hand_over("Boris", "Zoe")
    assert campaign.seat("Zoe").orders.given == {}


@pytest.mark.parametrize(
    ("orders", "turn", "why"),
    [
        ({"I": {"to": "Z99"}}, None, "no hex Z99"),
        ({"I": {"too": "F5"}}, None, "with any of: to, challenge"),
        ({"I": {"expedition": "castle"}}, None, "“castle” is not one of"),
        ({"I": {"challenge": "Boris"}}, None, "themselves"),
        ({"I": {}, "1": {}}, None, "two sets"),
        ({}, 13, "turns 1 to 12"),
    ],
)
def test_bad_orders_are_refused(campaign, orders, turn, why):
    with pytest.raises(CampaignError, match=why):
        campaign.seat("Boris").orders.give(orders, turn=turn)
    assert campaign.seat("Boris").orders.given == {}


def test_a_damaged_file_is_set_aside(campaign):
    campaign.seat("Boris").orders.give({})
    campaign.close()
    (campaign.folder / "private" / "orders.json").write_bytes(b"[{\xff")
    with Campaign.open(campaign.folder) as campaign:
        assert campaign.seat("Boris").orders.given == {}
    assert (campaign.folder / "private" / "orders-damaged.json").read_bytes() == b"[{\xff"


def test_they_follow_their_hexes_when_the_map_grows_and_when_that_is_undone(campaign):
    orders = campaign.seat("Boris").orders
    orders.give({"I": {"to": "F5"}})
    campaign.organiser.set_site("F5", "The Ford")
    campaign.organiser.resize_map("north", 2)
    assert orders.given[1]["Boris I"]["to"] == "F7"
    campaign.undo()
    assert orders.given[1]["Boris I"]["to"] == "F5"
    campaign.organiser.resize_map("west", 1)
    ann_stays(campaign)
    assert cell(campaign, "armies", "hex", army="Boris I") == cell(campaign, "hexes", "hex", site="The Ford")
