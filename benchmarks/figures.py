"""A row of the table: two things measured in turn, round after round."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Figure:
    """`ours` and `theirs` hold one value a round, and each round gives one ratio."""

    what: str
    beside: str
    ours: Sequence[float]
    theirs: Sequence[float]
    unit: str
    target: float
    at_least: bool = False
    note: str = ""

    @property
    def ratios(self) -> list[float]:
        return [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    def cells(self) -> tuple[str, ...]:
        ratio = median(self.ratios)
        met = ratio >= self.target if self.at_least else ratio <= self.target
        return (
            self.what,
            self.beside,
            f"{_round(median(self.ours))} v {_round(median(self.theirs))} {self.unit}{self.note}",
            f"{ratio:.2f}× ({min(self.ratios):.2f}–{max(self.ratios):.2f})",
            f"{'≥' if self.at_least else '≤'} {self.target:g}×",
            "met" if met else "missed",
        )


def _round(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return 1000 * (perf_counter() - start)
