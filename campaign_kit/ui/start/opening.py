"""Bringing a campaign to the screen, for the start page and the terminal alike."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.rules.core.records import DEFAULT_LOOK
from campaign_kit.storage.files import saving
from campaign_kit.storage.folder import holds_campaign
from campaign_kit.storage.journal import is_damage
from campaign_kit.storage.lock import Lock

from .places import remember

if TYPE_CHECKING:
    from campaign_kit.ui.server import Server

_DEMOS = "demos"


def needs_backup(error: CampaignError) -> bool:
    """Or a choice between histories, which the same page offers."""
    return is_damage(error) or error.message.key == "storage.histories_differ"


def put_on_show(server: Server, keeper: Keeper) -> None:
    try:
        server.open(keeper)
    except CampaignError:
        keeper.close()
        raise
    if server.folder and holds_campaign(server.folder):
        server.folder = None
    if keeper.folder.parent != server.home.resolve() / _DEMOS:
        remember(server.home, keeper)


def demo_folder(home: Path, language: str, look: str = DEFAULT_LOOK) -> Path:
    return home / _DEMOS / f"{'demo' if look == DEFAULT_LOOK else look}-{language}"


def open_demo(home: Path, language: str, look: str = DEFAULT_LOOK, *, afresh: bool = False) -> Keeper:
    """The demo is kept as it was left, unless it is wanted afresh."""
    from campaign_kit.analysis.demos import demo_in

    folder = demo_folder(home, language, look)
    if holds_campaign(folder) and not afresh:
        return Keeper.open(folder)
    if folder.is_dir():
        Lock(folder).release()  # refuses if another program has it open
        with saving(folder):
            shutil.rmtree(folder)
    return demo_in(look, folder, language)
