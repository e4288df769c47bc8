"""A grid of digits as people write it: a file's answer key, or a player's progress."""

import re

from cluewise.core.errors import PuzzleError
from cluewise.core.progress import BLANKS, rows_of
from cluewise.core.wording import counted
from cluewise.kenken.puzzle import DIGITS, EMPTY, cell_name

_JSON_BLANK = re.compile(r'null|None|""')
_BETWEEN_CELLS = re.compile(r"""[\s+\[\](){}"']|-{2,}""")
_BLANKS = str.maketrans(dict.fromkeys(BLANKS, EMPTY))


def read_grid(text: str, size: int) -> str:
    """One symbol for each cell, row by row, with `.` for an empty one."""
    lines = rows_of(_JSON_BLANK.sub(EMPTY, text), size)
    joined = ("".join(_BETWEEN_CELLS.sub("", field) for field in line) for line in lines)
    rows = [row.translate(_BLANKS) for row in joined if row]
    if re.search(r"([,;\t])\1", text) and len("".join(rows)) != size * size:
        raise PuzzleError(f"a spreadsheet must hold just the grid: {size} rows of {size} digits.")
    for number, row in enumerate(rows if len(rows) == size else (), 1):
        if len(row) != size:
            raise PuzzleError(
                f"row {number} has {counted(len(row), 'cell')}, not {size}. Put . for an empty one."
            )
    if len(grid := "".join(rows)) != size * size:
        raise PuzzleError(
            f"it has {len(grid):,} cells, and a {size}×{size} grid has {size * size}. "
            "Put . for an empty one."
        )
    if rest := grid.lstrip(EMPTY + DIGITS[:size]):
        raise PuzzleError(
            f"{cell_name(len(grid) - len(rest), size)} holds {rest[0]!r}, but this grid takes "
            f"1 to {size}, with . or 0 for an empty cell."
        )
    return grid
