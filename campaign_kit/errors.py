"""The one error that users of the package need to catch."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign_kit.rules.core.messages import Message, Refusal, Value
from campaign_kit.words import say


class CampaignError(Exception):
    """Something could not be done, and nothing was changed. Its text says why, in English."""

    def __init__(self, why: Message | str, /, **values: Value) -> None:
        self.message = why if isinstance(why, Message) else Message(why, values)
        super().__init__(self.say("en"))

    def say(self, language: str) -> str:
        """The same explanation in "en" or "ru"."""
        return say(self.message, language)

    def __reduce__(self) -> tuple[type, tuple[Message]]:
        return type(self), (self.message,)


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    """The rules know no language, so their refusals get words on the way out."""
    try:
        yield
    except Refusal as refusal:
        raise CampaignError(refusal.message) from None
