"""How one cell, or a run of cells, is written."""

import re
from collections.abc import Iterable

from cluewise.core.errors import PuzzleError
from cluewise.core.progress import BLANKS
from cluewise.core.puzzle import Key, Keyed, Unreadable
from cluewise.core.wording import quoted
from cluewise.sudoku.puzzle import EMPTY, SYMBOLS, Sudoku

_TIDY = str.maketrans(dict.fromkeys(BLANKS, EMPTY) | {c.lower(): c for c in "ABCDEFG"})

# What the columns of a table, or the keys of an object, are called.
PUZZLE_NAMES = (
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "givens",
    "grid",
    "board",
    "sudoku",
)
SOLUTION_NAMES = ("solution", "solutions", "answer")
RATING_NAMES = ("rating", "difficulty")


def tidy(cells: str) -> str:
    """One character to a cell, in our own symbols. Others stay, for `Sudoku` to name."""
    # Phones and word processors turn three dots into one character.
    cells = cells.replace("…", "...")
    if len(cells) == 256 and "0" in cells and "." in cells:
        raise PuzzleError("the grid has both . and 0. If 0 is one of its digits, write it as G.")
    return cells.translate(_TIDY)


def field_symbol(field: str) -> str | None:
    """The one character for a table's field: `7`, `7.0`, `12`, `C` or nothing at all."""
    field = field.strip().strip("\"'").strip()
    if number := re.fullmatch(r"([0-9]{1,2})(\.0+)?", field):
        return f"0{SYMBOLS[1:]}"[int(number[1])] if int(number[1]) < len(SYMBOLS) else None
    return field or "_" if len(field) <= 1 else None


def joined(fields: Iterable[str]) -> str:
    symbols = []
    for field in fields:
        symbol = field_symbol(field)
        if symbol is None:
            raise PuzzleError(f"a cell holds {quoted(field)}, which is not a digit.")
        symbols.append(symbol)
    return "".join(symbols)


def keyed(source: str, cells: str, solution: str = "", rating: object = None) -> Keyed:
    """A puzzle from its cells as written, or an `Unreadable` that says what is wrong with them."""
    try:
        puzzle = Sudoku(tidy(cells), rating=_number(rating), source=source)
    except PuzzleError as error:
        return Unreadable(str(error), source=source), None
    return puzzle, key_for(puzzle, solution)


def key_for(puzzle: Sudoku, solution: str) -> Key | None:
    solution = solution.strip().upper()
    whole = len(solution) == len(puzzle.givens) and not solution.strip(SYMBOLS[1:])
    return Key(solution) if whole else None


def _number(rating: object) -> float | None:
    match = rating is not None and re.fullmatch(
        r"\d{1,9}([.,]\d+)?([eE][-+]?\d\d?)?", str(rating).strip()
    )
    return float(match[0].replace(",", ".")) if match else None
