"""Taking in what players have sent by post."""

import os

from campaign_kit.errors import CampaignError
from campaign_kit.paths import as_path
from campaign_kit.replies import receipt
from campaign_kit.replies.reading.exports import MAX_FILE
from campaign_kit.rules.core.messages import Message
from campaign_kit.storage.files import unreadable
from campaign_kit.words import voice_of

from .powers import Powers


class ReplyPowers(Powers):
    def take_replies(
        self, text: str | bytes | os.PathLike[str], preview: bool = False, *, play: bool = True
    ) -> list[str]:
        """Find the replies in a stretch of chat, or in an exported file, and play on as far as they reach.

        With `play=False` they only go into the tray, where a later line corrects them until `play_replies`.
        Returns the receipt's lines. A `preview` changes nothing. One undo takes the whole back.
        """
        return self._receipt(receipt.take(self._actor, _contents(text), play=play, preview=preview))

    def play_replies(self) -> list[str]:
        """Close the exchange: play the tray, and answer for those who were asked and are silent.

        Returns the receipt's lines. One undo takes it back, and leaves the tray as it was.
        """
        with self._actor.batch(whole=True) as batch:
            lines = receipt.play(batch)
        return self._receipt(lines)

    def _receipt(self, lines: list[Message]) -> list[str]:
        return receipt.written(lines, voice_of(self._state, self._actor.keeper.language))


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
