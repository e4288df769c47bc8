"""Every way through a reading that must guess, the least far-fetched first."""

import heapq
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from cluewise.zebra.english.doubts import Doubts, Refusal

T = TypeVar("T")

# How far-fetched a guess is. The strain of a reading is the sum over its guesses.
LIKELY, DOUBTFUL, UNLIKELY, NEVER = 0.4, 1.0, 2.0, math.inf
MOST_STRAIN = UNLIKELY + LIKELY  # of a guess at one clue


class Forks(Doubts):
    """Follows `path`, then takes the easiest way at each fork, and notes the others."""

    def __init__(self, path: tuple[int, ...] = (), strain: float = 0) -> None:
        super().__init__({})
        self.strain = strain
        self.others: list[tuple[float, tuple[int, ...]]] = []
        self._path = path
        self._taken: tuple[int, ...] = ()

    def fork(self, *strains: float) -> int:
        """Which way to go."""
        if len(self._taken) < len(self._path):
            way = self._path[len(self._taken)]
        else:
            way = strains.index(min(strains))
            self.others += [
                (self.strain + strain, (*self._taken, other))
                for other, strain in enumerate(strains)
                if other != way and self.strain + strain <= MOST_STRAIN
            ]
        self._taken = (*self._taken, way)
        self.bear(strains[way])
        return way

    def whether(self, yes: float, no: float = 0) -> bool:
        return self.fork(yes, no) == 0

    def bear(self, strain: float) -> None:
        self.strain += strain
        if self.strain > MOST_STRAIN:
            raise Refusal

    def pick(self, wording: str, *senses: str) -> int:
        return self.fork(0, *[LIKELY] * (len(senses) - 1))


def ways_through(
    read: Callable[[Forks], T], tries: int, strain: float = 0
) -> Iterator[tuple[float, T]]:
    """What `read` gives, with its strain, on each path that it doesn't refuse."""
    pending: list[tuple[float, tuple[int, ...]]] = [(strain, ())]
    for _ in range(tries):
        if not pending:
            return
        forks = Forks(heapq.heappop(pending)[1], strain)
        with suppress(Refusal):
            found = read(forks)
            yield forks.strain, found
        for other in forks.others:
            heapq.heappush(pending, other)
