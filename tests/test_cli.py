import json
import shutil
import subprocess
import sys

import polars as pl
import pytest

from campaign_kit import Campaign, simulate
from campaign_kit.cli import main
from campaign_kit.storage.lock import Lock
from tests.helpers import bots_play


@pytest.fixture
def run(capsys, monkeypatch):
    """The exit code, and what went to each stream. Any error but an exit would be a traceback, and fails."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["campaign-kit", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    with simulate(tmp_path_factory.mktemp("cli") / "club", players=3, seed=1, turns=2) as campaign:
        return campaign.folder


@pytest.fixture
def club(played, tmp_path):
    return shutil.copytree(played, tmp_path / "club")


def test_simulate_plays_to_a_winner_and_leaves_tables_for_polars(run, tmp_path):
    code, out, err = run("simulate", tmp_path / "war", "--players", 3, "--seed", 1)
    assert (code, err) == (0, "")
    assert "turn 12 of 12" in out
    assert "Winner: " in out
    assert pl.read_parquet(tmp_path / "war" / "standings.parquet").height == 3 * 12
    assert pl.read_parquet(tmp_path / "war" / "battles.parquet")["result"].drop_nulls().len() > 12


def test_the_widest_standings_fit_a_terminal_with_no_word_broken(run, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    _, out, _ = run("simulate", tmp_path / "war", "--system", "mighty_empires", "--turns", 1, "--seed", 1)
    assert {"Player", "Empire", "points", "W-D-L", "Dmitri"} <= set(out.split())


def test_status_shows_the_turn_the_standings_and_who_is_waited_for(run, played):
    code, out, _ = run("status", played)
    assert code == 0
    assert all(
        words in out for words in ("turn 3 of 12, spring, citadel", "Boris", "Waiting: The Flying Citadel")
    )


def test_status_as_json_reads_a_campaign_that_is_open_elsewhere(run, club):
    with Campaign.open(club) as campaign:
        campaign.do(campaign.pending[0].options[0])
        now = json.loads(run("status", club, "--json")[1])
        assert (now["turn"], now["phase"], now["waiting_for"]) == (3, "events", [campaign.pending[0].player])
    owners = pl.read_parquet(club / "hexes.parquet")["owner"].drop_nulls().value_counts()
    assert {row["player"]: row["hexes"] for row in now["standings"]} == dict(owners.rows())


def test_check_passes_a_sound_campaign(run, played):
    assert run("check", played) == (0, "The journal and the tables are sound.\n", "")


def test_check_names_a_bad_table(run, club):
    (club / "tables" / "mines.csv").write_text("roll,name,effects\n1 to 6,Gold,pionts 50\n", encoding="utf-8")
    code, _, err = run("check", club)
    assert (code, "mines.csv" in err, "pionts" in err) == (1, True, True)


def test_check_finds_a_damaged_journal(run, club):
    journal = club / "journal.sqlite"
    journal.write_bytes(journal.read_bytes()[: journal.stat().st_size // 2])
    code, _, err = run("check", club)
    assert (code, "damaged" in err) == (1, True)


def test_a_journal_behind_its_backups_is_named_and_restore_chooses(run, club, tmp_path):
    shutil.copyfile(club / "journal.sqlite", tmp_path / "older")
    with Campaign.open(club) as campaign:
        bots_play(campaign, lambda _: campaign.turn == 4)
    shutil.copyfile(tmp_path / "older", club / "journal.sqlite")
    code, _, err = run("check", club)
    assert (code, "in the folder, turn 3" in err, "End of turn 3" in err) == (1, True, True)
    assert "campaign-kit restore" in run("status", club)[2]
    names = [line.split(":")[0] for line in run("restore", club)[1].splitlines()]
    assert [name[:7] for name in names] == ["journal", "turn-3-", "turn-2-", "turn-1-"]
    assert "turn 4 of 12" in run("restore", club, names[1])[1]
    assert run("check", club)[0] == 0
    assert "turn 2 of 12" in run("restore", club, "turn-1")[1]
    assert "no backup called" in run("restore", club, "turn-9")[2]


def test_every_command_that_meets_an_older_journal_counts_the_actions_that_no_backup_has(run, club, tmp_path):
    shutil.copyfile(club / "journal.sqlite", tmp_path / "older")
    with Campaign.open(club) as campaign:
        bots_play(campaign, lambda _: campaign.turn == 4)
        for number in range(32):
            campaign.organiser.add_note(f"Note {number}")
    shutil.copyfile(tmp_path / "older", club / "journal.sqlite")
    for command in (["check", club], ["status", club], ["restore", club], ["restore", club, "turn-3"]):
        assert run(*command)[2].count("lacks the last 32 actions") == 1, command
    assert run("status", club)[2] == ""


def test_an_older_journal_is_not_said_to_lack_another_games_tables(run, tmp_path):
    Campaign.create(folder := tmp_path / "club", ["Ann", "Boris"], system="conquest").close()
    shutil.copyfile(folder / "journal.sqlite", tmp_path / "older")
    with Campaign.open(folder) as campaign:
        campaign.draw_pairs()
    shutil.copyfile(tmp_path / "older", folder / "journal.sqlite")
    told = run("check", folder)[2]
    assert "lacks the last 1 action" in told and ".csv" not in told


def test_roster_reads_a_list(run, tmp_path):
    file = tmp_path / "host.csv"
    file.write_text("unit,models,points\nSpears,20,200\n[b]Лучники,10,110\n", encoding="utf-8")
    army = json.loads(run("roster", file, "--json")[1])
    assert (set(army), army["points"]) == ({"name", "points", "units"}, 310)
    assert army["units"][0] == {"name": "Spears", "models": 20, "points": 200}
    assert "[b]Лучники" in run("roster", file)[1]


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("status absent", "There is no folder"),
        ("status .", "is not a campaign"),
        ("status notes.txt", "notes.txt"),
        ("check absent", "There is no folder"),
        ("check .", "is not a campaign"),
        ("simulate .", "holds other files"),
        ("simulate notes.txt", "notes.txt"),
        ("simulate new --players 1", "For “players”, 1 will not do: a whole number from 2 to 60"),
        ("simulate new --turns -1", "For “turns”, -1"),
        (f"check {'x' * 300}", "There is no folder" if sys.platform == "win32" else "cannot be read"),
        ("roster absent.csv", "absent.csv"),
        ("roster notes.txt", ""),
        ("roster .", ""),
    ],
)
def test_a_mistake_exits_non_zero_with_one_message(run, tmp_path, monkeypatch, command, saying):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("Buy dice.")
    code, out, err = run(*command.split())
    assert (code, out, len(err.splitlines())) == (1, "", 1)
    assert saying in err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_the_real_command_prints_no_traceback(tmp_path):
    command = [sys.executable, "-m", "campaign_kit", "status", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def test_dispatch_writes_the_month_and_can_write_it_again_while_the_campaign_is_open(run, club, tmp_path):
    assert run("dispatch", club, tmp_path / "out", "--language", "ru")[0] == 0
    assert len(list((tmp_path / "out").iterdir())) == 2 + 2 * 3
    assert (tmp_path / "out" / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "Ход 3 из 12" in (tmp_path / "out" / "Ann.txt").read_text(encoding="utf-8")
    with Campaign.open(club):
        assert run("dispatch", club, tmp_path / "out")[0] == 0
    assert "Turn 3 of 12" in (tmp_path / "out" / "Ann.txt").read_text(encoding="utf-8")


def test_dispatch_says_what_to_do_if_a_new_one_is_due_while_the_campaign_is_open(run, club, tmp_path):
    server = Lock(club)
    code, _, err = run("dispatch", club, tmp_path / "out")
    server.release()
    assert code == 1 and "Press “Send out”" in err
