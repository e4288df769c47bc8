"""Reads the grid that a player has so far."""

import re
from dataclasses import replace

from cluewise.core.document import Document, parse_json
from cluewise.core.errors import CluewiseError, PuzzleError
from cluewise.core.progress import unframed
from cluewise.crossword import reading
from cluewise.crossword.assembly import check_rows, written
from cluewise.crossword.puzzle import BLOCK, Crossword, Rows, reference

_SQUARE = re.compile(r"\[(\w+)\]|(\S)")  # a rebus is typed as [HEART]
_EMPTY = {"", BLOCK, *"._?-0*·■█□"}  # or a block


def with_progress(puzzle: Crossword, progress: str) -> Crossword:
    """`progress` takes the place of the entries that the puzzle's file had."""
    try:
        rows = _rows(progress, puzzle)
        check_rows(rows, puzzle.width, puzzle.height, "grid")
        rows = [["" if mark in _EMPTY else written(mark) for mark in row] for row in rows]
    except PuzzleError as error:
        raise CluewiseError(f"--progress: {error}") from error
    grid = [list(row) for row in puzzle.grid]
    for r, row in enumerate(rows):
        for c, entry in enumerate(row):
            square = grid[r][c]
            if entry and (square.block or square.prefilled not in ("", entry)):
                raise CluewiseError(
                    f"the player's grid has {entry} in {reference((r, c))}, where the puzzle has "
                    f"{square.prefilled or 'a block'}. Is it the same puzzle?"
                )
            grid[r][c] = square._replace(entry=entry)
    return replace(puzzle, grid=tuple(map(tuple, grid)))


def _rows(text: str, puzzle: Crossword) -> Rows:
    if "ACROSS&DOWN" in text:
        raise PuzzleError("a .puz file holds its own entries, so pass it as the puzzle.")
    document = Document("--progress", [text.strip().encode(errors="replace")])
    if reading.recognises(document):
        saved, _ = reading.read_one(document)
        if _outline(saved) != _outline(puzzle):
            raise PuzzleError("its blocks lie elsewhere. Is it the same puzzle?")
        return [[square.entry for square in row] for row in saved.grid]
    if re.match(r'\s*\[\s*["\[]', text):
        rows = parse_json(text)
        if not all(isinstance(row, list | str) for row in rows):
            raise PuzzleError("each row must be a string, or a list of squares.")
        return [[str(mark or "").strip() for mark in row] for row in rows]
    text, width = text.replace("…", "..."), puzzle.width
    rows = _table(text, width) or [
        [rebus or mark for rebus, mark in _SQUARE.findall(line)]
        for line in re.split(r"[\n/|]", text)
        if line.strip()
    ]
    if len(rows) == 1:
        return [rows[0][start : start + width] for start in range(0, len(rows[0]), width)]
    titles = rows[: -puzzle.height]
    return rows[len(titles) :] if all(len(row) != width for row in titles) else rows


def _table(text: str, width: int) -> Rows | None:
    """A spreadsheet's rows, or squares between bars, where an empty square may be left blank."""
    lines = [*map(unframed, text.splitlines())]
    for delimiter in "\t,;|":
        rows = [line.split(delimiter) for line in lines if delimiter in line]
        if len(rows) > 1 and any(len(row) == width for row in rows):
            return [[field.strip(' "[]') for field in row] for row in rows]
    return None


def _outline(puzzle: Crossword) -> list[list[bool]]:
    return [[square.block for square in row] for row in puzzle.grid]
