"""Drawing pairs, with as few repeats as can be found."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import TypeVar

T = TypeVar("T")
Pairs = list[tuple[T, T]]
Cost = Callable[[T, T], int]

_MOST_TRIES = 2_000


def draw(entrants: Sequence[T], cost: Cost[T], random: Random) -> Pairs[T]:
    """An even number of entrants, who should come in the same order every round.

    A round of the circle schedule goes first: a club that always comes in full then has no repeat until
    everybody has met, which a free draw cannot promise.
    """
    rounds = list(_circle(entrants))
    random.shuffle(rounds)
    best = min(rounds, key=lambda pairs: sum(cost(*pair) for pair in pairs))
    return _improved(_swapped(best, cost), random.sample(entrants, len(entrants)), cost)


def _circle(entrants: Sequence[T]) -> Iterator[Pairs[T]]:
    hub, *ring = entrants
    for _ in range(len(ring)):
        seats = [hub, *ring]
        yield [(seats[index], seats[-1 - index]) for index in range(len(seats) // 2)]
        ring = [ring[-1], *ring[:-1]]


def _swapped(pairs: Pairs[T], cost: Cost[T]) -> Pairs[T]:
    """Two pairs change partners for as long as that helps, which serves where a full search is too long."""
    helped = True
    while helped:
        helped = False
        for first, second in combinations(range(len(pairs)), 2):
            (a, b), (c, d) = pairs[first], pairs[second]
            ways = [((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))]
            best = min(ways, key=lambda way: cost(*way[0]) + cost(*way[1]))
            pairs[first], pairs[second] = best
            helped |= best is not ways[0]
    return pairs


def _improved(best: Pairs[T], entrants: list[T], cost: Cost[T]) -> Pairs[T]:
    least, tries = sum(cost(*pair) for pair in best), 0

    def search(left: list[T], pairs: Pairs[T], so_far: int) -> None:
        nonlocal best, least, tries
        if not left:
            best, least = pairs, so_far
            return
        one, *others = left
        for other in sorted(others, key=lambda each: cost(one, each)):
            tries += 1
            if so_far + cost(one, other) >= least or tries > _MOST_TRIES:
                return
            search(
                [each for each in others if each != other], [*pairs, (one, other)], so_far + cost(one, other)
            )

    search(entrants, [], 0)
    return best
