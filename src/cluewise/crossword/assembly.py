"""From what a reader found in a file to a checked crossword and, apart from it, its key."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache

from cluewise.core.errors import PuzzleError
from cluewise.core.puzzle import Key, Keyed
from cluewise.core.wording import counted, quoted
from cluewise.crossword import puzzle as limits
from cluewise.crossword.enumeration import split_enumeration, word_lengths
from cluewise.crossword.numbering import run_from
from cluewise.crossword.puzzle import (
    ACROSS,
    BLOCK,
    DOWN,
    Crossword,
    Grid,
    Place,
    Rows,
    Slot,
    open_places,
    reference,
)

_POINTER = re.compile(r"see (\d+)[ -]?(?:(a)(?:c|cross)?|(d)(?:n|own)?)?\.?", re.I)
# "&21", ",4,9" or "/12 down" before a clue: the runs that its answer goes on into.
_ONWARD = re.compile(r"(?:(?:[,&/]|and) ?\d+(?: ?(?:across|down|ac|dn)\b|[ad]\b)?\.? ?)+", re.I)


@dataclass(frozen=True)
class Clue:
    """A clue as its file gives it. With no `squares`, it runs from the square with its number."""

    number: str
    direction: str
    text: str
    enumeration: str = ""
    squares: Sequence[Place] = ()
    continued: Sequence[tuple[str, str]] = ()  # the number and direction of each further run


@dataclass(frozen=True)
class About:
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    date: datetime.date | None = None


def check_size(width: int, height: int) -> None:
    """Readers call this before they make a grid of the size that a file claims."""
    if min(width, height) < 1:
        raise PuzzleError(f"the grid is {width}×{height}, so it has no squares.")
    if max(width, height) > limits.MAX_SIDE:
        side = limits.MAX_SIDE
        raise PuzzleError(f"the grid is {width}×{height}, over the limit of {side}×{side}.")


def check_rows(rows: Sequence[Sequence[object]], width: int, height: int, name: str) -> None:
    check_size(width, height)
    if len(rows) != height:
        raise PuzzleError(f"the {name} has {counted(len(rows), 'row')}, not {height}.")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            found = counted(len(row), "square")
            raise PuzzleError(f"row {number} of the {name} has {found}, not {width}.")


def direction_of(heading: str) -> str:
    """Across or Down for a heading that means one, and any other heading as it is."""
    name = heading.strip(" :").lower()
    if re.match("across|horizon|orizzontal|waagerecht", name):
        return ACROSS
    return DOWN if re.match("down|vertica|senkrecht", name) else heading.strip()


def written_in(grid: Grid, answers: Iterable[tuple[Sequence[Place], str]]) -> Rows | None:
    """None unless each answer fits its squares, and they agree where they cross."""
    rows = [[""] * len(row) for row in grid]
    for squares, answer in answers:
        if len(answer) != len(squares):
            return None
        for (row, column), letter in zip(squares, answer, strict=True):
            if rows[row][column] not in ("", letter):
                return None
            rows[row][column] = letter
    return rows


def assemble(grid: Grid, clues: Sequence[Clue], answers: Rows | None, about: About) -> Keyed:
    if not clues:
        raise PuzzleError("it has no clues.")
    if len(clues) > limits.MAX_SLOTS:
        raise PuzzleError(f"it has {len(clues):,} clues, over the limit of {limits.MAX_SLOTS:,}.")
    starts = {s.number: (r, c) for r, row in enumerate(grid) for c, s in enumerate(row) if s.number}
    slots = _linked([_slot(grid, starts, clue) for clue in clues])
    for slot in slots:
        _check_slot(grid, slot)
    squares = tuple(
        tuple(
            s._replace(prefilled=written(s.prefilled), entry=written(s.entry))
            if s.prefilled or s.entry
            else s
            for s in row
        )
        for row in grid
    )
    title, author, rights, notes = map(_encodable, astuple(about)[:4])
    slots = list(map(_enumerated, slots))
    puzzle = Crossword(squares, tuple(slots), title, author, rights, notes, about.date)
    return puzzle, _key(grid, answers) if answers else None


def _slot(grid: Grid, starts: dict[str, Place], clue: Clue) -> Slot:
    text = " ".join(_encodable(clue.text).split())
    slot = Slot(clue.number, clue.direction, (), text, clue.enumeration)
    if len(slot.clue) > limits.MAX_CLUE_CHARS:
        limit = f"{limits.MAX_CLUE_CHARS:,} characters"
        raise PuzzleError(f"clue {quoted(slot.name)} is over the limit of {limit}.")
    squares = list(clue.squares)
    first = [] if squares else [(slot.number, slot.direction)]
    for number, direction in [*first, *clue.continued]:
        if direction not in (ACROSS, DOWN):
            raise PuzzleError(f"clue {quoted(slot.name)} doesn't say which squares it fills.")
        if number not in starts:
            raise PuzzleError(
                f"clue {quoted(slot.name)} needs a square numbered {quoted(number)}, "
                "and the grid has none."
            )
        # A trick puzzle may number a block, and count it as a part of the answer.
        run = [(r, c) for r, c in run_from(grid, starts[number], direction) if not grid[r][c].block]
        if not set(run) <= set(clue.squares):
            squares += run
    return Slot(slot.number, slot.direction, tuple(squares), text, slot.enumeration)


def _check_slot(grid: Grid, slot: Slot) -> None:
    name = f"clue {quoted(slot.name)}"
    if not 0 < len(slot.squares) <= limits.MAX_SLOT_SQUARES:
        size = counted(len(slot.squares), "square")
        raise PuzzleError(f"{name} has {size}; a slot has 1 to {limits.MAX_SLOT_SQUARES}.")
    for row, column in slot.squares:
        if not (0 <= row < len(grid) and 0 <= column < len(grid[0])):
            raise PuzzleError(f"{name} runs off the grid.")
        if grid[row][column].block:
            raise PuzzleError(f"{name} runs through the block at {reference((row, column))}.")


def _linked(slots: list[Slot]) -> list[Slot]:
    """Fold each "See 5" into the clue whose answer goes on there."""
    pointers = {slot: _POINTER.fullmatch(split_enumeration(slot.clue)[0]) for slot in slots}
    empty = [slot for slot, pointer in pointers.items() if pointer or not slot.clue]
    if not empty:
        return slots
    heads = {
        head: _joined(head, [s for s in empty if _points_at(pointers[s], head)])
        for head in slots
        if head.clue and not pointers[head]
    }
    steps = {step for head in heads.values() for step in _steps(head)}
    folded = {slot for slot in empty if _steps(slot) and _steps(slot) <= steps}
    return [heads.get(slot, slot) for slot in slots if slot not in folded]


def _steps(slot: Slot) -> set[tuple[Place, Place]]:
    return set(zip(slot.squares, slot.squares[1:], strict=False))


def _points_at(pointer: re.Match[str] | None, head: Slot) -> bool:
    if pointer is None or pointer[1] != head.number:
        return False
    return head.direction != (DOWN if pointer[2] else ACROSS if pointer[3] else None)


def _joined(head: Slot, parts: list[Slot]) -> Slot:
    """Only an enumeration tells more of an answer from a mere cross-reference."""
    text, enumeration = split_enumeration(head.clue)
    total = sum(word_lengths(head.enumeration or enumeration))
    if not parts or total != sum(len(slot.squares) for slot in (head, *parts)):
        return head
    clue = head.clue
    if onward := _ONWARD.match(text):
        order = re.findall(r"\d+", onward[0])
        if sorted(order) != sorted(part.number for part in parts):
            return head
        parts = sorted(parts, key=lambda part: order.index(part.number))
        clue = clue[onward.end() :]
    elif len(parts) > 1:
        return head  # nothing says which comes first
    return replace(head, clue=clue, squares=tuple(p for s in (head, *parts) for p in s.squares))


def _enumerated(slot: Slot) -> Slot:
    """A number in brackets that doesn't count the squares is a part of the clue."""
    text, enumeration = split_enumeration(slot.clue)
    if enumeration and sum(word_lengths(enumeration)) == len(slot.squares):
        return replace(slot, clue=text, enumeration=enumeration)
    return slot


@lru_cache(maxsize=1 << 8)  # nearly every square holds one of 26 letters
def written(text: str) -> str:
    if len(text) > limits.MAX_SQUARE_CHARS:
        limit = f"{limits.MAX_SQUARE_CHARS} letters"
        raise PuzzleError(f"a square holds {quoted(text)}, over the limit of {limit}.")
    return _encodable(text).strip().upper()


def _encodable(text: str) -> str:
    """JSON can spell half a surrogate pair, which no file or database will take."""
    return text.encode(errors="replace").decode()


def _key(grid: Grid, answers: Rows) -> Key | None:
    rows = [
        [BLOCK if square.block else written(text) for square, text in zip(*pair, strict=True)]
        for pair in zip(grid, answers, strict=True)
    ]
    return Key(rows) if _is_key(rows[r][c] for r, c in open_places(grid)) else None


def _is_key(squares: Iterable[str]) -> bool:
    """Files with no key often hold one letter in every square."""
    distinct = set(squares)
    return "" not in distinct and len(distinct) > 1
