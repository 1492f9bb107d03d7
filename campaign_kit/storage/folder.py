"""What a campaign's folder holds, and how to tell one from any other folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from campaign_kit.errors import CampaignError
from campaign_kit.paths import as_path, machine_home
from campaign_kit.rules.core.layouts import PICTURE_NAME

from .files import UNFINISHED, clear_unfinished, saving, unreadable
from .lock import LOCK_FILES, Lock

JOURNAL = "journal.sqlite"
BACKUPS = "backups"
PICTURES = "pictures"
PRIVATE = "private"
TABLES = "tables"
REVISION = ".revision"
# Only these travel beside the journal, so `private` stays at home whatever it holds.
COMPANION = re.compile(rf"{TABLES}/(?i:[a-z_]{{1,40}}\.csv)|{PICTURES}/{PICTURE_NAME.pattern}")
# What file managers and Jupyter drop into a folder that its owner would call empty.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".directory", ".ipynb_checkpoints", *LOCK_FILES}

Folder = str | os.PathLike[str]


def located(folder: Folder) -> Path:
    """An absolute path, so that a notebook can change its working folder while a campaign is open."""
    return as_path(folder).resolve()


def holds_campaign(folder: Folder) -> bool:
    """Also true where the journal is lost: such a folder needs restoring, not a new campaign."""
    path = located(folder)
    try:
        return (
            (path / JOURNAL).exists()
            or any((path / BACKUPS).glob("turn-*_*"))
            or any((path / BACKUPS).glob("rescued_*.zip"))
            or all((path / f"{name}.parquet").exists() for name in ("players", "hexes"))
        )
    except OSError:
        return False


def find_journal(folder: Path) -> Path:
    try:
        if (folder / JOURNAL).is_file():
            return folder / JOURNAL
        key = "no_folder" if not folder.exists() else "not_a_campaign" if folder.is_dir() else "not_a_folder"
    except OSError as error:
        raise unreadable(folder, error) from error
    raise CampaignError(f"storage.{'journal_missing' if holds_campaign(folder) else key}", folder=str(folder))


def require_campaign(folder: Path) -> None:
    if not holds_campaign(folder):
        find_journal(folder)  # says what it is instead


def rescued_folder() -> Path:
    """For campaigns whose own folder went away while they were open."""
    return machine_home() / "rescued"


@contextmanager
def new_folder(folder: Path) -> Iterator[Lock]:
    """Locks an empty or absent folder for filling. If that fails, what it wrote is removed."""
    with saving(folder):
        require_empty(folder)
        made = [path for path in (folder, *folder.parents) if not path.exists()]
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with _filling(folder) as lock:
                yield lock
        except BaseException:
            for path in made:
                with suppress(OSError):
                    path.rmdir()
            raise


@contextmanager
def _filling(folder: Path) -> Iterator[Lock]:
    resumed, lock, found = is_abandoned(folder), Lock(folder), None
    try:
        require_empty(folder)  # another process may have been quicker to the lock
        clear_unfinished(folder)
        _shelve_tables(folder / TABLES)
        (folder / REVISION).unlink(missing_ok=True)  # of a campaign that was here before
        found = set(folder.rglob("*"))
        yield lock
    except BaseException:
        if found is not None:
            _remove_ours(folder, set(folder.rglob("*")) - found)
        lock.release(remove=found is not None)
        if resumed:  # it still is, for the next try
            with suppress(OSError):
                (folder / LOCK_FILES[0]).touch()
        raise


def _shelve_tables(tables: Path) -> None:
    """They would come into force in the new campaign, and may have been edited, so they are only moved."""
    shelf = next(path for n in count(1) if not (path := tables / f"earlier-{n}").exists())
    for file in sorted(tables.glob("*.[cC][sS][vV]")):
        shelf.mkdir(exist_ok=True)
        file.rename(shelf / file.name)


def _remove_ours(folder: Path, new: set[Path]) -> None:
    for path in sorted(new, reverse=True):  # a folder's files before it
        name = path.relative_to(folder).as_posix()
        with suppress(OSError):
            if name in (TABLES, PICTURES):
                path.rmdir()
            elif COMPANION.fullmatch(name) or name in (JOURNAL, REVISION) or path.suffix == ".parquet":
                path.unlink()


def is_abandoned(folder: Path) -> bool:
    """Whether it holds only the beginnings of a campaign, as after an import that was killed.

    The lock's files tell it from a folder of somebody's own pictures.
    """
    with suppress(OSError):
        return any((folder / name).exists() for name in LOCK_FILES) and all(
            each.name in (TABLES, PICTURES) for each in _contents(folder)
        )
    return False


def require_empty(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise CampaignError("storage.not_a_folder", folder=str(folder))
    if holds_campaign(folder):
        raise CampaignError("storage.already_a_campaign", folder=str(folder))
    if (found := _contents(folder)) and not is_abandoned(folder):
        found.sort(key=lambda path: path.name in (TABLES, PICTURES))
        raise CampaignError("storage.not_empty", folder=str(folder), file=found[0].name)


def _contents(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not _is_litter(path))


def _is_litter(path: Path) -> bool:
    return path.name in (*_LITTER, REVISION) or path.suffix == UNFINISHED
