"""What players have said beforehand. It is secret, so it stands beside the position and never in it."""

from typing import Protocol

from msgspec import Struct

from .actions import Action
from .messages import Message
from .records import Step
from .state import State


class Answer(Struct, frozen=True):
    """`notes` go before the action in the log, and say on whose word it is taken."""

    action: Action
    notes: tuple[Message, ...] = ()


class Deputy(Protocol):
    def answer(self, state: State, step: Step) -> Answer | None:
        """What the step's player asked for, if anything."""

    def regrets(self, state: State, step: Step, action: Action | None) -> list[Message]:
        """What he asked for in vain, and why, as the step is about to pass with this action or with none."""

    def passed_over(self, state: State, turn: int, phase: str) -> list[Message]:
        """What lapses if play jumps from this position to the start of that phase."""
