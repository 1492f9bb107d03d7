import shutil
import threading

import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.storage import journal
from campaign_kit.storage import store as store_module
from campaign_kit.storage.backups import backups
from campaign_kit.storage.restoring import restore
from campaign_kit.storage.store import Store, check
from campaign_kit.words import say
from tests.storage.made_up import ORGANISER, advance, end_turn, files_in, position


@pytest.fixture
def folder(store):
    """A closed campaign whose turns ended at revisions 2 and 4, with one action since."""
    for action in (advance, end_turn, advance, end_turn, advance):
        action(store)
    store.close()
    return store.folder


def size_of_backups(folder):
    return sum(file.stat().st_size for file in (folder / "backups").iterdir())


def restored(folder, name):
    restore(folder, name)
    assert check(folder) == []
    return Store.open(folder, read_only=True)


def test_each_turns_end_makes_a_backup_and_replaying_it_makes_another(store):
    for action in (end_turn, advance, end_turn, lambda store: store.undo(ORGANISER), end_turn):
        action(store)
    assert [(each.turn, each.revision) for each in backups(store.folder)] == [(2, 5), (2, 3), (1, 1)]
    assert say(backups(store.folder)[0].title, "ru") == "Конец хода 2"


def test_backups_stay_under_three_times_the_journal_and_hold_every_turn(store, tmp_path):
    for _ in range(30):
        for action in (advance, advance, end_turn):
            action(store)
        assert size_of_backups(store.folder) < 3 * (store.folder / "journal.sqlite").stat().st_size
    store.close()
    assert len(list(store.folder.glob("backups/*"))) == 3
    assert [each.turn for each in backups(store.folder)] == list(range(30, 0, -1))
    (store.folder / "journal.sqlite").unlink()
    for turn, state in store.turn_ends().items():
        copy = shutil.copytree(store.folder, tmp_path / str(turn))
        assert position(restored(copy, f"turn-{turn}").state) == position(state)


@pytest.mark.parametrize("kept", [0, 200, None], ids=["emptied", "cut", "altered"])
def test_any_one_backup_may_be_lost_with_the_journal(store, folder, tmp_path, kept):
    (folder / "journal.sqlite").unlink()
    for number, file in enumerate(sorted(folder.glob("backups/*"))):
        copy, data = shutil.copytree(folder, tmp_path / str(number)), file.read_bytes()
        spoilt = data[:100] + bytes(50) + data[150:] if kept is None else data[:kept]
        (copy / "backups" / file.name).write_bytes(spoilt)
        assert restored(copy, "turn-2").state == store.state_at(4)


def test_a_journal_that_rots_while_open_does_not_spoil_the_backups(store):
    advance(store)
    path = store.folder / "journal.sqlite"
    path.write_bytes(path.read_bytes().replace(b"Snik", b"Snak"))
    store._custody.writer.let_go()
    store._custody.writer._connect()  # as if its time and size had not changed
    end_turn(store)
    store.close()
    assert restored(store.folder, "turn-1").state == store.state


def test_a_restore_goes_on_counting_revisions_and_can_itself_be_taken_back(store, folder):
    watcher = Store.open(folder, read_only=True)
    assert watcher.frames["rolls"].height == 3
    restore(folder, backups(folder)[-1])
    assert watcher.refresh()
    assert (watcher.revision, watcher.state.standings) == (8, store.state_at(2).standings)
    assert watcher.frames["rolls"]["undone"].to_list() == [False, True, True]
    restore(folder, "before-restore-3")
    assert watcher.refresh()
    assert (watcher.revision, watcher.state, watcher.entries[:6]) == (11, store.state, store.entries)


@pytest.mark.parametrize("left", [None, b"", b"rubbish"])
def test_a_lost_or_damaged_journal_is_restored_and_no_revision_is_used_again(store, folder, left):
    path = folder / "journal.sqlite"
    path.unlink() if left is None else path.write_bytes(left)
    restore(folder, backups(folder)[0])
    again = Store.open(folder)
    assert (again.state, again.undoable) == (store.state_at(4), store.undoable[1:])
    assert again.revision > store.revision
    again.undo(ORGANISER)
    assert again.state.turn == 2
    again.close()
    assert len(list(folder.glob("backups/damaged*"))) == (left is not None)


def as_format_1_left_it(store):
    """Plays three turns, and leaves a plain copy of the journal for each."""
    plain = {}
    for turn in (1, 2, 3):
        advance(store)
        end_turn(store)
        name = f"turn-0{turn}_2026010{turn}-120000-000000.sqlite"
        plain[name] = journal.image(store.folder / "journal.sqlite")
    store.close()
    shutil.rmtree(store.folder / "backups")
    (store.folder / "backups").mkdir()
    for name, image in plain.items():
        (store.folder / "backups" / name).write_bytes(image)


def test_plain_backups_restore_and_give_way_to_the_next_one(store):
    as_format_1_left_it(store)
    (store.folder / "journal.sqlite").unlink()
    assert position(restored(store.folder, "turn-1").state) == position(store.state_at(2))
    assert len(list(store.folder.glob("backups/*.sqlite"))) == 1
    assert position(restored(store.folder, "turn-2").state) == position(store.state_at(4))


def test_a_restore_that_format_1_made_is_not_asked_about(store):
    as_format_1_left_it(store)
    (store.folder / ".revision").unlink()
    shutil.copyfile(min(store.folder.glob("backups/*")), store.folder / "journal.sqlite")
    assert check(store.folder)
    (store.folder / "backups/before-restore_20260104-120000-000000.sqlite").write_bytes(b"rubbish")
    assert check(store.folder) == []


def test_a_damaged_or_unknown_backup_changes_nothing(folder):
    (folder / "journal.sqlite").unlink()
    for file in folder.glob("backups/*"):
        file.write_bytes(file.read_bytes()[:100] + bytes(50) + file.read_bytes()[150:])
    before = files_in(folder)
    for backup, why in [("turn-2", "is damaged"), ("../journal.sqlite", "no backup called")]:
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


def test_play_goes_on_while_a_long_journal_is_backed_up_and_closing_waits_for_it(store, monkeypatch):
    played_on, back_up = threading.Event(), store_module.back_up

    def slowly(*arguments, **options):
        assert played_on.wait(30)
        back_up(*arguments, **options)

    monkeypatch.setattr(store_module, "_QUICK_BACKUP_BYTES", 0)
    monkeypatch.setattr(store_module, "back_up", slowly)
    end_turn(store)
    advance(store)
    assert backups(store.folder) == []
    played_on.set()
    store.close()
    assert [(each.turn, each.revision) for each in backups(store.folder)] == [(1, 1)]
    assert position(restored(store.folder, "turn-1").state) == position(store.state_at(1))
