"""Taking in what players have sent by post."""

import os

from campaign_kit.errors import CampaignError
from campaign_kit.paths import as_path
from campaign_kit.replies.reading.exports import MAX_FILE
from campaign_kit.replies.reading.finding import find_replies
from campaign_kit.replies.receipt import take, written
from campaign_kit.storage.files import unreadable
from campaign_kit.words.renaming import using

from .powers import Powers


class ReplyPowers(Powers):
    def take_replies(self, text: str | bytes | os.PathLike[str], preview: bool = False) -> list[str]:
        """Find the replies in a stretch of chat, or in an exported file, and play on as far as they reach.

        Returns the receipt's lines. A `preview` changes nothing. One undo takes the whole back.
        """
        lines = take(self._actor, find_replies(_contents(text)), preview=preview)
        with using(self._state.own.names):
            return written(lines, self._actor.keeper.language)


def _contents(given: object) -> str | bytes:
    if isinstance(given, str | bytes):
        return given
    if not isinstance(given, os.PathLike):
        raise CampaignError("replies.not_text")
    path = as_path(given)
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE + 1)
    except OSError as error:
        raise unreadable(path, error) from error
