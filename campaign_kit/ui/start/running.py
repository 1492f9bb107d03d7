"""The copies of the program that are serving on this computer, so that a second start can show one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from campaign_kit.storage.files import write_atomically
from campaign_kit.ui.server import Server

_PATIENCE_SECONDS = 30


class Running(msgspec.Struct, frozen=True):
    url: str
    folder: str | None
    lan: bool
    public_url: str | None

    def serves(self, folder: Path | None, lan: bool, public_url: str | None) -> bool:
        """Whether it does all that a new copy is asked for."""
        return (
            (folder is None or str(folder) == self.folder)
            and (self.lan or not lan)
            and (public_url is None or public_url == self.public_url)
        )


@contextmanager
def starting(home: Path) -> Iterator[None]:
    """Of two copies that start together, one waits here until the other can be found."""
    with ExitStack() as stack:
        with suppress(OSError):  # which a timeout is too
            (home / "running").mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(home / "running" / "starting.lock", timeout=_PATIENCE_SECONDS))
        yield


def running_copies(home: Path) -> list[Running]:
    """A note counts while its lock is held. After a crash its port may be any other program's."""
    found = []
    for note in sorted(home.glob("running/*.json")):
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            try:
                with FileLock(note.with_suffix(".lock"), timeout=0):
                    note.unlink()
            except Timeout:
                found.append(msgspec.json.decode(note.read_bytes(), type=Running))
    return found


@contextmanager
def noted_as_running(server: Server) -> Iterator[None]:
    note = server.home / "running" / f"{server.port}.json"

    def write(*_: object) -> None:
        folder = server.keeper.folder if server.keeper else server.folder
        running = Running(server.url, str(folder) if folder else None, server.lan, server.public_url)
        with suppress(OSError, UnicodeError):
            write_atomically(note, msgspec.json.encode(running), durable=False)

    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(FileLock(note.with_suffix(".lock"), timeout=0))
            stack.callback(server.param.unwatch, server.param.watch(write, "changes"))
            write()
        yield
