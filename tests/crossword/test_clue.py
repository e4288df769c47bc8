import json

import pytest

from cluewise import CluewiseError
from cluewise.crossword.enumeration import Shape
from cluewise.crossword.lookup import question


@pytest.fixture
def answers(run, dictionary):
    return lambda *words: list(map(json.loads, run("clue", *words, "--json").stdout.splitlines()))


@pytest.mark.parametrize(
    ("text", "pattern", "clue", "shape"),
    [
        ("Tree", "3", "Tree", Shape("...")),
        ("Tree", "2,1", "Tree", Shape("...", (2, 1))),
        ("Tree", "1-2", "Tree", Shape("...", (1, 2))),
        ("Tree", "p._?H,L..E", "Tree", Shape("P...HL..E", (5, 4))),
        ("Tree (2, 1)", None, "Tree", Shape("...", (2, 1))),
        ("Tree (2,1)", "a..", "Tree", Shape("A..", (2, 1))),
        ("P...H", None, "", Shape("P...H")),
        *(("", typed, "", Shape("P...H")) for typed in ("P _ _ _ H", "P---H", "P…H", "P - - - H")),
        *((typed, None, "", Shape("P...H")) for typed in ("P _ _ _ H", "P---H", "P…H")),
        *(("", typed, "", Shape("A..E.", (3, 2))) for typed in ("A _ _  E _", "A../E.", "A..-E.")),
        ("", "C-T", "", Shape("C.T")),
        ("", "X-RAY", "", Shape("XRAY", (1, 3))),
        ("", "O'...A", "", Shape("O...A")),
        *((f"Tree {end}", None, "Tree", Shape("...")) for end in ("[3]", "(3 letters)", "(3).")),
        ("12a. Tree (3)", None, "Tree", Shape("...")),
        ("12 dozen", "5", "12 dozen", Shape(".....")),
        ("2,1", None, "", Shape("...", (2, 1))),
        ("Apollo (13)", "4", "Apollo (13)", Shape("....")),
    ],
)
def test_patterns(text, pattern, clue, shape):
    assert question(text, pattern) == (clue, shape)


@pytest.mark.parametrize(
    ("text", "pattern", "cause"),
    [
        ("Tree?", None, "length"),
        ("Tree", "A*", "can't read the pattern"),
        ("Tree", "0", "1 to 32 letters"),
        ("Tree", "999", "1 to 32 letters"),
        ("x" * 2001, "5", "limit of 2,000"),
    ],
    ids=range(5),
)
def test_a_bad_question_is_refused(text, pattern, cause):
    with pytest.raises(CluewiseError, match=cause):
        question(text, pattern)


def test_answers_come_best_first_with_chances(answers):
    found = answers("Assumed name", "5")
    scores = [answer["score"] for answer in found]
    assert found[0]["answer"] == "ALIAS"
    assert "dictionary" in found[0]["why"]
    assert scores == sorted(scores, reverse=True)
    assert 0 < sum(scores) <= 1.01


def test_known_letters_and_word_breaks_are_kept(answers):
    assert all(found["answer"][::4] == "BE" for found in answers("Assumed name", "B...E"))
    assert answers("End of a joke", "P...H,L..E")[0]["answer"] == "PUNCHLINE"
    assert answers("Frozen dessert (3,5)")[0]["answer"] == "ICECREAM"


def test_a_similar_archived_clue_is_quoted(answers, run, save):
    run("index", save("a.csv", "answer,clue,date\nZORBL,Moon of the planet Quux,2020-03-02\n"))
    best = answers("Quux moon", "5")[0]
    assert best["answer"] == "ZORBL"
    assert '"Moon of the planet Quux" (2020-03-02)' in best["why"]


def test_a_word_list_adds_answers_by_their_scores(answers, run, save):
    assert run("clue", "Anything", "ZQX..").exit_code == 1
    run("index", save("a.dict", "ZQXAA;30\nZQXAE;60\n"))
    assert [found["answer"] for found in answers("Anything", "ZQX..")] == ["ZQXAE", "ZQXAA"]


def test_a_pattern_alone_lists_what_fits(answers):
    found = [each["answer"] for each in answers("", "P...H")]
    assert {"PATCH", "PEACH", "PINCH", "PLUSH", "PSYCH"} <= set(found)
    assert all(answer[::4] == "PH" for answer in found)
    phrases = [each["answer"] for each in answers("", "I..,C....")]
    assert "ICECREAM" in phrases
    assert "INDICATE" not in phrases


def test_a_long_list_says_that_it_was_cut(command, dictionary):
    outcome = command("clue", "", "P...H", "--limit", 2)
    assert len(outcome.out.splitlines()) == 2
    assert "Raise --limit" in outcome.err


def test_a_pattern_that_the_enumeration_belies_gets_a_warning(command, dictionary):
    assert "count of 5, but the pattern has 6" in command("clue", "Assumed name (5)", "A.....").err
    assert "count" not in command("clue", "Assumed name (5)", "A....").err


def test_anagrams_use_each_letter_once(answers):
    found = [each["answer"] for each in answers("--anagram", "Lis-ten")]
    assert {"SILENT", "TINSEL", "ENLIST"} <= set(found)
    assert found.index("LISTEN") > found.index("TINSEL")
    assert all(sorted(answer) == sorted("LISTEN") for answer in found)


@pytest.mark.parametrize("flags", [["--cryptic"], ["--answer", "thorn"]])
def test_one_cryptic_clue_gives_its_definition_and_then_its_device(command, dictionary, flags):
    asked = ("clue", "Prickle from the wild north (5)", *flags, "--level")
    assert command(*asked, "nudge").out == 'The definition is "Prickle".\n'
    assert command(*asked, "rule", "--json").records == [
        {
            "level": "rule",
            "text": 'The definition is "Prickle". The device: anagram.',
            "checked": True,
        }
    ]


def test_an_anagram_may_have_a_clue_a_pattern_or_a_blank(answers):
    assert answers("Quiet", "--anagram", "listen")[0]["answer"] == "SILENT"
    assert answers("", "T.....", "--anagram", "listen")[0]["answer"] == "TINSEL"
    assert "BISCUIT" in [each["answer"] for each in answers("--anagram", "cubit??")]
    assert "DIRTYROOM" in [each["answer"] for each in answers("", "5,4", "--anagram", "dormitory")]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("", "5", "--anagram", "listen"), "6 letters, and the pattern has 5"),
        (("--anagram", "l1sten"), "can't rearrange"),
        (("Tree (3)", "--level", "nudge"), "Add --cryptic"),
        (("--anagram", ""), "can't rearrange"),
    ],
)
def test_a_bad_look_up_is_refused(run, words, cause):
    with pytest.raises(CluewiseError, match=cause):
        run("clue", *words)
