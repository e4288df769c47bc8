"""The next thing for a player to see."""

from dataclasses import replace

from cluewise.core.document import Document
from cluewise.core.errors import CluewiseError, PuzzleError
from cluewise.core.hint import Hint, look_for, what_follows
from cluewise.core.method import Options
from cluewise.core.progress import Progress, pencilled, wrong_entry, wrong_marks
from cluewise.core.puzzle import Unreadable
from cluewise.core.result import Status
from cluewise.sudoku import ladder, reading
from cluewise.sudoku.board import Board
from cluewise.sudoku.grid import Grid, layout, to_grid
from cluewise.sudoku.puzzle import EMPTY, SYMBOLS, Sudoku, cell_name
from cluewise.sudoku.trials import trial
from cluewise.sudoku.trimming import singles, trimmed
from cluewise.sudoku.tutor import Lesson, needed_for_last, teach
from cluewise.sudoku.verdict import verdict

# How many chains a hint may search for before it turns to a trial. A count and not a time, so
# that a position always gets the same hint. The wider searches count for more.
_PATIENCE = 96
_EFFORT = {
    **dict.fromkeys(["X-chain", "XY-chain", "alternating chain"], 1),
    "grouped chain": 2,
    **dict.fromkeys(["ALS-XZ", "ALS chain"], 6),
    "X-wing chain": 9,
    "AALS chain": 18,
    "forcing chain": 20,
}


def hint(puzzle: Sudoku, progress: str | None, slot: str | None) -> Hint:
    if slot is not None:
        raise CluewiseError("--slot is for crosswords.")
    if progress is not None:
        entries, marks = _progress(progress, puzzle.size)
        puzzle = replace(puzzle, entries=entries, marks=marks)
    proof = verdict(puzzle, Options().deadline())
    if proof.status is not Status.SOLVED:
        return Hint(proof.status, message=proof.message)
    solution, played = str(proof.solution), _played(puzzle)
    marks = tuple(
        noted * (symbol == EMPTY) for noted, symbol in zip(puzzle.marks, played, strict=False)
    )
    if slip := _wrong_entry(played, solution, puzzle.size) or wrong_marks(
        marks, solution, puzzle.size
    ):
        return slip
    if EMPTY not in played:
        return Hint(Status.SOLVED, message="the grid is full, and right.")
    board = Board.of(to_grid(played))
    for cell, noted in enumerate(marks):
        for digit in board.digits(cell) if noted else ():
            if SYMBOLS[digit] not in noted:
                board.strike(cell, digit)
    lessons = _to_a_placement(board, to_grid(solution))
    steps, where = [lesson.step for lesson in lessons], lessons[0].where
    idea = f"{look_for(steps[0].rule, where)}: {ladder.TECHNIQUES[steps[0].rule].idea}."
    return Hint(Status.SOLVED, steps, f"Look at {where}.", idea + what_follows(steps))


def _to_a_placement(board: Board, solution: Grid) -> list[Lesson]:
    """Strike candidates until there is a single. Take the one that is easiest to see."""
    start, lessons = board.copy(), list[Lesson]()
    patience = _PATIENCE if board.size <= 9 else _PATIENCE // 4
    while not (found_singles := singles(board)):
        found = ladder.easiest(board) if patience > 0 else None
        if found is None:
            lessons += _trials(board, solution)
            continue
        lessons.append(teach(found, board))
        patience -= _EFFORT.get(lessons[-1].step.rule, 0)
    ways = (needed_for_last([*lessons, teach(single, board.copy())]) for single in found_singles)
    return trimmed(min(ways, key=lambda way: (len(way), len(way[-1].step.because))), start)


def _trials(board: Board, solution: Grid) -> list[Lesson]:
    """All in one cell, so that a placement soon follows."""
    lessons = [trial(board, solution)]
    ((cell, _),) = lessons[0].removes
    while not singles(board):
        lessons.append(trial(board, solution, cell))
    return lessons


def _progress(text: str, size: int) -> Progress:
    try:
        if marked := pencilled(text, size):
            return marked
        grids = [grid for grid, _ in reading.read(Document("--progress", [text.encode()]))]
    except PuzzleError as error:
        raise CluewiseError(f"--progress: {error}") from error
    match grids:
        case [Sudoku() as grid] if grid.size == size:
            return Progress(_played(grid), grid.marks)
        case [Unreadable(message=message), *_]:
            raise CluewiseError(f"--progress: {message}")
    raise CluewiseError(f"--progress must be one {size}×{size} grid, or its file.")


def _played(puzzle: Sudoku) -> str:
    """The givens and the entries together."""
    pairs = list(zip(puzzle.givens, puzzle.entries or puzzle.givens, strict=True))
    for cell, (given, entry) in enumerate(pairs):
        if EMPTY not in (given, entry) and given != entry:
            raise CluewiseError(
                f"the player's grid has {entry} in {cell_name(cell, puzzle.size)}, where the "
                f"puzzle gives {given}. Is it the same puzzle?"
            )
    return "".join(entry if given == EMPTY else given for given, entry in pairs)


def _wrong_entry(played: str, solution: str, size: int) -> Hint | None:
    for cell, entry in enumerate(played):
        if entry not in (EMPTY, solution[cell]):
            twins = [cell_name(p, size) for p in layout(size).peers[cell] if played[p] == entry]
            why = f"it clashes with {twins[0]}" if twins else "the puzzle has no solution with it"
            return wrong_entry(cell, size, entry, why, twins[:1])
    return None
