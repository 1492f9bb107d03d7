"""Files on their way from a browser, which come ahead of the press that uses them.

A tab offers a file and gets a ticket. The bytes follow over HTTP, or down the tab's own line in pieces where
there is no route of ours. The press then names the ticket.
"""

import re
import secrets
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO
from weakref import WeakValueDictionary, finalize

import msgspec

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.sheets.files import MEGABYTE
from campaign_kit.storage import pictures, setup_files

LARGEST_UPLOAD = 50 * MEGABYTE
LARGEST_FROM_HOST = 4000 * MEGABYTE  # a whole campaign, with its photographs
LARGEST_PICTURE = pictures.MEGABYTES * MEGABYTE
MOST_FILES = 12  # that one tab may have waiting

# One at a time, since a large picture takes hundreds of megabytes while it is open.
_darkroom = ThreadPoolExecutor(1, "pictures")
_by_ticket: WeakValueDictionary[str, "Upload"] = WeakValueDictionary()


class Offer(msgspec.Struct, tag="offer"):
    number: int
    name: str
    size: int
    picture: bool = False


class Piece(msgspec.Struct, tag="piece"):
    number: int
    ticket: str
    data: bytes


class Receipt(msgspec.Struct):
    ticket: str
    ready: bool


class Upload:
    """Kept in a temporary file, which goes when this does, and which the system removes if we are killed."""

    def __init__(self, offer: Offer, allowed: Callable[[], bool]) -> None:
        self.name = limits.clean_text(re.split(r"[/\\]", offer.name)[-1][-200:])
        self.size = offer.size
        self.missing = offer.size
        self.allowed = allowed
        self.is_picture = offer.picture
        self.shrunk: Future[bytes] | None = None
        self.file = tempfile.TemporaryFile(prefix="campaign-kit-")  # noqa: SIM115
        finalize(self, _discard, self.file)

    @property
    def ready(self) -> bool:
        return not self.missing and (self.shrunk is None or self.shrunk.done())

    @property
    def data(self) -> bytes:
        """A picture, also in a map file, is upright and small already. A broken one says so here."""
        return self._read() if self.shrunk is None else self.shrunk.result()

    @property
    def picture(self) -> bytes:
        """Refuses one that was sent as some other file, and so would be shrunk while every tab waits."""
        if not self.is_picture:
            raise CampaignError("kept_picture.unreadable")
        return self.data

    def add(self, piece: bytes) -> None:
        if len(piece) > self.missing:
            raise CampaignError("kit.file_unread")
        try:
            self.file.write(piece)
            self.file.flush()
        except OSError as error:
            raise CampaignError("kit.no_room_for_file") from error
        self.missing -= len(piece)
        may_be_map = self.name.lower().endswith((".json", ".geojson")) and self.size <= LARGEST_UPLOAD
        if (self.is_picture or may_be_map) and not self.missing and self.shrunk is None:
            shrink = pictures.shrink if self.is_picture else setup_files.with_small_picture
            self.shrunk = _darkroom.submit(lambda: shrink(self._read()))

    def _read(self) -> bytes:
        self.file.seek(0)
        return self.file.read()


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # it would try again what a full disk has refused
        file.close()


class Uploads:
    """One tab's. `largest` gives the size of file that it may send just now, and 0 if it may send none."""

    def __init__(self, largest: Callable[[], int]) -> None:
        self._largest = largest
        self._waiting: dict[str, Upload] = {}

    def receive(self, message: Offer | Piece) -> Receipt:
        if isinstance(message, Offer):
            return self._admit(message)
        if (upload := self._waiting.get(message.ticket)) is None:
            raise CampaignError("kit.file_unread")
        upload.add(message.data)
        return Receipt(message.ticket, upload.ready)

    def find(self, ticket: str) -> Upload | None:
        upload = self._waiting.get(ticket)
        return upload if upload and upload.ready else None

    def release(self, used: list[Upload]) -> None:
        self._waiting = {ticket: each for ticket, each in self._waiting.items() if each not in used}

    def _admit(self, offer: Offer) -> Receipt:
        if not (largest := self._largest()):
            raise CampaignError("kit.file_not_yours")
        check_size(offer.size, LARGEST_PICTURE if offer.picture else largest)
        ticket = secrets.token_urlsafe(24)
        self._waiting[ticket] = _by_ticket[ticket] = Upload(offer, lambda: self._largest() > 0)
        if len(self._waiting) > MOST_FILES:
            del self._waiting[next(iter(self._waiting))]
        return Receipt(ticket, False)


def check_size(size: int, limit: int) -> None:
    if size < 0:
        raise CampaignError("kit.file_unread")
    if size > limit:
        raise CampaignError("kit.file_too_large", limit=f"{limit / MEGABYTE:.4g}")


def claim(ticket: str) -> Upload | None:
    """The upload that a request may fill. A ticket opens the route once, while its tab keeps its rights."""
    upload = _by_ticket.pop(ticket, None)
    return upload if upload and upload.allowed() else None
