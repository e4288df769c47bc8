"""Tells what one line of text is: a whole puzzle, a grid's row, a heading, or nothing."""

import csv
import re
from dataclasses import dataclass
from typing import TypeAlias

from cluewise.core.progress import BLANKS
from cluewise.sudoku.formats.cells import (
    PUZZLE_NAMES,
    RATING_NAMES,
    SOLUTION_NAMES,
    field_symbol,
)
from cluewise.sudoku.puzzle import CELL_COUNTS, SIZES

_BLANK = re.escape(BLANKS)
_BARS = "|!│┃║"
_PLAIN_PUZZLE = re.compile(r"[.0-9]{81}")
_RUN = re.compile(r"""[^\s,;:|/="'#]+""")
_CELL = re.compile(f"[1-9…{_BLANK}]")
_CELL_16 = re.compile(f"[1-9A-Ga-g…{_BLANK}]")
_BORDER = re.compile(rf"[\s{_BARS}+*=~:.,'`\\/\-\u2500-\u257f]+")
_DECORATION = re.compile(rf"""[\s{_BARS}:/+,;\[\](){{}}"'\u2500-\u257f]+""")
_DATE = re.compile(r"[0-9]{4}([-/])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/])[0-9]{1,2}\2[0-9]{2,4}")
_SPREADSHEET_NUMBER = re.compile(r"[0-9][.,][0-9]+[eE]\+?[0-9]{2,3}")
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A).*")  # but not a spreadsheet's #REF!
_NARROW = str.maketrans("０１２３４５６７８９", "0123456789")
_LONGEST_ROW = 20


@dataclass(frozen=True)
class Whole:
    """A puzzle on one line."""

    cells: str
    solution: str = ""
    rating: str | None = None
    count: int | None = None  # of solutions, where the line says


@dataclass(frozen=True)
class Row:
    cells: str
    tabular: bool = False  # from a spreadsheet, where an empty row or column may be only a margin
    boxes: tuple[int, ...] = ()  # the cells between each pair of bars
    stray: str = ""  # a field that is no cell, which may make this a title instead


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Damaged:
    message: str


@dataclass(frozen=True)
class Columns:
    """The header of a table with a puzzle in each row."""

    delimiter: str
    puzzle: int
    solution: int | None
    rating: int | None


# An empty `Heading` is a blank line; None is a border or a comment.
Line: TypeAlias = Whole | Row | Heading | Damaged | Columns | None


def classify(line: str, columns: Columns | None = None) -> Line:
    if _PLAIN_PUZZLE.fullmatch(line):
        return Whole(line)
    line = line.translate(_NARROW)
    if line.lstrip().startswith(("#", "//", "%")):
        return None if columns else _header(line.lstrip("#/% "))
    if columns and (whole := _table_row(line, columns)):
        return whole
    return _whole(line) or _header(line) or _row(_COMMENT.sub("", line))


def _header(line: str) -> Columns | None:
    for delimiter in ",;\t|":
        names = [name.strip().lower() for name in _fields(line, delimiter)]
        puzzle, solution, rating = (
            next((names.index(name) for name in wanted if name in names), None)
            for wanted in (PUZZLE_NAMES, SOLUTION_NAMES, RATING_NAMES)
        )
        if puzzle is not None and sum(map(bool, names)) > 1:
            return Columns(delimiter, puzzle, solution, rating)
    return None


def _fields(line: str, delimiter: str) -> list[str]:
    if '"' not in line or len(line) > csv.field_size_limit():
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _table_row(line: str, columns: Columns) -> Whole | Damaged | None:
    fields = dict(enumerate(_fields(line, columns.delimiter)))
    cells, solution, rating = (
        "" if column is None else fields.get(column, "").strip(" \t\xa0'=\"")
        for column in (columns.puzzle, columns.solution, columns.rating)
    )
    if len(cells) < min(CELL_COUNTS) // 2 or not _mostly_cells(cells):
        return None
    return _spoilt(cells) or Whole("".join(cells.split()), solution, rating or None)


def _whole(line: str) -> Whole | Damaged | None:
    """The line's long run of cells, whatever labels and ratings stand around it."""
    runs = _RUN.findall(line)
    grids = [run for run in runs if len(run) > _LONGEST_ROW and _mostly_cells(run)]
    if not grids:
        return next(filter(None, map(_spoilt, runs)), None)
    if len(grids) == 1 and _BORDER.fullmatch(line) and line.strip(". \t"):
        return None
    grids.sort(key=lambda run: (len(run) not in CELL_COUNTS, -len(run), not set(run) & set(BLANKS)))
    after = line.partition(grids[0])[2]
    count = re.match(r":([0-9]{1,9})(:|\s*$)", after)
    rating = re.match(r"[\s,;#]+(?:ED=|SER?[= ])?([0-9]{1,2}\.[0-9]+)(?![0-9.])", after)
    return Whole(
        grids[0],
        grids[1] if len(grids) > 1 else "",
        rating[1] if rating else None,
        int(count[1]) if count else None,
    )


def _spoilt(run: str) -> Damaged | None:
    if not _SPREADSHEET_NUMBER.fullmatch(run):
        return None
    return Damaged(
        f"a spreadsheet has turned this puzzle into the number {run}, and its digits are lost. "
        "Format the column as text, and save it from the original again."
    )


def _mostly_cells(run: str) -> bool:
    """Enough so that a typing slip gets an error, and is not passed over as a title."""
    pattern = _CELL_16 if len(run) > 200 or 15 <= len(run) <= 17 else _CELL
    return 4 * len(pattern.findall(run)) >= 3 * len(run)


def _row(line: str) -> Line:
    if not line.strip(" \xa0\x1a\f"):
        return Heading("")
    dashes_for_blanks = re.fullmatch(rf"[\s{_BARS},;]*(-[\s{_BARS},;]+){{3,}}-?", line)
    if (
        _BORDER.fullmatch(line)
        and re.search("[-=~+\u2500\u2501\u2550]", line)
        and not dashes_for_blanks
    ):
        return Row(line.strip()) if line.strip() in ("-" * size for size in SIZES) else None
    if _DATE.fullmatch(line.strip(" \t,;")):
        return Heading(line)
    row = _delimited(line) or _spaces_for_blanks(line) or _written_out(line)
    if row and len(row.cells) > _LONGEST_ROW:
        return Whole(row.cells) if row.cells.strip("_") else Heading("")
    return row or Heading(line.strip(" \t,;"))


def _delimited(line: str) -> Row | None:
    """One field for each cell, as a spreadsheet or a Markdown table has it."""
    barred = re.sub(f"[{_BARS}]", "|", line).strip()
    if barred.startswith("|") and barred.endswith("|"):
        barred = barred[1:-1]
    for text, delimiter in ((line, "\t"), (line, ","), (line, ";"), (barred, "|")):
        symbols = [field_symbol(field) for field in text.split(delimiter)]
        if len(symbols) >= min(SIZES) and None not in symbols:
            cells = "".join(filter(None, symbols))
            if _mostly_cells(cells):
                return Row(cells, tabular=True)
        elif len(symbols) in SIZES and symbols.count(None) == 1:
            stray = text.split(delimiter)[symbols.index(None)]
            return Row("".join(symbol or "_" for symbol in symbols), True, stray=stray.strip())
    return None


def _spaces_for_blanks(line: str) -> Row | None:
    """`| 5 3   |   7   |       |`"""
    first, *boxes = re.split(f"[{_BARS}]", line.strip())
    if first or len(boxes) < 3 or boxes.pop():
        return None
    if len(set(map(len, boxes))) > 1 or not all(re.fullmatch(r"( .){2,4} ", box) for box in boxes):
        return None
    cells = "".join(box[1::2] for box in boxes).replace(" ", "_")
    return Row(cells, boxes=tuple(len(box) // 2 for box in boxes)) if _mostly_cells(cells) else None


def _written_out(line: str) -> Row | None:
    words = _DECORATION.sub(" ", line).split()
    numbers = [field_symbol(word) for word in words] if len(words) in (16, 256) else [None]
    cells = "".join(words if None in numbers else filter(None, numbers)).replace("…", "...")
    if len(cells) < min(SIZES) - 1 or not _mostly_cells(cells):
        return None
    boxes = (len("".join(box.split())) for box in re.split(f"[{_BARS}]", line))
    return Row(cells, boxes=tuple(filter(None, boxes)))
