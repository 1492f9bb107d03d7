"""The journal's file: entries as JSON in SQLite, each with a checksum that covers all those before it.

The `head` table repeats the last checksum, so a journal that has lost its end cannot pass for a shorter one.
"""

import hashlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from campaign_kit.errors import CampaignError

from .entries import Entry, decode, encode
from .files import file_signature, saving, sqlite_code, write_atomically
from .folder import find_journal

FORMAT = 2
# By the format that it reads: a function that turns one entry's JSON into that of the next format.
MIGRATIONS: dict[int, Callable[[dict], dict]] = {
    1: lambda entry: entry,  # format 2 only adds fields with defaults
}

_APPLICATION = int.from_bytes(b"CmpK")
_PATIENCE = 10.0  # seconds to wait for another connection
_SCHEMA = """
    CREATE TABLE entries (revision INTEGER PRIMARY KEY, entry TEXT NOT NULL, checksum BLOB NOT NULL);
    CREATE TABLE head (revision INTEGER NOT NULL, checksum BLOB NOT NULL);
    INSERT INTO head VALUES (-1, x'');
"""


class Head(NamedTuple):
    revision: int = -1
    checksum: bytes = b""

    def after(self, body: bytes) -> "Head":
        return Head(self.revision + 1, hashlib.sha256(self.checksum + body).digest()[:16])


class Contents(NamedTuple):
    entries: list[Entry]
    head: Head
    format: int


def read(path: Path, known: Head | None = None) -> Contents:
    """Every entry, verified and in today's format; or only those after `known`, if the journal has that."""
    with _reading(path) as database:
        version = _format(database, path)
        heads = [Head(*row) for row in database.execute("SELECT revision, checksum FROM head")]
        if (
            known
            and database.execute("SELECT 1 FROM entries WHERE revision=? AND checksum=?", known).fetchone()
        ):
            head = known
        elif database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
            head = Head()
        else:
            raise _damaged(path)
        query = "SELECT revision, CAST(entry AS BLOB), checksum FROM entries WHERE revision > ? ORDER BY 1"
        rows = database.execute(query, (head.revision,)).fetchall()
    entries = []
    for revision, body, checksum in rows:
        head = head.after(body or b"")
        if head != (revision, checksum):
            raise CampaignError("storage.entry_damaged", file=str(path), revision=head.revision)
        try:
            entries.append(decode(body if version == FORMAT else _migrated(body, version)))
        except msgspec.DecodeError as error:
            raise CampaignError("storage.entry_unknown", file=str(path), revision=revision) from error
    if heads != [head] or head.revision < 0:
        raise CampaignError("storage.journal_cut", file=str(path))
    return Contents(entries, head, version)


def require_known_format(path: Path) -> None:
    with _reading(path) as database:
        _format(database, path)


def image(path: Path) -> bytes:
    """The whole file as it stands between two actions, even while another thread or process writes it."""
    with _reading(path) as database:
        _format(database, path)
        return database.serialize()


def write(path: Path, entries: Iterable[Entry]) -> Head:
    """A whole journal, which appears complete or not at all."""
    with saving(path.parent), closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            f"PRAGMA application_id={_APPLICATION}; PRAGMA user_version={FORMAT}; {_SCHEMA}"
        )
        with database:
            head = _insert(database, Head(), entries)
        write_atomically(path, database.serialize())
    return head


class Writer:
    """Appends to a journal, for the holder of the folder's lock."""

    def __init__(self, path: Path, head: Head, *, durable: bool) -> None:
        self._path, self._head, self._durable = path, head, durable
        self._seen: tuple[int, ...] = ()  # the file as we last left it
        with saving(path.parent):
            self._connect()

    def append(self, entries: Sequence[Entry]) -> None:
        """All of them are on the disk when this returns, or none is."""
        with saving(self._path.parent):
            if file_signature(self._path) != self._seen:
                self._reconnect()
            # Files that are already open would go on taking writes in a folder that was made read-only.
            if not os.access(
                self._path.parent, os.W_OK, effective_ids=os.access in os.supports_effective_ids
            ):
                raise CampaignError("storage.not_writable", folder=str(self._path.parent))
            try:
                with self._database:
                    head = _insert(self._database, self._head, entries)
            except BaseException:
                self._seen = ()  # trust neither the file nor the connection until both are checked
                raise
        self._head, self._seen = head, file_signature(self._path) or ()

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._database.execute("PRAGMA journal_mode=DELETE").fetchall()  # removes the rollback file
        self._database.close()

    def _connect(self) -> None:
        self._database = _connect(self._path, "rw")
        sync = "FULL" if self._durable else "OFF"
        self._database.executescript(f"PRAGMA synchronous={sync}; PRAGMA fullfsync=ON")
        # Reusing the rollback file is as safe as making a new one for each save, and much quicker.
        self._database.execute("PRAGMA journal_mode=PERSIST").fetchall()
        self._seen = file_signature(self._path) or ()

    def _reconnect(self) -> None:
        """Something else has touched the file. Go on only if it still holds exactly our history."""
        self._seen = ()
        self._database.close()
        if not self._path.exists():
            raise CampaignError("storage.journal_gone", folder=str(self._path.parent))
        if read(find_journal(self._path.parent)).head != self._head:
            raise CampaignError("storage.journal_replaced", folder=str(self._path.parent))
        self._connect()


def _insert(database: sqlite3.Connection, head: Head, entries: Iterable[Entry]) -> Head:
    start = head
    for entry in entries:
        body = encode(entry)
        head = head.after(body)
        database.execute(
            "INSERT INTO entries VALUES (?, ?, ?)", (head.revision, body.decode(), head.checksum)
        )
    moved = database.execute(
        "UPDATE head SET revision=?, checksum=? WHERE checksum=?", (*head, start.checksum)
    )
    if moved.rowcount != 1:
        raise sqlite3.IntegrityError("the journal's head has moved")
    return head


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite takes a Windows share only as file:////server/share.
    address = path.as_uri().replace("file://", "file:////") if path.drive.startswith("\\") else path.as_uri()
    return sqlite3.connect(f"{address}?mode={mode}", uri=True, timeout=_PATIENCE, check_same_thread=False)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the file, which is not written to."""
    try:
        with ExitStack() as stack:
            database = stack.enter_context(closing(_connect(path, "ro")))
            try:
                database.execute("BEGIN")
                database.execute("PRAGMA schema_version").fetchall()
            except sqlite3.Error as error:
                if sqlite_code(error) != sqlite3.SQLITE_READONLY:
                    raise
                # A writer died in mid-save. Taking its half action back is a write, so do that in a copy.
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / path.name
                shutil.copyfile(rollback_file(path), rollback_file(copy))
                shutil.copyfile(path, copy)
                database = stack.enter_context(closing(_connect(copy, "rw")))
            yield database
    except OSError as error:
        raise CampaignError("storage.unreadable", file=str(path), cause=error.strerror or "") from error
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if sqlite_code(error) == sqlite3.SQLITE_BUSY:
            raise CampaignError("storage.journal_busy", folder=str(path.parent)) from error
        if sqlite_code(error) in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR):
            raise CampaignError("storage.unreadable", file=str(path), cause=str(error)) from error
        raise _damaged(path) from error


def rollback_file(path: Path) -> Path:
    """Where SQLite keeps what it needs to take back a save in progress."""
    return path.with_name(f"{path.name}-journal")


def _format(database: sqlite3.Connection, path: Path) -> int:
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if application == _APPLICATION and version > FORMAT:
        raise CampaignError("storage.newer_format", file=str(path), found=version, known=FORMAT)
    if application != _APPLICATION or (version != FORMAT and version not in MIGRATIONS):
        raise _damaged(path)
    return int(version)


def _migrated(body: bytes, version: int) -> bytes:
    entry = msgspec.json.decode(body)
    for older in range(version, FORMAT):
        entry = MIGRATIONS[older](entry)
    return msgspec.json.encode(entry)


def _damaged(path: Path) -> CampaignError:
    return CampaignError("storage.journal_damaged", file=str(path))
