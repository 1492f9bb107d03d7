"""One process writes a folder. The operating system frees the lock when that process dies."""

import os
import platform
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from campaign_kit.errors import CampaignError

from .files import file_signature, saving

# The holder is named in a second file, because Windows lets nobody read a locked one.
LOCK_FILES = _LOCK, _HOLDER = ".lock", ".lock-holder"


class _Holder(msgspec.Struct):
    process: int
    computer: str
    since: str


class Lock:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stale: list[BaseFileLock] = []
        self._take()

    @property
    def intact(self) -> bool:
        """False once the file that was locked has been deleted, as with its folder."""
        return self._locked_file() == self._file

    def renew(self) -> None:
        if not self.intact:
            stale = self._lock
            self._take()
            self._stale.append(stale)  # releasing it could remove the new one's file

    def _locked_file(self) -> tuple[int, ...]:
        return (file_signature(self._folder / _LOCK) or ())[:1]

    def _take(self) -> None:
        folder = self._folder
        lock = FileLock(folder / _LOCK, thread_local=False)
        with saving(folder):
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise self._taken() from None
        self._lock, self._file = lock, self._locked_file()
        holder = _Holder(os.getpid(), platform.node(), f"{datetime.now():%Y-%m-%d %H:%M}")
        with suppress(OSError):  # a full disk should not keep the campaign from opening
            (folder / _HOLDER).write_bytes(msgspec.json.encode(holder))

    def release(self, *, remove: bool = False) -> None:
        with suppress(OSError):
            if self.intact:
                (self._folder / _HOLDER).unlink()
        for lock in (*self._stale, self._lock):
            lock.release()
        if remove:
            with suppress(OSError):
                (self._folder / _LOCK).unlink()

    def _taken(self) -> CampaignError:
        folder = str(self._folder)
        try:
            holder = msgspec.json.decode((self._folder / _HOLDER).read_bytes(), type=_Holder)
        except (OSError, ValueError, msgspec.DecodeError):
            return CampaignError("storage.locked", folder=folder)
        if (holder.process, holder.computer) == (os.getpid(), platform.node()):
            return CampaignError("storage.locked_here", folder=folder)
        return CampaignError("storage.locked_by", folder=folder, **msgspec.structs.asdict(holder))
