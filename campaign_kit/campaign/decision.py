"""A decision that is open now."""

from functools import cached_property
from typing import TypeVar

from msgspec import structs

from campaign_kit.rules import agenda
from campaign_kit.rules.actions import Action
from campaign_kit.rules.odds import roll_odds
from campaign_kit.rules.records import Step
from campaign_kit.rules.state import State
from campaign_kit.words import say

from . import display

A = TypeVar("A", bound=Action)


class Decision:
    """Who decides, what is asked, and the legal answers. Give one of `options` to `do`."""

    def __init__(self, state: State, step: Step, stamp: int, language: str = "en") -> None:
        self._state, self._step, self._stamp, self._language = state, step, stamp, language

    @property
    def player(self) -> str | None:
        """Who decides. For a battle either side may, and this is the challenger. None is the organiser."""
        return self._state.name(self._step.player) or None

    @property
    def players(self) -> tuple[str, ...]:
        """Every player who may answer."""
        return tuple(map(self._state.name, agenda.deciders(self._state, self._step)))

    @property
    def phase(self) -> str:
        return self._step.phase

    @property
    def prompt(self) -> str:
        return say(agenda.prompt(self._state, self._step))

    @cached_property
    def options(self) -> tuple[Action, ...]:
        """At least one ready action. One that takes free input holds a sensible default."""
        return tuple(map(self._address, agenda.options(self._state, self._step)))

    @property
    def dice(self) -> int:
        """How many six-sided dice this decision takes; 0 if it is a choice."""
        roll = agenda.roll_of(self._state, self._step)
        return roll.count if roll else 0

    @property
    def odds(self) -> list[tuple[str, float]]:
        """What the roll may bring, and how likely each is."""
        return [(say(label), float(chance)) for label, chance in roll_odds(self._state, self._step)]

    def _address(self, action: A) -> A:
        return structs.replace(action, step=self._step.id, stamp=self._stamp)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and (self._step, self._stamp) == (other._step, other._stamp)

    def __hash__(self) -> int:
        return hash((self._step.id, self._stamp))

    def __repr__(self) -> str:
        return f"<Decision: {self.prompt}>"

    def _repr_html_(self) -> str:
        return display.card("decision", self._language, state=self._state, step=self._step)
