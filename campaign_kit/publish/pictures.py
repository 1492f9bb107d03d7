"""The campaign's pictures as data URLs, so that an export needs no other file."""

import io
from pathlib import Path

from PIL import Image

from campaign_kit.errors import CampaignError
from campaign_kit.markup import data_url
from campaign_kit.rules.core.state import State
from campaign_kit.storage.pictures import LONGEST_SIDE, picture_bytes


def embedded(folder: Path, name: str, longest_side: int) -> str | None:
    """None for a file that is lost or damaged: one picture should not cost a club its chronicle."""
    buffer = io.BytesIO()
    try:
        picture = Image.open(io.BytesIO(picture_bytes(folder, name)), formats=("JPEG", "PNG"))
        picture.thumbnail((longest_side, longest_side))
        kind = "png" if picture.has_transparency_data else "jpeg"
        picture.save(buffer, kind, quality=76, optimize=True)
    except (CampaignError, OSError, SyntaxError, Image.DecompressionBombError):
        return None
    return data_url(kind, buffer.getvalue())


def map_picture(folder: Path, state: State, longest_side: int = LONGEST_SIDE) -> str | None:
    """The club's own picture of the land. Without it, the terrain is drawn."""
    return embedded(folder, state.about.picture.file, longest_side) if state.about.picture else None
