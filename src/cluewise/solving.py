"""From puzzles to results."""

import itertools
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

from cluewise.core.errors import CluewiseError
from cluewise.core.hint import Hint
from cluewise.core.method import Options, Solver
from cluewise.core.parallel import batched, ordered_map
from cluewise.core.puzzle import Key, Puzzle, Unreadable
from cluewise.core.result import Result, Status, signed
from cluewise.core.wording import listed
from cluewise.kinds import kind_named
from cluewise.methods import OPTIONS, Method, check_name, method_for, method_for_unread

# Puzzles of one kind and their method; unreadable ones have none, unless it takes them.
_Batch = tuple[Method | None, list[Puzzle]]


def solve(puzzle: Puzzle, method: str | None = None, **options: Any) -> Result:
    """Solve one puzzle. The options are those of `solve_all`."""
    (result,) = solve_all([puzzle], method, **options)
    return result


def solve_all(
    puzzles: Iterable[Puzzle],
    method: str | None = None,
    *,
    jobs: int = 1,
    ray: str | None = None,
    **options: Any,
) -> Iterator[Result]:
    """Lazily yield a result for each puzzle, in order. Options are spelt as the flags."""
    check_name(method)
    if unknown := sorted(options.keys() - OPTIONS):
        raise CluewiseError(f"there is no option {listed(unknown, 'or')}.")
    chosen = Options(**options)
    alone = jobs == 1 and ray is None
    if not alone:
        _check_portable(chosen)
    work = _Workshop(chosen) if alone else partial(_in_worker, chosen)
    batches = _batches(puzzles, method, with_llm=chosen.llm is not None)
    return itertools.chain.from_iterable(ordered_map(work, batches, jobs, ray))


def hint(
    puzzle: Puzzle, *, progress: str | None = None, slot: str | None = None, key: Key | None = None
) -> Hint:
    """The next thing for a player to see. `progress` is their grid so far.

    With a `key` from `read_keyed`, a crossword's entries are checked against it.
    """
    if isinstance(puzzle, Unreadable):
        return Hint(Status.INVALID, message=puzzle.message)
    return kind_named(puzzle.kind).hint(puzzle, progress, slot, key)


def _check_portable(options: Options) -> None:
    for name in ("on_step", "answerer"):
        if getattr(options, name) is not None:
            raise CluewiseError(
                f"{name} can't be called from other processes: leave out jobs and ray."
            )
    if options.max_cost is not None:
        raise CluewiseError(
            "processes can't share --max-cost. Leave out --jobs and --ray: requests are "
            "concurrent anyway."
        )


def _batches(puzzles: Iterable[Puzzle], name: str | None, with_llm: bool) -> Iterator[_Batch]:
    of_kind = cache(lambda kind: method_for(kind_named(kind).name, name))

    def method_of(puzzle: Puzzle) -> Method | None:
        if not isinstance(puzzle, Puzzle):
            raise CluewiseError(
                f"expected a puzzle, not {type(puzzle).__name__}. `read` and `parse` yield puzzles."
            )
        if isinstance(puzzle, Unreadable):
            return method_for_unread(puzzle.taken_for, name) if with_llm else None
        return of_kind(puzzle.kind)

    for method, run in itertools.groupby(puzzles, method_of):
        for batch in batched(run, method.batch if method else 1):
            yield method, batch


class _Workshop:
    """Solves batches, preparing each method the first time that it is needed."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._solvers: dict[Method, Solver[Any]] = {}

    def __call__(self, batch: _Batch) -> list[Result]:
        method, puzzles = batch
        if method is None:
            return [_invalid(puzzle) for puzzle in puzzles if isinstance(puzzle, Unreadable)]
        if method not in self._solvers:
            self._solvers[method] = method.prepare(self._options)
        start = time.perf_counter()
        results = list(self._solvers[method](puzzles))
        share = (time.perf_counter() - start) / len(puzzles)
        if len(results) != len(puzzles) or not all(isinstance(r, Result) for r in results):
            raise CluewiseError(f"the method {method.name} must give one Result for each puzzle.")
        return [
            _finished(result, puzzle, method.name, result.seconds or share)
            for puzzle, result in zip(puzzles, results, strict=True)
        ]


_workers_workshop = lru_cache(maxsize=1)(_Workshop)


def _in_worker(options: Options, batch: _Batch) -> list[Result]:
    return _workers_workshop(options)(batch)


def _finished(result: Result, puzzle: Puzzle, method: str, seconds: float) -> Result:
    """A method that takes unread puzzles hands each back in its result, read or not."""
    read = result.puzzle if isinstance(puzzle, Unreadable) else puzzle
    if isinstance(read, Unreadable):
        return replace(_invalid(read), stats=result.stats)
    return signed(_checked(result, read), read, method, seconds)


def _invalid(puzzle: Unreadable) -> Result:
    return Result(Status.INVALID, message=puzzle.message, puzzle=puzzle, kind=puzzle.taken_for)


def _checked(result: Result, puzzle: Puzzle) -> Result:
    """No method is taken at its word that a puzzle is solved."""
    if result.status != Status.SOLVED:
        return result
    fault = "there is no solution." if result.solution is None else puzzle.fault(result.solution)
    return result if fault is None else replace(result, status=Status.UNSOLVED, message=fault)
