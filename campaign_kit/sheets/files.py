"""From the bytes of a file that anyone may have sent to its text, or to the files zipped inside it."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Callable

from campaign_kit.errors import CampaignError

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNZIPPED_BYTES = 10 * MEGABYTE
MAX_ZIPPED_FILES = 1_000

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SAMPLE = 200_000


def check_size(data: bytes | str) -> None:
    if len(data) > MAX_BYTES:
        raise CampaignError("file.too_large", limit=MAX_BYTES // MEGABYTE)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(data: bytes, wanted: Callable[[str], object] = bool) -> dict[str, bytes]:
    """The files whose names are `wanted`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [m for m in archive.infolist() if not m.filename.endswith("/") and wanted(m.filename)]
            if len(members) > MAX_ZIPPED_FILES or sum(m.file_size for m in members) > MAX_UNZIPPED_BYTES:
                raise CampaignError(
                    "file.unzips_too_large", limit=MAX_UNZIPPED_BYTES // MEGABYTE, files=MAX_ZIPPED_FILES
                )
            return {member.filename: _unzip_member(archive, member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
        raise CampaignError("file.damaged") from None


def _unzip_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A stated size can be a lie, and zipfile bounds its work only for these methods and a sized read.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CampaignError("file.locked_zip")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def decode(data: bytes | str) -> str:
    """The text, with no byte-order mark and with every line ending in a bare line feed."""
    if isinstance(data, bytes):
        if data.startswith(_OLD_OFFICE):
            raise CampaignError("file.old_excel")
        try:
            data = data.decode(_encoding(data))
        except UnicodeDecodeError:
            raise CampaignError("file.damaged_text") from None
    text = data.lstrip("\ufeff").rstrip("\x00\x1a")
    if re.search("[\x00-\x08]", text):
        raise CampaignError("file.not_text")
    if not text.strip():
        raise CampaignError("file.empty")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 every other byte is 0 for Latin text and 4 for Russian.
    start = data[:1000].rstrip(b"\x00")
    for high_bytes, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if high_bytes.count(0) + high_bytes.count(4) > 0.7 * len(high_bytes):
            return encoding
    if b"\x00" in start:
        raise CampaignError("file.not_text")
    as_utf8 = data.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd")
    # UTF-8 with a few broken letters is damaged: read as a code page, all the others would be garbled.
    if broken * 2 <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken:
        return "utf-8"
    return max(("cp1252", "cp1251", "cp866", "mac_roman"), key=lambda each: _likeness(data, each))


def _likeness(data: bytes, encoding: str) -> int:
    """Russian letters stand beside each other, and accented ones beside plain Latin letters.

    General detectors need more text than the one name that may be all that a table has outside ASCII.
    """
    text = data[:_SAMPLE].decode(encoding, "replace")
    russian = len(re.findall(r"(?i)[а-яё](?=[а-яё])|№(?= ?[\d,;\t])", text))
    western = len(re.findall(r"(?<=[A-Za-z])[À-ÖØ-öø-ÿšžœ]|[À-ÖØ-öø-ÿŠŽŒšžœ](?=[A-Za-z])", text))
    marks = len(re.findall("[\xa0«»“”‘’–—…•™®©£€]", text))
    mixed = len(re.findall(r"(?i)[a-z][а-яё]|[а-яё][a-z]", text))
    strange = len(re.findall("[\ufffd\u2500-\u25ff]|(?<=[a-z])[À-ÖØ-ÞŠŽŒ]|[ß-öø-ÿ](?=[A-Z][a-z])", text))
    return 2 * (russian + western + marks) - mixed - 4 * strange
