"""What a player has filled in and ruled out, as they would type it."""

import csv
import re
from collections.abc import Iterator, Sequence

from cluewise.core.document import parse_json
from cluewise.core.errors import CluewiseError, PuzzleError
from cluewise.core.wording import listed, quoted
from cluewise.zebra.clues import HOUSE, Clue, ClueType, Term
from cluewise.zebra.english.tables import cells_of
from cluewise.zebra.english.words import singular, typed
from cluewise.zebra.puzzle import Zebra

_NEXT = re.compile(r"\s*(?:[;\n]|,(?!\d{3}\b))\s*")
_SPACED = re.compile(r"(=[^@=,;\n]+?) +(?=[^\s@=]+@)")  # "drink@2=tea pet@1=cat"
_MARK = re.compile(r"([^@=]+?)(?: *@ *([^@=]+?))? *(!?=) *([^@=]+)")
_EMPTY = ("", ".", "?", "-", "·")


def marks_in(progress: str, puzzle: Zebra) -> list[Clue]:
    """Each says that a value is, or is not, in a house or with another value. Entries lead."""
    text = typed(progress).strip()
    if text.startswith("{"):
        marks = _of_json(text, puzzle)
    elif "|" in text or "│" in text or "\t" in text:
        marks = _of_table(text, puzzle)
    elif "\n" in text and not re.search("[=@]|: ", text):  # as a spreadsheet saves a table
        rows = csv.reader(text.splitlines(), delimiter=";" if ";" in text else ",")
        marks = _of_table("\n".join(f"|{'|'.join(row)}|" for row in rows), puzzle)
    else:
        items = _NEXT.split(_SPACED.sub(r"\1;", text))
        marks = (mark for item in items if item for mark in _of_item(item, puzzle))
    return sorted(marks, key=lambda mark: mark.negated)


def _of_item(item: str, puzzle: Zebra) -> Iterator[Clue]:
    """From "drink@2=tea", "drink@2=tea/milk", "drink@2!=tea", "Ann=tea", "Ann: tea" or "tea@2"."""
    plain = item if "=" in item else re.sub(r" *(?:@|(?<!\d):|: |→| [-–] ) *", "=", item, count=1)
    if not (match := _MARK.fullmatch(plain)):
        example = "Ann=tea" if puzzle.grid else "drink@2=tea"
        raise CluewiseError(f'--progress: can\'t read {quoted(item)}. Write it as "{example}".')
    if match[2] is None and not puzzle.grid and _is_a_house(match[4], puzzle):  # "tea=2"
        return _marks(_house(match[4], puzzle), match[1], None, puzzle, match[3] == "!=")
    if match[2] is None:
        return _marks(_owner(match[1], puzzle), match[4], None, puzzle, match[3] == "!=")
    attribute = _attribute(match[1], puzzle)
    return _marks(_house(match[2], puzzle), match[4], attribute, puzzle, match[3] == "!=")


def _is_a_house(word: str, puzzle: Zebra) -> bool:
    is_value = any(_matches(word, values) for _, values in puzzle.attributes)
    return word.strip().isdecimal() and not is_value


def _of_json(text: str, puzzle: Zebra) -> Iterator[Clue]:
    try:
        table = parse_json(text)
    except PuzzleError as error:
        raise CluewiseError(f"--progress: {error}") from error
    if not all(isinstance(row, list) for row in table.values()):
        raise CluewiseError("--progress: a table gives each attribute an array of values.")
    for name, row in table.items():
        for house, cell in enumerate(row, 1):
            values = "/".join(map(str, cell)) if isinstance(cell, list) else cell
            if values not in ("", None):
                place = _house(str(house), puzzle)
                yield from _marks(place, str(values), _attribute(name, puzzle), puzzle)


def _of_table(text: str, puzzle: Zebra) -> Iterator[Clue]:
    """As `solve` draws it: a line for each attribute, or for each row of a logic grid."""
    rows = [cells_of(line) for line in text.splitlines() if any(map(str.isalnum, line))]
    names = [name for name, _ in puzzle.attributes]
    for first, *cells in rows:
        if all(_matches(cell, [*names, *puzzle.headings[1:]]) for cell in cells) and (
            not first or _matches(first, puzzle.headings[:1])
        ):
            continue
        for house, cell in enumerate(cells, 1):
            if cell in _EMPTY:
                continue
            if _matches(first, names):
                yield from _marks(
                    _house(str(house), puzzle), cell, _attribute(first, puzzle), puzzle
                )
            else:
                yield from _marks(_owner(first, puzzle), cell, None, puzzle)


def _marks(
    owner: Term, text: str, attribute: int | None, puzzle: Zebra, negated: bool = False
) -> Iterator[Clue]:
    """Several values are pencil marks: the others of their attribute are ruled out."""
    whole = any(_matches(text, values) for _, values in puzzle.attributes)
    terms = [_value(each, attribute, puzzle) for each in ([text] if whole else text.split("/"))]
    if terms[1:] and not negated:
        row = (Term(terms[0].attribute, value) for value in range(puzzle.houses))
        terms, negated = [term for term in row if term not in terms], True
    for term in terms:
        in_first_list = puzzle.grid and term.attribute == 0 and owner.attribute != HOUSE
        pair = (owner, Term(HOUSE, term.value)) if in_first_list else (term, owner)
        yield Clue(ClueType.SAME, pair, negated)


def _owner(word: str, puzzle: Zebra) -> Term:
    """A value, or a house. The first list of a logic grid stands for its rows."""
    if not puzzle.grid and word.strip().isdecimal():
        return _house(word, puzzle)
    term = _value(word, None, puzzle)
    return Term(HOUSE, term.value) if puzzle.grid and term.attribute == 0 else term


def _house(word: str, puzzle: Zebra) -> Term:
    numbers = [str(house + 1) for house in range(puzzle.houses)]
    found = _matches(word, numbers) or _matches(word, puzzle.headings[1:])
    if not found:
        raise CluewiseError(
            f"--progress: there is no {'row' if puzzle.grid else puzzle.place} {word}."
        )
    return Term(HOUSE, found[0])


def _attribute(word: str, puzzle: Zebra) -> int:
    names = [name for name, _ in puzzle.attributes]
    if found := _matches(word, names):
        return found[0]
    raise CluewiseError(
        f"--progress: {quoted(word)} is not an attribute. Use {listed(names, 'or')}."
    )


def _value(word: str, attribute: int | None, puzzle: Zebra) -> Term:
    found = [
        Term(at, value)
        for at, (_, values) in enumerate(puzzle.attributes)
        if attribute in (None, at)
        for value in _matches(word, values)[:1]
    ]
    if len(found) == 1:
        return found[0]
    if attribute is not None:
        name, values = puzzle.attributes[attribute]
        fault = f"is not a value of {quoted(name)}. Use {listed(values, 'or')}"
    elif found:
        fault = f'is in two lists. Say which, as in "{puzzle.cell(found[0].attribute, 0)}={word}"'
    else:
        fault = "is not one of the values"
    raise CluewiseError(f"--progress: {quoted(word)} {fault}.")


def _matches(word: str, choices: Sequence[str]) -> list[int]:
    """Spelt just so, or else apart from case and a plural's s."""
    word = word.strip()
    exact = [at for at, choice in enumerate(choices) if typed(choice) == word]
    loose = singular(word.casefold())
    return exact or [
        at for at, each in enumerate(choices) if singular(typed(each).casefold()) == loose
    ]
