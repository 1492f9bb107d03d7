"""Writing a file so that nobody ever sees half of it, and saying why a write failed."""

import errno
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign_kit.errors import CampaignError
from campaign_kit.paths import as_path

UNFINISHED = ".unfinished"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
_BY_ERRNO = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EACCES: "not_writable",
    errno.EPERM: "not_writable",
    errno.EROFS: "not_writable",
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "not_writable",
    sqlite3.SQLITE_CANTOPEN: "not_writable",
    sqlite3.SQLITE_PERM: "not_writable",
    sqlite3.SQLITE_BUSY: "journal_busy",
}


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Leave the old file or the whole new one. Raises OSError; `saving` puts that into words."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}{UNFINISHED}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if durable:
        _sync_folder(path.parent)


def replace(source: Path, target: Path) -> None:
    """Rename, waiting a little for a reader or a virus scanner: Windows will not replace an open file."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def sqlite_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def saving(folder: Path) -> Iterator[None]:
    """Turns a failed write in this folder into a CampaignError that names the cause."""
    try:
        yield
    except OSError as error:
        key = _BY_ERRNO.get(error.errno or 0, "write_failed")
        raise CampaignError(
            f"storage.{key}", folder=str(folder), cause=error.strerror or str(error)
        ) from error
    except sqlite3.Error as error:
        key = _BY_SQLITE_CODE.get(sqlite_code(error), "write_failed")
        raise CampaignError(f"storage.{key}", folder=str(folder), cause=str(error)) from error


def write_privately(file: Path, data: bytes) -> None:
    with saving(file.parent.parent):
        file.parent.mkdir(parents=True, exist_ok=True)
        # The folder is shut first, so the file is never open to others. A USB stick has no modes.
        with suppress(PermissionError):
            file.parent.chmod(0o700)
        write_atomically(file, data)
        with suppress(PermissionError):
            file.chmod(0o600)


def read_limited(path: str | os.PathLike[str], megabytes: int) -> bytes:
    """One byte more than the limit, so that the reader can tell."""
    try:
        with as_path(path).open("rb") as file:
            return file.read(megabytes * 2**20 + 1)
    except OSError as error:
        cause = error.strerror or str(error)
        raise CampaignError("storage.unreadable", file=str(path)[:300], cause=cause) from error


def file_signature(path: Path) -> tuple[int, ...] | None:
    """Changes when anything writes or replaces the file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
