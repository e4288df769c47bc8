import json
import math
from dataclasses import replace

import pytest
from rich.console import Console

import cluewise
from cluewise.core.errors import CluewiseError
from cluewise.core.generation import Request
from cluewise.core.hint import Level
from cluewise.render.zebra import draw
from cluewise.solving import hint
from cluewise.zebra.clues import HOUSE, Clue, ClueType, Term
from cluewise.zebra.generator import generate
from cluewise.zebra.network import network_of
from cluewise.zebra.search import solutions
from cluewise.zebra.verdict import verdict


def test_following_the_hints_fills_the_table(riddle):
    solution, entries = cluewise.solve(riddle).solution, {}
    while (found := hint(riddle, progress=", ".join(f"{c}={v}" for c, v in entries.items()))).steps:
        placed = found.steps[-1].set
        assert placed
        assert not placed.keys() & entries.keys()
        entries |= placed
    assert entries == {
        f"{name}@{house}": value
        for name, row in solution.items()
        for house, value in enumerate(row, 1)
    }
    assert found.message == "the table is full, and right."


def test_gentler_levels_keep_the_answer_back(riddle):
    found = hint(riddle)
    assert found.steps[-1].set == {"Drink@2": "tea"}
    assert found.text(Level.NUDGE) == "Look at clue 3."
    assert "tea" not in json.dumps([found.to_dict(Level.NUDGE), found.to_dict(Level.RULE)])


@pytest.mark.parametrize(
    "progress",
    [
        "drink@2=tea, pet@1=cat",
        "Drink@2 = Tea\nPet@1 = cat\n",
        "drink@2=tea pet@1=cat",
        "pet@2=cat; pet@1=cat",
        "tea=2, cat@1",
        "Pet,cat,,\nDrink,,tea,\n",
        '{"Drink": ["", "tea"], "Pet": ["cat", null]}',
    ],
)
def test_a_wrong_entry_is_pointed_out(riddle, progress):
    (step,) = hint(riddle, progress=progress).steps
    assert (step.rule, step.clear) == ("wrong entry", ["Pet@1"])


@pytest.mark.parametrize(
    ("progress", "fault"),
    [
        ("tea", "can't read"),
        ("hat@1=red", '"hat"'),
        ("pet@9=cat", "house 9"),
        ("pet@1=yak", "yak"),
        ("{", "JSON"),
    ],
)
def test_progress_that_cannot_be_read_is_the_callers_fault(riddle, progress, fault):
    with pytest.raises(CluewiseError, match=fault):
        hint(riddle, progress=progress)


def test_a_faulty_riddle_gets_its_status_and_no_hint(riddle):
    found = hint(replace(riddle, clues=riddle.clues[:2]))
    assert (found.status, found.steps) == ("multiple", ())


@pytest.mark.parametrize(
    "progress", ["pet@1=otter/parrot", "pet@1!=heron", '{"Pet": [["otter", "cat"]]}', "1!=heron"]
)
def test_marks_that_rule_out_the_true_value_are_pointed_out(riddle, progress):
    (step,) = hint(riddle, progress=progress).steps
    assert (step.rule, step.detail) == ("wrong marks", {"restore": {"Pet@1": ["heron"]}})


def test_sound_marks_are_not_explained_again(riddle):
    unmarked = hint(riddle, progress="drink@2=tea").steps
    struck = [(cell, v) for step in unmarked[:-1] for cell, vs in step.strike.items() for v in vs]
    marks = ", ".join(f"{cell}!={value}" for cell, value in struck)
    assert struck
    assert len(hint(riddle, progress=f"drink@2=tea, {marks}").steps) < len(unmarked)


@pytest.fixture(scope="module")
def grid(examples):
    (puzzle,) = cluewise.read(examples / "grid.txt")
    return puzzle


def test_following_the_hints_fills_a_logic_grid(grid):
    solution, entries = cluewise.solve(grid).solution, []
    rows = solution["Bakers"]
    while (found := hint(grid, progress=", ".join(entries))).steps:
        assert not any("house" in step.text or "position" in step.text for step in found.steps)
        placed = [f"{rows[int(cell[-1]) - 1]}={v}" for cell, v in found.steps[-1].set.items()]
        assert placed
        assert set(placed).isdisjoint(entries)
        entries += placed
    assert len(entries) == 12
    assert "Ines=rye" in entries


@pytest.mark.parametrize(
    "progress",
    [
        "Ines=spelt",
        "spelt=Ines",
        "Ines: spelt",
        "Bakers;Loaves\nInes;spelt",
        "loaves@Ines=spelt",
        "Ines | spelt | |",
        "Loaves@1=spelt",
    ],
)
def test_a_wrong_entry_in_a_logic_grid(grid, progress):
    (step,) = hint(grid, progress=progress).steps
    assert step.text.startswith("It is wrong to pair spelt with Ines")
    assert step.clear == ["Loaves@1"]


def test_a_pairing_of_two_other_lists_is_checked_too(grid):
    assert hint(grid, progress="rye=$4.50").steps[0].rule == "wrong entry"
    assert hint(grid, progress="rye!=$4.50").steps == hint(grid).steps


@pytest.mark.parametrize("name", ["riddle.txt", "grid.txt"])
def test_a_table_can_be_pasted_as_solve_draws_it(examples, name):
    result = cluewise.solve(*cluewise.read(examples / name))
    console = Console(color_system=None, width=100)
    with console.capture() as drawn:
        console.print(draw(result.puzzle, result))
    assert hint(result.puzzle, progress=drawn.get()).message == "the table is full, and right."


def stands(riddle, steps, start):
    """Whether each step's crosses follow from its own clues and the crosses before it."""
    cross = {
        (riddle.cell(term.attribute, house), riddle.spelling(term)): Clue(
            ClueType.SAME, (term, Term(HOUSE, house))
        )
        for term in riddle.terms()
        for house in range(riddle.houses)
    }
    known = [cross[entry] for entry in start.items()]
    for step in steps:
        cited = [
            c for at, c in enumerate(riddle.clues) if f"clue:{riddle.label(at)}" in step.because
        ]
        cited = cited if step.strike else []
        struck = [~cross[cell, value] for cell, values in step.strike.items() for value in values]
        for claim in (*struck, *(cross[entry] for entry in step.set.items())):
            rival = network_of(replace(riddle, clues=(), readings=()), [*cited, *known, ~claim])
            if next(solutions(rival), None) is not None:
                return False
        known += struck
    return True


@pytest.mark.parametrize("seed", [None, 2, 3])
def test_a_hint_has_every_step_that_its_placement_needs_and_no_other(grid, seed):
    (riddle,) = [grid] if seed is None else cluewise.parse(generate(seed, Request(size="4x4")).text)
    riddle = verdict(riddle, math.inf).riddle
    entries, longest = {}, 0
    while steps := hint(riddle, progress=", ".join(map("=".join, entries.items()))).steps:
        if all(step.rule != "trial" for step in steps):
            assert stands(riddle, steps, entries)
            for at in range(len(steps) - 1):
                assert not stands(riddle, [*steps[:at], *steps[at + 1 :]], entries)
        entries, longest = entries | steps[-1].set, max(longest, len(steps))
    assert longest > 1


def test_an_entry_may_name_a_list_of_two_words():
    text = "Names: Ann, Bo\nPet names: Rex, Tom\n1. Ann owns Rex.\n2. Bo doesn't own Rex."
    (step,) = hint(*cluewise.parse(text), progress="Pet names@1=Tom, Pet names@2=Rex").steps
    assert step.clear == ["Pet names@1"]
