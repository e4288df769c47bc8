import json

import puz
import pytest

import cluewise
from cluewise import CluewiseError

pytestmark = pytest.mark.usefixtures("dictionary")

ALMOST = "#SIGH/MACRO/ALIAS/LANCE/ED..#"


@pytest.fixture
def puzzle(read, mini):
    return read(mini)[0]


def test_each_level_gives_away_more(puzzle):
    found = cluewise.hint(puzzle, slot="6 across")
    assert found.nudge == 'Look at 6A, "Assumed name".'
    assert found.rule == "Letter 1 of 6A is A."
    assert "".join(found.steps[0].set.values()) == "ALIAS"


@pytest.mark.parametrize(
    "progress",
    [
        ALMOST,
        ALMOST.replace("/", "").lower(),
        ALMOST.replace("/", "\r\n").replace(".", "_").replace("#", "."),
        json.dumps([[mark.strip(".") for mark in row] for row in ALMOST.split("/")]),
        "Monday's mini\n" + ALMOST.replace("/", "\n").replace("#", "■").replace(".", "0"),
        *(
            "\n".join(between.join(mark.strip(".#") for mark in row) for row in ALMOST.split("/"))
            for between in ",\t"
        ),
        "\n".join(f"|{'|'.join(row)}|" for row in ALMOST.replace(".", " ").split("/")),
    ],
)
def test_a_hint_goes_on_from_the_players_grid(puzzle, progress):
    (step,) = cluewise.hint(puzzle, progress=progress, slot="8A").steps
    assert step.set == {"r5c3": "G", "r5c4": "E"}
    assert step.because == ["5D", "1D"]


def test_progress_may_be_a_saved_puzzle(puzzle, mini):
    saved = json.dumps(mini | {"saved": mini["solution"]})
    assert "the grid is full" in cluewise.hint(puzzle, progress=saved).message


def test_with_no_slot_the_hint_is_for_an_empty_square(puzzle):
    (step,) = cluewise.hint(puzzle, progress=ALMOST).steps
    assert step.set
    assert step.set.items() <= {"r5c3": "G", "r5c4": "E"}.items()


def test_another_puzzles_saved_file_is_refused(puzzle, examples):
    with pytest.raises(CluewiseError, match="same puzzle"):
        cluewise.hint(puzzle, progress=(examples / "cryptic.ipuz").read_text("utf-8"))


@pytest.mark.parametrize("name", ["6", "A6", "6 ac."])
def test_a_slot_is_named_in_any_usual_way(puzzle, name):
    assert cluewise.hint(puzzle, slot=name).nudge.startswith("Look at 6A")


def test_a_rebus_may_be_entered_by_its_first_letter(read, mini):
    mini["solution"][0][1] = "STAR"
    puzzle, key = read(mini)
    assert cluewise.hint(puzzle, progress=ALMOST, slot="8A", key=key).steps[0].set


@pytest.mark.parametrize("slot", [None, "8A"])
def test_a_wrong_entry_comes_first(puzzle, slot):
    (step,) = cluewise.hint(puzzle, progress=ALMOST.replace("ALIAS", "ALOAS"), slot=slot).steps
    assert (step.rule, step.clear) == ("wrong entry", ["r3c3"])


def test_a_later_part_of_a_linked_answer_names_the_whole(read, mini):
    mini["clues"]["Across"][0][0] = "1/8"
    del mini["clues"]["Across"][4]
    assert "1A" in cluewise.hint(read(mini)[0], slot="8A").nudge


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"slot": "1"}, "1A or 1D"),
        ({"slot": "9A"}, 'no slot "9A"'),
        ({"progress": "#SIGH/MACRO"}, "2 rows, not 5"),
        ({"progress": "X" + ALMOST[1:]}, "r1c1, where the puzzle has a block"),
    ],
)
def test_a_bad_request_is_refused(puzzle, options, cause):
    with pytest.raises(CluewiseError, match=cause):
        cluewise.hint(puzzle, **options)


@pytest.mark.parametrize("suffix", [".puz", ".ipuz"])
def test_letters_saved_in_the_file_are_progress(puzzle, command, mini, save, suffix):
    saved = [[mark.strip(".") for mark in row] for row in ALMOST.split("/")]
    path = save("saved.ipuz", mini | {"saved": saved})
    if suffix == ".puz":
        made = puz.Puzzle()
        made.width = made.height = 5
        made.solution = "".join(map("".join, mini["solution"])).replace("#", ".")
        made.fill = ALMOST.replace("/", "").replace(".", "-").replace("#", ".")
        in_order = sorted(puzzle.slots, key=lambda slot: (int(slot.number), slot.direction))
        made.clues = [slot.clue for slot in in_order]
        path = save("saved.puz", made.tobytes())
    (record,) = command("hint", path, "--slot", "8A", "--json").records
    assert record["steps"][0]["set"] == {"r5c3": "G", "r5c4": "E"}


def test_the_key_finds_an_entry_that_the_solver_cannot(read, obscure):
    puzzle, key = read(obscure)
    found = cluewise.hint(puzzle, progress="#SIGN/...../...../...../....#", slot="8A", key=key)
    assert (found.steps[0].rule, found.steps[0].clear) == ("wrong entry", ["r1c5"])
    assert "key" in found.message
    assert "H" not in found.steps[0].text + found.rule + found.nudge


def test_with_the_key_a_hint_is_right_and_says_where_it_is_from(read, obscure):
    puzzle, key = read(obscure)
    found = cluewise.hint(puzzle, slot="6A", key=key)
    assert "".join(found.steps[0].set.values()) == "ALIAS"
    assert (found.steps[0].rule, found.rule) == ("key", "Letter 1 of 6A is A.")


def test_the_key_is_only_used_when_asked_for(command, examples):
    full = ALMOST.replace("..", "GE")
    assert "key" not in command("hint", examples / "mini.ipuz", "--progress", full).out
    assert "key" in command("hint", examples / "mini.ipuz", "--progress", full, "--check").out
