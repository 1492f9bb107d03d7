import gc
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from campaign_kit import Campaign, CampaignError
from campaign_kit.rules.badlands.actions import Move
from campaign_kit.rules.core.actions import RollDice
from campaign_kit.rules.core.hexes import distance
from tests.helpers import store_of

PLAYERS = {"Ann": "Dwarfs", "Boris": "Bretonnia", "Clara": "Skaven"}


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "badlands", players=PLAYERS, seed=1) as campaign:
        yield campaign


def first(campaign):
    return campaign.pending[0].options[0]


@contextmanager
def refused_unchanged(campaign, saying):
    state, revision, pending = campaign.state, campaign.revision, campaign.pending
    with pytest.raises(CampaignError, match=saying):
        yield
    assert (campaign.state, campaign.revision, campaign.pending) == (state, revision, pending)
    with Campaign.open(campaign.folder, read_only=True) as saved:
        assert (saved.state, saved.revision) == (state, revision)


def test_a_decision_says_who_what_and_how(campaign):
    decision = campaign.pending[0]
    assert (decision.player, decision.phase, decision.dice) == ("Ann", "setup", 1)
    assert decision.prompt == "Ann rolls for the order of set-up"
    campaign.do(decision.options[0], dice=[4])
    assert campaign.frames["rolls"].select("player", "dice", "typed_in").rows() == [("Ann", [4], True)]


def test_the_first_option_always_works_and_nothing_is_pending_at_the_end(tmp_path):
    rules = {"turns_per_season": 1, "seasons": 2}
    with Campaign.create(tmp_path / "short", players=PLAYERS, seed=2, house_rules=rules) as campaign:
        while campaign.pending:
            campaign.do(first(campaign))
        assert campaign.frames["standings"]["turn"].to_list() == [1, 1, 1, 2, 2, 2]
        with refused_unchanged(campaign, "The campaign is over"):
            campaign.do(RollDice())


def test_the_revision_is_a_param_that_rises_with_every_change(campaign):
    seen = []
    campaign.param.watch(lambda event: seen.append(event.new), "revision")
    campaign.do(first(campaign))
    campaign.undo()
    campaign.redo()
    assert seen == [1, 2, 3]


def test_a_wrong_move(campaign):
    with refused_unchanged(campaign, "cannot be done now. Next: Ann rolls"):
        campaign.do(Move(1, "A1"))
    while not isinstance(first(campaign), Move):
        campaign.do(first(campaign))
    with refused_unchanged(campaign, "There is no hex Z99"):
        campaign.do(replace(first(campaign), to="Z99"))
    move = first(campaign)
    far = max(campaign.state.within(move.to, 99), key=lambda name: distance(name, move.to))
    with refused_unchanged(campaign, f"can move . hex(es)?, and {far} is further"):
        campaign.do(replace(move, to=far))


@pytest.mark.parametrize(
    ("dice", "saying"),
    [
        ([7], "from 1 to 6, not 7"),
        ([2.5], "from 1 to 6, not 2.5"),
        ([4, 2], "takes 1 six-sided die, not 2"),
        ([], "takes 1 six-sided die, not 0"),
        (4, "as a list of numbers"),
        ("4", "as a list of numbers"),
    ],
)
def test_wrong_dice(campaign, dice, saying):
    with refused_unchanged(campaign, saying):
        campaign.do(first(campaign), dice=dice)


def test_dice_that_an_action_does_not_need(campaign):
    with refused_unchanged(campaign, "No dice are rolled for this"):
        campaign.do(campaign.pending[1].options[0], dice=[3])


def test_what_is_not_an_action(campaign):
    with refused_unchanged(campaign, "is not an action"):
        campaign.do("roll")
    with refused_unchanged(campaign, "A whole number is needed for “ally”"):
        campaign.do(replace(campaign.pending[1].options[0], ally="Boris"))


@pytest.mark.parametrize(
    ("details", "saying"),
    [
        ({"players": {"Ann": "Dwarfs", " ann": "Skaven"}}, "already a player called ann"),
        ({"players": [("Ann", "Dwarfs"), ("Ann", "Skaven")]}, "already a player called Ann"),
        ({"players": {"Ann": "Dwarfs"}}, "at least two players"),
        ({"players": ["Al", "Bo"]}, "names and races"),
        ({"players": {"Ann": "", "Boris": "Skaven"}}, "Ann needs a race"),
        ({"players": PLAYERS, "seed": "one"}, "A seed is a whole number"),
        ({"players": PLAYERS, "house_rules": {"seiges": True}}, "seiges"),
    ],
)
def test_a_campaign_that_cannot_begin_leaves_no_folder(tmp_path, details, saying):
    with pytest.raises(CampaignError, match=saying):
        Campaign.create(tmp_path / "new", **details)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_is_not_a_campaign_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(CampaignError, match="is not a campaign"):
        Campaign.open(tmp_path)
    with pytest.raises(CampaignError, match="There is no folder"):
        Campaign.open(tmp_path / "absent")
    with pytest.raises(CampaignError, match="holds other files"):
        Campaign.create(tmp_path, players=PLAYERS)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_double_tap_acts_once(campaign):
    roll = first(campaign)
    campaign.do(roll)
    with refused_unchanged(campaign, "settled already"):
        campaign.do(roll)


def test_a_decision_reopened_by_undo_has_a_new_identity(campaign):
    before = campaign.pending[0]
    campaign.do(before.options[0])
    undone = campaign.pending[0]
    campaign.undo()
    assert campaign.pending[0].prompt == before.prompt
    assert campaign.pending[0] != before
    for stale in (before, undone):
        with refused_unchanged(campaign, "undone"):
            campaign.do(stale.options[0])
    campaign.do(first(campaign))
    with refused_unchanged(campaign, "undone|settled already"):  # its step's id is in use again
        campaign.do(undone.options[0])


def at_once(campaign, actions):
    start = threading.Barrier(len(actions))

    def press(action):
        start.wait()
        campaign.do(action)

    with ThreadPoolExecutor(len(actions)) as pool:
        return [type(done.exception()) for done in [pool.submit(press, action) for action in actions]]


def test_threads_that_answer_different_decisions_all_succeed(campaign):
    assert at_once(campaign, [decision.options[0] for decision in campaign.pending]) == [type(None)] * 4
    assert (campaign.revision, len(campaign.pending)) == (4, 1)


def test_of_threads_that_answer_one_decision_one_succeeds(campaign):
    assert at_once(campaign, [first(campaign)] * 4).count(CampaignError) == 3
    assert campaign.revision == 1


def test_opening_twice_in_a_process_borrows_the_live_campaign(campaign):
    with Campaign.open(campaign.folder) as again:
        assert again is campaign
    campaign.do(first(campaign))
    assert campaign.revision == 1


def test_a_with_block_closes_its_campaign_though_it_was_opened_again_inside(tmp_path):
    with Campaign.create(tmp_path / "war", players=PLAYERS) as campaign:
        Campaign.open(tmp_path / "war")
    with refused_unchanged(campaign, "has been closed"):
        campaign.do(first(campaign))


def test_a_campaign_that_was_dropped_unclosed_opens_again(tmp_path):
    Campaign.create(tmp_path / "war", players=PLAYERS)
    gc.collect()
    with Campaign.open(tmp_path / "war") as campaign:
        assert not store_of(campaign).closed


def test_a_read_only_campaign_follows_the_writer_and_cannot_act(campaign):
    with Campaign.open(campaign.folder, read_only=True) as reader:
        campaign.do(first(campaign))
        assert reader.pending == campaign.pending
        with refused_unchanged(reader, "read-only"):
            reader.do(first(reader))


REPLAY = """
import hashlib, sys
from campaign_kit import simulate
from tests.helpers import store_of
with simulate(sys.argv[1], 4, int(sys.argv[2]), turns=4) as campaign:
    story = [entry.lines for entry in store_of(campaign).entries], campaign.state.parts()
print(hashlib.sha256(repr(story).encode()).hexdigest())
"""


def test_a_seeded_campaign_repeats_exactly_whatever_pythons_hash_seed(tmp_path):
    def replay(seed, hash_seed):
        command = [sys.executable, "-c", REPLAY, tmp_path / hash_seed / "war", seed]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed})

    assert replay("5", "1") == replay("5", "2") != replay("6", "3")


def test_importing_the_package_loads_no_panel():
    code = "import sys, campaign_kit; print(sorted({'panel', 'bokeh'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
