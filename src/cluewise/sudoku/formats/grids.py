"""Gathers rows into grids. A grid with a row or cell too few never borrows from its neighbour."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cluewise.core.errors import PuzzleError
from cluewise.core.progress import BLANKS
from cluewise.core.wording import counted, quoted
from cluewise.sudoku.formats.lines import Row
from cluewise.sudoku.puzzle import BOX_SHAPES, SIZES

_WHOLE_GRIDS = 144  # rows: a multiple of every size, so that a long run can be cut here
_LABELS = ("123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP", "ABCDEFGHJ")


class Gathered(NamedTuple):
    line: int
    cells: str | PuzzleError


class Gatherer:
    """Blank lines may part a grid's bands, or one grid from the next, so count the rows."""

    def __init__(self) -> None:
        self._earlier: list[tuple[int, Row]] = []  # paragraphs too short to be a grid yet
        self._paragraph: list[tuple[int, Row]] = []

    def add(self, line: int, row: Row) -> Iterator[Gathered]:
        self._paragraph.append((line, row))
        if len(self._paragraph) == _WHOLE_GRIDS:
            yield from self.end_paragraph()

    @property
    def under_way(self) -> bool:
        """Whether a grid has begun, and lacks rows."""
        rows = [
            (line, row) for line, row in self._earlier + self._paragraph if row.cells.strip("_")
        ]
        return bool(rows) and len(rows) % _width(rows) > 0

    def end_paragraph(self) -> Iterator[Gathered]:
        paragraph, self._paragraph = self._paragraph, []
        rows = self._earlier + paragraph
        if self._earlier and len(rows) > _width(rows):
            yield from _grids(self._earlier)
            rows = paragraph
        self._earlier = rows
        if rows and len(rows) >= _width(rows):
            yield from self.end()

    def end(self) -> Iterator[Gathered]:
        if self._paragraph:
            yield from self.end_paragraph()
        rows, self._earlier = self._earlier, []
        yield from _grids(rows)


def _width(rows: Sequence[tuple[int, Row]]) -> int:
    return Counter(len(row.cells) for _, row in rows).most_common(1)[0][0]


def _grids(rows: list[tuple[int, Row]]) -> Iterator[Gathered]:
    if all(row.tabular and not row.cells.strip("_") for _, row in rows):
        return
    width = _width(rows)
    if width == 16 and not any(
        row.cells.strip(f"1234{BLANKS}") for _, row in rows if len(row.cells) == 16
    ):
        yield from (Gathered(line, row.cells) for line, row in rows)  # each line is a 4×4
        return
    many = width in SIZES and len(rows) % width == 0
    for start in range(0, len(rows), width) if many else [0]:
        grid = rows[start : start + width] if many else rows
        try:
            yield Gathered(grid[0][0], _cells(grid))
        except PuzzleError as error:
            yield Gathered(grid[0][0], error)


def _cells(rows: list[tuple[int, Row]]) -> str:
    rows = _without_rules(rows)
    width = _width(rows)
    if len(rows) == width + 1 and len(rows[0][1].cells) != width:
        rows = rows[1:]  # a title made of figures
    for line, row in rows:
        if row.stray:
            raise PuzzleError(f"line {line} holds {quoted(row.stray)}, which is not a digit.")
        if len(row.cells) != width and row.cells.strip("_") and not _is_labels(row.cells):
            raise PuzzleError(
                f"line {line} has {len(row.cells)} cells, and the grid's other rows have {width}."
            )
    table = _without_labels([row.cells if row.cells.strip("_") else "_" * width for _, row in rows])
    if all(row.tabular for _, row in rows):
        table = _without_margins(table)
    size = len(table[0])
    if size not in SIZES or any(len(cells) != size for cells in table):
        raise PuzzleError(f"the grid's rows have {size} cells, and a Sudoku's have 4, 6, 9 or 16.")
    if len(table) != size:
        raise PuzzleError(
            f"the grid has {counted(len(table), 'row')} of {size} cells, and needs {size}."
        )
    if size == 6 and all(row.boxes == (2, 2, 2) for _, row in rows):
        height, width = BOX_SHAPES[size]
        raise PuzzleError(
            f"a 6×6 Sudoku's boxes must be {height} rows by {width} columns. "
            "Write this one's columns as its rows."
        )
    return "".join(table)


def _without_rules(rows: list[tuple[int, Row]]) -> list[tuple[int, Row]]:
    """A line of dashes is an empty row only where the other rows use dashes for empty cells."""
    others = [(line, row) for line, row in rows if row.cells.strip("-")]
    if not others or (len(rows) in SIZES and any("-" in row.cells for _, row in others)):
        return rows
    return others


def _is_labels(cells: str) -> bool:
    return len(cells) >= min(SIZES) and cells.lstrip("_").upper() in (
        labels[:size] for labels in _LABELS for size in SIZES
    )


def _without_labels(table: list[str]) -> list[str]:
    """Drop a heading row of 1 2 3 …, and a like column, where the grid is whole without them."""
    if len(table) - 1 in SIZES and _is_labels(table[0]):
        table = table[1:]
    if len(table[0]) == len(table) + 1 and _is_labels("".join(cells[0] for cells in table)):
        table = [cells[1:] for cells in table]
    return table


def _without_margins(table: list[str]) -> list[str]:
    """Drop a sheet's empty rows and columns, where only one grid can be meant."""
    if len(table) == len(table[0]) in SIZES:
        return table
    for size in reversed(SIZES):
        rows = _fitted(table, size)
        columns = rows and _fitted(["".join(column) for column in zip(*rows, strict=False)], size)
        if columns:
            return ["".join(row) for row in zip(*columns, strict=True)]
    if any(not cells.strip("_") for cells in table) and len(table) > len(table[0]) in SIZES:
        raise PuzzleError(
            f"the sheet has {len(table)} rows, and it is unclear which of the empty ones belong "
            "to the grid. Delete the others, or put a 0 in each that does."
        )
    return table


def _fitted(lines: list[str], size: int) -> list[str] | None:
    used = [i for i, cells in enumerate(lines) if cells.strip("_")]
    if len(lines) == size:
        return lines
    if len(used) == size:
        return [lines[i] for i in used]
    if used and used[-1] - used[0] + 1 == size:
        return lines[used[0] : used[-1] + 1]
    return None
