"""Every file that a campaign can be published as, told apart by how its name ends."""

import os
from pathlib import Path

from campaign_kit.drawing import map_png, map_svg
from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Actor, Keeper
from campaign_kit.paths import as_path
from campaign_kit.storage.exports import exporting, save_as
from campaign_kit.storage.files import write_atomically
from campaign_kit.words import LANGUAGES

from .chronicle import chronicle
from .dispatch import MAP, Dispatch, send_out
from .geojson import geojson
from .order_form import order_form
from .pictures import map_picture
from .post_styles import STYLES
from .status_post import status_post
from .workbook import workbook

_ORDER_FORM = "orders.html"
_ENDINGS = (_ORDER_FORM, "html", "svg", "png", "geojson", "xlsx", *STYLES)


def publication(keeper: Keeper, ending: str, language: str) -> bytes:
    store = keeper.store
    history = store.history  # one revision, whatever is played meanwhile
    state = history.state
    if ending in STYLES:
        return status_post(state, language, ending).encode()
    if ending == "xlsx":
        return workbook(state, store.frames.in_language(history, language), language)
    if ending == "geojson":
        return geojson(state)
    if ending == "html":
        return chronicle(keeper, language).encode()
    if ending == "dispatch.zip":
        return Dispatch(keeper, language).zipped_pages()
    if ending == "dispatch.png":
        return Dispatch(keeper, language).map()
    picture = map_picture(store.folder, state)
    if ending == "png":
        return map_png(state, language, picture=picture)
    if ending == "svg":
        return map_svg(state, language, picture=picture).encode()
    return order_form(state, language, picture).encode()


def export(keeper: Keeper, target: str | os.PathLike[str], language: str) -> Path:
    path = as_path(target)
    name = path.name.lower()
    ending = next(
        (each for each in _ENDINGS if name.endswith(f".{each}") or name == each == _ORDER_FORM), None
    )
    if ending is None:
        raise CampaignError("export.unknown_ending", name=path.name)
    _check(language)
    save_as(path, lambda: publication(keeper, ending, language))
    return path


def dispatch(actor: Actor, target: str | os.PathLike[str], language: str) -> Path:
    """Nothing is rolled until it is known that there is a folder to write in."""
    folder = as_path(target)
    _check(language)
    with exporting(folder):
        if folder.is_file():
            raise CampaignError("export.not_a_folder", path=str(folder))
        if not folder.parent.is_dir():
            raise CampaignError("export.no_folder", folder=str(folder.parent))
        folder.mkdir(exist_ok=True)
    send_out(actor)
    sent = Dispatch(actor.keeper, language)
    files = {name: text.encode() for name, text in sent.texts()} | {MAP: sent.map()}
    for name, contents in files.items():
        with exporting(folder / name):
            write_atomically(folder / name, contents, durable=False)
    return folder


def _check(language: str) -> None:
    if language not in LANGUAGES:
        raise CampaignError("export.unknown_language", language=str(language)[:40], known=LANGUAGES)
