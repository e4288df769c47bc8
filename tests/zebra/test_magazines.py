"""Riddles in the voices and layouts of magazines, sites and worksheets. All are model-written."""

import re
import textwrap
from pathlib import Path

import pytest

import cluewise

BATCHES = sorted((Path(__file__).parent / "grids").glob("batch*.txt"))
RIDDLES = {
    f"{path.stem}-{number}": riddle
    for path in BATCHES
    for number, riddle in enumerate(path.read_text().split("\n=====\n"), 1)
}
# Those that the reader still misses, and words of its message.
MISSED = {
    "batch2-2": "more than one solution",
    "batch3-5": "can't read clue 3",
    "batch3-22": "can't read clue 2",
    "batch4-10": "more than one solution",
    "batch4-22": "can't read clue 6",
    "batch10-27": "can't read clue 3",
    "batch12-3": "more than one solution",
    "batch13-14": "can't read clue 1",
    "batch13-24": "can't read clue 1",
    "batch14-24": "can't read clue 5",
    "batch15-24": "can't read clue 6",
    "batch24-8": "can't read clue 1",
    "batch27-7": "more than one solution",
    "batch27-19": "can't read clue 2",
    "batch39-29": "more than one solution",
    "batch45-22": "more than one solution",
    "batch47-11": "can't read clue f",
    "batch49-13": "no solution",
    "batch50-14": "more than one solution",
}
PLACES = [
    "first 1st 1",
    "second 2nd 2",
    "third 3rd 3",
    "fourth 4th 4",
    "fifth 5th 5",
    "sixth 6th 6",
]


def words(text):
    return set(re.findall(r"[\w$£.:,]+", text.lower()))


def solved_and_right(riddle, respell=str):
    """A key is rows of values, perhaps cut short. Only a row of places has them "in order"."""
    text, in_order, key = re.fullmatch(r"(.*)\nKey(, in order)?: (.*?)\s*", riddle, re.S).groups()
    (puzzle,) = cluewise.parse(respell(text))
    result = cluewise.solve(puzzle)
    if result.status != "solved":
        return result, False
    rows = [[*row] for row in zip(*result.solution.values(), strict=True)]
    if not getattr(puzzle, "grid", False):
        rows = [[*row, place] for row, place in zip(rows, PLACES, strict=False)]

    def holds(row, line):
        return all(any(words(cell) <= words(value) for value in row) for cell in line.split("/"))

    lines = key.split("; ")
    if in_order:
        return result, all(holds(*pair) for pair in zip(rows, lines, strict=True))
    return result, all(any(holds(row, line) for row in rows) for line in lines)


@pytest.mark.parametrize("name", RIDDLES)
def test_a_riddle_gets_its_key_or_names_the_words_that_were_in_the_way(name):
    result, right = solved_and_right(RIDDLES[name])
    if name in MISSED:
        assert result.status != "solved"
        assert MISSED[name] in result.message
    else:
        assert right, result.message or result.solution


def wrapped(width):
    def wrap(line):
        is_table = re.search(r"[|\t]| {2}", line)
        return line if is_table else textwrap.fill(line, width, break_long_words=False)

    return lambda text: "\n".join(map(wrap, text.split("\n")))


LAYOUTS = {
    "a page wide": wrapped(72),
    "a column wide": wrapped(40),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_riddles_are_read_however_their_lines_are_broken(layout):
    for number in range(1, 31):
        result, right = solved_and_right(RIDDLES[f"batch19-{number}"], LAYOUTS[layout])
        assert right, (number, result.message or result.solution)
