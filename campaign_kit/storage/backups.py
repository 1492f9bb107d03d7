"""Copies of the journal in the campaign's `backups` folder, and going back to one."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, message

from . import journal
from .entries import Entry
from .files import UNFINISHED, replace, saving, write_atomically
from .folder import BACKUPS, JOURNAL, Folder, located
from .history import History
from .lock import Lock

_MOMENT = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(turn-(?P<turn>\d+)|(?P<kind>before-restore|before-upgrade))_(?P<at>[\d-]+)\.sqlite")


@dataclass(frozen=True)
class Backup:
    name: str  # of its file
    at: datetime
    turn: int | None  # that had just ended; None for a journal that a restore or an upgrade set aside
    label: Message


def backups(folder: Folder) -> list[Backup]:
    """Newest first. The journal itself is not read."""
    found = []
    for path in (located(folder) / BACKUPS).glob("*.sqlite"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(_described(match))
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def _described(match: re.Match[str]) -> Backup:
    at = datetime.strptime(match["at"], _MOMENT).replace(tzinfo=UTC)
    when = f"{at.astimezone():%Y-%m-%d %H:%M}"
    if match["kind"]:
        return Backup(match[0], at, None, message(f"backup.{match['kind'].replace('-', '_')}", at=when))
    turn = int(match["turn"])
    return Backup(match[0], at, turn, message("backup.turn", turn=turn, at=when))


def back_up(folder: Path, occasion: str, *, durable: bool = True) -> None:
    with saving(folder):
        write_atomically(_new_path(folder, occasion), journal.image(folder / JOURNAL), durable=durable)


def restore(folder: Folder, backup: Backup | str) -> None:
    """Takes a campaign that is not open back to a backup. The present journal becomes a backup too."""
    folder, name = located(folder), backup.name if isinstance(backup, Backup) else backup
    if name not in (each.name for each in backups(folder)):
        raise CampaignError("backup.unknown", name=str(name)[:100])
    source = folder / BACKUPS / name
    try:
        wanted = journal.read(source).entries
    except CampaignError as error:
        if error.message.key in ("storage.newer_format", "storage.unreadable"):
            raise
        raise CampaignError("backup.damaged", name=name) from error
    lock = Lock(folder)
    try:
        with saving(folder):
            _swap_in(folder, _restored(folder, wanted))
    finally:
        lock.release()


def _restored(folder: Path, wanted: list[Entry]) -> list[Entry]:
    """A sound journal goes back by undoing, so its revisions go on rising and its dice stay in the log."""
    with suppress(CampaignError):
        present = journal.read(folder / JOURNAL).entries
        if present[: len(wanted)] == wanted:
            return present + History().extended(present).way_back(wanted[-1].revision)
    return wanted


def _swap_in(folder: Path, entries: list[Entry]) -> None:
    present, aside = folder / JOURNAL, _new_path(folder, "before-restore")
    # Written before anything moves, so that a full disk changes nothing.
    ready = folder / f".restored{UNFINISHED}"
    journal.write(ready, entries)
    # The rollback file goes with its journal: SQLite would otherwise play it into the restored one.
    for old, new in ((present, aside), (journal.rollback_file(present), journal.rollback_file(aside))):
        if old.exists():
            replace(old, new)
    replace(ready, present)


def _new_path(folder: Path, occasion: str) -> Path:
    # Always later than the newest, so that a coarse or reset clock neither overwrites nor misorders.
    at = max([datetime.now(UTC), *(each.at + timedelta(microseconds=1) for each in backups(folder)[:1])])
    return folder / BACKUPS / f"{occasion}_{at.strftime(_MOMENT)}.sqlite"
