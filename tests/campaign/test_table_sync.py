import shutil

import pytest

from campaign_kit import Campaign, CampaignError
from campaign_kit.keeper import table_sync
from campaign_kit.storage.table_files import read_table, shipped_tables
from tests.helpers import keeper_of

SIX = "roll,name\n" + "".join(f"{roll},Row {roll}\n" for roll in range(1, 7))


@pytest.fixture
def campaign(tmp_path):
    """Its victor's table is SIX."""
    with Campaign.create(tmp_path / "club", {"Ann": "Skaven", "Boris": "Dwarfs"}, seed=1) as campaign:
        file(campaign).write_text(SIX)
        assert campaign.organiser.sync_tables() == []
        yield campaign


def file(campaign):
    return campaign.folder / "tables" / "victor.csv"


def in_force(campaign, *rolls):
    return [campaign.state.tables["victor"].rolled(roll).name.en for roll in rolls]


def in_step(campaign):
    return read_table("victor", file(campaign).read_bytes()) == campaign.state.tables["victor"]


def reopened(campaign):
    campaign.close()
    return Campaign.open(campaign.folder)


def test_a_changed_file_comes_in_before_an_action_and_on_opening(campaign):
    file(campaign).write_text(SIX.replace("Row 2", "Two 2"))
    campaign.organiser.roll("victor", "Ann", dice=[2])
    assert list(campaign.state.deeds.values())[-1].source.name.en == "Two 2"
    campaign.close()
    file(campaign).write_text(SIX)
    with reopened(campaign) as campaign:
        assert in_force(campaign, 2) == ["Row 2"]
        assert file(campaign).read_text() == SIX


def test_a_file_that_is_only_saved_again_makes_no_entry(campaign):
    revision = campaign.revision
    file(campaign).write_text(SIX.replace(",", ";"), encoding="utf-16")
    assert campaign.organiser.sync_tables() == []
    assert campaign.revision == revision


def test_an_edit_an_undo_and_a_redo_rewrite_the_file(campaign):
    campaign.organiser.set_row("victor", 1, name="Mine", effects="relics 2")
    for step, name in ((lambda: None, "Mine"), (campaign.undo, "Row 1"), (campaign.redo, "Mine")):
        step()
        assert in_force(campaign, 1) == [name]
        assert in_step(campaign)


def test_a_half_finished_file_is_never_overwritten_and_both_sets_of_changes_survive(campaign):
    draft = SIX.replace("Row 2", "Hers").replace("6,Row 6\n", "")
    file(campaign).write_text(draft)
    (problem,) = campaign.organiser.sync_tables()
    assert "victor.csv" in problem and "6" in problem
    campaign.organiser.set_row("victor", 1, name="Mine")
    with reopened(campaign) as campaign:
        assert (in_force(campaign, 1, 2), file(campaign).read_text()) == (["Mine", "Row 2"], draft)
        file(campaign).write_text(draft + "6,Row 6\n")
        assert campaign.organiser.sync_tables() == []
        assert in_force(campaign, 1, 2) == ["Mine", "Hers"]
        assert in_step(campaign)


@pytest.mark.parametrize("with_note", [True, False])
@pytest.mark.parametrize("meanwhile", ["Row 2", "Hers"])
def test_a_crash_before_the_file_is_written_brings_no_old_table_back(
    campaign, monkeypatch, with_note, meanwhile
):
    monkeypatch.setattr(keeper_of(campaign).tables, "follow", lambda: None)
    campaign.organiser.set_row("victor", 1, name="Mine")
    campaign.close()
    file(campaign).write_text(SIX.replace("Row 2", meanwhile))
    if not with_note:
        shutil.rmtree(campaign.folder / "private")
    with reopened(campaign) as campaign:
        assert in_force(campaign, 1, 2) == ["Mine", meanwhile]
        assert in_step(campaign)


@pytest.mark.parametrize("sign", ["~$victor.csv", ".~lock.victor.csv#", None])
def test_a_spreadsheet_that_holds_the_file_loses_nobodys_work(campaign, monkeypatch, sign):
    def locked(path, data):
        raise PermissionError(path)

    with monkeypatch.context() as patch:
        if sign:
            file(campaign).with_name(sign).touch()
        else:
            patch.setattr(table_sync, "write_atomically", locked)
        campaign.organiser.set_row("victor", 1, name="Mine")
        assert "is open in a spreadsheet" in campaign.organiser.sync_tables()[0]
        for name in ("Hers", "Hers again"):
            file(campaign).write_text(SIX.replace("Row 2", name))
            campaign.organiser.sync_tables()
            assert in_force(campaign, 1, 2) == ["Mine", name]
    file(campaign).with_name(sign or "none").unlink(missing_ok=True)
    assert campaign.organiser.sync_tables() == []
    assert in_step(campaign)


def test_a_journal_from_a_backup_does_not_overwrite_later_work_in_the_file(campaign, tmp_path):
    campaign.close()
    shutil.copy(campaign.folder / "journal.sqlite", tmp_path / "backup")
    with reopened(campaign) as campaign:
        campaign.organiser.set_row("victor", 1, name="Later")
    shutil.copy(tmp_path / "backup", campaign.folder / "journal.sqlite")
    with reopened(campaign) as campaign:
        assert in_force(campaign, 1) == ["Later"]


def test_a_missing_file_is_reported_and_made_again_on_opening(campaign):
    file(campaign).unlink()
    assert "missing" in campaign.organiser.sync_tables()[0]
    with reopened(campaign) as campaign:
        assert in_step(campaign)


def test_resetting_keeps_a_broken_file_under_another_name(campaign):
    file(campaign).write_text("roll,name\n1,Half")
    campaign.organiser.reset_table("victor")
    assert campaign.state.tables["victor"] == shipped_tables()["victor"]
    assert in_step(campaign)
    assert file(campaign).with_name("victor (1).csv").read_text() == "roll,name\n1,Half"


def test_rows_take_and_hand_on_their_rolls(campaign):
    organiser = campaign.organiser
    assert len(organiser.set_row("victor", "2 to 3", name="Both")) == 2
    assert organiser.remove_row("victor", 4) == ["“Both” now also comes on: 4."]
    assert in_force(campaign, 1, 2, 3, 4, 5) == ["Row 1", "Both", "Both", "Both", "Row 5"]
    with pytest.raises(CampaignError, match="not an effect"):
        organiser.set_row("victor", 1, effects="fly")
    organiser.set_row("races", "Dwarfs", effects="defence 1")
    assert campaign.state.traits(list(campaign.state.players)[1], "defence")
    assert organiser.remove_row("races", "Skaven") == [
        "“Skaven” is not in the table of races, so it plays with no bonus."
    ]
