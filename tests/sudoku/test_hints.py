import pytest

import cluewise
from cluewise import CluewiseError
from cluewise.core.generation import Request
from cluewise.core.hint import Level
from cluewise.sudoku import ladder
from cluewise.sudoku.board import Board
from cluewise.sudoku.generator import generate
from cluewise.sudoku.grid import to_grid, to_text
from cluewise.sudoku.puzzle import Sudoku, cell_name
from cluewise.sudoku.strategies import Rule

HARD = Sudoku("..7..8....3.1.4.....9.6.........2.872.17...3.6....1....8.3.59...9.8..51.....9....")
NAMES = [cell_name(cell, 9) for cell in range(81)]


def test_following_hints_fills_the_grid_one_cell_at_a_time():
    grid, rules = dict(zip(NAMES, HARD.givens, strict=True)), set()
    while "." in grid.values():
        *leading, last = cluewise.hint(HARD, progress="".join(grid.values())).steps
        assert not any(step.set for step in leading)
        assert [grid[name] for name in last.set] == ["."]
        grid |= last.set
        rules |= {step.rule for step in leading}
    solution = "".join(grid.values())
    assert solution == cluewise.solve(HARD).solution
    assert "alternating chain" in rules and "trial" not in rules
    assert "full" in cluewise.hint(HARD, progress=solution).message


def marks_of(board):
    return [
        str(digit or "{" + "".join(map(str, board.digits(cell))) + "}")
        for cell, digit in enumerate(board.grid)
    ]


def follow(step, board):
    for name, digits in step.strike.items():
        for digit in map(int, digits):
            assert digit in board.digits(NAMES.index(name)), "the player has already struck it"
            board.strike(NAMES.index(name), digit)


def is_single(step, board):
    singles = [*board.find(Rule.LONE_SINGLE), *board.find(Rule.HIDDEN_SINGLE)]
    return step.set in [{NAMES[each.anchor]: str(each.digits[0])} for each in singles]


@pytest.mark.parametrize("seed", range(6))
def test_a_hint_holds_all_that_its_placement_needs_and_never_repeats(seed):
    puzzle = Sudoku(generate(seed, Request(difficulty="expert")).text)
    board = Board.of(to_grid(puzzle.givens))
    board.advance(hardest=Rule.HIDDEN_SINGLE)
    while not board.full:
        *leading, last = cluewise.hint(puzzle, progress=" ".join(marks_of(board))).steps
        for step in leading:
            assert not is_single(last, board)
            follow(step, board)
        assert is_single(last, board)
        ((name, digit),) = last.set.items()
        board.place(NAMES.index(name), int(digit))
        board.advance(hardest=Rule.HIDDEN_SINGLE)


def test_eliminations_that_the_placement_does_not_need_are_left_out():
    grid = ".679.8....3.174.....9.637..9.36.21872.1789.3.678.31...78.3159..39.8.751.....96.7."
    hinted = cluewise.hint(HARD, progress=grid).steps
    told = cluewise.solve(Sudoku(grid), explain=True).steps
    assert 0 < len(hinted) - 1 < next(index for index, step in enumerate(told) if step.set)


def test_a_step_that_is_needed_only_because_it_came_first_is_left_out():
    """A locked 6 reveals a hidden pair in box 6, but row 4 has that pair without it."""
    grid = ".5..3..6.298654713.3.18...2..4.13....6..95...9.54.....5.93.8..1.4.97...5...5...9."
    steps = cluewise.hint(Sudoku(grid)).steps
    assert [step.rule for step in steps] == ["hidden pair", "hidden single"]
    assert steps[0].text.startswith("In row 4, 6 and 9")


def test_entries_are_not_givens():
    two_solutions = Sudoku("12343412........")
    assert cluewise.hint(two_solutions, progress="123434122143....").status == "multiple"


def test_marks_that_lack_the_true_digit_are_pointed_out():
    true = cluewise.solve(HARD).solution[0]
    others = "".join(digit for digit in "145" if digit != true)
    hint = cluewise.hint(HARD, progress=" ".join([others, *HARD.givens[1:]]))
    assert [step.detail for step in hint.steps] == [{"restore": {"r1c1": [true]}}]
    assert hint.text(Level.RULE) == "A candidate is missing from r1c1."


def rows(cells, between):
    return [between.join(cells[start : start + 9]) for start in range(0, 81, 9)]


def drawn(cells):
    lines = rows([f"{'| ' * (i % 3 == 0)}{cell:10}" for i, cell in enumerate(cells)], "")
    border = ":" + "+".join(["-" * 31] * 3) + ":"
    bands = [" |\n".join(lines[start : start + 3]) + " |" for start in (0, 3, 6)]
    return f"\n{border}\n".join(["Monday 12", *bands, ""])


LAYOUTS = {
    "one line": " ".join,
    "drawn": drawn,
    "windows": lambda cells: "\ufeff" + drawn(cells).replace("\n", "\r\n"),
    "forum": lambda cells: drawn([cell + "*" * (len(cell) == 2) for cell in cells]),
    "fenced": lambda cells: f"```\n{drawn(cells)}```",
    "semicolons": lambda cells: "\n".join(rows(cells, ";")),
    "quoted lists": lambda cells: "\n".join(rows([f'"{",".join(c)}"' for c in cells], ",")),
    "729 slots": lambda cells: "".join(d if d in c else "." for c in cells for d in "123456789"),
}


@pytest.fixture(scope="module")
def position():
    """Where the easier techniques stall, so that the marks say more than the entries do."""
    board = Board.of(to_grid(HARD.givens))
    ladder.climb(board, ladder.RUNGS["hard"])
    cells = marks_of(board)
    steps = cluewise.hint(HARD, progress=" ".join(cells)).steps
    assert steps != cluewise.hint(HARD, progress=to_text(board.grid)).steps
    return [cell.strip("{}") for cell in cells], steps


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_grid_of_marks_is_read_as_progress_or_as_the_puzzle(position, layout):
    cells, steps = position
    text = LAYOUTS[layout](cells)
    assert cluewise.hint(HARD, progress=text).steps == steps
    (puzzle,) = cluewise.parse(text)
    assert cluewise.hint(puzzle).steps == steps


def test_hodokus_library_format_keeps_givens_entries_and_marks_apart(position):
    cells, steps = position
    pairs = zip(HARD.givens, cells, strict=True)
    grid = "".join(
        f"+{cell}" if given == "." and len(cell) == 1 else given for given, cell in pairs
    )
    marked = [(name, cell) for name, cell in zip(NAMES, cells, strict=True) if len(cell) > 1]
    struck = [d + n[1] + n[3] for n, cell in marked for d in "123456789" if d not in cell]
    puzzle, spoilt = cluewise.parse(f":0000:x:{grid}:{' '.join(struck)}::\n:0000:x:{grid}:12::")
    assert (puzzle.givens, cluewise.hint(puzzle).steps) == (HARD.givens, steps)
    assert "three digits" in spoilt.message


@pytest.mark.parametrize(
    ("first", "cause"),
    [("", "row 1 has 8 cells"), ("1 2", "row 1 has 10"), ("188", "r1c1 holds"), ("NaN", "r1c1")],
)
def test_a_slip_in_a_grid_of_marks_is_named(position, first, cause):
    text = drawn([first, *position[0][1:]])
    with pytest.raises(CluewiseError, match=cause):
        cluewise.hint(HARD, progress=text)
    (puzzle,) = cluewise.parse(text)
    assert cause in puzzle.message


def test_a_table_of_puzzles_is_not_taken_for_marks():
    table = "".join(f"{number},{HARD.givens},24,2\n" for number in (12, 13, 14, 21))
    assert list(cluewise.parse(f"id,puzzle,clues,rating\n{table}")) == [HARD] * 4


def test_a_slip_in_a_plain_puzzle_is_not_taken_for_marks():
    (puzzle,) = cluewise.parse("\n".join(rows(["18", *HARD.givens[1:]], " ")))
    assert cluewise.solve(puzzle).status == "invalid"


def test_a_wrong_entry_comes_first():
    (step,) = cluewise.hint(HARD, progress="7" + "." * 80).steps
    assert (step.clear, step.because) == (["r1c1"], ["r1c3"])


def test_progress_may_be_piped_in_with_slashes_between_its_rows(command):
    typed = "/".join(rows("7" + "." * 80, ""))
    assert "7 in r1c1" in command("hint", HARD.givens, "--progress", "-", stdin=typed.encode()).out


def test_gentle_levels_keep_the_digit_back():
    hint = cluewise.hint(HARD)
    assert hint.steps[-1].rule in hint.text(Level.RULE)
    for level in (Level.NUDGE, Level.RULE):
        assert "steps" not in hint.to_dict(level) and "hold" not in hint.text(level)


def test_a_faulty_puzzle_gets_its_status_and_no_step():
    hint = cluewise.hint(Sudoku("." * 81))
    assert hint.status == "multiple" and not hint.steps


@pytest.mark.parametrize(
    ("progress", "cause"),
    [("..9" + "." * 78, "same puzzle"), ("." * 80, "80 cells"), ("." * 36, "9×9")],
)
def test_progress_that_does_not_fit_is_refused(progress, cause):
    with pytest.raises(CluewiseError, match=cause):
        cluewise.hint(HARD, progress=progress)
