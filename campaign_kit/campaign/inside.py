"""The package's own door into a campaign and its seats, so that their public members can stay few.

Ruff keeps other modules away from their underscore members.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign_kit.storage.store import Author, Store

    from .campaign import Campaign
    from .commands import Commands
    from .keeper import Keeper
    from .question import Question
    from .seat import Seat


def keeper_of(campaign: Campaign) -> Keeper:
    return campaign._keeper


def store_of(campaign: Campaign) -> Store:
    return campaign._keeper.store


def questions_of(asked: Commands) -> list[Question]:
    """A campaign's or a seat's `pending`, in records."""
    return asked._questions()


def author_of(seat: Seat) -> Author:
    """Refuses a watcher, and a link that has been revoked."""
    return seat._author()
