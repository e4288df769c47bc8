"""`--with transformer`."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from cluewise.core.errors import CluewiseError, PuzzleError
from cluewise.core.limits import BACKTRACK_SECONDS
from cluewise.core.method import Options, Solver, Trace
from cluewise.core.parallel import by_group
from cluewise.core.puzzle import Puzzle
from cluewise.core.result import Result, Status, Step
from cluewise.neural.chances import by_cell, by_value
from cluewise.neural.hardware import device_named
from cluewise.transformer import models
from cluewise.transformer.backtrack import backtrack
from cluewise.transformer.beam import Attempt, beam_search
from cluewise.transformer.measures import batch_for
from cluewise.transformer.problem import OPEN, Problem
from cluewise.transformer.tasks import Posed, task_for
from cluewise.zebra.puzzle import Zebra

DEFAULT_BEAM = 5
MAX_BEAM = 256


def sudoku(options: Options) -> Solver[Any]:
    return _Transformer("sudoku", options)


def zebra(options: Options) -> Solver[Any]:
    return _Transformer("zebra", options)


class _Transformer:
    def __init__(self, kind: str, options: Options) -> None:
        self._options, self._task = options, task_for(kind)
        self._decode = options.decode or ("beam" if options.beam else "greedy")
        if self._decode not in ("greedy", "beam", "backtrack"):
            raise CluewiseError(f"--decode is greedy, beam or backtrack, not {self._decode!r}.")
        if options.beam and self._decode != "beam":
            raise CluewiseError(f"--beam goes with --decode beam, not {self._decode}.")
        self._width = options.beam or (DEFAULT_BEAM if self._decode == "beam" else 1)
        if self._width > MAX_BEAM:
            raise CluewiseError(f"--beam may be at most {MAX_BEAM}.")
        device = device_named(options.device)
        self._model = models.restore(models.stored_for(kind, options.model)).to(device)

    def __call__(self, puzzles: Sequence[Puzzle]) -> list[Result]:
        posed = [self._pose(puzzle) for puzzle in puzzles]
        problems = [problem for _, problem, _ in posed if isinstance(problem, Problem)]
        size = max(1, batch_for(self._model) // math.isqrt(self._width))
        attempts = iter(by_group(problems, lambda problem: problem.shape, self._attempt, size))
        return [
            self._result(puzzle, problem, next(attempts), note)
            if isinstance(problem, Problem)
            else problem
            for puzzle, problem, note in posed
        ]

    def _pose(self, puzzle: Puzzle) -> Posed:
        try:
            posed = self._task.pose(puzzle)
            if isinstance(posed.problem, Problem):
                self._model.check(posed.problem)
        except PuzzleError as error:
            return Posed(puzzle, Result(Status.INVALID, message=f"{error} Use --with search."))
        return posed

    def _attempt(self, problems: list[Problem]) -> list[Attempt]:
        timeout = self._options.timeout
        if self._decode == "backtrack":
            return backtrack(self._model, problems, timeout or BACKTRACK_SECONDS)
        return beam_search(self._model, problems, self._width, seconds=timeout or math.inf)

    def _steps(self, puzzle: Puzzle, problem: Problem, attempt: Attempt) -> Iterator[Step]:
        for turn, step in enumerate(self._task.steps(puzzle, attempt.moves, attempt.chances)):
            before = problem._replace(givens=np.r_[problem.givens, attempt.moves[:turn]])
            yield replace(step, detail={**step.detail, "chances": self._chances(puzzle, before)})

    @torch.inference_mode()
    def _chances(self, puzzle: Puzzle, problem: Problem) -> dict[str, dict[str, float]]:
        """What the model would write in each empty cell, if that cell came next."""
        weights = self._model.value_logits(problem).float().softmax(2).cpu().numpy()
        empty = problem.table() == OPEN
        if not isinstance(puzzle, Zebra):
            return by_cell(weights.reshape(empty.size, -1), empty.ravel())
        return {
            puzzle.cell(row, house): by_value(weights[house, row], puzzle.attributes[row].values)
            for house, row in np.argwhere(empty).tolist()
        }

    def _result(
        self, puzzle: Puzzle, problem: Problem, attempt: Attempt, note: str | None
    ) -> Result:
        stats, trace = {"forward_passes": attempt.passes}, Trace(self._options)
        if len(attempt.moves) < problem.blanks and not attempt.out_of_time:
            message = "there is no solution: every move leads to a dead end."
            return Result(Status.IMPOSSIBLE, message=message, stats=stats)
        for step in self._steps(puzzle, problem, attempt) if trace.wanted else ():
            trace.add(step)
        result = self._task.result(puzzle, problem.table(attempt.moves))
        if attempt.out_of_time:
            note = "the model ran out of time. Give it more with --timeout."
        elif result.solution and (fault := puzzle.fault(result.solution)):
            note = f"the model went wrong: {fault}"
        else:
            return replace(result, message=note, steps=trace.steps, stats=stats)
        return Result(
            Status.UNSOLVED, result.solution, message=note, steps=trace.steps, stats=stats
        )
