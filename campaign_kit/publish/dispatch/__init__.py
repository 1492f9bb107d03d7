"""The month sent out: the news for the group, and for each player a message and a page."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from functools import cached_property

from campaign_kit.drawing import map_png
from campaign_kit.keeper import Actor, Keeper, post
from campaign_kit.words import voice_of

from ..pictures import map_picture
from .chat import split
from .letter import Letter
from .month import Month, readers
from .news import news
from .page import Pages

POST, MAP = "post.txt", "map.png"
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\u202a-\u202e\u2066-\u2069]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.I)  # Windows keeps these names
_NAME_BYTES = 150


def send_out(actor: Actor) -> None:
    """Until more is played it is the same dispatch, so that its news is not lost to a second press."""
    if not post.is_current(actor.keeper.store.history):  # a campaign that is only read has one already
        with actor.batch() as batch:
            post.send_out(batch)


class Dispatch:
    """The latest one. `language` is that of the news, and of whoever has none of his own."""

    def __init__(self, keeper: Keeper, language: str) -> None:
        self._month, self._language = Month(keeper), language
        self.left_to_organiser = self._month.organisers
        self.letters = [Letter(self._month, reader, language) for reader in readers(self._month.state)]

    @cached_property
    def news(self) -> list[str]:
        """In parts that each fit a chat's message."""
        return split(news(self._month, voice_of(self._month.state, self._language)))

    def map(self) -> bytes:
        month = self._month
        picture = map_picture(month.folder, month.state)
        return map_png(month.state, self._language, glow=month.changed, picture=picture)

    def texts(self) -> Iterator[tuple[str, str]]:
        """Every file but the map, with its name."""
        yield POST, "\n\n".join(self.news) + "\n"
        yield from ((f"{stem}.txt", f"{letter.text}\n") for stem, letter in self._named())
        yield from self._pages()

    def zipped_pages(self) -> bytes:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, page in self._pages():
                archive.writestr(name, page)
        return file.getvalue()

    def _pages(self) -> Iterator[tuple[str, str]]:
        pages = Pages(self._month)
        return ((f"{stem}.html", pages.page(letter)) for stem, letter in self._named())

    def _named(self) -> Iterator[tuple[str, Letter]]:
        """Each under a name that every system takes, and tells from the others."""
        taken = {POST.partition(".")[0]}
        for letter in self.letters:
            name = _NOT_IN_A_NAME.sub("_", unicodedata.normalize("NFC", letter.reader.name))
            name = name.encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ") or "_"
            stem = name = f"_{name}" if _DEVICE.match(name) else name
            copy = 1
            while stem.casefold() in taken:
                copy += 1
                stem = f"{name} ({copy})"
            taken.add(stem.casefold())
            yield stem, letter
