"""Battle photographs and map pictures, kept in the campaign's `pictures` folder under their hash."""

import hashlib
import io
import warnings

from PIL import Image, ImageOps

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.edits.maps import PICTURE_NAME

from .files import saving, write_atomically
from .folder import PICTURES, Folder, located

MEGABYTES = 30
MEGAPIXELS = 80
LONGEST_SIDE = 2400
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")


def keep_picture(folder: Folder, data: bytes) -> str:
    """Saves a picture, and returns its name."""
    name, contents = prepared_picture(data)
    folder = located(folder)
    with saving(folder):
        write_atomically(folder / PICTURES / name, contents)
    return name


def prepared_picture(data: bytes) -> tuple[str, bytes]:
    """A name, and the picture upright, scaled down and without the metadata that says where it was taken."""
    if len(data) > MEGABYTES * 2**20:
        raise CampaignError("kept_picture.too_large", megabytes=MEGABYTES)
    picture, buffer = _pixels(data), io.BytesIO()
    if picture.mode == "RGBA":
        picture.save(buffer, "PNG")
    else:
        picture.save(buffer, "JPEG", quality=88)
    name = (
        f"{hashlib.sha256(buffer.getvalue()).hexdigest()[:24]}.{'png' if picture.mode == 'RGBA' else 'jpg'}"
    )
    return name, buffer.getvalue()


def picture_bytes(folder: Folder, name: str) -> bytes:
    """A JPEG or a PNG, as the name's ending says."""
    missing = CampaignError("kept_picture.missing", name=name[:100])
    if not PICTURE_NAME.fullmatch(name):
        raise missing
    try:
        return (located(folder) / PICTURES / name).read_bytes()
    except OSError as error:
        raise missing from error


def _pixels(data: bytes) -> Image.Image:
    """RGB, or RGBA where some of the picture is see-through."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(io.BytesIO(data), formats=_FORMATS)
        if opened.width * opened.height > MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        opened.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
        picture: Image.Image = opened
        if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
            picture = picture.convert("I").point(lambda grey: grey / 256)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        picture = ImageOps.exif_transpose(picture) or picture
    except Image.DecompressionBombError:
        raise CampaignError("kept_picture.too_many_pixels", megapixels=MEGAPIXELS) from None
    except Exception as error:  # Pillow's decoders raise many kinds on a broken file
        raise CampaignError("kept_picture.unreadable") from error
    if picture.mode == "RGBA" and picture.getchannel("A").getextrema()[0] == 255:
        picture = picture.convert("RGB")
    picture.info.clear()
    return picture
