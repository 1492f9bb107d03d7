"""Writing a file so that nobody ever sees half of it, and saying why a write failed."""

import errno
import os
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from campaign_kit.errors import CampaignError
from campaign_kit.paths import as_path

UNFINISHED = ".unfinished"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_WINDOWS = os.name == "nt"
_BY_ERRNO = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EROFS: "not_writable",
    errno.EMFILE: "out_of_handles",
    errno.ENFILE: "out_of_handles",
}
_BY_SQLITE_CODE = {sqlite3.SQLITE_FULL: "disk_full", sqlite3.SQLITE_BUSY: "journal_busy"}
_SQLITE_SHUT_OUT = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
_SQLITE_HELD = (sqlite3.SQLITE_IOERR_DELETE, sqlite3.SQLITE_IOERR_ACCESS, sqlite3.SQLITE_IOERR_LOCK)

Result = TypeVar("Result")


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Leave the old file or the whole new one. Raises OSError; `saving` puts that into words."""
    with writing(path, durable=durable) as file:
        file.write(data)


@contextmanager
def writing(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """As `write_atomically`, piece by piece."""
    path.parent.mkdir(exist_ok=True)
    draft = _draft_in(path.parent)
    try:
        with draft.open("xb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if durable:
        _sync_folder(path.parent)


def _draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(6)}{UNFINISHED}"


def clear_unfinished(folder: Path) -> None:
    """What a killed process left in a campaign's folder, for the holder of its lock."""
    with suppress(OSError):
        for leftover in (*folder.glob(f".*{UNFINISHED}"), *folder.glob(f"*/.*{UNFINISHED}")):
            with suppress(OSError):
                leftover.unlink()


def patiently(work: Callable[[], Result]) -> Result:
    """Waits a little for a virus scanner or a sync client: Windows shuts others out of an open file."""
    for pause in _PAUSES:
        try:
            return work()
        except (OSError, sqlite3.Error) as error:
            if not _is_shut_out(error):
                raise
        time.sleep(pause)
    return work()


def _is_shut_out(error: Exception) -> bool:
    return (
        isinstance(error, PermissionError)
        or sqlite_code(error) in _SQLITE_SHUT_OUT
        or getattr(error, "sqlite_errorcode", 0) in _SQLITE_HELD
    )


def may_write(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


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
def saving(folder: Path, file: Path | None = None) -> Iterator[None]:
    """Turns a failed write in this folder, or of this file, into a CampaignError that names the cause."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        named = getattr(error, "filename2", None) or getattr(error, "filename", None)
        file = Path(named) if isinstance(named, str | Path) else file or folder
        key = f"storage.{_why_unwritten(folder, file, error)}"
        raise CampaignError(key, folder=str(folder), file=str(file), cause=_words(error)) from error


def _why_unwritten(folder: Path, file: Path, error: Exception) -> str:
    if known := _BY_ERRNO.get(getattr(error, "errno", 0)) or _BY_SQLITE_CODE.get(sqlite_code(error)):
        return known
    # Windows' "Controlled folder access" may answer a write with "no such file".
    if not (_is_shut_out(error) or (_WINDOWS and isinstance(error, FileNotFoundError) and folder.is_dir())):
        return "write_failed"
    # One refusal has many causes, so see whether a new file can be made there.
    place = next((each for each in (file.parent, folder, *folder.parents) if os.path.isdir(each)), folder)  # noqa: PTH112
    try:
        (draft := _draft_in(folder if file == folder and folder.is_dir() else place)).touch()
    except OSError as second:
        return _BY_ERRNO.get(second.errno or 0, "protected" if _WINDOWS else "not_writable")
    with suppress(OSError):
        draft.unlink()
    if not _is_shut_out(error):
        return "write_failed"
    return "file_read_only" if file.exists() and not may_write(file) else "held"


def unreadable(path: Path, error: Exception) -> CampaignError:
    if isinstance(error, sqlite3.Error):  # it does not say why
        try:
            path.open("rb").close()
        except OSError as plainer:
            error = plainer
    if _BY_ERRNO.get(getattr(error, "errno", 0)) == "out_of_handles":
        return CampaignError("storage.out_of_handles")
    return CampaignError("storage.unreadable", file=str(path)[:300], cause=_words(error))


def _words(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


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
        raise unreadable(Path(path), error) from error


def file_signature(path: Path) -> tuple[int, ...] | None:
    """Changes when anything writes or replaces the file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
