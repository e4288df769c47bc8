"""A player's entries and pencil marks in a grid of digits, and the slips in them."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cluewise.core.errors import PuzzleError
from cluewise.core.hint import Hint
from cluewise.core.result import Status, Step
from cluewise.core.wording import counted, listed, quoted

BLANKS = "._0?*xX·-"  # what people put in an empty cell

_EMPTY = "."
_SYMBOLS = "123456789ABCDEFG"
_BORDER = re.compile(r"^\s*(?:#|//|```)|^(?=.*(?:---|===|[─━═]))\W*$")  # or a comment
_FIELD = re.compile(r"\{[^{}\n]*\}|\([^()\n]*\)|[^\s|!;,/\u2500-\u257f]+")
_BLANK = re.compile(rf"[{re.escape(BLANKS)}]|\{{\s*\}}")
_HIGHLIGHT = str.maketrans("", "", "{}() ,*-")  # forums mark a pattern's cells with * and -


class Progress(NamedTuple):
    entries: str  # a symbol for each cell, or `.`
    marks: tuple[str, ...] = ()  # each cell's candidates, or "" where the player has noted none


def pencilled(text: str, size: int) -> Progress | None:
    """None if `text` is not a grid of pencil marks."""
    rows = rows_of(text, size)
    fields = [field for row in rows for field in row]
    noted = [field for field in fields if is_marks(field, size)]
    # Digits run together in threes, or a date above the grid, are not marks.
    if len(fields) != size * size and (len(noted) < 3 or 4 * len(fields) <= 3 * size * size):
        return None
    if not noted:
        return None
    _check_shape(rows, size)
    numbers = size > 9 and all(field[0] in "{(" for field in noted)
    cells = [_cell(field, cell, size, numbers) for cell, field in enumerate(fields)]
    return Progress("".join(entry for entry, _ in cells), tuple(marks for _, marks in cells))


def unframed(line: str) -> str:
    """Less the bars at its two ends."""
    return re.sub(r"^ *\|(.*)\| *$", r"\1", line)


def rows_of(text: str, size: int) -> list[list[str]]:
    """What stands in each cell, line by line, without titles and borders."""
    lines = unicodedata.normalize("NFKC", text).splitlines()
    lines = [line for line in lines if line.strip(" ") and not _is_trimming(line, size)]
    text = "\n".join(lines)
    slots = "".join(f"[.0{symbol}]" for symbol in _SYMBOLS[:size])  # one for each candidate
    if re.fullmatch(rf"\s*(?:{slots}){{{size * size}}}\s*", text):
        return [[re.sub("[.0]", "", cell) or _EMPTY for cell in re.findall(slots, text)]]
    if len(lines) == size and len(text) < csv.field_size_limit():
        bare = [*map(unframed, lines)]
        for delimiter in "\t;,|":
            table = list(csv.reader(bare, delimiter=delimiter, skipinitialspace=True))
            if [len(row) for row in table] == [size] * size:
                return [[field.strip() or _EMPTY for field in row] for row in table]
    return list(filter(None, map(_FIELD.findall, lines)))


def is_marks(field: str, size: int) -> bool:
    """Several different digits, or any in brackets."""
    digits = _digits(field, size)
    return bool(digits) and (field[0] in "{(" or (len(digits) > 1 and not _number(field, size)))


def wrong_entry(cell: int, size: int, entry: str, why: str, because: Sequence[str]) -> Hint:
    name = _name(cell, size)
    text = f"The {entry} in {name} is wrong: {why}. Rub it out."
    step = Step("wrong entry", text, because, clear=[name])
    nudge = f"Check your entries in row {cell // size + 1}."
    return Hint(Status.SOLVED, [step], nudge, f"The entry in {name} is wrong.")


def wrong_marks(marks: Sequence[str], solution: str, size: int) -> Hint | None:
    """For the first cell whose marks lack its true digit."""
    for cell, (noted, true) in enumerate(zip(marks, solution, strict=False)):
        if noted and true not in noted:
            name = _name(cell, size)
            text = (
                f"You have {listed(noted)} pencilled in {name}, but nothing rules out {true} "
                "there. Pencil it back in."
            )
            step = Step("wrong marks", text, [name], detail={"restore": {name: [true]}})
            nudge = f"Check your pencil marks in row {cell // size + 1}."
            return Hint(Status.SOLVED, [step], nudge, f"A candidate is missing from {name}.")
    return None


def _is_trimming(line: str, size: int) -> bool:
    """A border or a title. A row with a word in one cell is kept, for the error to name."""
    title = re.search("[H-Wh-w]", line) and len(re.findall("[0-9]+", line)) < max(size - 1, 3)
    return bool(title or _BORDER.search(line))


def _check_shape(rows: list[list[str]], size: int) -> None:
    if (count := sum(map(len, rows))) == size * size and len(rows) != size:
        return
    rule = f"A grid of pencil marks has {size} rows of {size} cells, with . for an unmarked one."
    if len(rows) != size:
        raise PuzzleError(f"it has {count:,} cells on {counted(len(rows), 'line')}. {rule}")
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise PuzzleError(f"row {number} has {counted(len(row), 'cell')}. {rule}")


def _cell(field: str, cell: int, size: int, numbers: bool) -> tuple[str, str]:
    """Its entry and its marks. With `numbers`, a bare 12 is twelve."""
    if _BLANK.fullmatch(field):
        return _EMPTY, ""
    if numbers and _number(field, size):
        return _SYMBOLS[int(field) - 1], ""
    if not (digits := _digits(field, size)):
        raise PuzzleError(
            f"{_name(cell, size)} holds {quoted(field)}. In a grid of pencil marks, a cell holds "
            f"different digits from 1 to {_SYMBOLS[size - 1]}."
        )
    return (digits, "") if len(digits) == 1 and field[0] not in "{(" else (_EMPTY, digits)


def _digits(field: str, size: int) -> str:
    """In order, or "" unless they are all different and all the grid's own."""
    digits = field.translate(_HIGHLIGHT).upper()
    sound = set(digits) <= set(_SYMBOLS[:size]) and len(set(digits)) == len(digits)
    return "".join(sorted(digits)) if sound else ""


def _number(field: str, size: int) -> bool:
    return field in map(str, range(10, size + 1))


def _name(cell: int, size: int) -> str:
    return f"r{cell // size + 1}c{cell % size + 1}"
