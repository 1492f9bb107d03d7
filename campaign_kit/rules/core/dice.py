"""Dice, and the description of a roll from which come its result, its odds and its line in the log."""

from collections.abc import Callable, Sequence
from itertools import product
from operator import attrgetter
from random import Random
from typing import Protocol

from msgspec import Struct

from .messages import Message, Refusal, Text

Faces = tuple[int, ...]


class Dice(Protocol):
    typed_in: bool

    def throw(self, count: int) -> Faces: ...


class RandomDice:
    typed_in = False

    def __init__(self, source: Random) -> None:
        self._random = source.random

    def throw(self, count: int) -> Faces:
        return tuple([int(self._random() * 6) + 1 for _ in range(count)])


class TableDice:
    """Dice that were thrown at the table, good for exactly one roll."""

    typed_in = True

    def __init__(self, faces: Sequence[int]) -> None:
        for face in faces:
            if isinstance(face, bool) or not isinstance(face, int) or not 1 <= face <= 6:
                raise Refusal("bad_die", value=repr(face)[:20])
        self.unused = tuple(faces)

    def throw(self, count: int) -> Faces:
        if len(self.unused) != count:
            raise Refusal("dice_count", needed=count, given=len(self.unused))
        faces, self.unused = self.unused, ()
        return faces


class Die(Struct, frozen=True):
    """A way to read one number from `count` six-sided dice."""

    name: str
    count: int
    read: Callable[[Faces], int]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sorted({self.read(faces) for faces in product(range(1, 7), repeat=self.count)}))

    def twice(self) -> "Die":
        half = self.count
        return Die(f"2{self.name}", 2 * half, lambda faces: self.read(faces[:half]) + self.read(faces[half:]))


D6 = Die("D6", 1, lambda faces: faces[0])
D3 = Die("D3", 1, lambda faces: (faces[0] + 1) // 2)
D66 = Die("D66", 2, lambda faces: 10 * faces[0] + faces[1])
LOWER_D3 = Die("D3↓", 2, lambda faces: (min(faces) + 1) // 2)
HIGHER_D3 = Die("D3↑", 2, lambda faces: (max(faces) + 1) // 2)


_COUNT = attrgetter("count")


class Modifier(Struct, frozen=True):
    label: Message | Text
    value: int
    applies: bool = True


class Roll(Struct, frozen=True):
    """`bands` name the outcomes, each with the least total that gives it, lowest first."""

    dice: tuple[Die, ...] = (D6,)
    modifiers: tuple[Modifier, ...] = ()
    bands: tuple[tuple[str, int], ...] = ()
    table: str = ""
    times: int = 1
    six_is_best: bool = False

    @property
    def count(self) -> int:
        return sum(map(_COUNT, self.dice))

    @property
    def applying(self) -> list[Modifier]:
        return [modifier for modifier in self.modifiers if modifier.applies and modifier.value]

    def read(self, faces: Faces) -> "Rolled":
        bonus = sum([modifier.value for modifier in self.applying]) if self.modifiers else 0
        totals, start = [], 0
        for die in self.dice:
            totals.append(die.read(faces[start : start + die.count]) * self.times + bonus)
            start += die.count
        return Rolled(faces, tuple(totals), self._outcome(faces, totals[0]) if self.bands else "")

    def _outcome(self, faces: Faces, total: int) -> str:
        if self.six_is_best and faces[0] == 6:
            return self.bands[-1][0]
        return next((name for name, least in reversed(self.bands) if total >= least), self.bands[0][0])


class Rolled(Struct, frozen=True, gc=False):
    faces: Faces
    totals: tuple[int, ...]  # one for each of the roll's dice
    outcome: str

    @property
    def total(self) -> int:
        return self.totals[0]
