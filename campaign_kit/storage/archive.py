"""A campaign as one zip file, to be opened on another computer."""

import io
import re
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from campaign_kit.errors import CampaignError

from . import journal
from .files import write_atomically
from .flat_tables import parquet
from .folder import JOURNAL, PICTURES, TABLES, Folder, find_journal, located, new_folder
from .pictures import PICTURE_NAME
from .store import Store

MEGABYTES = 1_000  # zipped or not
FILES = 10_000
# Only these travel beside the journal, so `private` stays at home whatever it holds.
_COMPANION = re.compile(rf"{TABLES}/(?i:[a-z_]{{1,40}}\.csv)|{PICTURES}/{PICTURE_NAME.pattern}")
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def archive(store: Store) -> bytes:
    path, buffer = find_journal(store.folder), io.BytesIO()
    journal.read(path)  # better told now than on the day that the zip is needed
    history = store.history
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(JOURNAL, journal.image(path))
        for name in store.frames:
            zipped.writestr(f"{name}.parquet", parquet(store.frames.built(name, history)))
        for file in sorted(store.folder.glob("*/*")):
            name = file.relative_to(store.folder).as_posix()
            if _COMPANION.fullmatch(name):
                try:
                    zipped.writestr(name, file.read_bytes())
                except OSError as error:
                    raise CampaignError(
                        "storage.unreadable", file=str(file), cause=error.strerror or ""
                    ) from error
    return buffer.getvalue()


def unpack(data: bytes, folder: Folder) -> None:
    """Fills a new or empty folder from `archive`'s zip, or from a campaign's folder zipped by hand."""
    zipped, members = _opened(data)
    folder = located(folder)
    with new_folder(folder) as lock:
        image = _extracted(zipped, members.pop(JOURNAL))
        _verify(image)
        for name, member in members.items():
            write_atomically(folder / name, _extracted(zipped, member))
        write_atomically(folder / JOURNAL, image)  # last: with it, the folder is a campaign
    lock.release()
    Store.open(folder).close()  # makes the flat tables


def _opened(data: bytes) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    """The zip, and the members that we want from it by their place in the folder."""
    too_large = CampaignError("archive.too_large", megabytes=MEGABYTES, files=FILES)
    if len(data) > MEGABYTES * 2**20:
        raise too_large
    try:
        zipped = zipfile.ZipFile(io.BytesIO(data))
    except _BROKEN_ZIP as error:
        raise CampaignError("archive.unreadable") from error
    listed = zipped.infolist()
    if len(listed) > FILES or sum(member.file_size for member in listed) > MEGABYTES * 2**20:
        raise too_large
    by_path = {PurePosixPath(member.filename.replace("\\", "/")): member for member in listed}
    for path in by_path:
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", str(path)):
            raise CampaignError("archive.bad_path", name=str(path)[:100])
    roots = [path.parent for path in by_path if path.name == JOURNAL]
    if len(roots) != 1:
        raise CampaignError("archive.no_journal")
    inside = {
        str(path.relative_to(roots[0])): each for path, each in by_path.items() if roots[0] in path.parents
    }
    return zipped, {
        name: each for name, each in inside.items() if name == JOURNAL or _COMPANION.fullmatch(name)
    }


def _extracted(zipped: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only these two methods stop at the size that the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CampaignError("archive.unreadable")
    try:
        with zipped.open(member) as file:
            return file.read(member.file_size + 1)
    except _BROKEN_ZIP as error:
        raise CampaignError("archive.unreadable") from error


def _verify(image: bytes) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / JOURNAL).write_bytes(image)
        try:
            Store.open(scratch, read_only=True).close()
        except CampaignError as error:
            if error.message.key in ("storage.newer_format", "storage.entry_unknown"):
                raise CampaignError(error.message.key, **{**error.message.values, "file": JOURNAL}) from error
            raise CampaignError("archive.journal_damaged") from error
