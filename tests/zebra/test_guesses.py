"""A logic grid's clue that the grammar refuses is guessed at, if the guess can be checked."""

import re

import pytest

import cluewise

# The last clue must say whether Ann or Bob has the cat, and so is 8.
OPEN = """
Names: Ann, Bob, Carl
Pets: cat, dog, fox
Ages: 6, 8, 12

1. Carl is 6.
2. Carl has the fox.
3. The dog's owner is older than the cat's owner.
"""
ANN_HAS_THE_CAT = [
    "Ann falls four years short of Bob",
    "Ann had to wait until after the show for the cat, and Carl for the fox",
    "The dog isn't Carl's, and Ann didn't choose it",
    "Carl didn't pick the dog. Ann doesn't have it either",
    "Ann bought nothing resembling a dog",
    "Ann, who can't abide dogs and never walks them, is younger than Bob",
    "The vet saw either Carl or Ann with the cat",
    "The vet met three different children: Ann, the one with the dog, and the one aged 6",
    "Ann called it quits at an earlier age than Bob",
]
BEYOND_A_GUESS = [
    "Ann might have the cat",
    "Ann almost bought the dog",
    "Ann has the cat unless Carl is 6",
    "Ann and Carl together are older than Bob",
    "Ann has the cat or the llama",
    "Ann is taller than Bob",
    "Ann is five years younger than Bob",
    "Ann is 7",
    "Ann lives north of the dog",
    "Ann's name has more letters than the cat",
    "It is false that Ann has the dog",
    "Ann has Felix",
]


def solved(clue, riddle=OPEN):
    (puzzle,) = cluewise.parse(f"{riddle}4. {clue}.", kind="zebra")
    return cluewise.solve(puzzle)


def swapped(clue):
    return re.sub("Ann|Bob", lambda name: "Bob" if name[0] == "Ann" else "Ann", clue)


@pytest.mark.parametrize("clue", ANN_HAS_THE_CAT)
def test_a_guess_follows_the_clue_and_is_shown(clue):
    for said, pets in ((clue, ["cat", "dog", "fox"]), (swapped(clue), ["dog", "cat", "fox"])):
        result = solved(said)
        assert (result.status, result.solution["Pets"]) == ("solved", pets), result.message
        assert "clue 4 to mean" in result.message


@pytest.mark.parametrize("clue", BEYOND_A_GUESS)
def test_a_clue_is_refused_though_some_reading_would_leave_one_solution(clue):
    result = solved(clue)
    assert result.status == "invalid", result.message
    assert f'clue 4, "{clue}"' in result.message


def test_a_guess_is_spelt_out():
    message = solved("Ann bought nothing resembling a dog").message
    assert message == 'took clue 4 to mean "Ann does not go with dog".'


def test_a_clue_is_refused_if_two_likely_readings_give_different_solutions():
    assert solved("Ann has four years on Bob").status == "invalid"


def test_a_guess_that_leaves_several_solutions_is_not_taken():
    clue, fewer = "Ann bought nothing resembling a dog", OPEN.replace("1. Carl is 6.\n", "")
    assert "can't read clue 4" in solved(clue, fewer).message


def test_a_hint_that_finds_a_wrong_entry_says_what_was_guessed():
    (puzzle,) = cluewise.parse(f"{OPEN}4. Ann bought nothing resembling a dog.")
    hint = cluewise.hint(puzzle, progress="Ann=dog")
    assert hint.steps[0].rule == "wrong entry"
    assert "clue 4 to mean" in hint.message


def test_a_pronoun_is_read_only_once():
    assert "clue 4" in solved("Ann quits and she said, nothing has the cat").message
