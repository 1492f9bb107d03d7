import re
import zipfile
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from campaign_kit import Campaign
from campaign_kit.analysis.simulation import play_out
from campaign_kit.rules.core.agenda import KINDS, open_steps
from campaign_kit.rules.core.state import State
from campaign_kit.storage.copies import backup_copies
from campaign_kit.storage.journal import FORMAT, read
from campaign_kit.words import LANGUAGES, say
from tests.helpers import bot_move, store_of

HERE = Path(__file__).parent


def unzipped(name, folder):
    with zipfile.ZipFile(HERE / f"format-{name}.zip") as saved:
        saved.extractall(folder)
    return folder


@pytest.fixture(params=range(1, FORMAT + 1))
def folder(request, tmp_path):
    return unzipped(request.param, tmp_path)


@contextmanager
def opened_whole(folder):
    saved = {file.stem: pl.read_parquet(file) for file in folder.glob("*.parquet")}
    assert len(saved) >= 13
    with Campaign.open(folder) as campaign:
        for name, frame in saved.items():
            assert_frame_equal(campaign.frames[name].select(frame.columns), frame)
        lines = [line.message for entry in store_of(campaign).entries for line in entry.lines]
        assert all(say(line, language) for line in lines for language in LANGUAGES)
        yield campaign


def test_it_opens_with_all_that_it_held(folder):
    with opened_whole(folder) as campaign:
        assert any(
            "Kept" in say(line.message) for entry in store_of(campaign).entries for line in entry.lines
        )
        assert campaign.seat("Ann").orders.given


@pytest.mark.parametrize("version", range(2, FORMAT + 1))
def test_a_clubs_own_game_opens_amid_its_round_by_post_and_plays_on(version, tmp_path):
    with opened_whole(unzipped(f"{version}-club", tmp_path)) as campaign:
        assert campaign.standings.filter(player="Red")["fame"].item() == 50
        campaign.organiser.answer_for_absent()
        assert [each.scores["Red"] for each in campaign.battles if each.turn == 2 and each.scores] == [15]
        *_, last = play_out(campaign.state, seed=1)
        assert last.state.clock.over


def test_format_2s_orders_standing_answers_and_half_answered_dispatch_are_whole(tmp_path):
    """Its map has slid, and its last empire has changed hands."""
    for _ in range(2):
        with opened_whole(tmp_path if _ else unzipped("2-post", tmp_path)) as campaign:
            zoe, clara = (campaign.seat(name).orders for name in ("Zoe", "Clara"))
            first, second = zoe.given[2].values()
            assert (first["to"], first["challenge"], first["fallback"]["expedition"]) == (
                "N5",
                "Clara",
                "mine",
            )
            assert (second["challenge"], clara.given[3]["Clara I"]["to"]) == (True, "J6")
            assert (zoe.standing, clara.standing) == ({"ransom": 2}, {"retreat": "J3", "points": "Ann"})
            assert campaign.phase == "events"
    with Campaign.open(tmp_path) as campaign:
        assert sum(each.action == "AdoptOrderFiles" for each in store_of(campaign).entries) == 1
        receipt = campaign.organiser.play_replies()
        assert "✓ Zoe · question 4: N6 (Zoe chooses a hex to gain)" in receipt
        state = campaign.state
        battle = next(iter(state.battles.values()))
        assert (state.name(*battle.winners), battle.agreed, battle.story) == ("Ann", 1500, "The ford held.")
        assert [state.heroes[each].name for each in battle.sides[0].heroes_lost] == ["Hedda Greycloak"]
        assert state.name(state.hexes["N6"].owner) == "Zoe" and state.armies_at("N5")
        campaign.undo(len(store_of(campaign).undoable))
        assert not [each for each in campaign.state.slips if each < 0]


def test_format_2s_orders_are_seen_by_one_who_only_reads(tmp_path):
    with Campaign.open(unzipped("2-post", tmp_path), read_only=True) as campaign:
        assert campaign.seat("Zoe").orders.standing == {"ransom": 2}


def test_what_format_2_took_and_played_is_neither_taken_again_nor_told_as_lapsed(tmp_path):
    """Clara posted orders and a ransom, and then changed both on her phone. The turn is at its battles."""
    with opened_whole(unzipped("2-played", tmp_path)) as campaign:
        organiser = campaign.organiser
        assert organiser.take_replies(tmp_path / "chat.txt", play=False)[0].startswith("Nothing new")
        assert campaign.seat("Clara").orders.standing == {"ransom": 0}
        organiser.take_replies("Ann, turn 2\nbattle 3: draw\nClara, turn 2\nbattle 2: draw", play=False)
        organiser.play_replies()
        out = campaign.dispatch(tmp_path / "out")
        assert campaign.turn == 3 and "It built a fortress" in (out / "Clara.txt").read_text(encoding="utf-8")
        assert not re.search("cannot make|gone past", (out / "Ann.txt").read_text(encoding="utf-8"))


def test_a_damaged_file_of_orders_does_not_shut_an_old_campaign(tmp_path):
    (unzipped("2-post", tmp_path) / "private" / "orders.json").write_bytes(b"[{\xff")
    with Campaign.open(tmp_path) as campaign:
        assert (campaign.seat("Zoe").orders.given, campaign.seat("Zoe").orders.standing) == (
            {},
            {"ransom": 2},
        )


def test_every_kind_of_step_that_was_open_is_still_known_and_can_be_asked(folder):
    with Campaign.open(folder) as campaign:
        kinds = {step.kind for step in open_steps(campaign.state)}
        assert len(kinds) >= 56
        assert kinds <= set(KINDS)
        assert all(decision.prompt for decision in campaign.pending)


def test_it_can_be_played_to_its_end_or_undone_to_its_start(folder):
    with Campaign.open(folder) as campaign:
        *_, last = play_out(campaign.state, seed=1)
        assert last.state.clock.over
        bot_move(campaign, Random(1))
        campaign.undo(len(store_of(campaign).undoable))
        handed_in = {"slips": campaign.state.slips}  # no undo takes back a player's own orders
        assert campaign.state == State(**store_of(campaign).state_at(0).parts() | handed_in)


def test_writing_to_it_raises_its_format_and_keeps_the_journal_as_it_was(folder):
    saved = read(folder / "journal.sqlite")
    Campaign.open(folder, read_only=True).close()
    assert read(folder / "journal.sqlite") == saved
    Campaign.open(folder).close()
    opened = read(folder / "journal.sqlite")
    assert (opened.format, opened.entries[: len(saved.entries)]) == (FORMAT, saved.entries)
    kept = [copy.read()[1] for copy in backup_copies(folder)]
    assert kept == ([saved, saved] if saved.format < FORMAT else [])


@pytest.mark.parametrize(("hours", "mark"), [(-1, "✗"), (1, "✓")])
def test_a_reply_is_set_against_format_2s_by_the_chats_own_times(tmp_path, hours, mark):
    with Campaign.open(unzipped("2-played", tmp_path)) as campaign:
        sent = max(each.sent[0] for each in campaign.state.slips.values() if each.id < 0 and each.sent)
        at = datetime.fromisoformat(sent) + timedelta(hours=hours)
        chat = f"[{at:%d.%m.%Y, %H:%M}] Ann: Ann, turn 2\narmy I (for turn 2): build tower"
        assert campaign.organiser.take_replies(chat, play=False)[1].startswith(mark)


def test_format_3_keeps_what_a_correction_has_left_to_settle(tmp_path):
    with Campaign.open(unzipped("3-club", tmp_path)) as campaign:
        (battle,) = {campaign.state.battles[each.battle].number for each in campaign.state.tasks.values()}
        before = campaign.organiser.to_settle()
        assert len(campaign.organiser.return_spoils(battle)) < len(before)


@pytest.mark.parametrize("version", range(3, FORMAT + 1))
def test_a_traced_map_opens_with_its_picture_names_and_links(version, tmp_path):
    with opened_whole(unzipped(f"{version}-picture", tmp_path)) as campaign:
        state, atlas = campaign.state, campaign.state.atlas
        assert set(map(atlas.called, atlas.neighbours(atlas.named("Libya")))) == {"Sudan", "Нубия"}
        assert all(each.shape and each.taps for each in state.places.values()) and atlas.named("Tibesti")
        assert state.about.look == "plain" and state.about.picture.outside
        assert (tmp_path / "pictures" / state.about.picture.file).is_file()
        *_, last = play_out(state, seed=1)
        assert last.state.clock.over


def test_correcting_an_earlier_releases_battle_asks_about_the_hex_that_its_winner_holds(tmp_path):
    with Campaign.open(unzipped(2, tmp_path)) as campaign:
        state = campaign.state
        won = (
            each for each in state.battles.values() if each.hex and each.winners and each.turn < state.turn
        )
        battle = next(each for each in won if state.hexes[each.hex].owner in each.winners)
        loser = next(each for each in battle.players if each not in battle.winners)
        tasks = campaign.organiser.correct_battle(battle.number, winner=state.name(loser))
        assert any(f"Check what was done at {battle.hex}" in each for each in tasks)
