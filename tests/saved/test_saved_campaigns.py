import zipfile
from contextlib import contextmanager
from pathlib import Path
from random import Random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from campaign_kit import Campaign
from campaign_kit.analysis.simulation import play_out
from campaign_kit.rules.core.agenda import KINDS, open_steps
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
        assert campaign.state == store_of(campaign).state_at(0)


def test_writing_to_it_raises_its_format_and_keeps_the_journal_as_it_was(folder):
    saved = read(folder / "journal.sqlite")
    Campaign.open(folder, read_only=True).close()
    assert read(folder / "journal.sqlite") == saved
    Campaign.open(folder).close()
    opened = read(folder / "journal.sqlite")
    assert (opened.format, opened.entries[: len(saved.entries)]) == (FORMAT, saved.entries)
    kept = [copy.read()[1] for copy in backup_copies(folder)]
    assert kept == ([saved, saved] if saved.format < FORMAT else [])
