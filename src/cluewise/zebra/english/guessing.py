"""Which reading of a logic grid's hard clues its setter meant.

A printed puzzle has exactly one solution. So a guess counts only if it leaves one, and no guess
that is about as likely leaves another. The result says how each such clue was read.
"""

import heapq
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from cluewise.core.errors import PuzzleError
from cluewise.core.wording import quoted
from cluewise.zebra.clues import Term
from cluewise.zebra.english.draft import Draft, Read
from cluewise.zebra.english.forks import DOUBTFUL, LIKELY
from cluewise.zebra.english.gist import gists
from cluewise.zebra.english.layout import Sentence
from cluewise.zebra.english.sorting import may_be_a_remark
from cluewise.zebra.english.writing import plainly
from cluewise.zebra.puzzle import Zebra

_MOST_GUESSED = 6  # clues of one riddle
_MOST_CHOICES = 100
_MOST_SECONDS = 10.0
_RIVALS = 2 * LIKELY  # a choice with up to this much more strain is about as likely


class _Guess(NamedTuple):
    strain: float
    read: Read


def guessed(drafts: Iterable[Draft]) -> Zebra | None:
    """The riddle, if there is a guess at each clue that the grammar refuses.

    Clues that it reads are left alone, or a riddle with a mistake in it might be "mended".
    """
    hopeful = [each for each in drafts if _may_guess(each) and 0 < _refused(each) <= _MOST_GUESSED]
    deadline = _deadline() if hopeful else 0
    for draft in sorted(hopeful, key=_refused):
        with suppress(PuzzleError, TimeoutError):
            options = [
                _guesses(draft, at, deadline) if read.fault else [_Guess(0, read)]
                for at, read in enumerate(draft.by_the_grammar)
            ]
            if all(options) and (puzzle := _meant(draft, _choices(options), deadline)):
                return puzzle
    return None


def _may_guess(draft: Draft) -> bool:
    """In a row of houses, an unknown word may tell of places. A rewording must be plain."""
    return draft.scene.free and not draft.rewordings


# The search is loaded late: it is compiled, and reading a row of houses has no need of it.
def _deadline() -> float:
    from cluewise.zebra.deduction import warm_up

    warm_up(deduction=False)
    return time.monotonic() + _MOST_SECONDS


def _sole_solutions(puzzle: Zebra, deadline: float) -> list[dict[Term, int]]:
    from cluewise.zebra.verdict import sole_solutions

    return sole_solutions(puzzle, deadline)


def _refused(draft: Draft) -> int:
    return sum(bool(read.fault) for read in draft.by_the_grammar)


def _guesses(draft: Draft, at: int, deadline: float) -> list[_Guess]:
    if time.monotonic() > deadline:
        raise TimeoutError
    sentence = draft.clues[at]
    assert isinstance(sentence, Sentence)
    blank, label = draft.read_as([]), sentence.label or str(at + 1)
    guesses = [
        _Guess(
            strain,
            Read(
                [({}, replace(clue, text=sentence.text, label=sentence.label))],
                [f"clue {label} to mean {quoted(plainly(blank, clue), 400)}"],
            ),
        )
        for strain, clue in gists(sentence.text, draft.lexicon, draft.scene)
    ]
    if may_be_a_remark(sentence, draft.clues, draft.lexicon):
        guesses.append(_Guess(DOUBTFUL, Read.as_remark(sentence)))
    return sorted(guesses, key=itemgetter(0))


def _meant(
    draft: Draft, choices: Iterable[tuple[float, list[Read]]], deadline: float
) -> Zebra | None:
    taken, limit = None, DOUBTFUL
    solutions: list[dict[Term, int]] = []
    for strain, reads in choices:
        if strain > limit:
            break
        puzzle = draft.read_as(reads)
        solutions += [each for each in _sole_solutions(puzzle, deadline) if each not in solutions]
        if solutions[1:]:
            return None
        if solutions and not taken:
            taken, limit = puzzle, strain + _RIVALS
    return taken


def _choices(options: Sequence[Sequence[_Guess]]) -> Iterator[tuple[float, list[Read]]]:
    """A guess for each clue, with how much more strained they are than the first choice."""
    pending = [(0.0, (0,) * len(options), 0)]
    for _ in range(_MOST_CHOICES):
        if not pending:
            return
        strain, picks, start = heapq.heappop(pending)
        yield strain, [guesses[pick].read for guesses, pick in zip(options, picks, strict=True)]
        for at in range(start, len(options)):
            if (pick := picks[at] + 1) < len(options[at]):
                more = options[at][pick].strain - options[at][pick - 1].strain
                heapq.heappush(pending, (strain + more, (*picks[:at], pick, *picks[at + 1 :]), at))
