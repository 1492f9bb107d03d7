"""A page speaks in its campaign's terms, which are not those of a map that is still being made."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.state import State
from campaign_kit.words import say, voice_of


@contextmanager
def in_terms_of(state: State, language: str) -> Iterator[None]:
    """Errors raised inside have this map's word for a place, and its names."""
    try:
        yield
    except (CampaignError, Refusal) as error:
        raise CampaignError("map_choice.said", words=say(error.message, voice_of(state, language))) from None
