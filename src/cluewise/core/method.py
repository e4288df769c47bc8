"""The shape of a method: `prepare(options)` returns a solver over a batch of puzzles."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from cluewise.core.errors import CluewiseError, PuzzleError
from cluewise.core.limits import SEARCH_SECONDS
from cluewise.core.puzzle import Puzzle
from cluewise.core.result import Result, Status, Step, timed

P = TypeVar("P", bound=Puzzle)
Solver: TypeAlias = Callable[[Sequence[P]], Sequence[Result]]


@dataclass(frozen=True, kw_only=True)
class Options:
    """Every option of `solve`, spelt as its flag. The methods table says who takes which."""

    explain: bool = False
    timeout: float | None = None  # seconds for each puzzle
    on_step: Callable[[Step], object] | None = None
    hold_out: bool = False  # leave the puzzle's own entries out of the clue archive
    model: Path | str | None = None
    decode: str | None = None
    beam: int | None = None
    max_steps: int | None = None
    seed: int | None = None
    device: str | None = None
    llm: str | None = None
    max_cost: float | None = None  # dollars, for the whole run
    max_cost_per_puzzle: float | None = None
    max_calls: int | None = None  # clue questions for each puzzle
    answerer: Any = None  # the caller's own `Answerer`, in place of a model

    def __post_init__(self) -> None:
        for name in ("timeout", "beam", "max_steps", "max_calls"):
            value = getattr(self, name)
            if value is not None and not value > 0:
                raise CluewiseError(f"{name} must be more than 0, not {value}.")
        for name in ("max_cost", "max_cost_per_puzzle"):
            value = getattr(self, name)
            if value is not None and not value >= 0:
                raise CluewiseError(f"{name} must be 0 or more dollars, not {value}.")

    def deadline(self, default: float = SEARCH_SECONDS) -> float:
        """When work on a puzzle that starts now must stop, by `time.monotonic`."""
        return time.monotonic() + (self.timeout or default)


class Trace:
    """Collects one puzzle's steps. A method builds steps only `if trace.wanted`."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.wanted = options.explain or options.on_step is not None
        self.steps: list[Step] = []

    def add(self, step: Step) -> None:
        if self._options.on_step:
            self._options.on_step(step)
        if self._options.explain:
            self.steps.append(step)


def one_by_one(solve: Callable[[P], Result]) -> Solver[P]:
    """A solver that gains nothing from batches. One puzzle's `PuzzleError` spares the rest."""

    def one(puzzle: P) -> Result:
        start = time.perf_counter()
        try:
            result = solve(puzzle)
        except PuzzleError as error:
            result = Result(Status.INVALID, message=str(error))
        return timed(result, time.perf_counter() - start)

    return lambda puzzles: [one(puzzle) for puzzle in puzzles]
