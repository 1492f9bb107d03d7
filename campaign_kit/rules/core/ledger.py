"""The records of what results have paid, and of what their corrections have left to settle."""

from .messages import Message, Text
from .records import Building, Record, Result
from .vocabulary import Effect


class Turnover(Record, frozen=True):
    """A hex's owner and building, and those that it was left with."""

    hex: str
    owner: int | None
    building: Building | None
    to_owner: int | None
    to_building: Building | None
    holders: tuple[int, int] = (0, 0)  # how many `former` players each owner had by then


class Spoil(Record, frozen=True):
    """An effect that a battle's result earned, or a purchase with such earnings, and all that it has done."""

    id: int
    turn: int
    player: int  # who earned it
    effect: Effect
    name: Text
    battle: int | None = None  # none for a purchase
    deed: int | None = None  # the roll that gave it
    hexes: tuple[Turnover, ...] = ()
    counts: tuple[tuple[int, str, int], ...] = ()  # (player, counter or "relics", change)
    made: tuple[int, ...] = ()  # lasting effects and deeds
    by_hand: bool = False  # it did more than these say
    presumed: bool = False  # nobody noted whether it was paid
    # A purchase's (round, points), for every round whose points or wins its buyer could draw on.
    shares: tuple[tuple[int, int], ...] = ()
    # For what he did at the battle's hex afterwards, which no result owes him: the result that he had then.
    follows: Result | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.hexes or self.counts or self.made or self.by_hand)


class Task(Record, frozen=True):
    """What the correction of a battle has left for the organiser."""

    id: int
    battle: int
    what: Message
    player: int | None = None
    spoils: tuple[int, ...] = ()  # that are to be returned
    deed: int | None = None  # a roll that the result no longer gives
    then: str = ""  # a kind of step for the player, once it is settled; such a task goes whole or not at all
