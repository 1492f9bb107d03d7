"""What is made of a reply's line, as the preview and the receipt tell it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from campaign_kit.rules.core.messages import Message
from campaign_kit.storage.store import Author

from .reading.people import Person

# Taken in; so already; not understood or not allowed; put to the organiser; replaced by a later line.
Fate = Literal["taken", "known", "refused", "asked", "replaced"]


@dataclass
class Verdict:
    """`what` may be read by all. `sealed` is what it says, where that is the player's secret.

    `work` carries it out, and `ruling` names the organiser's consent that it would need for that.
    """

    writer: Person
    about: Message | str
    fate: Fate
    what: Message
    work: Callable[[Author], object] | None = None
    sealed: tuple[Message, ...] = ()
    ruling: str = ""
    offer: Message | None = None  # what she would consent to
    battle: int | None = None  # that it reports on
