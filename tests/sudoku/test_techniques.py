import subprocess
import sys
from collections import Counter
from itertools import islice

import numpy as np
import pytest

import cluewise
from cluewise.sudoku import chains, generator, ladder, near_misses, wings
from cluewise.sudoku.board import Board, Finding
from cluewise.sudoku.grid import to_grid, to_text
from cluewise.sudoku.pencil import Pencil, members
from cluewise.sudoku.puzzle import SYMBOLS, Sudoku, cell_name
from cluewise.sudoku.strategies import Rule
from cluewise.sudoku.trials import trial
from cluewise.sudoku.tutor import teach

CHAINED = "..7..8....3.1.4.....9.6.........2.872.17...3.6....1....8.3.59...9.8..51.....9...."
# Almost locked sets don't finish it.
NEAR_MISSES = "439.......2...8.5.......2....35....65...8.......7.28......4..7.3...9..1...46..5.."
# Arto Inkala's of 2012, which no chain opens.
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."

# By HoDoKu's codes. One instance of a pattern must strike all that the case lists.
PATTERNS = {
    "0202": "naked quad",
    "0210": "hidden pair",
    "0211": "hidden triplet",
    "0212": "hidden quad",
    "0300": "X-wing",
    "0301": "swordfish",
    "0302": "jellyfish",
    **dict.fromkeys(["0310", "0320"], "finned X-wing"),
    **dict.fromkeys(["0311", "0321"], "finned swordfish"),
    "0400": "skyscraper",
    "0401": "two-string kite",
    **dict.fromkeys(["0402", "0402-1"], "empty rectangle"),
    "0801": "XYZ-wing",
    "0803": "W-wing",
}
# We take the shortest chain to each candidate, so several may share a case's eliminations.
CHAINS = {
    "0404": wings.kites,
    **dict.fromkeys(["0403", "0701", "0702", "0703", "0706"], chains.plain),
    **dict.fromkeys(["0707-1", "0707-2", "0708-1", "0708-2"], chains.plain),
    **dict.fromkeys(["0709-1", "0710-1", "0710-2", "0711-1", "0711-2"], chains.grouped),
    **dict.fromkeys(
        ["0709-2", "0710-3", "0710-4", "0711-3", "0711-4"], chains.with_almost_locked_sets
    ),
    **dict.fromkeys(
        ["0901-1", "0901-2", "0902-1", "0902-2", "0903", "0903-1"], chains.with_almost_locked_sets
    ),
}


def literals(text):
    return {((int(row) - 1) * 9 + int(column) - 1, int(d)) for d, row, column in text.split()}


def cases(data, code):
    lines = (data / "sudoku" / "reglib-1.3.txt").read_text("latin-1").splitlines()
    chosen = [line.split(":") for line in lines if line.startswith(f":{code}:")]
    assert chosen
    for _, _, _, givens, deleted, struck, *_ in chosen:
        board = Board.of(to_grid(givens.replace("+", "").replace("0", ".")))
        for literal in literals(deleted):
            board.strike(*literal)
        assert literals(struck)
        yield Pencil(board), literals(struck)


@pytest.mark.parametrize("code", PATTERNS)
def test_hodokus_patterns_are_found_by_name(data, code):
    rule, find = PATTERNS[code], ladder.PATTERNS[PATTERNS[code]]
    for pencil, struck in cases(data, code):
        assert any(
            p.rule == rule and struck <= set(pencil.literals(p.struck)) for p in find(pencil)
        )


@pytest.mark.parametrize("code", CHAINS)
def test_hodokus_chains_are_found(data, code):
    for pencil, struck in cases(data, code):
        found = iter(CHAINS[code](pencil))
        while struck and (chain := next(found, None)):
            struck -= set(pencil.literals(chain.struck))
        assert not struck


def stalled(size, count):
    """Positions with no single left, and their solutions."""
    rng = np.random.default_rng(size)
    while count:
        givens, solution = generator.dug(size, rng, 160 if size == 16 else None)
        board = Board.of(givens)
        board.advance(hardest=Rule.HIDDEN_SINGLE)
        if not board.full:
            count -= 1
            yield board, solution


@pytest.mark.parametrize(("size", "count"), [(6, 15), (9, 40), (16, 1)])
def test_every_technique_is_sound_even_where_an_easier_one_applies(size, count):
    rules = set()
    for board, solution in stalled(size, count):
        for rung in ladder.RUNGS["extreme"]:
            for found in islice(rung(Pencil(board)), 12):
                lesson = teach(found, board.copy())
                rules.add(lesson.step.rule)
                assert lesson.removes and all(solution[c] != d for c, d in lesson.removes)
    assert size != 9 or set(ladder.TECHNIQUES) - rules <= {"lone single", "hidden single", "trial"}


def test_a_pattern_holds_on_just_the_eliminations_that_it_says_it_needs():
    """A hint leaves out the other steps, so the pattern must still be there without them."""
    checked = Counter()
    for board, _ in stalled(9, 25):
        start = board.copy()
        while not board.find(Rule.LONE_SINGLE) and not board.find(Rule.HIDDEN_SINGLE):
            if (found := ladder.easiest(board)) is None:
                break
            lesson, bare = teach(found, board), start.copy()
            for literal in lesson.needs:
                bare.strike(*literal)
            left = set(lesson.removes)
            again = (each for rung in ladder.RUNGS["extreme"] for each in rung(Pencil(bare)))
            while left and (each := next(again, None)):
                left -= teach(each, bare.copy()).removes
            assert not left, lesson.step
            checked[isinstance(found, Finding)] += 1
    assert min(checked[True], checked[False]) > 10


@pytest.mark.parametrize("kind", [near_misses.in_x_wings, near_misses.in_partners])
def test_a_near_miss_links_two_nodes_that_no_filling_of_its_cells_can_do_without(kind):
    """Checked by brute force on just its own cells or lines, so a lucky solution can't pass it."""
    board, _ = next(stalled(9, 1))
    pencil, sees = Pencil(board), board.layout.sees
    found = list(kind(pencil))
    assert len(found) > 100
    for link in found[:: len(found) // 100]:
        left = pencil.live & ~link.off & ~link.on
        if kind is near_misses.in_x_wings:
            shift = pencil.digit(link.on) * 81
            needs = [pencil.geometry.units[line] << shift for line in link.basis.base]
        else:
            needs = [pencil.geometry.stack << cell for cell in members(link.within)]
        fillings = [[]]
        for need in needs:
            fillings = [
                [*filling, (cell, digit)]
                for filling in fillings
                for cell, digit in pencil.literals(need & left)
                if not any(sees[cell, c] and digit == d for c, d in filling)
            ]
        assert not fillings


def test_near_misses_finish_a_puzzle_without_a_forcing_chain():
    result = cluewise.solve(Sudoku(NEAR_MISSES), explain=True, timeout=600)
    assert (result.stats["difficulty"], result.stats["rating"]) == ("expert", 8.9)
    first = {step.rule: step for step in reversed(result.steps)}
    assert "since columns 1 and 5 need one each" in first["X-wing chain"].text
    assert "r4c6 and r4c7 would need the 7" in first["AALS chain"].text
    assert {"r1c7", "r4c7"} <= set(first["AALS chain"].because)


def test_chains_come_shortest_first():
    board = Board.of(to_grid(CHAINED))
    ladder.climb(board, ladder.RUNGS["hard"])
    lengths = [len(found.detail["nodes"]) for found in chains.plain(Pencil(board))]
    assert lengths == sorted(lengths) and lengths[0] < lengths[-1]


def test_an_explanation_is_rated_by_its_hardest_step(command):
    (record,) = command("solve", CHAINED, "--explain", "--json").records
    ratings = [ladder.TECHNIQUES[step["rule"]].rating for step in record["steps"]]
    assert ladder.TECHNIQUES[record["hardest"]].rating == max(ratings)
    assert record["difficulty"] == "expert" and 0 <= record["rating"] - max(ratings) < 1
    assert f"Rated {record['rating']} (expert)" in command("solve", CHAINED, "--explain").out


@pytest.mark.parametrize("givens", [CHAINED, INKALA])
def test_a_trial_says_so_and_names_its_contradiction(givens):
    board, solution = Board.of(to_grid(givens)), cluewise.solve(Sudoku(givens)).solution
    board.advance()
    lesson = trial(board, to_grid(solution))
    ((cell, digit),) = lesson.removes
    text = lesson.step.text
    assert text.startswith(f"Trial: suppose {cell_name(cell, 9)} is {digit}.")
    assert "no place for" in text or "no digit can go in" in text
    assert solution[cell] != SYMBOLS[digit] and digit not in board.digits(cell)


def test_a_hint_turns_to_trials_where_every_technique_stalls():
    *leading, last = cluewise.hint(Sudoku(INKALA)).steps
    solution = cluewise.solve(Sudoku(INKALA)).solution
    assert "trial" in {step.rule for step in leading}
    assert last.set.items() <= {cell_name(c, 9): solution[c] for c in range(81)}.items()


def test_an_explanation_that_runs_out_of_time_is_whole_but_unrated():
    board = Board.of(to_grid(CHAINED))
    board.advance(hardest=Rule.HIDDEN_SINGLE)
    puzzle = Sudoku(to_text(board.grid))
    result = cluewise.solve(puzzle, explain=True, timeout=1e-9)
    assert (result.status, dict(result.stats)) == ("solved", {}) and "--timeout" in result.message
    assert sum(len(step.set) for step in result.steps) == puzzle.givens.count(".")


def test_solving_without_an_explanation_loads_no_technique():
    code = (
        f"import cluewise, sys; cluewise.solve(*cluewise.parse({CHAINED!r})); print(*sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = {name.removeprefix("cluewise.sudoku.") for name in run.stdout.split()}
    assert "methods" in loaded and loaded.isdisjoint({"ladder", "pencil", "chains", "wings"})
