"""The messages in whatever the organiser pastes or drops: text, a zip, or Telegram's JSON or HTML."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

import msgspec

from campaign_kit.errors import CampaignError
from campaign_kit.sheets.files import MEGABYTE, decode, is_zip, unzip

from .chats import Said, messages_in, tidy

MAX_TEXT = 10 * MEGABYTE
MAX_LINES = 200_000
MAX_FILE = 50 * MEGABYTE  # a zip may hold the chat's photographs too

_CHAT_FILE = re.compile(r"(?:.*/)?(?:[^./][^/]*\.txt|result\.json|messages\d*\.html)", re.IGNORECASE)


def read_chat(given: str | bytes) -> list[Said]:
    if isinstance(given, bytes) and is_zip(given):
        _check_size(given, MAX_FILE)
        files = unzip(given, wanted=_CHAT_FILE.fullmatch)
        if not files:
            raise CampaignError("replies.no_chat_in_zip")
        return [said for name in in_order(list(files)) if files[name] for said in _read(files[name])]
    return _read(given)


def in_order(names: list[str]) -> list[str]:
    """Telegram cuts a long chat into messages.html, messages2.html and so on."""
    return sorted(names, key=lambda name: (len(name), name))


def _check_size(given: str | bytes, limit: int) -> None:
    if len(given) > limit:
        raise CampaignError("replies.too_large", limit=limit // MEGABYTE)


def _decoded(data: bytes) -> str:
    try:
        return decode(data)
    except CampaignError as error:
        if error.message.key == "file.not_text":
            raise CampaignError("replies.not_an_export") from None
        raise


def _read(given: str | bytes) -> list[Said]:
    _check_size(given, MAX_TEXT)
    text = (_decoded(given) if isinstance(given, bytes) else tidy(given)).strip()
    if re.match(r'\{\s*"', text):
        return list(_telegram_json(text))
    if re.match(r"(?i)<!doctype html|<html|<\?xml", text):
        return _TelegramPage().read(text)
    if text.count("\n") > MAX_LINES:
        raise CampaignError("replies.too_long", limit=MAX_LINES)
    return list(messages_in(text))


class _Piece(msgspec.Struct):
    type: str = ""
    text: str = ""


class _Message(msgspec.Struct):
    sender: str | None = msgspec.field(default=None, name="from")
    text: str | list[str | _Piece] | None = None
    date: str = ""


class _Chats(msgspec.Struct):
    chats: list["_Export"] = msgspec.field(default_factory=list, name="list")


class _Export(msgspec.Struct):
    """Of one chat, or of a whole account."""

    messages: list[_Message] | None = None
    chats: _Chats | None = None


def _telegram_json(text: str) -> Iterator[Said]:
    try:
        export = msgspec.json.decode(text, type=_Export)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise CampaignError("replies.bad_json", cause=str(error)[:120]) from None
    if export.messages is None and export.chats is None:
        raise CampaignError("replies.not_an_export")
    for chat in export.chats.chats if export.chats else [export]:
        for each in chat.messages or ():
            pieces = each.text if isinstance(each.text, list) else [each.text or ""]
            own = (p if isinstance(p, str) else "" if p.type == "blockquote" else p.text for p in pieces)
            yield Said(tidy(each.sender or ""), tidy("".join(own)), when=_when(each.date))


def _when(stamp: str) -> tuple[str, str] | None:
    """Of "2026-12-25T21:04:07", or "25.12.2026 21:04:07 UTC+03:00"."""
    found = re.match(r"([\d.-]{10})[T ](\d\d:\d\d)", stamp)
    return (found[1], found[2]) if found else None


class _TelegramPage(HTMLParser):
    """A run of messages by one sender names him once."""

    def __init__(self) -> None:
        super().__init__()
        self._found: list[Said] = []
        self._sender = self._inside = self._stamp = ""
        self._pieces: list[str] = []
        self._is_chat = self._quoting = False

    def read(self, text: str) -> list[Said]:
        try:
            self.feed(text)
            self.close()
        except AssertionError:  # how the parser refuses a broken declaration
            self._is_chat = False
        if not self._is_chat:
            raise CampaignError("replies.not_an_export")
        return self._found

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        self._is_chat |= tag == "div" and "history" in classes
        self._quoting |= tag == "blockquote"
        if classes == ["pull_right", "date", "details"]:
            self._stamp = dict(attrs).get("title") or ""
        elif tag == "div" and classes in (["text"], ["from_name"]):
            self._inside, self._pieces = classes[0], []
        elif tag == "br":
            self._pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if self._inside and not self._quoting:
            self._pieces.append(data.replace("\n", " "))

    def handle_endtag(self, tag: str) -> None:
        if tag == "blockquote":
            self._quoting = False
            self._pieces.append("\n")
        if tag != "div" or not self._inside:
            return
        text = tidy("".join(self._pieces)).strip()
        if self._inside == "text":
            self._found.append(Said(self._sender, text, when=_when(self._stamp)))
        else:
            self._sender = text
        self._inside = ""
