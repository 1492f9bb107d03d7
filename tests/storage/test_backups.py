import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.storage.backups import backups, restore
from campaign_kit.storage.store import Store
from campaign_kit.words import say
from tests.storage.made_up import ORGANISER, advance, end_turn, files_in


@pytest.fixture
def folder(store):
    """A closed campaign whose turns ended at revisions 2 and 4, with one action since."""
    for action in (advance, end_turn, advance, end_turn, advance):
        action(store)
    store.close()
    return store.folder


def test_each_turns_end_makes_a_backup_and_replaying_it_makes_another(store):
    for action in (end_turn, advance, end_turn, lambda store: store.undo(ORGANISER), end_turn):
        action(store)
    assert [backup.turn for backup in backups(store.folder)] == [2, 2, 1]
    assert say(backups(store.folder)[0].label, "ru").startswith("Конец хода 2 (20")


def test_a_restore_goes_on_counting_revisions_and_can_itself_be_taken_back(store, folder):
    watcher = Store.open(folder, read_only=True)
    assert watcher.frames["rolls"].height == 3
    restore(folder, backups(folder)[-1])
    assert watcher.refresh()
    assert (watcher.revision, watcher.state.standings) == (8, store.state_at(2).standings)
    assert watcher.frames["rolls"]["undone"].to_list() == [False, True, True]
    restore(folder, backups(folder)[0].name)
    assert watcher.refresh()
    assert (watcher.revision, watcher.state, watcher.entries[:6]) == (11, store.state, store.entries)


@pytest.mark.parametrize("left", [None, b"", b"rubbish"])
def test_a_lost_or_damaged_journal_is_restored_and_kept(store, folder, left):
    path = folder / "journal.sqlite"
    path.unlink() if left is None else path.write_bytes(left)
    restore(folder, backups(folder)[0])
    restored = Store.open(folder)
    assert restored.state == store.state_at(4)
    advance(restored)
    restored.close()
    aside = [(folder / "backups" / each.name).read_bytes() for each in backups(folder) if each.turn is None]
    assert aside == ([] if left is None else [left])


def test_a_damaged_or_unknown_backup_changes_nothing(folder):
    newest = backups(folder)[0]
    (folder / "backups" / newest.name).write_bytes(b"rubbish")
    before = files_in(folder)
    for backup, why in [(newest, "is damaged"), ("../journal.sqlite", "no backup called")]:
        with pytest.raises(CampaignError, match=why):
            restore(folder, backup)
    assert files_in(folder) == before


def test_an_open_campaign_is_not_restored_over(store):
    end_turn(store)
    with pytest.raises(CampaignError, match="already open"):
        restore(store.folder, backups(store.folder)[0])


def test_a_failed_backup_is_a_warning_not_a_failed_action(store):
    (store.folder / "backups").touch()
    assert end_turn(store).revision == 1
    assert "backup of turn 1" in say(store.warning)
