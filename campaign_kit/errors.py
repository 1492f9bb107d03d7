"""The one error that users of the package need to catch."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign_kit.rules.core.messages import Message, Refusal, Value
from campaign_kit.rules.core.state import State
from campaign_kit.words import LANGUAGES, Voice, say, voice_of


class CampaignError(Exception):
    """Something could not be done, and nothing was changed. Its text says why, in English."""

    def __init__(self, why: Message | str, /, **values: Value) -> None:
        self.message = why if isinstance(why, Message) else Message(why, values)
        self._voices: dict[str, Voice] = {}
        super().__init__(self.say("en"))

    def say(self, language: str) -> str:
        """The same explanation in "en" or "ru"."""
        return say(self.message, self._voices.get(language, language))

    def __reduce__(self) -> tuple[type, tuple[Message], dict[str, object]]:
        return type(self), (self.message,), {"_voices": self._voices, "args": self.args}


def reword(error: CampaignError, state: State) -> None:
    """Gives it this campaign's terms, which are seldom known where it is raised."""
    error._voices = {language: voice_of(state, language) for language in LANGUAGES}  # noqa: SLF001  (not public)
    error.args = (error.say("en"),)


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    """The rules know no language, so their refusals get words on the way out."""
    try:
        yield
    except Refusal as refusal:
        raise CampaignError(refusal.message) from None
