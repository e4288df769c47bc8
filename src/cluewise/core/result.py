"""What every method returns: a result, made of steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any

from cluewise.core.puzzle import Puzzle, Solution


class Status(StrEnum):
    SOLVED = "solved"
    FILLED = "filled"
    MULTIPLE = "multiple"
    IMPOSSIBLE = "impossible"
    UNSOLVED = "unsolved"
    INVALID = "invalid"

    @property
    def succeeded(self) -> bool:
        return self in (Status.SOLVED, Status.FILLED)


@dataclass(frozen=True, slots=True)
class Step:
    """One move and its evidence. References count from 1: r4c6, clue:6, 17A, drink@2."""

    rule: str
    text: str
    because: Sequence[str] = ()
    set: Mapping[str, str] = field(default_factory=dict)
    strike: Mapping[str, Sequence[str]] = field(default_factory=dict)
    clear: Sequence[str] = ()
    confidence: float = 1.0
    detail: Mapping[str, Any] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return without_empty({part.name: getattr(self, part.name) for part in fields(self)})


@dataclass(frozen=True, slots=True)
class Result:
    """A method fills in the fields up to `stats`; `solve` adds the rest."""

    status: Status
    solution: Solution | None = None
    other: Solution | None = None
    answer: str | None = None
    message: str | None = None
    steps: Sequence[Step] = ()
    stats: Mapping[str, Any] = field(default_factory=dict)  # more keys for the JSON line

    puzzle: Puzzle = field(default=Puzzle(), repr=False, compare=False)
    kind: str = ""
    method: str = ""
    seconds: float = field(default=0.0, compare=False)

    @property
    def source(self) -> str:
        return self.puzzle.source

    def to_dict(self) -> dict[str, Any]:
        """The line that `solve --json` prints."""
        found = {
            "source": self.puzzle.source,
            "kind": self.kind,
            "method": self.method,
            "status": str(self.status),
            "solution": self.solution,
            "other": self.other,
            "answer": self.answer,
            "message": self.message,
        }
        line: dict[str, Any] = {name: value for name, value in found.items() if value}
        if self.stats:
            line |= without_empty(self.stats)
        line["seconds"] = round(self.seconds, 6)
        if self.steps:
            line["steps"] = [step.to_dict() for step in self.steps]
        return line


def _found(result: Result) -> tuple[Any, Any, Any, Any, Any, Any, Any]:
    """What a method fills in. Copying a result with `replace` would take longer than a Sudoku."""
    found = (result.status, result.solution, result.other, result.answer, result.message)
    return (*found, result.steps, result.stats)


def timed(result: Result, seconds: float) -> Result:
    return Result(*_found(result), result.puzzle, result.kind, result.method, seconds)


def signed(result: Result, puzzle: Puzzle, method: str, seconds: float) -> Result:
    """`result` with the fields that `solve` adds."""
    return Result(*_found(result), puzzle, puzzle.kind, method, seconds)


def without_empty(record: Mapping[str, Any]) -> dict[str, Any]:
    """`record` as JSON will give it back: no empty values, and lists for tuples."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in record.items()
        if value or isinstance(value, int | float)
    }
