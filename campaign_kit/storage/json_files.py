"""The JSON files that clubs pass to each other. Each begins by saying what it is, and of which version."""

from typing import NamedTuple, TypeVar

import msgspec

from campaign_kit.errors import CampaignError


class Heading(msgspec.Struct):
    format: str
    version: int


File = TypeVar("File", bound=Heading)


class Format(NamedTuple):
    name: str
    version: int
    megabytes: int
    words: str  # the section of the catalogue that has its errors

    def decode(self, data: bytes, shape: type[File]) -> File:
        if len(data) > self.megabytes * 2**20:
            raise self.error("too_large", megabytes=self.megabytes)
        try:
            # Notepad saves with a byte order mark, and on request in UTF-16.
            text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
            heading = msgspec.json.decode(text, type=Heading)
        except UnicodeError:
            raise self.error("encoding" if self.name.encode() in data else "other_file") from None
        except (msgspec.DecodeError, RecursionError) as error:
            raise self.error("damaged" if self.name in text else "other_file", cause=str(error)) from None
        if heading.format != self.name:
            raise self.error("other_file")
        if heading.version > self.version:
            raise self.error("newer")
        try:
            return msgspec.json.decode(text, type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise self.error("damaged", cause=str(error)) from None

    def error(self, key: str, **values: str | int) -> CampaignError:
        return CampaignError(f"{self.words}.{key}", **values)


def encoded(file: Heading) -> bytes:
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"
