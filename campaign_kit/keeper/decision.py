"""An open decision in records and ids, as the package works with it. Users get a `Decision`."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from msgspec import structs

from campaign_kit.rules.core import agenda
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.records import Step
from campaign_kit.rules.core.state import State

A = TypeVar("A", bound=Action)


@dataclass(frozen=True, eq=False)
class OpenDecision:
    """`stamp` is the revision that last wrote the step."""

    state: State
    step: Step
    stamp: int

    @property
    def players(self) -> tuple[int, ...]:
        return agenda.deciders(self.state, self.step)

    @property
    def prompt(self) -> Message:
        return agenda.prompt(self.state, self.step)

    @cached_property
    def options(self) -> tuple[Action, ...]:
        return tuple(map(self.address, agenda.options(self.state, self.step)))

    def address(self, action: A) -> A:
        """The action, good for this decision only."""
        return structs.replace(action, step=self.step.id, stamp=self.stamp)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OpenDecision) and (self.step, self.stamp) == (other.step, other.stamp)

    def __hash__(self) -> int:
        return hash((self.step.id, self.stamp))
