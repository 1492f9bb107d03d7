import subprocess
import sys
from itertools import product

import numpy as np
import polars as pl
import pytest

from campaign_kit import Campaign, CampaignError, compare, play_trials, simulate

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
        ("folder", {}, "start from a campaign"),
        (None, {}, "start from a campaign"),
        (["Ann", "Boris"], {}, "names and races"),
        (pl.DataFrame({"name": ["Ann"]}), {}, "no column “player”"),
        (4, {"house_rules": ["sieges"]}, "sieges"),
        (4, {"system": "conqest"}, "conqest"),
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


def quickly(start=None, **options):
    return play_trials(start, 2, workers=1, progress=False, **options)


def test_the_score_is_the_standings_score():
    trials = quickly(["Ann", "Boris"], system="conquest", house_rules={"rounds": 1, "capital_worth": 5})
    assert (trials["score"] - trials["hexes"]).to_list() == [4] * 4


def test_players_come_as_create_takes_them_or_as_a_frame():
    players = {"Ann": "Skaven", "Boris": "Dwarfs"}
    frame = pl.DataFrame({"player": [*players, "Eve"], "race": [*players.values(), ""], "left": [0, 0, 1]})
    usual = quickly(players, house_rules=SHORT)
    for start in (list(players.items()), frame, frame.lazy(), frame.to_pandas()):
        assert quickly(start, house_rules=SHORT).equals(usual)
    assert quickly(pl.Series(list(players)), system="conquest", seed=None)["player"].n_unique() == 2


def test_settings_come_from_series_and_arrays_and_a_list_of_tie_breaks_is_one():
    rules = {"rounds": pl.Series([1, 2]), "homeland": np.arange(1, 2), "tie_breaks": ["between", "wins"]}
    trials = quickly(np.int64(2), system="conquest", house_rules=rules, seed=np.int64(-3))
    assert set(trials.select("turns", *rules).rows()) == {(n, n, 1, "between, wins") for n in (1, 2)}
    trials = quickly(2, system="conquest", house_rules={"rounds": 1, "tie_breaks": [["wins"], []]})
    assert set(trials["tie_breaks"]) == {"wins", ""}


def test_trials_take_a_clubs_map_and_model(tmp_path):
    rules = {"rounds": 1, "homeland": 1}
    with Campaign.create(tmp_path / "c", ["Ann", "Boris"], system="conquest", house_rules=rules) as club:
        for label in club.frames["hexes"]["hex"]:
            club.organiser.set_site(label, label, worth=10)
        club.organiser.save_map(tmp_path / "rich.map.json")
        for trials in (
            quickly(like=club),
            quickly(2, system="conquest", house_rules=rules, map=tmp_path / "rich.map.json"),
            quickly(club, from_start=True, map=tmp_path / "rich.map.json"),
        ):
            assert set(trials["turns"]) == {1} and trials["score"].min() >= 10
        with pytest.raises(CampaignError, match="for new campaigns"):
            quickly(club, map=tmp_path / "rich.map.json")
        with pytest.raises(CampaignError, match="badlands"):
            quickly(club, system="badlands")


def test_compare_takes_lazy_and_pandas_frames_expressions_and_several_columns():
    trials = pl.DataFrame(
        {
            "campaign": [1, 2] * 4,
            "race": [*"aaaabbbb"],
            "rule": [False, False, True, True] * 2,
            "place": range(8),
        }
    )
    usual = compare(trials, "place", "race").frame
    for frame in (trials.lazy(), trials.to_pandas(), trials.cast({"race": pl.Categorical})):
        assert compare(frame, "place", pl.col("race")).frame.rows() == usual.rows()
    assert compare(trials, pl.col("place") < 2, "race").frame["mean"].to_list() == [0.5, 0]
    assert compare(trials, pl.col("place") < 2, "race").title == "Average “f(place)” by “race”"
    assert (
        compare(trials, (pl.col("place") < 2).alias("first"), pl.col("race")).title
        == "Average “first” by “race”"
    )
    assert compare(trials, pl.col("place").mean(), "race").frame.rows() == usual.rows()
    assert compare(trials, pl.col("place").max(), pl.col("race") == "a").frame["mean"].to_list() == [6.5, 2.5]
    top = pl.col("place") < 1
    assert compare(trials, top.mean(), "race").frame.equals(compare(trials, top, "race").frame)
    assert compare(trials, pl.len(), "race").frame["mean"].to_list() == [2, 2]
    both = compare(trials, "place", ["race", "rule"], baseline=("a", False)).frame
    assert both.select("race", "rule", "mean").rows() == [("b", True, 6), ("b", False, 4), ("a", True, 2)]
    with pytest.raises(CampaignError, match="plaec"):
        compare(trials, pl.col("plaec") < 2, "race")


def test_players_may_be_named_as_in_create():
    players = {"Ann": "Skaven", "Boris": "Dwarfs"}
    assert quickly(None, players=players).equals(quickly(players))
    with pytest.raises(CampaignError, match="not both"):
        quickly(3, players=players)


def test_compare_works_each_expression_out_once():
    trials, seen = pl.DataFrame({"campaign": [1, 2], "race": ["a", "b"], "place": [1, 2]}), []

    def noted(name):
        return pl.col(name).map_batches(lambda cells: seen.append(name) or cells, trials.schema[name])

    assert compare(trials, noted("place"), noted("race")).title == "Average “f(place)” by “f(race)”"
    assert seen == ["place", "race"]


def test_runs_with_other_seeds_are_other_campaigns():
    runs = [play_trials(2, 2, seed=seed, system="conquest", workers=1, progress=False) for seed in (1, 2)]
    both = pl.concat(runs)
    for value in ("hexes", pl.col("hexes").max()):
        assert compare(both, value, by="player").frame["campaigns"].to_list() == [4, 4]
    assert compare(pl.concat([runs[0]] * 2), "hexes", by="player").frame["campaigns"].to_list() == [2, 2]
    with pytest.raises(CampaignError, match="same seed"):
        compare(both, "hexes", by="seed", baseline=1)


@pytest.mark.parametrize(
    ("system", "rule"), [("badlands", {"starting_hexes": [1, 7]}), ("conquest", {"homeland": 1})]
)
def test_a_rule_of_the_set_up_needs_a_new_start(tmp_path, system, rule):
    with simulate(tmp_path / "club", players=3, turns=1, system=system) as club:
        options = {"house_rules": rule, "workers": 1, "progress": False}
        with pytest.raises(CampaignError, match="from_start=True"):
            play_trials(club, 1, **options)
        assert play_trials(club, 1, from_start=True, **options).height


def test_a_running_campaign_adapts_to_a_rule_as_it_does_for_the_organiser(tmp_path):
    with simulate(tmp_path / "club", players=3, turns=1) as club:
        tried = play_trials(club, 1, house_rules={"armies": 1}, workers=1, progress=False)
        club.organiser.set_house_rules(armies=1)
        assert tried.drop("armies").equals(play_trials(club, 1, workers=1, progress=False))


def test_compare_keeps_a_kind_that_is_null_and_wins_as_numbers_are_shares():
    trials = pl.DataFrame(
        {"campaign": [1, 2, 3] * 2, "rule": [None] * 3 + [1] * 3, "won": [0, 0, 1, 1, 1, 0]}
    )
    frame = compare(trials, "won", "rule").frame
    assert frame["rule"].to_list() == [1, None]
    assert frame["low"].min() >= 0 and frame["high"].max() <= 1


def test_a_team_campaign_is_started_again_with_its_members(tmp_path):
    with Campaign.create(tmp_path, ["Red", "Blue"], system="conquest", seed=1) as club:
        for team, number in product(("Red", "Blue"), "123"):
            club.organiser.add_member(team, team + number)
        for how in ({"start": club}, {"like": club}, {"start": club, "from_start": True}):
            assert play_trials(campaigns=1, workers=1, progress=False, **how)["battles"].to_list() == [18, 18]


def test_a_drawn_map_is_started_again_on_itself(tmp_path):
    with Campaign.create(tmp_path, ["Red", "Blue"], system="conquest", map=list("ABCDEF")) as club:
        assert play_trials(club, 1, from_start=True, workers=1, progress=False)["hexes"].sum() == 6


@pytest.mark.parametrize(
    ("value", "why"), [(1 / pl.col("relics"), "infinite in 1 row"), (pl.col("relics").std(), "null")]
)
def test_compare_says_why_it_cannot_average(value, why):
    trials = pl.DataFrame({"campaign": [1, 2], "player": "Ann", "relics": [0, 2]})
    with pytest.raises(CampaignError, match=why):
        compare(trials, value, "player")


@pytest.mark.parametrize(
    ("wins", "whole"),
    [(pl.col("won").cast(int), 1), (pl.col("won").sum() / pl.len(), 1), (pl.col("won").mean() * 100, 100)],
)
def test_wins_have_one_interval_however_they_are_written(wins, whole):
    trials = pl.DataFrame({"campaign": [1, 2, 3] * 2, "player": [*"AAABBB"], "won": [True] * 3 + [False] * 3})
    plain, written = (compare(trials, each, "player").frame for each in ("won", wins))
    assert written["high"].to_list() == pytest.approx((plain["high"] * whole).to_list())
    assert written["low"].to_list() == pytest.approx((plain["low"] * whole).to_list())


def test_an_interval_is_never_a_point():
    trials = pl.DataFrame({"campaign": [1, 2, 3] * 2, "player": [*"AAABBB"], "win": [1, 0, 1, 0, 0, 0]})
    assert compare(trials, "win", "player").frame["high"][-1] > 0.5
    assert compare(trials, pl.col("win") * 7, "player").frame.row(-1)[-2:] == (None, None)
