import numpy as np
import pytest

import cluewise
from cluewise.core.hint import Level
from cluewise.kenken import keen
from cluewise.kenken.generator import caged


@pytest.mark.parametrize("seed", range(4))
def test_following_hints_solves_the_puzzle(seed):
    puzzle, solution = caged(5, np.random.default_rng(seed))
    grid = ["."] * 25
    for _ in range(25):
        *before, last = cluewise.hint(puzzle, progress="".join(grid)).steps
        assert not any(step.set for step in before)
        ((name, digit),) = last.set.items()
        grid[(int(name[1]) - 1) * 5 + int(name[3]) - 1] = digit
    assert list(map(int, grid)) == solution.tolist()
    assert "full, and right" in cluewise.hint(puzzle, progress="".join(grid)).message


@pytest.mark.parametrize("seed", range(4))
def test_a_player_who_keeps_pencil_marks_is_never_told_a_step_twice(seed):
    puzzle, solution = caged(5, np.random.default_rng(seed))
    cells = {f"r{r}c{c}": "{12345}" for r in range(1, 6) for c in range(1, 6)}
    for _ in range(25):
        for step in cluewise.hint(puzzle, progress=" ".join(cells.values())).steps:
            for name, digits in step.strike.items():
                assert set(digits) < set(cells[name])
                cells[name] = "".join(mark for mark in cells[name] if mark not in digits)
            cells |= step.set
    assert list(map(int, cells.values())) == solution.tolist()


def test_marks_that_lack_the_true_digit_are_pointed_out(four):
    progress = "1 2 3 4\n34 . . .\n. . . .\n. . . ."
    (step,) = cluewise.hint(keen.decode(four[0]), progress=progress).steps
    assert (step.rule, step.detail) == ("wrong marks", {"restore": {"r2c1": ["2"]}})


def test_a_gentle_hint_keeps_the_answer_back(examples):
    (puzzle,) = cluewise.read(examples / "kenken.txt")
    hint = cluewise.hint(puzzle)
    assert hint.text(Level.NUDGE) == "Look at the 4× cage at r1c5."
    assert hint.text(Level.RULE) == (
        "List the ways to fill the 4× cage at r1c5. After 2 more steps, a lone single fills a cell."
    )
    assert [step.rule for step in hint.steps] == ["cage", "cage", "cage line", "lone single"]


@pytest.mark.parametrize(
    ("progress", "cell", "why"),
    [
        ("1..1 .... .... ....", "r1c4", "clashes with r1c1"),
        ("1 3 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n", "r1c2", "2÷ cage at r1c1 doesn't come out"),
        ("..../..../..../3...", "r4c1", "no solution with it"),
    ],
)
def test_a_wrong_entry_comes_first(four, progress, cell, why):
    (step,) = cluewise.hint(keen.decode(four[0]), progress=progress).steps
    assert step.clear == [cell]
    assert why in step.text


@pytest.mark.parametrize(
    "progress",
    [
        "1,3,,\r\n,,,\r\n,,,\r\n,,,\r\n",
        "1\t3\t\t\n\t\t\t\n\t\t\t\n\t\t\t",
        "|1|3| | |\n" + "| | | | |\n" * 3,
        "1 3 - -\n" + "- - - -\n" * 3,
        "Monday 12\n# so far\n13??\n" + "xxxx\n" * 3,
        "[[1, 3, null, null]" + ', [null, "", 0, 0]' * 3 + "]",
    ],
)
def test_progress_is_read_as_people_write_it(four, progress):
    puzzle = keen.decode(four[0])
    found = cluewise.hint(puzzle, progress=progress)
    assert found.steps[0].clear == ["r1c2"]


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        (["--progress", "12.\n.....\n....\n...."], "row 1 has 3 cells"),
        (["--progress", "1,2,,,\n" * 4], "just the grid"),
        (["--progress", "mine.txt"], "mine.txt: no such file"),
        (["--progress", "-"], "not both"),
        (["--progress", "1234"], "it has 4 cells"),
        (["--progress", "5" + "." * 15], "r1c1 holds '5'"),
        (["--slot", "1A"], "crosswords"),
    ],
)
def test_a_wrong_call_is_refused(command, four, flags, fault):
    outcome = command("hint", "-", *flags, stdin=four[0].encode())
    assert outcome.status == 2
    assert fault in outcome.err


def test_a_puzzle_with_several_solutions_gets_no_hint():
    hint = cluewise.hint(keen.decode("3:l,a18"))
    assert (hint.status, hint.steps) == ("multiple", ())
