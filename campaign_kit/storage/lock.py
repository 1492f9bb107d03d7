"""One process writes a folder. The operating system frees the lock when that process dies."""

import os
import platform
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from campaign_kit.errors import CampaignError

from .files import saving

# The holder is named in a second file, because Windows lets nobody read a locked one.
LOCK_FILES = _LOCK, _HOLDER = ".lock", ".lock-holder"


class _Holder(msgspec.Struct):
    process: int
    computer: str
    since: str


class Lock:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder / _LOCK, thread_local=False)
        with saving(folder):
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise self._taken() from None
        holder = _Holder(os.getpid(), platform.node(), f"{datetime.now():%Y-%m-%d %H:%M}")
        with suppress(OSError):  # a full disk should not keep the campaign from opening
            (folder / _HOLDER).write_bytes(msgspec.json.encode(holder))

    def release(self, *, remove: bool = False) -> None:
        with suppress(OSError):
            (self._folder / _HOLDER).unlink()
        self._lock.release()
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
