"""The paper's measures of a model, on solved examples."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import torch

from cluewise.core.parallel import by_group
from cluewise.core.tally import Tally
from cluewise.transformer.beam import Attempt, beam_search, next_scores
from cluewise.transformer.causal import CausalModel
from cluewise.transformer.problem import COLUMN, OPEN, ROW, VALUE, Example

BATCH = 64
_BATCH_ON_A_GPU = 256  # the paper's model then caches 2.3 GB


def batch_for(model: CausalModel) -> int:
    return BATCH if model.device.type == "cpu" else _BATCH_ON_A_GPU


def decode(
    model: CausalModel, examples: Sequence[Example], width: int = 1, bar_filled: bool = True
) -> list[Attempt]:
    problems = [example.problem for example in examples]
    search = partial(beam_search, model, width=width, bar_filled=bar_filled)
    return by_group(problems, lambda problem: problem.shape, search, batch_for(model))


def at_widths(
    model: CausalModel, examples: Sequence[Example], widths: Sequence[int], bar_filled: bool = True
) -> dict[int, list[Attempt]]:
    """Where the widest search never kept a second beam, a narrower one would go the same way."""
    widest = decode(model, examples, max(widths), bar_filled)
    branched = [i for i, a in enumerate(widest) if a.passes > len(a.moves) * model.passes_per_move]
    attempts = {width: list(widest) for width in widths}
    for width in sorted(widths)[:-1]:
        again = decode(model, [examples[i] for i in branched], width, bar_filled)
        for index, attempt in zip(branched, again, strict=True):
            attempts[width][index] = attempt
    return attempts


@dataclass
class Accuracy:
    cells: Tally = field(default_factory=Tally)
    puzzles: Tally = field(default_factory=Tally)

    @classmethod
    def of(cls, examples: Sequence[Example], attempts: Sequence[Attempt]) -> "Accuracy":
        accuracy = cls()
        for example, attempt in zip(examples, attempts, strict=True):
            problem = example.problem
            right = (problem.table(attempt.moves) == example.solution)[problem.table() == OPEN]
            accuracy.cells.add(int(right.sum()), len(right))
            accuracy.puzzles.add(int(right.all()))
        return accuracy


def hinted_accuracy(model: CausalModel, examples: Sequence[Example]) -> Tally:
    """The solver names each cell, the model its value, and the true value enters the prefix."""
    problems, tally = [example.problem for example in examples], Tally()
    marks = by_group(examples, lambda e: e.problem.shape, partial(_hinted, model), batch_for(model))
    for right, problem in zip(marks, problems, strict=True):
        tally.add(right, problem.blanks)
    return tally


@torch.inference_mode()
def _hinted(model: CausalModel, examples: Sequence[Example]) -> list[int]:
    cursor, shape = model.cursor([e.problem for e in examples]), examples[0].problem.shape
    live, right = list(range(len(examples))), np.zeros(len(examples), int)
    for turn in range(max(len(example.moves) for example in examples)):
        going = [row for row, index in enumerate(live) if turn < len(examples[index].moves)]
        if len(going) < len(live):
            cursor.select(torch.tensor(going, device=model.device))
            live = [live[row] for row in going]
        with model.device:
            moves = torch.tensor([examples[index].moves[turn].tolist() for index in live])
            allowed = torch.zeros(len(live), *shape, shape.values, dtype=torch.bool)
            allowed[torch.arange(len(live)), moves[:, ROW], moves[:, COLUMN]] = True
        for part in (ROW, COLUMN, VALUE):
            guesses = next_scores(cursor, allowed, moves, part).argmax(1)
            cursor.push(moves[:, part])
        right[live] += (guesses == moves[:, VALUE]).cpu().numpy()
    return list(right.tolist())
