import subprocess
import sys

import polars as pl
import pytest

from campaign_kit import CampaignError, compare, play_trials, simulate

SHORT = {"seasons": 1}


def test_a_script_needs_no_guard_and_workers_change_nothing(tmp_path):
    script = tmp_path / "try.py"
    script.write_text(
        "from campaign_kit import play_trials\n"
        f"print(play_trials(4, 5, house_rules={SHORT}, seed=7, workers=2).write_csv(), end='')\n",
        encoding="utf-8",
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, encoding="utf-8", check=True)
    alone = play_trials(4, 5, house_rules=SHORT, seed=7, workers=1)
    assert ran.stdout == alone.write_csv()
    assert "100%" in ran.stderr
    assert not alone.equals(play_trials(4, 5, house_rules=SHORT, seed=8, workers=1))


def test_each_setting_is_played_with_the_same_races():
    trials = play_trials(3, 2, house_rules={"seasons": 1, "turns_per_season": [1, 2]}, workers=1)
    assert trials.height == 3 * 2 * 2
    assert trials["turns"].to_list() == trials["turns_per_season"].to_list()
    assert trials.select("campaign", "player", "race").n_unique() == 3 * 2
    assert trials["won"].to_list() == (trials["place"] == 1).to_list()


def test_trials_go_on_from_todays_position_and_leave_it_alone(tmp_path):
    with simulate(tmp_path / "c", players=3, turns=4) as campaign:
        revision, fought = campaign.revision, campaign.frames["battles"].filter(status="fought").height
        trials = play_trials(campaign, 2, house_rules={"turns_per_season": 1, "seasons": 5}, workers=1)
        assert set(trials["turns"]) == {5}
        assert trials.filter(campaign=1)["battles"].sum() >= fought > 6
        afresh = play_trials(campaign, 1, house_rules=SHORT, from_start=True, workers=1)
        assert (set(afresh["turns"]), set(afresh["player"])) == ({3}, {"Ann", "Boris", "Clara"})
        assert campaign.revision == revision


@pytest.mark.parametrize(
    ("start", "options", "words"),
    [
        (4, {"house_rules": {"seiges": True}}, "no house rule called"),
        (4, {"house_rules": {"sieges": []}}, "empty list"),
        (4, {"campaigns": 10**9}, "from 1 to 100000"),
        (4, {"workers": 0}, "from 1 to 61"),
        ({"Ann": "Skaven"}, {}, "players"),
        ("folder", {}, "whole number"),
    ],
)
def test_bad_trials_are_refused_at_once(start, options, words):
    with pytest.raises(CampaignError, match=words):
        play_trials(start, **options)


def test_a_campaign_counts_once_however_many_players_it_has():
    trials = pl.DataFrame(
        {"campaign": [1] * 50 + [2] * 50, "race": "Orcs", "won": [True] * 50 + [False] * 50}
    )
    ((race, campaigns, mean, low, high),) = compare(trials, "won", "race").frame.rows()
    assert (race, campaigns, mean) == ("Orcs", 2, 0.5)
    assert (low, high) == pytest.approx((0.0945, 0.9055), abs=1e-4)


def test_a_baseline_compares_each_campaign_with_its_twin():
    trials = pl.DataFrame(
        {"campaign": [1, 2, 3] * 2, "rule": [False] * 3 + [True] * 3, "gap": [10, 50, 90, 11, 52, 93]}
    )
    chart = compare(trials, "gap", "rule", baseline=False)
    assert chart.frame.row(0) == pytest.approx((True, 3, 2, -0.484, 4.484), abs=1e-3)
    assert compare(trials.head(1), "gap", "rule").frame["low"].to_list() == [None]
    with pytest.raises(CampaignError, match="no column “hexes”"):
        compare(trials, "hexes", "rule")
    with pytest.raises(CampaignError, match="No row"):
        compare(trials, "gap", "rule", baseline="maybe")
