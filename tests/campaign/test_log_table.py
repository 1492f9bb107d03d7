from datetime import UTC, datetime, timedelta

import polars as pl
import pytest
from openpyxl import load_workbook

from campaign_kit import Campaign, simulate
from campaign_kit.rules.badlands.edits.heroes import EditHero
from campaign_kit.storage import log


@pytest.fixture
def club(tmp_path):
    with Campaign.create(tmp_path / "club", {"Ann": "Skaven", "Boris": "Dwarfs"}, seed=1) as campaign:
        yield campaign


def test_a_line_has_its_time_and_present_player_and_stays_when_undone(club):
    club.roll([6])
    club.undo()
    club.organiser.set_player("Ann", name="Anna", reason="A typo")
    frame = club.frames["log"]
    assert timedelta(0) <= datetime.now(UTC) - frame["at"].min() < timedelta(minutes=5)
    assert frame.filter(revision=1).drop("at").rows() == [
        (1, 1, "setup", "Anna", "Ann: order of set-up [6]", True)
    ]
    assert frame.filter(revision=2)["text"].item().startswith("Undone: Ann")
    assert frame["text"][-1] == "Reason: A typo"
    club.close()
    assert pl.read_parquet(club.folder / "log.parquet").equals(frame)


@pytest.mark.parametrize("system", ["badlands", "conquest", "mighty_empires"])
def test_an_action_words_only_its_own_lines_and_ends_as_a_fresh_reading_does(tmp_path, monkeypatch, system):
    with simulate(tmp_path / "club", players=3, turns=2, system=system) as club:
        before, said, say = club.frames["log"], [], log.say
        monkeypatch.setattr(log, "say", lambda *given: said.append(given) or say(*given))
        club.organiser.add_note("Pizza")
        club.undo()
        assert club.frames["log"].height - before.height == len(said) == 2
        club.organiser.hand_over("Ann", "Zoe")
        frame = club.frames["log"]
        assert frame.head(before.height).equals(before)
        with Campaign.open(club.folder, read_only=True) as fresh:
            assert fresh.frames["log"].equals(frame)


def test_the_clubs_own_names_reach_earlier_lines(club):
    club.organiser.set_player("Ann", relics=2)
    assert club.frames["log"]["text"].str.contains("relics").any()
    club.organiser.set_name("relics", ("shard", "shards"))
    assert "shards" in club.frames["log"].filter(revision=1)["text"].item()


def test_sealed_orders_are_not_in_it(tmp_path):
    with simulate(tmp_path / "club", players=3, turns=1) as club:
        before, goal = club.frames["log"].height, club.frames["hexes"].filter(owner="Ann")["hex"][0]
        club.seat("Ann").orders.give({"Ann I": {"to": goal}}, turn=3)
        assert goal in str(club.seat("Ann").orders.given)
        assert goal not in str(club.frames["log"][before:].rows())


@pytest.mark.parametrize(("language", "name", "word"), [("en", "log", "begins"), ("ru", "Журнал", "ампани")])
def test_the_workbook_has_times_and_text_in_its_language(club, tmp_path, language, name, word):
    club.organiser.set_player("Ann", name="=1+1")
    club.roll([6])
    sheet = load_workbook(club.export(tmp_path / "club.xlsx", language))[name]
    _, first, *_, last = sheet.rows
    assert word in first[5].value
    assert first[1].value == club.frames["log"]["at"][0].replace(tzinfo=None)
    assert "hh:mm" in first[1].number_format
    assert [(cell.value[:4], cell.data_type) for cell in last[4:6]] == [("=1+1", "s")] * 2


@pytest.mark.parametrize(
    ("system", "words", "whose"),
    [
        ("badlands", "^May move: ", r"^May move: (\w+)"),
        ("badlands", "^Victory for ", r"^Victory for (\w+)"),
        ("conquest", "^Without a game ", r": (\w+)"),
    ],
)
def test_a_line_about_one_player_s_armies_or_win_is_his(tmp_path, system, words, whose):
    with simulate(tmp_path / "club", players=3, turns=2, system=system, seed=2) as club:
        frame = club.frames["log"]
    lines = frame.filter(pl.col("text").str.contains(words))
    assert lines.height and lines["player"].to_list() == lines["text"].str.extract(whose).to_list()
    shared = frame.filter(pl.col("text").str.contains("^(Turn|Taking the field|To be fought) "))
    assert shared["player"].unique().to_list() == [None]


def test_a_line_about_a_hero_is_his_player_s_though_another_has_his_name(tmp_path):
    with simulate(tmp_path / "club", players=3, turns=1) as club:
        for player in ("Ann", "Boris"):
            hero = next(each for each in club.state.heroes.values() if club.state.name(each.player) == player)
            club.do(EditHero(hero.id, "name", "Grim"))
            assert club.frames["log"]["player"][-1] == player
        for player in ("Boris", "Ann"):
            club.organiser.set_hero(f"Grim ({player})", status="recovering")
            line = club.frames["log"].filter(revision=club.revision).row(0, named=True)
            assert line["text"].startswith("Grim ") and line["player"] == player


def test_a_line_about_a_member_s_army_is_his_empire_s(club):
    while club.phase == "setup":
        club.do(club.pending[0].options[0])
    club.organiser.add_member("Boris", "Max")
    club.import_roster("Max I", pl.DataFrame({"unit": ["Bows"], "points": 30}))
    assert club.frames["log"]["player"][-1] == "Boris"
