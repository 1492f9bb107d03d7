"""A roll and a battle as Python sees them: plain values, as of the moment they were asked for."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from campaign_kit.rules.core import records
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.holders import side_name
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.state import State
from campaign_kit.storage.entries import Entry
from campaign_kit.words import Voice, say, voice_of

from . import display


@dataclass(frozen=True, repr=False)
class Roll:
    """Dice that were rolled. `total` is the first number read from them, with its modifiers."""

    revision: int
    turn: int
    phase: str
    player: str | None
    dice: tuple[int, ...]
    total: int
    typed_in: bool
    undone: bool
    _about: Message = field(compare=False)
    _led_to: tuple[Message, ...] = field(compare=False)
    _english: Voice = field(compare=False)
    _voice: Voice = field(compare=False)  # of its card

    def _say(self, what: Message) -> str:
        return say(what, self._english)

    @property
    def outcome(self) -> str:
        """What the log says came of it."""
        return " ".join(map(self._say, self._led_to))

    def __repr__(self) -> str:
        undone = ", undone" if self.undone else ""
        return f"<Roll {list(self.dice)}{undone}: {self._say(self._about)}. {self.outcome}".rstrip() + ">"

    def _repr_html_(self) -> str:
        return display.card("roll", self._voice, roll=self)


def rolls_in(entries: Iterable[Entry], undone: frozenset[int], language: str, state: State) -> list[Roll]:
    rolls, voices = [], (voice_of(state, "en"), voice_of(state, language))
    for entry in entries:
        throws = [index for index, line in enumerate(entry.lines) if line.throw]
        for start, end in zip(throws, [*throws[1:], len(entry.lines)], strict=False):
            line = entry.lines[start]
            throw = line.throw
            assert throw
            led_to = tuple(each.message for each in entry.lines[start + 1 : end])
            rolls.append(
                Roll(
                    entry.revision, line.turn, line.phase, throw.name, throw.dice, throw.total,
                    throw.typed_in, entry.revision in undone, line.message, led_to, *voices,
                )
            )  # fmt: skip
    return rolls


class Battle:
    """`number` is the `battle` column of the flat tables, and `status` their `status`."""

    def __init__(self, state: State, record: records.Battle, language: str) -> None:
        self._state, self._record, self._language = state, record, language
        self.number, self.turn, self.hex = record.number, record.turn, record.hex
        self.status, self.agreed, self.story = record.shown_status, record.agreed, record.story
        self.players = tuple(side_name(state, side) for side in record.sides)
        self.winners = tuple(side_name(state, record.side(each)) for each in record.winners)
        self.scores = {side_name(state, side): side.score for side in record.sides if side.score is not None}

    @property
    def fielded(self) -> dict[str, int | None]:
        """Each player's points, bonuses included. None until a size is agreed."""
        return {
            side_name(self._state, side): force.fielded if force else None for side, force in self._sides()
        }

    def _sides(self) -> list[tuple[records.Side, records.Force | None]]:
        planned = None if self._record.settled else forces(self._state, self._record)
        return [(side, planned[n] if planned else side.force) for n, side in enumerate(self._record.sides)]

    def _label(self) -> Message:
        return battle_label(self._state, self._record.id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Battle) and self._record == other._record

    def __hash__(self) -> int:
        return hash(self._record.id)

    def __repr__(self) -> str:
        how = f"won by {', '.join(self.winners)}" if self.winners else say(f"battle_status.{self.status}")
        drawn = self.status == "fought" and not self.winners
        label = say(self._label(), voice_of(self._state, "en"))
        return f"<Battle {self.number}, turn {self.turn}: {label}, {'drawn' if drawn else how}>"

    def _repr_html_(self) -> str:
        return display.card("battle", voice_of(self._state, self._language), battle=self, state=self._state)
