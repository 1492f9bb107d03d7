"""A save that fails is tried again if that can help, and otherwise names what is really wrong."""

import errno
import os
import sqlite3
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from campaign_kit.storage import files, journal
from campaign_kit.storage.files import write_privately
from tests.helpers import refusal
from tests.storage.made_up import advance


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(files, "_PAUSES", (0, 0, 0))


def failing(times, usual, error):
    errors = [error] * times

    def attempt(*arguments, **named):
        if errors:
            raise errors.pop()
        return usual(*arguments, **named)

    return attempt


@pytest.mark.parametrize("code", [sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY])
def test_a_journal_that_a_scanner_holds_is_waited_for_and_then_named(store, monkeypatch, code):
    held, insert = sqlite3.OperationalError("held"), journal._insert
    held.sqlite_errorcode = code
    monkeypatch.setattr(journal, "_insert", failing(3, insert, held))
    assert advance(store).revision == 1
    monkeypatch.setattr(journal, "_insert", failing(4, insert, held))
    assert refusal(advance, store) == "storage.held"
    assert advance(store).revision == 2


def test_a_journal_that_is_not_there_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr(files.time, "sleep", lambda _: pytest.fail("it waited"))
    assert refusal(journal.read, tmp_path / "journal.sqlite") == "storage.unreadable"


def test_any_other_file_that_is_held_is_waited_for(tmp_path, monkeypatch):
    file, replace = tmp_path / "private" / "links.json", Path.replace
    held = PermissionError(errno.EACCES, "in use", str(file))
    monkeypatch.setattr(Path, "replace", failing(3, replace, held))
    write_privately(file, b"first")
    monkeypatch.setattr(Path, "replace", failing(4, replace, held))
    assert refusal(write_privately, file, b"second") == "storage.held"
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"first"]


@pytest.mark.parametrize("code", [errno.EACCES, errno.ENOENT])
def test_a_folder_that_windows_protects(tmp_path, monkeypatch, code):
    monkeypatch.setattr(files, "_WINDOWS", True)
    for making in ("open", "touch"):
        monkeypatch.setattr(Path, making, failing(9, None, OSError(code, "refused")))
    monkeypatch.setattr("campaign_kit.errors.say", lambda *_: "")  # the words may not be loaded yet
    assert refusal(write_privately, tmp_path / "private" / "links.json", b"") == "storage.protected"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits")
def test_a_process_that_is_out_of_file_handles(store):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, usual)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, usual[1]))
        with suppress(OSError):
            while True:
                stack.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        causes = {
            refusal(advance, store),
            refusal(advance, store),
            refusal(write_privately, store.folder / "private" / "links.json", b""),
        }
    assert causes == {"storage.out_of_handles"}
    assert advance(store).revision == 1
