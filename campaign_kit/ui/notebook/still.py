"""What stays of a view in a saved notebook: a small picture of the map, and the standings."""

import io
from pathlib import Path

from PIL import Image

from campaign_kit import drawing
from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.markup import data_url, render_page
from campaign_kit.rules.core.state import State
from campaign_kit.storage.pictures import picture_bytes
from campaign_kit.words import voice_of

_WIDTH = 560


def club_picture(keeper: Keeper, state: State) -> str | None:
    if state.about.picture is None:
        return None
    name = state.about.picture.file
    try:
        return data_url("png" if name.endswith("png") else "jpeg", picture_bytes(keeper.folder, name))
    except CampaignError:
        return None  # the drawn terrain stands in for a picture that is gone


def still(keeper: Keeper, turn: int | None = None, *, map: bool = True, standings: bool = True) -> str:
    """Plain HTML, since GitHub and an untrusted notebook drop scripts and styles."""
    state = keeper.store.turn_ends().get(turn, keeper.state) if turn else keeper.state
    values = {"state": state, "picture": _picture(keeper, state) if map else None, "standings": standings}
    return render_page(Path(__file__).with_name("still.html"), voice_of(state, keeper.language), **values)


def _picture(keeper: Keeper, state: State) -> str | None:
    try:
        png = drawing.map_png(state, keeper.language, width=_WIDTH, picture=club_picture(keeper, state))
    except CampaignError:
        return None  # the live view needs no such picture
    Image.open(io.BytesIO(png)).convert("RGB").save(jpeg := io.BytesIO(), "JPEG", quality=70)
    return data_url("jpeg", jpeg.getvalue())
