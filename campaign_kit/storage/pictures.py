"""Battle photographs and map pictures, kept in the campaign's `pictures` folder under their hash."""

import hashlib
import io
import re
import threading
import warnings
from collections import deque
from contextlib import suppress

from PIL import ExifTags, Image, ImageOps

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.layouts import PICTURE_NAME

from .files import saving, write_atomically
from .folder import PICTURES, Folder, located

MEGABYTES = 30
MEGAPIXELS = 80
LONGEST_SIDE = 2400
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "HEIF")
_FEWER_MEGAPIXELS = {"WEBP": 25, "HEIF": 50}  # their decoders hold several copies of the picture
_STRIP_PIXELS = 2**20
_ORIENTATION = ExifTags.Base.Orientation
_HEIC = re.compile(rb"(?s).{4}ftyp(he[iv][cxms]|m[is]f1)")

with suppress(ImportError):  # the `heic` extra
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False)

_one_at_a_time = threading.Lock()  # so that many uploads take no more memory than one
_just_shrunk: deque[bytes] = deque(maxlen=500)  # digests


def keep_picture(folder: Folder, data: bytes) -> str:
    """Saves a picture, and returns its name."""
    name, contents = prepared_picture(data)
    folder = located(folder)
    with saving(folder):
        write_atomically(folder / PICTURES / name, contents)
    return name


def prepared_picture(data: bytes) -> tuple[str, bytes]:
    """The name and the contents of the file that would be kept."""
    small = shrink(data)
    ending = "png" if small.startswith(b"\x89PNG") else "jpg"
    return f"{hashlib.sha256(small).hexdigest()[:24]}.{ending}", small


def shrink(data: bytes) -> bytes:
    """The picture upright, scaled down and without the metadata that says where it was taken.

    It is slow, but lets other threads run. What it has just made comes back at once, unchanged.
    """
    if len(data) > MEGABYTES * 2**20:
        raise CampaignError("kept_picture.too_large", megabytes=MEGABYTES)
    if hashlib.sha256(data).digest() in _just_shrunk:
        return data
    with _one_at_a_time:
        picture, buffer = _pixels(data), io.BytesIO()
        if picture.mode == "RGBA":
            picture.save(buffer, "PNG")
        else:
            picture.save(buffer, "JPEG", quality=88)
        _just_shrunk.append(hashlib.sha256(buffer.getvalue()).digest())
    return buffer.getvalue()


def upright_size(data: bytes) -> tuple[int, int]:
    """Of a picture that `shrink` has taken, as a viewer shows it."""
    with _opened(data) as picture:
        is_on_its_side = picture.getexif().get(_ORIENTATION) in (5, 6, 7, 8)
        return (picture.height, picture.width) if is_on_its_side else picture.size


def picture_bytes(folder: Folder, name: str) -> bytes:
    """A JPEG or a PNG, as the name's ending says."""
    missing = CampaignError("kept_picture.missing", name=name[:100])
    if not PICTURE_NAME.fullmatch(name):
        raise missing
    try:
        return (located(folder) / PICTURES / name).read_bytes()
    except OSError as error:
        raise missing from error


def _opened(data: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        return Image.open(io.BytesIO(data), formats=_FORMATS)


def _pixels(data: bytes) -> Image.Image:
    """RGB, or RGBA where some of the picture is see-through."""
    if _HEIC.match(data) and "HEIF" not in Image.OPEN:
        raise CampaignError("kept_picture.no_heic")
    most = MEGAPIXELS
    try:
        opened = _opened(data)
        most = _FEWER_MEGAPIXELS.get(opened.format or "", most)
        if opened.width * opened.height > most * 10**6:
            raise Image.DecompressionBombError
        if max(opened.size) > _STRIP_PIXELS // 16:
            raise ValueError("No camera or scanner makes a side so long")
        opened.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
        picture = _reduced(opened)
        picture.getexif()[_ORIENTATION] = opened.getexif().get(_ORIENTATION, 1)
        opened.close()
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        picture = ImageOps.exif_transpose(picture) or picture
    except Image.DecompressionBombError:
        raise CampaignError("kept_picture.too_many_pixels", megapixels=most) from None
    except Exception as error:  # Pillow's decoders raise many kinds on a broken file
        raise CampaignError("kept_picture.unreadable") from error
    if picture.mode == "RGBA" and picture.getchannel("A").getextrema()[0] == 255:
        picture = picture.convert("RGB")
    picture.info.clear()
    return picture


def _reduced(opened: Image.Image) -> Image.Image:
    """In colour, and under twice the size that is kept. Strip by strip, so that no whole copy is made."""
    width, height = opened.size
    factor = max(1, max(width, height) // LONGEST_SIDE)
    mode = "RGBA" if opened.has_transparency_data else "RGB"
    small = Image.new(mode, (-(-width // factor), -(-height // factor)))
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))
    for top in range(0, height, rows):
        strip = opened.crop((0, top, width, min(top + rows, height)))
        if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
            strip = strip.convert("I").point(lambda grey: grey / 256)
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small
