"""Which sentences are clues. One in doubt counts as a clue, so that it is read or else named."""

import itertools
import re
from collections.abc import Sequence
from enum import Enum, auto

from cluewise.core.errors import PuzzleError
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.degrees import DEGREE_WORDS
from cluewise.zebra.english.layout import Sentence
from cluewise.zebra.english.mentions import Lexicon
from cluewise.zebra.english.questions import is_question
from cluewise.zebra.english.scene import places, relates, sets_scene
from cluewise.zebra.english.words import NUMBER, NUMBERS, is_number, tokens, words_of
from cluewise.zebra.puzzle import check_clue_count

_OF_SPELLING = re.compile(r"\b(?:initials?|(?:same|first) letter|alphabetical\w*|rhymes?)\b", re.I)
_RESTATES_THE_RULES = re.compile(rf"\b(?:different|unique|distinct|same|{NUMBER})\b", re.I)
_SEQUEL = re.compile(
    r"(?:he|she|his|her|its|they|their|this|nor|but|however|instead"
    r"|it(?! (?:is|was)\S* .* (?:who|that)\b))\b",
    re.I,
)

_POINTS_AT_A_VALUE = re.compile(
    r"(?:n't|\bnot)\b.*\b(?:it|them|there|either)\W*$|\b(?:after|before|than) (?:that|this)\W*$|^"
    r"(?:neither|so) (?:is|was|did|does|has)\b",
    re.I,
)
_OF_THE_CLUE_BEFORE = re.compile(
    r"(?:(?:one|neither|both|none) )?of (?:them|(?:th[eo]se)(?= two| three|,))\b|the "
    r"(?:latter|former)\b",
    re.I,
)


class _Is(Enum):
    CLUE = auto()
    CLUE_IF_BESIDE_THEM = auto()
    CLUE_IF_AMONG_THEM = auto()
    PROSE = auto()


def sorted_out(
    sentences: Sequence[Sentence], lexicon: Lexicon
) -> tuple[list[Sentence], list[str], list[str]]:
    """The clues, the questions and the prose."""
    questions = [sentence.text for sentence in sentences if _asks(sentence)]
    statements = [
        # "Sir Hugo died of cyanide. Who did it?"
        each._replace(frames=True)
        if each.opens and _asks(after) and not after.opens and not each.itemised
        else each
        for each, after in itertools.pairwise([*sentences, Sentence("")])
        if not _asks(each)
    ]
    kinds = [_kind(sentence, lexicon) for sentence in statements]
    sure = [at for at, kind in enumerate(kinds) if kind is _Is.CLUE]
    if not sure:
        raise PuzzleError("it has no clues. Is it cut off?")
    check_clue_count(len(sure))
    first, last = sure[0], sure[-1]
    clues, prose = [], []
    for at, (sentence, kind) in enumerate(zip(statements, kinds, strict=True)):
        by_place = kind is _Is.CLUE_IF_AMONG_THEM and first < at < last
        by_place |= kind is _Is.CLUE_IF_BESIDE_THEM and first - 1 <= at
        if kind is _Is.CLUE or (by_place and not statements[last].itemised):
            clues.append(sentence)
        else:
            prose.append(sentence.text)
    return _labelled(clues), questions, prose


def _asks(sentence: Sentence) -> bool:
    """Not the numbered "What Ann bought cost $3."."""
    return is_question(sentence.text) and not (sentence.itemised and sentence.text[-1] in ".!")


def as_told(clues: Sequence[Sentence], lexicon: Lexicon) -> list[Sentence]:
    """A logic grid's clues, where one may run to several sentences, and some are only story."""
    told: list[Sentence] = []
    numbered = sum(clue.itemised for clue in clues) > 1
    for clue in clues:
        follows = bool(told) and (not clue.itemised or clue.label == told[-1].label)
        words = words_of(clue.text)
        is_new = clue.itemised and clue.opens and words[0] == "it"  # "It was sunny on Monday"
        points_back = bool(told and _OF_THE_CLUE_BEFORE.match(clue.text))
        goes_on = (
            follows
            and not (clue.opens and clue.itemised)
            and bool(_POINTS_AT_A_VALUE.search(clue.text))
        )
        points_back = points_back or (goes_on and len(lexicon.find(tokens(clue.text))) == 1)
        if points_back or (follows and not is_new and _SEQUEL.match(clue.text)):
            told[-1] = told[-1]._replace(text=f"{told[-1].text.rstrip('.!')}; {clue.text}")
        elif not lexicon.find(tokens(clue.text)) and not _OF_SPELLING.search(clue.text):
            idle = not (relates(clue.text) or places(clue.text) or clue.text.endswith(":"))
            told.append(
                clue._replace(aside=idle and follows and (bool(clue.label) or not numbered))
            )
        elif follows and clue.label and _only_names_someone(clue.text, lexicon):
            told.append(clue._replace(aside=True))
        else:
            sets_up = numbered and not clue.itemised and not any(each.itemised for each in told)
            sets_up &= len(lexicon.find(tokens(clue.text))) < 3
            of_all = not v.GENERAL.isdisjoint(words) and {"not", "than"}.isdisjoint(words)
            told.append(clue._replace(aside=sets_up and (of_all or "one" in words[1:])))
    return told


def may_be_a_remark(sentence: Sentence, clues: Sequence[object], lexicon: Lexicon) -> bool:
    """Whether it says little, and only follows a clue or stands outside the rest of them."""
    numbered = (
        sum(isinstance(clue, Sentence) and clue.itemised and clue.opens for clue in clues) > 1
    )
    values = len(lexicon.find(tokens(sentence.text)))
    if sentence.itemised and numbered and not sentence.frames:
        return not sentence.opens and values < 2
    is_empty = not (values or relates(sentence.text) or places(sentence.text))
    return is_empty or (sentence.frames and values < 2) or (numbered and not sentence.itemised)


def _only_names_someone(sentence: str, lexicon: Lexicon) -> bool:
    """As "Hal sent postcards" does, after a clue, so that the reader learns of Hal."""
    mentions = lexicon.find(tokens(sentence))
    if len(mentions) != 1 or not lexicon.is_person(mentions[0].terms[0]):
        return False
    words = words_of(sentence)[mentions[0].stop :]
    logic = v.LOADED - v.LOADED_IN_A_ROW - {"everyone"} | v.PEOPLE | DEGREE_WORDS
    is_timed = any(word.startswith(("week", "morning", "afternoon")) for word in words)
    return logic.isdisjoint(words) and not (
        is_timed or places(sentence) or any(map(is_number, words))
    )


def _kind(sentence: Sentence, lexicon: Lexicon) -> _Is:
    text, words = sentence.text, words_of(sentence.text)
    general = sets_scene(text)
    # The count in "There are 5 houses" is not the age 5, nor is "each is painted" a hobby.
    houses = len(lexicon.attributes[0].values)
    counting = {"1", "one", str(houses), *(word for word in NUMBERS if NUMBERS[word] == houses)}
    mentions = [
        mention
        for mention in lexicon.find(tokens(text))
        if not (general and mention.stop == mention.start + 1 and words[mention.start] in counting)
    ]
    values = len({mention.terms for mention in mentions})
    if general and values == 1 and (not mentions[0].exact or words[mentions[0].start] in v.KNOWN):
        values = 0
    if not values and _OF_SPELLING.search(text) and (general or sentence.itemised):
        return _Is.CLUE
    if not values and sentence.label and general and not _RESTATES_THE_RULES.search(text):
        return _Is.CLUE
    if not values and (
        general or text.endswith(":") or (sentence.frames and not sentence.itemised)
    ):
        return _Is.PROSE
    if sentence.itemised or values > 1 or (values and (relates(text) or places(text))):
        return _Is.CLUE
    has_verb = not v.VERBS.isdisjoint(words)
    if values and (has_verb or text.endswith(".")) and not general:
        return _Is.CLUE_IF_BESIDE_THEM if v.LOADED.isdisjoint(words) else _Is.CLUE
    if has_verb and (relates(text) or places(text)) and words[0] == "the":
        return _Is.CLUE_IF_BESIDE_THEM
    return _Is.CLUE_IF_AMONG_THEM if has_verb or values else _Is.PROSE


def _labelled(clues: list[Sentence]) -> list[Sentence]:
    """Where some clues have numbers, the others are numbered on from the last."""
    if not any(clue.label for clue in clues):
        return clues
    numbers = [int(clue.label) for clue in clues if clue.label.isdecimal()]
    spare = itertools.count(max(numbers, default=0) + 1)
    return [clue if clue.label else clue._replace(label=str(next(spare))) for clue in clues]
