"""A decision that is open now."""

from campaign_kit.keeper import OpenDecision
from campaign_kit.rules.core import agenda
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.odds import roll_odds
from campaign_kit.words import say, voice_of

from . import display


class Decision:
    """Who decides, what is asked, and the legal answers. Give one of `options` to `do`."""

    def __init__(self, decision: OpenDecision, language: str) -> None:
        self._decision, self._language = decision, language
        self._state, self._step = decision.state, decision.step

    @property
    def player(self) -> str | None:
        """Who decides. For a battle either side may, and this is the challenger. None is the organiser."""
        return next(iter(self.players), None)

    @property
    def players(self) -> tuple[str, ...]:
        """Every player who may answer."""
        return tuple(map(self._state.name, self._decision.players))

    @property
    def phase(self) -> str:
        return self._step.phase

    @property
    def prompt(self) -> str:
        return say(self._decision.prompt, voice_of(self._state, "en"))

    @property
    def options(self) -> tuple[Action, ...]:
        """At least one ready action. One that takes free input holds a sensible default."""
        return self._decision.options

    @property
    def dice(self) -> int:
        """How many six-sided dice this decision takes; 0 if it is a choice."""
        roll = agenda.roll_of(self._state, self._step)
        return roll.count if roll else 0

    @property
    def odds(self) -> list[tuple[str, float]]:
        """What the roll may bring, and how likely each is."""
        voice = voice_of(self._state, "en")
        return [(say(label, voice), float(chance)) for label, chance in roll_odds(self._state, self._step)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and self._decision == other._decision

    def __hash__(self) -> int:
        return hash(self._decision)

    def __repr__(self) -> str:
        return f"<Decision: {self.prompt}>"

    def _repr_html_(self) -> str:
        voice = voice_of(self._state, self._language)
        return display.card("decision", voice, state=self._state, step=self._step)
